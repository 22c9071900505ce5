create table spelling(s string);
load data local inpath '/root/data/spellings.txt' into table spelling;
create table sevenfold row format delimited fields terminated by '|' as select s, s b, s t, s d, s m, s da, s ts from spelling;
create external table typed(s string, b boolean, t tinyint, d double, m decimal(5,2), da date, ts timestamp) row format delimited fields terminated by '|' location '/user/hive/warehouse/sevenfold';
select * from typed;
--> 1	NULL	1	1.0	1.00	NULL	NULL
-->  1	NULL	NULL	1.0	NULL	NULL	NULL
--> 1 	NULL	NULL	1.0	NULL	NULL	NULL
--> 1.9	NULL	1	1.9	1.90	NULL	NULL
--> .5	NULL	0	0.5	0.50	NULL	NULL
--> 1e2	NULL	NULL	100.0	100.00	NULL	NULL
--> +1	NULL	1	1.0	1.00	NULL	NULL
--> 300.5	NULL	NULL	300.5	300.50	NULL	NULL
--> true	true	NULL	NULL	NULL	NULL	NULL
--> TRUE	true	NULL	NULL	NULL	NULL	NULL
--> T	NULL	NULL	NULL	NULL	NULL	NULL
--> NaN	NULL	NULL	NaN	NULL	NULL	NULL
--> Infinity	NULL	NULL	Infinity	NULL	NULL	NULL
--> 1.5d	NULL	NULL	1.5	NULL	NULL	NULL
--> 	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> 2020-1-2	NULL	NULL	NULL	NULL	2020-01-02	NULL
--> 2020-02-30	NULL	NULL	NULL	NULL	2020-03-01	NULL
--> 2020-01-02 10:00:00	NULL	NULL	NULL	NULL	2020-01-02	2020-01-02 10:00:00
--> 2020-01-02T10:00:00	NULL	NULL	NULL	NULL	NULL	2020-01-02 10:00:00
--> 2020-01-02 10:00	NULL	NULL	NULL	NULL	2020-01-02	NULL
--> 2020-01-02 1:2:3.50	NULL	NULL	NULL	NULL	2020-01-02	2020-01-02 01:02:03.5
-->  2020-01-02 	NULL	NULL	NULL	NULL	2020-01-02	NULL
--> 2020-01-02 10:00:00Z	NULL	NULL	NULL	NULL	2020-01-02	NULL
--> 3000000000	NULL	NULL	3.0E9	NULL	NULL	NULL
--> 2020-01-02 10:00:00 Asia/Shanghai	NULL	NULL	NULL	NULL	2020-01-02	NULL
--> 0000-00-00	NULL	NULL	NULL	NULL	0002-11-30	NULL
--> 2020-01-02 25:00:00	NULL	NULL	NULL	NULL	2020-01-02	2020-01-03 01:00:00
--> 1.	NULL	1	1.0	1.00	NULL	NULL

create table nested(i int, a array<string>, m map<string,string>, s struct<x:string,y:int>, u uniontype<int,string>, aa array<array<int>>) row format delimited fields terminated by ',' collection items terminated by ':' map keys terminated by '=';
load data local inpath '/root/data/nested.txt' into table nested;
select * from nested;
--> 1	["a","b",""]	{"k":"v","z":null,"":"q"}	{"x":"x","y":2}	{1:"hi"}	[[1,2],[3]]
--> 2	[]	{}	{"x":"","y":null}	NULL	[]
--> 3	NULL	NULL	NULL	NULL	NULL
--> 4	[null,"a"]	{"k":null,"":null}	NULL	{0:5}	[null,[null,null]]
--> 5	["",""]	{"":null}	{"x":"","y":null}	{1:""}	[[1,null]]
--> NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL
--> 6	["a"]	{"k":"a=b"}	{"x":"x","y":null}	{1:"a:b"}	[[1]]
--> 7	["a"]	{"k":null}	{"x":"x","y":null}	{0:null}	[[1]]
create table nested_copy like nested;
insert into nested_copy select * from nested where i in (3, 6, 7);
dfs -cat /user/hive/warehouse/nested_copy/*;
--> 3,\N,\N,\N,\N,\N
--> 6,a,k=a=b,x:\N,1:a:b,1
--> 7,a,k=\N,x:\N,0:\N,1
show tblproperties nested_copy('rawDataSize');
--> 58	 

-- The file has a byte order mark and all three line ends.
create table escaped(a string, b string, c string) row format delimited fields terminated by ',' escaped by '\\';
load data local inpath '/root/data/escapes.txt' into table escaped;
select array(a, b, c), block__offset__inside__file from escaped;
--> ["a,b","c\\","d\ne"]	0
--> ["xN",null,"\\N"]	18
--> ["12","3,4","z"]	29
--> ["last","\r","q:w"]	43
alter table escaped set serdeproperties('serialization.last.column.takes.rest'='true');
select array(a, b, c) from escaped;
--> ["a,b","c\\","d\ne"]
--> ["xN",null,"\\N"]
--> ["12","3,4","z,y\\"]
--> ["last","\r","q:w"]

create table written(a string, b array<string>, c binary, d decimal(5,2), e char(4)) row format delimited fields terminated by '-' escaped by '\\' collection items terminated by '.' null defined as 'nil';
insert into written select 'a-b\\c', array('x.y', null), cast('hello' as binary), i / 4, 'x' from nested where i > 6;
dfs -cat /user/hive/warehouse/written/*;
--> a\-b\\c-x\.y.nil-aGVsbG8=-1.75-x   
select * from written;
--> a-b\c	["x.y",null]	hello	1.75	x   
