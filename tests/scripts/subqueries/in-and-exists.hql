create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
select name from hive where id in (select hive from harvest) order by name;
--> Alder
--> Birch
--> Cedar
select name from hive where id not in (select hive from harvest);
select name from hive where id not in (select hive from harvest where hive is not null) order by name;
--> Damson
--> Elm
select name from hive where frames not in (select hive from harvest where yr = 1999) order by name;
--> Alder
--> Birch
--> Cedar
--> Damson
--> Elm
select id, id in (select hive from harvest), frames in (select hive + 6 from harvest where yr = 2023) from hive order by id;
--> 1	true	false
--> 2	true	false
--> 3	true	false
--> 4	NULL	NULL
--> 5	NULL	true
select name from hive h where 6 not in (select kg from harvest where hive = h.id) order by name;
--> Birch
--> Damson
--> Elm
select name from hive h where exists (select 1 from harvest where hive = h.id and yr = 2023) order by name;
--> Alder
--> Cedar
select name from hive h where id = 1 or not exists (select 1 from harvest where hive = h.id) order by name;
--> Alder
--> Damson
--> Elm
select name from hive h where exists (select 1 from harvest r where r.hive = h.id and r.kg < h.frames / 3) order by name;
--> Cedar
select yard, max(id) from hive group by yard having max(id) in (select hive from harvest);
--> north	2
select name from hive where id in (select hive, yr from harvest);
--! FAILED: SemanticException {{*}}Invalid SubQuery expression{{*}}
