-- Without CASCADE, a partition keeps its columns even when it is written again.
create table pick (kg int) partitioned by (day int);
insert into pick partition (day=1) values (5);
alter table pick add columns (farm string);
insert overwrite table pick partition (day=1) values (6, 'hill');
insert overwrite table pick partition (day=2) values (7, 'vale');
select * from pick;
--> 6	NULL	1
--> 7	vale	2
alter table pick change farm farm string comment 'picked at' cascade;
select * from pick;
--> 6	hill	1
--> 7	vale	2

-- MSCK takes no value that would need escaping, unless told to.
dfs -mkdir /user/hive/warehouse/pick/day=3%3A0;
msck repair table pick;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask
set hive.msck.path.validation=skip;
msck repair table pick;
--> Repair: Cannot add partition pick:day=3%3A0 due to invalid characters in the name
