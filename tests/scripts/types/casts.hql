create table spelling(s string);
load data local inpath '/root/data/spellings.txt' into table spelling;
select s, cast(s as boolean), cast(s as tinyint), cast(s as bigint), cast(s as float), cast(s as double), cast(s as decimal(5,2)), cast(s as char(3)), cast(s as varchar(3)) from spelling;
--> 1	true	1	1	1.0	1.0	1.00	1  	1
-->  1	true	1	1	1.0	1.0	1.00	 1 	 1
--> 1 	true	1	1	1.0	1.0	1.00	1  	1 
--> 1.9	true	1	1	1.9	1.9	1.90	1.9	1.9
--> .5	true	0	0	0.5	0.5	0.50	.5 	.5
--> 1e2	true	NULL	NULL	100.0	100.0	100.00	1e2	1e2
--> +1	true	1	1	1.0	1.0	1.00	+1 	+1
--> 300.5	true	NULL	300	300.5	300.5	300.50	300	300
--> true	true	NULL	NULL	NULL	NULL	NULL	tru	tru
--> TRUE	true	NULL	NULL	NULL	NULL	NULL	TRU	TRU
--> T	true	NULL	NULL	NULL	NULL	NULL	T  	T
--> NaN	true	NULL	NULL	NaN	NaN	NULL	NaN	NaN
--> Infinity	true	NULL	NULL	Infinity	Infinity	NULL	Inf	Inf
--> 1.5d	true	NULL	NULL	1.5	1.5	NULL	1.5	1.5
--> 	false	NULL	NULL	NULL	NULL	NULL	   	
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> 2020-1-2	true	NULL	NULL	NULL	NULL	NULL	202	202
--> 2020-02-30	true	NULL	NULL	NULL	NULL	NULL	202	202
--> 2020-01-02 10:00:00	true	NULL	NULL	NULL	NULL	NULL	202	202
--> 2020-01-02T10:00:00	true	NULL	NULL	NULL	NULL	NULL	202	202
--> 2020-01-02 10:00	true	NULL	NULL	NULL	NULL	NULL	202	202
--> 2020-01-02 1:2:3.50	true	NULL	NULL	NULL	NULL	NULL	202	202
-->  2020-01-02 	true	NULL	NULL	NULL	NULL	NULL	 20	 20
--> 2020-01-02 10:00:00Z	true	NULL	NULL	NULL	NULL	NULL	202	202
--> 3000000000	true	NULL	3000000000	3.0E9	3.0E9	NULL	300	300
--> 2020-01-02 10:00:00 Asia/Shanghai	true	NULL	NULL	NULL	NULL	NULL	202	202
--> 0000-00-00	true	NULL	NULL	NULL	NULL	NULL	000	000
--> 2020-01-02 25:00:00	true	NULL	NULL	NULL	NULL	NULL	202	202
--> 1.	true	1	1	1.0	1.0	1.00	1. 	1.
select s, cast(s as date), cast(s as timestamp), cast(s as timestamp with local time zone) from spelling where length(s) > 7;
--> Infinity	NULL	NULL	NULL
--> 2020-1-2	2020-01-02	2020-01-02 00:00:00	NULL
--> 2020-02-30	2020-03-01	2020-03-01 00:00:00	2020-02-29 00:00:00.0 UTC
--> 2020-01-02 10:00:00	2020-01-02	2020-01-02 10:00:00	2020-01-02 10:00:00.0 UTC
--> 2020-01-02T10:00:00	2020-01-02	2020-01-02 10:00:00	NULL
--> 2020-01-02 10:00	2020-01-02	2020-01-02 00:00:00	NULL
--> 2020-01-02 1:2:3.50	2020-01-02	2020-01-02 01:02:03.5	NULL
-->  2020-01-02 	2020-01-02	2020-01-02 00:00:00	2020-01-02 00:00:00.0 UTC
--> 2020-01-02 10:00:00Z	2020-01-02	2020-01-02 10:00:00	2020-01-02 10:00:00.0 UTC
--> 3000000000	NULL	NULL	NULL
--> 2020-01-02 10:00:00 Asia/Shanghai	2020-01-02	2020-01-02 10:00:00	2020-01-02 02:00:00.0 UTC
--> 0000-00-00	0002-11-30	0002-11-30 00:00:00	NULL
--> 2020-01-02 25:00:00	2020-01-02	2020-01-03 01:00:00	NULL

create table limits(t tinyint, i int, l bigint, d double, m decimal(5,2), big decimal(38,0), fine decimal(38,30)) row format delimited fields terminated by ',';
load data local inpath '/root/data/limits.txt' into table limits;
select cast(i as tinyint), cast(l as int), cast(l as float), cast(d as smallint), cast(d as bigint), cast(m as tinyint), cast(big as bigint), cast(m as boolean) from limits;
--> -1	-1	9.223372E18	0	0	NULL	NULL	true
--> -7	0	-9.223372E18	-2	-2	0	NULL	true
--> 0	0	0.0	0	0	0	0	false
--> NULL	-294967296	4.0E9	-1	10000000000	12	7	true
select cast(i as decimal(9,0)), cast(d as decimal(12,1)), cast(m as decimal(4,1)), cast(fine as double), cast(fine as decimal(10,2)), cast(fine as float), cast(m as string), cast(t > 0 as string) from limits;
--> NULL	0.1	NULL	0.3333333333333333	0.33	0.33333334	999.99	TRUE
--> -7	-2.5	-0.1	-1.23456785E7	-12345678.50	-1.2345678E7	-0.05	FALSE
--> 0	0.0	0.0	0.0	0.00	0.0	0	FALSE
--> NULL	10000000000.0	12.5	1.0	1.00	1.0	12.5	TRUE
select cast(i as timestamp), cast(d as timestamp), cast(m as timestamp), cast(cast(m as timestamp) as bigint), cast(cast(m as timestamp) as double), cast(cast(d as timestamp) as date) from limits;
--> 1970-01-25 20:31:23.647	1970-01-01 00:00:00.1	1970-01-01 00:16:39.99	999	999.99	1970-01-01
--> 1969-12-31 23:59:59.993	1969-12-31 23:59:57.5	1969-12-31 23:59:59.95	-1	-0.050000000000000044	1969-12-31
--> 1970-01-01 00:00:00	1970-01-01 00:00:00	1970-01-01 00:00:00	0	0.0	1970-01-01
--> NULL	2286-11-20 17:46:40	1970-01-01 00:00:12.5	12	12.5	2286-11-20
select cast(i as date) from limits;
--! FAILED: SemanticException Line 0:-1 Wrong arguments 'i': CAST as DATE only allows date,string, or timestamp types
select cast(i as binary) from limits;
--! FAILED: SemanticException Line 0:-1 Wrong arguments 'i': Only string, char, varchar or binary data can be cast into binary data types.
