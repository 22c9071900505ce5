create table every_type(b boolean, t tinyint, h smallint, i int, l bigint, f float, d double, m decimal(9,2), w decimal(38,10), s string, v varchar(8), c char(4), bi binary, da date, ts timestamp, ar array<int>, mp map<string,array<string>>, st struct<x:int,Y:string>) row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by ':';
load data local inpath '/root/data/every_type.txt' into table every_type;
create table written stored as orc as select * from every_type;
select * from written;
--> true	1	2	3	4	1.5	2.5	12.30	1234567890123456789012.5000000000	茶叶	abc	x   	abc	2020-01-02	2020-01-02 03:04:05.678	[1,null,3]	{"k":["a"],"j":null}	{"x":1,"y":"y"}
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> false	-1	-2	-4	-4	-1.5	NaN	-0.05	-1.0000000000	b	é	xyzw		1500-03-01	1969-12-31 23:59:58.5	[5]	{}	{"x":null,"y":null}
--> false	-1	-2	-5	-4	-1.5	7.0	100.00	-1.0000000000	b	é	xyzw		1500-03-01	1500-03-01 00:00:00.000000001	[7]	{"z":["q"]}	{"x":null,"y":null}
show tblproperties written('rawDataSize');
--> 2381	 
select i from written where i < 0 and s = 'b' and da < '1600-01-01';
--> -4
--> -5

create table from_hive like written;
load data local inpath '/root/data/from_hive/every_type.orc' into table from_hive;
select * from from_hive;
--> true	1	2	3	4	1.5	2.5	12.30	1234567890123456789012.5000000000	茶叶	abc	x   	abc	2020-01-02	2020-01-02 03:04:05.678	[1,null,3]	{"k":["a"],"j":null}	{"x":1,"y":"y"}
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> false	-1	-2	-4	-4	-1.5	NaN	-0.05	-1.0000000000	b	é	xyzw		1500-03-01	1969-12-31 23:59:58.5	[null]	{}	{"x":null,"y":null}
--> false	-1	-2	-5	-4	-1.5	7.0	100.00	-1.0000000000	b	é	xyzw		1500-03-01	1500-03-01 00:00:00.000000001	[7]	{"z":["q"]}	{"x":null,"y":null}
--> true	-1	-2	-5	-4	-1.5	7.0	100.00	-1.0000000000	b	é	xyzw		0001-01-01	1970-01-01 00:00:00.5	[7]	{"z":["q"]}	{"x":null,"y":null}

create table from_arrow(n int, l bigint, s string, a array<int>) stored as orc;
load data local inpath '/root/data/from_arrow/*.orc' into table from_arrow;
select count(n), sum(n), sum(l), max(s), sum(size(a)), sum(a[1]) from from_arrow;
--> 1186	6600058288	-143640200	key0599	1800	600

-- Columns are found by name.
create external table reshaped(s string, added int, i bigint, l tinyint, st struct<y:string,z:int>) stored as orc location '/user/hive/warehouse/written';
select * from reshaped;
--> 茶叶	NULL	3	4	{"y":"y","z":null}
--> NULL	NULL	NULL	NULL	NULL
--> b	NULL	-4	-4	{"y":null,"z":null}
--> b	NULL	-5	-4	{"y":null,"z":null}
create external table as_text(b string, f string, m string, bi string, ts string) stored as orc location '/user/hive/warehouse/written';
select * from as_text where m <> '100';
--> TRUE	1.5	12.3	61 62 63	2020-01-02 03:04:05.678
--> FALSE	-1.5	-0.05		1969-12-31 23:59:58.5

create table grown(a int) partitioned by (k int) stored as orc;
insert into grown partition(k=1) values (1);
alter table grown add columns(b int);
insert into grown partition(k=1) values (2, 3);
select * from grown;
--> 1	NULL	1
--> 2	3	1

create table unions stored as orc as select create_union(i & 1, i, s) u from every_type where i is not null;
select * from unions;
--> {1:"茶叶"}
--> {0:-4}
--> {1:"b"}

-- ORC prints a time with Java's old classes, whose calendar is Julian before October 1582.
create table ancient stored as orc as select timestamp '1400-03-09 01:01:01' as ts, date '1400-03-09' as da;
alter table ancient replace columns (ts string, da string);
select * from ancient;
--> 1400-02-29 01:01:01.0	1400-02-29
