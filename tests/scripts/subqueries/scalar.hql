create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
select name from hive where frames > (select avg(frames) from hive) order by name;
--> Birch
--> Cedar
select name, (select sum(kg) from harvest where hive = h.id) from hive h order by name;
--> Alder	10.5
--> Birch	11.5
--> Cedar	8.0
--> Damson	NULL
--> Elm	NULL
select name from hive h where (select count(*) from harvest where hive = h.id) = 0 order by name;
--> Damson
--> Elm
select name from hive h where 2 <= (select count(*) from hive o where o.frames > h.frames) order by name;
--> Alder
--> Elm
select yard, count(*) from hive h group by yard having sum(frames) > (select max(frames) from hive o where o.yard = h.yard);
--> north	2
select name from hive where id = (select hive from harvest where kg > 10);
--> Birch
select name from hive where id = (select hive from harvest);
--! FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask{{*}}
select name from hive where frames > (select min(frames) from hive) sort by name;
--! FAILED: SemanticException {{*}}Only SubQuery expressions that are top level conjuncts are allowed
-- Hive applies this LIMIT once for all hives. Skep applies it for each.
select name, (select kg from harvest where hive = h.id order by yr desc limit 1) from hive h where id < 3 order by name;
--> Alder	6.0
--> Birch	11.5
