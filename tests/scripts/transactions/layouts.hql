set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
set hive.exec.dynamic.partition.mode=nonstrict;
create table pick (id int, kg int) partitioned by (day int) clustered by (id) into 2 buckets
stored as orc tblproperties ('transactional'='true');
insert into pick partition (day) values (1, 10, 1), (2, 20, 1), (3, 30, 1), (4, 40, 1), (1, 50, 2), (2, 60, 2);
delete from pick where kg in (10, 20, 60);
dfs -ls -R -C /user/hive/warehouse/pick/day=1;
--> /user/hive/warehouse/pick/day=1/delete_delta_0000002_0000002_0000
--> /user/hive/warehouse/pick/day=1/delete_delta_0000002_0000002_0000/_orc_acid_version
--> /user/hive/warehouse/pick/day=1/delete_delta_0000002_0000002_0000/bucket_00000
--> /user/hive/warehouse/pick/day=1/delete_delta_0000002_0000002_0000/bucket_00001
--> /user/hive/warehouse/pick/day=1/delta_0000001_0000001_0000
--> /user/hive/warehouse/pick/day=1/delta_0000001_0000001_0000/_orc_acid_version
--> /user/hive/warehouse/pick/day=1/delta_0000001_0000001_0000/bucket_00000
--> /user/hive/warehouse/pick/day=1/delta_0000001_0000001_0000/bucket_00001
update pick set kg = kg + 1;
-- unordered
select * from pick;
--> 1	51	2
--> 3	31	1
--> 4	41	1
update pick set id = 0;
--! FAILED: SemanticException [Error 10302]: Updating values of bucketing columns is not supported.  Column id.
update pick set day = 0;
--! FAILED: SemanticException [Error 10292]: Updating values of partition columns is not supported
alter table pick compact 'major';
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. You must specify a partition to compact for partitioned tables

-- Files from before the table was transactional, and loaded ones, are numbered as they are read.
create table old (id int) stored as orc;
insert into old values (1), (2);
insert into old values (3), (4);
dfs -get /user/hive/warehouse/old/000000_0 /root/two_rows.orc;
alter table old set tblproperties ('transactional'='true');
delete from old where id = 3;
load data local inpath '/root/two_rows.orc' into table old;
-- unordered
select row__id, id from old;
--> {"writeid":0,"bucketid":536870912,"rowid":0}	1
--> {"writeid":0,"bucketid":536870912,"rowid":1}	2
--> {"writeid":0,"bucketid":536870912,"rowid":3}	4
--> {"writeid":10000002,"bucketid":536870912,"rowid":0}	1
--> {"writeid":10000002,"bucketid":536870912,"rowid":1}	2
delete from old where id = 1;
-- unordered
select id from old;
--> 2
--> 2
--> 4

create table copy stored as orc tblproperties ('transactional'='true') as select * from old;
dfs -ls -C /user/hive/warehouse/copy;
--> /user/hive/warehouse/copy/delta_0000001_0000001_0000
