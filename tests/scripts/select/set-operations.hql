create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
select yard from hive union select 'east' order by yard;
--> NULL
--> east
--> north
--> south
select id from hive where id < 3 union select 1 union all select 1 order by id;
--> 1
--> 1
--> 2
select id from hive intersect select hive from harvest order by id;
--> 1
--> 2
--> 3
select hive from harvest except select id from hive order by hive;
--> NULL
--> 9
select yr from harvest intersect all select 2024 from hive where id < 3;
--> 2024
--> 2024
select yr from harvest except all select 2024 from hive where id < 4 order by yr;
--> 2023
--> 2023
--> 2023
--> 2024
with north as (select * from hive where yard = 'north') select a.name, b.name from north a join north b on a.id < b.id;
--> Alder	Birch
select id from hive union all select name from hive;
--! FAILED: SemanticException {{*}}Schema of both sides of union should match: Column id is of type int on first table and type string on second table.{{*}}
select id, name from hive union all select id from hive;
--! FAILED: SemanticException Schema of both sides of union should match.
