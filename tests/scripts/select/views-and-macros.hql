create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
create view busy as select H.*, frames * 2 as Sides from hive h where frames > 10 and id in (select hive from harvest) order by name;
show create table busy;
--> CREATE VIEW `busy` AS select `h`.`id`, `h`.`name`, `h`.`yard`, `h`.`frames`, `h`.`frames` * 2 as `Sides` from `default`.`hive` `h` where `h`.`frames` > 10 and `h`.`id` in (select `harvest`.`hive` from `default`.`harvest`) order by `h`.`name`
create view totals (yr, kg) as with r as (select * from harvest) select yr, sum(kg) from r group by yr;
show create table totals;
--> CREATE VIEW `totals` AS SELECT `yr` AS `yr`, `_c1` AS `kg` FROM (with r as (select `harvest`.`hive`, `harvest`.`yr`, `harvest`.`kg` from `default`.`harvest`) select `r`.`yr`, sum(`r`.`kg`) from r group by `r`.`yr`) `default.totals`
create database elsewhere;
use elsewhere;
select name, sides from default.busy order by name;
--> Alder	24
--> Birch	60
--> Cedar	60
select * from default.totals order by yr;
--> 2023	14.0
--> 2024	19.5
use default;
create or replace view busy as select * from busy;
--! FAILED: SemanticException Recursive view default.busy detected (cycle: default.busy -> default.busy).
create temporary macro per_frame(kg double, n int) kg / n;
select per_frame('6', frames) from hive where id = 1;
--> 0.5
select per_frame(1);
--! FAILED: SemanticException [Error 10015]: Line 1:7 Arguments length mismatch '1': The macro per_frame accepts exactly 2 arguments.
