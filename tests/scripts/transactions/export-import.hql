-- An export holds the rows that a query would see, and an import is one write.
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
create table tea (id int, name string) stored as orc tblproperties ('transactional'='true');
insert into tea values (1, 'green'), (2, 'black'), (3, 'white');
update tea set name = 'red' where id = 2;
delete from tea where id = 3;
export table tea to '/tmp/tea';
dfs -ls -R -C /tmp/tea;
--> /tmp/tea/_metadata
--> /tmp/tea/data
--> /tmp/tea/data/000000_0
import table copy from '/tmp/tea';
select * from copy order by id;
--> 1	green
--> 2	red
show tblproperties copy('transactional');
--> true	 
dfs -ls -R -C /user/hive/warehouse/copy;
--> /user/hive/warehouse/copy/delta_0000001_0000001_0000
--> /user/hive/warehouse/copy/delta_0000001_0000001_0000/000000_0
create table target (id int, name string) stored as orc tblproperties ('transactional'='true');
import table target from '/tmp/tea';
select row__id, * from target order by id;
--> {"writeid":1,"bucketid":536870912,"rowid":0}	1	green
--> {"writeid":1,"bucketid":536870912,"rowid":1}	2	red
dfs -ls -R -C /user/hive/warehouse/target;
--> /user/hive/warehouse/target/delta_0000001_0000001_0000
--> /user/hive/warehouse/target/delta_0000001_0000001_0000/000000_0
delete from target where id = 1;
select * from target;
--> 2	red
import table target from '/tmp/tea';
--! FAILED: SemanticException [Error 10119]: Table exists and contains data files
create table parts (id int) partitioned by (p int) stored as orc tblproperties ('transactional'='true');
insert into parts partition (p=1) values (1), (2);
insert into parts partition (p=2) values (3);
delete from parts where id = 1;
export table parts partition (p=1) to '/tmp/parts';
dfs -ls -R -C /tmp/parts;
--> /tmp/parts/_metadata
--> /tmp/parts/p=1
--> /tmp/parts/p=1/000000_0
import table parts2 from '/tmp/parts';
select * from parts2;
--> 2	1
show tblproperties parts2('transactional');
--> true	 
create table notes (id int) tblproperties ('transactional'='true', 'transactional_properties'='insert_only');
insert into notes values (1);
insert overwrite table notes select 2;
insert into notes values (3);
export table notes to '/tmp/notes';
dfs -ls -R -C /tmp/notes;
--> /tmp/notes/_metadata
--> /tmp/notes/data
--> /tmp/notes/data/export_old_base_0000002
--> /tmp/notes/data/export_old_base_0000002/000000_0
--> /tmp/notes/data/export_old_delta_0000003_0000003_0000
--> /tmp/notes/data/export_old_delta_0000003_0000003_0000/000000_0
-- Hive imports these, but then cannot read them.
import table notes2 from '/tmp/notes';
select * from notes2 order by id;
--> 2
--> 3
show tblproperties notes2('transactional');
--> true	 
