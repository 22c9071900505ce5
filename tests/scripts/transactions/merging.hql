-- Merging files changes no rows.
create table plain (id int) stored as orc;
insert into plain values (1);
insert into plain values (2), (3);
alter table plain concatenate;
-- unordered
select * from plain;
--> 1
--> 2
--> 3

set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
alter table plain set tblproperties ('transactional'='true');
insert into plain values (4), (5);
delete from plain where id in (1, 4);
alter table plain compact 'minor';
-- unordered
select * from plain;
--> 2
--> 3
--> 5
update plain set id = 50 where id = 5;
alter table plain compact 'major';
delete from plain where id = 2;
-- unordered
select * from plain;
--> 3
--> 50
