set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
set hive.auto.convert.join=false;
create table tea (id int, name string, stock int constraint none_left default 0) stored as orc tblproperties ('transactional'='true');
insert into tea values (1, 'green', 5), (2, 'black', 6), (3, 'white', 7);
update tea set stock = stock * 10, name = upper(name) where id in (select max(id) from tea);
delete from tea where id = 99;
delete from tea where name = 'green';
update tea set stock = default where id = 2;
-- unordered
select row__id, * from tea;
--> {"writeid":2,"bucketid":536870912,"rowid":0}	3	WHITE	70
--> {"writeid":5,"bucketid":536870912,"rowid":0}	2	black	0
dfs -ls -R -C /user/hive/warehouse/tea;
--> /user/hive/warehouse/tea/delete_delta_0000002_0000002_0000
--> /user/hive/warehouse/tea/delete_delta_0000002_0000002_0000/_orc_acid_version
--> /user/hive/warehouse/tea/delete_delta_0000002_0000002_0000/bucket_00000
--> /user/hive/warehouse/tea/delete_delta_0000004_0000004_0000
--> /user/hive/warehouse/tea/delete_delta_0000004_0000004_0000/_orc_acid_version
--> /user/hive/warehouse/tea/delete_delta_0000004_0000004_0000/bucket_00000
--> /user/hive/warehouse/tea/delete_delta_0000005_0000005_0000
--> /user/hive/warehouse/tea/delete_delta_0000005_0000005_0000/_orc_acid_version
--> /user/hive/warehouse/tea/delete_delta_0000005_0000005_0000/bucket_00000
--> /user/hive/warehouse/tea/delta_0000001_0000001_0000
--> /user/hive/warehouse/tea/delta_0000001_0000001_0000/_orc_acid_version
--> /user/hive/warehouse/tea/delta_0000001_0000001_0000/bucket_00000
--> /user/hive/warehouse/tea/delta_0000002_0000002_0000
--> /user/hive/warehouse/tea/delta_0000002_0000002_0000/_orc_acid_version
--> /user/hive/warehouse/tea/delta_0000002_0000002_0000/bucket_00000
--> /user/hive/warehouse/tea/delta_0000005_0000005_0000
--> /user/hive/warehouse/tea/delta_0000005_0000005_0000/_orc_acid_version
--> /user/hive/warehouse/tea/delta_0000005_0000005_0000/bucket_00000

create table news (id int, name string);
insert into news values (2, 'red'), (3, null), (4, 'yellow');
merge into tea t using news n on t.id = n.id
when matched and n.name is null then delete
when matched then update set name = n.name
when not matched then insert values (n.id, n.name, 1);
-- unordered
select * from tea;
--> 2	red	0
--> 4	yellow	1
insert into news values (2, 'again');
merge into tea using news on tea.id = news.id when matched then update set name = news.name;
--! FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask

-- Old rows get NULL for a new column.
alter table tea drop constraint none_left;
alter table tea add columns (note string);
update tea set note = 'new' where id = 4;
-- unordered
select * from tea;
--> 2	red	0	NULL
--> 4	yellow	1	new
insert overwrite table tea select * from tea where id = 2;
select count(*) from tea;
--> 1

update tea set nmae = 'x';
--! FAILED: SemanticException [Error 10408]: Target column "nmae" of set clause is not found in table "default.tea".
update news set name = 'x';
--! FAILED: SemanticException [Error 10297]: Attempt to do update or delete on table default.news that is not transactional
delete from missing;
--! FAILED: SemanticException [Error 10001]: Table not found default.missing
merge into tea using news on tea.id = news.id when matched then update set name = 'x' when matched then delete;
--! FAILED: SemanticException [Error 10404]: MERGE statement with both UPDATE and DELETE clauses requires "AND <boolean>" on the 1st WHEN MATCHED clause of <merge into tea using news on tea.id = news.id when matched then update set name = 'x' when matched then delete>
alter table tea compact 'thorough';
--! FAILED: SemanticException [Error 10282]: Invalid compaction type, supported values are 'major' and 'minor'
alter table news compact 'major';
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Compaction is not allowed on non-ACID table default.news
