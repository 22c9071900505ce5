-- SequenceFiles and RCFiles that Hive wrote, with every type.
create table sample(b boolean, ti tinyint, si smallint, i int, bi bigint, f float, d double, de decimal(6,2), big decimal(38,10), s string, vc varchar(5), c char(4), bin binary, dt date, ts timestamp, a array<int>, m map<string,string>, st struct<x:int,y:string>, u uniontype<int,string>) stored as sequencefile;
load data local inpath '/root/data/from_hive/records_zlib.seq' into table sample;
select * from sample;
--> true	-1	300	70000	-5000000000	1.5	-2.25	12.50	-12345678901234567890.5000000000	茶	ab	c   	xy	2020-02-29	2020-01-02 03:04:05.123	[1,null,300]	{"k":"v","e":"","n":null}	{"x":1,"y":""}	{1:"u"}
--> false	0	0	0	0	0.0	0.0	0.00	100.0000000000			    		1500-01-01	1500-01-01 00:00:00	[5]	{"k":"v"}	{"x":null,"y":"z"}	{0:7}
--> NULL	NULL	NULL	3	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	2100-01-01 00:00:00.5	NULL	NULL	NULL	NULL
alter table sample set serde 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe';
load data local inpath '/root/data/from_hive/binary_blocks_bzip2.seq' overwrite into table sample;
select * from sample;
--> true	-1	300	70000	-5000000000	1.5	-2.25	12.50	-12345678901234567890.5000000000	茶	ab	c   	xy	2020-02-29	2020-01-02 03:04:05.123	[1,null,300]	{"k":"v","e":"","n":null}	{"x":1,"y":""}	{1:"u"}
--> false	0	0	0	0	0.0	0.0	0.00	100.0000000000			    		1500-01-01	1500-01-01 00:00:00	[5]	{"k":"v"}	{"x":null,"y":"z"}	{0:7}
--> NULL	NULL	NULL	3	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	2100-01-01 00:00:00.5	NULL	NULL	NULL	NULL
alter table sample set fileformat rcfile;
alter table sample set serde 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe';
load data local inpath '/root/data/from_hive/text.rc' overwrite into table sample;
select * from sample;
--> true	-1	300	70000	-5000000000	1.5	-2.25	12.50	-12345678901234567890.5000000000	茶	ab	c   	xy	2020-02-29	2020-01-02 03:04:05.123	[1,null,300]	{"k":"v","e":"","n":null}	{"x":1,"y":""}	{1:"u"}
--> false	0	0	0	0	0.0	0.0	0.00	100.0000000000			    		1500-01-01	1500-01-01 00:00:00	[5]	{"k":"v"}	{"x":null,"y":"z"}	{0:7}
--> NULL	NULL	NULL	3	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	2100-01-01 00:00:00.5	NULL	NULL	NULL	NULL
create table packed(b boolean, ti tinyint, si smallint, i int, bi bigint, f float, d double, de decimal(6,2), big decimal(38,10), s string, dt date, ts timestamp, a array<int>, m map<string,string>, st struct<x:int,y:string>, added int) stored as rcfile;
load data local inpath '/root/data/from_hive/binary_zlib.rc' into table packed;
select * from packed;
--> true	-1	300	70000	-5000000000	1.5	-2.25	12.50	-12345678901234567890.5000000000	茶	2020-02-29	2020-01-02 03:04:05.123	[1,null,300]	{"k":"v","e":"","n":null}	{"x":1,"y":""}	NULL
--> false	0	0	0	0	0.0	0.0	0.00	100.0000000000		1500-01-01	1500-01-01 00:00:00	[5]	{"k":"v"}	{"x":null,"y":"z"}	NULL
--> NULL	NULL	NULL	3	NULL	NULL	NULL	NULL	NULL	NULL	NULL	2100-01-01 00:00:00.5	NULL	NULL	NULL	NULL
-- Written files have Hive's sizes, and a SequenceFile's rows may hold line ends.
create table lines row format delimited fields terminated by ',' stored as sequencefile as select i, s from packed;
dfs -text /user/hive/warehouse/lines/000000_0;
--> 	70000,茶
--> 	0,
--> 	3,\N
select i, BLOCK__OFFSET__INSIDE__FILE from lines;
--> 70000	87
--> 0	109
--> 3	124
insert overwrite table lines select 1, 'a\nb';
select hex(s) from lines;
--> 610A62
create table copy stored as rcfile as select * from packed;
show tblproperties copy('totalSize');
--> 292	 
show tblproperties copy('rawDataSize');
--> 127	 
-- Only an RCFile's columns can be truncated.
truncate table copy columns (s, b);
select b, i, s from copy;
--> NULL	70000	NULL
--> NULL	0	NULL
--> NULL	3	NULL
truncate table copy columns (nothing);
--! FAILED: SemanticException org.apache.hadoop.hive.ql.parse.SemanticException: Invalid column reference nothing
truncate table lines columns (s);
--! FAILED: SemanticException org.apache.hadoop.hive.ql.parse.SemanticException: Only RCFileFormat supports column truncation.
