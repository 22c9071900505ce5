set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
create table log (id int, name string) row format delimited fields terminated by ','
tblproperties ('transactional'='true', 'transactional_properties'='insert_only');
insert into log values (7, 'gone');
insert overwrite table log values (8, 'kept');
load data local inpath '/root/data/teas.txt' into table log;
dfs -ls -R -C /user/hive/warehouse/log;
--> /user/hive/warehouse/log/base_0000002
--> /user/hive/warehouse/log/base_0000002/000000_0
--> /user/hive/warehouse/log/delta_0000001_0000001_0000
--> /user/hive/warehouse/log/delta_0000001_0000001_0000/000000_0
--> /user/hive/warehouse/log/delta_0000003_0000003_0000
--> /user/hive/warehouse/log/delta_0000003_0000003_0000/teas.txt
-- unordered
select * from log;
--> 1	龙井
--> 2	普洱
--> 3	Assam
--> 8	kept
delete from log;
--! FAILED: SemanticException [Error 10414]: Attempt to do update or delete on table default.log that is insert-only transactional
alter table log unset tblproperties ('transactional');
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Cannot convert an ACID table to non-ACID
lock table log shared;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Current transaction manager does not support explicit lock requests.  Transaction manager:   org.apache.hadoop.hive.ql.lockmgr.DbTxnManager

set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager;
select * from log;
--! FAILED: SemanticException [Error 10265]: This command is not allowed on an ACID table default.log with a non-ACID transaction manager. Failed command: select * from log
delete from log;
--! FAILED: SemanticException [Error 10294]: Attempt to do update or delete using transaction manager that does not support these operations.
