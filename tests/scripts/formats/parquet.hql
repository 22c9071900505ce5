create table every_type(b boolean, t tinyint, h smallint, i int, l bigint, f float, d double, m decimal(9,2), w decimal(38,10), s string, v varchar(8), c char(4), bi binary, da date, ts timestamp, ar array<int>, mp map<string,array<string>>, st struct<x:int,Y:string>) row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by ':';
load data local inpath '/root/data/every_type.txt' into table every_type;
create table written stored as parquet as select * from every_type;
select * from written;
--> true	1	2	3	4	1.5	2.5	12.30	1234567890123456789012.5000000000	茶叶	abc	x   	abc	2020-01-02	2020-01-02 03:04:05.678	[1,null,3]	{"k":["a"],"j":null}	{"x":1,"y":"y"}
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> false	-1	-2	-4	-4	-1.5	NaN	-0.05	-1.0000000000	b	é	xyzw		1500-03-01	1969-12-31 23:59:58.5	[5]	{}	{"x":null,"y":null}
--> false	-1	-2	-5	-4	-1.5	7.0	100.00	-1.0000000000	b	é	xyzw		1500-03-01	1500-03-01 00:00:00.000000001	[7]	{"z":["q"]}	{"x":null,"y":null}
show tblproperties written('rawDataSize');
--> 72	 
select i from written where i < 0 and s = 'b' and da < '1600-01-01';
--> -4
--> -5

create table from_hive like written;
load data local inpath '/root/data/from_hive/every_type.parquet' into table from_hive;
select * from from_hive;
--> true	1	2	3	4	1.5	2.5	12.30	1234567890123456789012.5000000000	茶叶	abc	x   	abc	2020-01-02	2020-01-02 03:04:05.678	[1,null,3]	{"k":["a"],"j":null}	{"x":1,"y":"y"}
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> false	-1	-2	-4	-4	-1.5	NaN	-0.05	-1.0000000000	b	é	xyzw		1500-03-01	1969-12-31 23:59:58.5	[null]	{}	{"x":null,"y":null}
--> false	-1	-2	-5	-4	-1.5	7.0	100.00	-1.0000000000	b	é	xyzw		1500-03-01	1500-03-01 00:00:00.000000001	[7]	{"z":["q"]}	{"x":null,"y":null}
--> true	-1	-2	-5	-4	-1.5	7.0	100.00	-1.0000000000	b	é	xyzw		0001-01-01	1969-12-31 23:59:59.5	[7]	{"z":["q"]}	{"x":null,"y":null}

create table from_arrow(n int, l bigint, s string, a array<int>) stored as parquet;
load data local inpath '/root/data/from_arrow/*.parquet' into table from_arrow;
select count(n), sum(n), sum(l), max(s), sum(size(a)), sum(a[1]) from from_arrow;
--> 593	3300029144	-71820100	key0599	900	300

-- Columns are found by name.
create external table reshaped(s string, added int, i bigint, l tinyint, st struct<y:string,z:int>) stored as parquet location '/user/hive/warehouse/written';
select * from reshaped;
--> 茶叶	NULL	3	4	{"y":"y","z":null}
--> NULL	NULL	NULL	NULL	NULL
--> b	NULL	-4	-4	{"y":null,"z":null}
--> b	NULL	-5	-4	{"y":null,"z":null}

set parquet.column.index.access=true;
create external table renamed(first boolean, second int) stored as parquet location '/user/hive/warehouse/written';
select * from renamed;
--> true	1
--> NULL	NULL
--> false	-1
--> false	-1

-- Unlike in a cast, a boolean becomes small letters.
create table flags stored as parquet as select true as a, false as b;
create external table words (a string, b varchar(4)) stored as parquet location '/user/hive/warehouse/flags';
select * from words;
--> true	fals
