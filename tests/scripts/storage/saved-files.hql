-- Files as Windows and spreadsheets save them. What Skep adds to these answers is tested in tests/saved-files.test.mjs.
create table teas (id int, name string, price double) row format delimited fields terminated by ',';
load data local inpath '/root/data/saved/bom.csv' overwrite into table teas;
select * from teas;
--> 1	龙井	2.5
--> 2	Assam	3.0
load data local inpath '/root/data/saved/crlf.csv' overwrite into table teas;
select * from teas;
--> 1	龙井	2.5
--> 2	Assam	3.0
load data local inpath '/root/data/saved/cr.csv' overwrite into table teas;
select * from teas;
--> 1	龙井	2.5
--> 2	Assam	3.0
load data local inpath '/root/data/saved/utf16.csv' overwrite into table teas;
select id, hex(name), price from teas;
--> NULL	00999F954E	NULL
--> NULL	NULL	NULL
--> NULL	0041007300730061006D00	3.0
--> NULL	NULL	NULL
--> NULL	NULL	NULL
load data local inpath '/root/data/saved/gbk.csv' overwrite into table teas;
select id, hex(name), price from teas;
--> 1	C1FABEAE	2.5
--> 2	417373616D	3.0
load data local inpath '/root/data/saved/semicolons.csv' overwrite into table teas;
select * from teas;
--> NULL	5	NULL
--> NULL	NULL	NULL
load data local inpath '/root/data/saved/title.csv' overwrite into table teas;
select * from teas;
--> NULL	NULL	NULL
--> NULL	NULL	NULL
--> NULL	name	NULL
--> 1	龙井	2.5
--> 2	Assam	3.0
load data local inpath '/root/data/saved/quotes.csv' overwrite into table teas;
select * from teas;
--> NULL	"龙井	NULL
--> NULL	"Assam"	NULL
load data local inpath '/root/data/saved/blank-end.csv' overwrite into table teas;
select * from teas;
--> 1	龙井	2.5
--> 2	Assam	3.0
--> NULL	NULL	NULL
load data local inpath '/root/data/saved/茶 (1).csv' overwrite into table teas;
select * from teas;
--> 1	龙井	2.5
--> 2	Assam	3.0
load data local inpath '/root/data/saved/teas[1].csv' overwrite into table teas;
--! FAILED: SemanticException Line 1:23 Invalid path ''/root/data/saved/teas[1].csv'': No files matching path file:/root/data/saved/teas{{*}}.csv
select * from teas;
--> 1	龙井	2.5
--> 2	Assam	3.0
load data local inpath '/root/data/saved/teas?1?.csv' overwrite into table teas;
select * from teas;
--> 1	龙井	2.5
--> 2	Assam	3.0
load data local inpath '/root/data/saved/100%.csv' overwrite into table teas;
select * from teas;
--> 1	龙井	2.5
--> 2	Assam	3.0
load data local inpath '/root/data/saved/it\'s #1.csv' overwrite into table teas;
select * from teas;
--> 1	龙井	2.5
--> 2	Assam	3.0
dfs -ls -C /user/hive/warehouse/teas;
--> /user/hive/warehouse/teas/it's #1.csv
