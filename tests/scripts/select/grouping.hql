create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
select yard, count(*), sum(frames) from hive group by yard;
--> NULL	1	7
--> north	2	42
--> south	2	30
select frames div 10 as band, count(*) c from hive group by frames div 10 having c > 1 or band is null;
--> NULL	1
--> 3	2
select upper(yard) from hive group by yard order by max(id) desc;
--> NULL
--> SOUTH
--> NORTH
select name from hive order by frames desc, 1 limit 1, 2;
--> Cedar
--> Alder
select -id as id from hive order by id limit 2;
--> -5
--> -4
select -id as id from hive order by hive.id limit 2;
--> -1
--> -2
select distinct frames + 1 from hive order by frames + 1;
--> NULL
--> 8
--> 13
--> 31
select yard, frames, count(*), grouping__id, grouping(yard), grouping(frames, yard) from hive where id < 3 group by yard, frames with cube order by 4, 1, 2;
--> north	12	1	0	0	0
--> north	30	1	0	0	0
--> north	NULL	2	1	0	2
--> NULL	12	1	2	1	1
--> NULL	30	1	2	1	1
--> NULL	NULL	2	3	1	3
select yard, frames, count(*) from hive where id < 4 group by rollup (yard, frames) order by 1, 2;
--> NULL	NULL	3
--> north	NULL	2
--> north	12	1
--> north	30	1
--> south	NULL	1
--> south	30	1
select yard, frames, count(*) from hive where id < 4 group by yard, frames grouping sets (yard, frames, ()) order by 1, 2;
--> NULL	NULL	3
--> NULL	12	1
--> NULL	30	2
--> north	NULL	2
--> south	NULL	1
select count(*), max(id) from hive where id > 9;
--> 0	NULL
set hive.groupby.position.alias=true;
select yard, count(*) from hive group by 1;
--> NULL	1
--> north	2
--> south	2
select yard, count(*) from hive group by 3;
--! FAILED: SemanticException [Error 10220]: Invalid position alias in Group By
