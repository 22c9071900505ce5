create table csv(a int, b string, c string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
load data local inpath '/root/data/quotes.csv' into table csv;
select array(a, b, c) from csv;
--> ["a","b,c","d\"e"]
--> [" a\" "," b\"c\"d ","x\"y\\zn"]
--> [null,null,null]
--> ["","",""]
--> ["N","a","b"]
--> ["1",null,null]
--> ["1","2","3"]
--> ["","\"x\"","q"]
--> ["abc,d\"e","a\"b",null]
create table csv_copy(a string, b string, c string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde' with serdeproperties('separatorChar'='|', 'escapeChar'='\\');
insert into csv_copy select * from csv;
dfs -cat /user/hive/warehouse/csv_copy/*;
--> "a"|"b,c"|"d\"e"
--> " a\" "|" b\"c\"d "|"x\"y\\zn"
--> ||
--> ""|""|""
--> "N"|"a"|"b"
--> "1"||
--> "1"|"2"|"3"
--> ""|"\"x\""|"q"
--> "abc,d\"e"|"a\"b"|

create table json(a int, s string, d double, m decimal(5,2), b boolean, l array<int>, p map<string,int>, t struct<x:int,y:string>, da date, ts timestamp, c char(3)) row format serde 'org.apache.hive.hcatalog.data.JsonSerDe';
load data local inpath '/root/data/members.json' into table json;
select * from json;
--> 1	xé	1.5	1.26	true	[1,null]	{"k":1,"j":2,"a":3}	{"x":1,"y":null}	2020-01-02	2020-01-02 03:04:05	abc
--> 1	pos	3.0	1.50	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	true	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
create table json_copy like json;
insert into json_copy select * from json;
dfs -cat /user/hive/warehouse/json_copy/*;
--> {"a":1,"s":"xé","d":1.5,"m":1.26,"b":true,"l":[1,null],"p":{"k":1,"j":2,"a":3},"t":{"x":1,"y":null},"da":"2020-01-02","ts":"2020-01-02 03:04:05","c":"abc"}
--> {"a":1,"s":"pos","d":3.0,"m":1.5,"b":null,"l":null,"p":null,"t":null,"da":null,"ts":null,"c":null}
--> {"a":null,"s":"true","d":null,"m":null,"b":null,"l":null,"p":null,"t":null,"da":null,"ts":null,"c":null}
--> {"a":null,"s":null,"d":null,"m":null,"b":null,"l":null,"p":null,"t":null,"da":null,"ts":null,"c":null}
load data local inpath '/root/data/words.log' overwrite into table json;
select count(a) from json;
--! FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask{{*}}

create table multi(a int, b string, c array<string>) row format serde 'org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe' with serdeproperties('field.delim'='||');
load data local inpath '/root/data/long_delimiter.txt' into table multi;
select * from multi;
--> 1	a	["x","y\u0001z"]
--> 2	NULL	NULL
--> 3	|b	[]
--> NULL	c	NULL
--> NULL		NULL
create table multi_copy like multi;
insert into multi_copy select * from multi where a > 1;
dfs -cat /user/hive/warehouse/multi_copy/*;
--> 2||\N||\N
--> 3|||b||

create table words(a int, b string, c decimal(5,2), d boolean, e date) row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe' with serdeproperties('input.regex'='(.*) (.*) (.*) (.*) (.*)');
load data local inpath '/root/data/words.log' into table words;
select * from words;
--> 1	a	1.50	true	2020-01-02
--> NULL	\N	NULL	false	NULL
--> NULL	NULL	NULL	NULL	NULL
--> NULL	é	100.00	true	2020-01-02
insert into words select * from words;
--! FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask{{*}}
create table swapped(a string, b string) row format serde 'org.apache.hadoop.hive.contrib.serde2.RegexSerDe' with serdeproperties('input.regex'='(.*)-(.*)', 'output.format.string'='%2$s-%1$s');
insert into swapped values ('a', 'b');
select * from swapped;
--> b	a
