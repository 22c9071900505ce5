-- No value or name leads out of its directory.
set hive.exec.dynamic.partition.mode=nonstrict;
create table t (n int) partitioned by (p string);
insert into t partition (p = '../../a') values (1);
insert into t partition (p) values (2, '..'), (3, '/tmp/b'), (4, '..\\..\\c'), (5, '%2E%2E%2Fd'), (6, 'file:///e'), (7, '*');
alter table t add partition (p = '../f');
alter table t partition (p = '../f') rename to partition (p = '../../g');
load data local inpath '/root/data/saved/crlf.csv' into table t partition (p = '../h');
set hive.exec.default.partition.name=../i;
insert into t partition (p) select 8, cast(null as string);
dfs -ls -C /user/hive/warehouse/t;
--> /user/hive/warehouse/t/p=%252E%252E%252Fd
--> /user/hive/warehouse/t/p=%2A
--> /user/hive/warehouse/t/p=%2Ftmp%2Fb
--> /user/hive/warehouse/t/p=..
--> /user/hive/warehouse/t/p=..%2F..%2Fa
--> /user/hive/warehouse/t/p=..%2F..%2Fg
--> /user/hive/warehouse/t/p=..%2Fh
--> /user/hive/warehouse/t/p=..%2Fi
--> /user/hive/warehouse/t/p=..%5C..%5Cc
--> /user/hive/warehouse/t/p=file%3A%2F%2F%2Fe
select n, p from t where n is not null order by n;
--> 1	../../a
--> 2	..
--> 3	/tmp/b
--> 4	..\..\c
--> 5	%2E%2E%2Fd
--> 6	file:///e
--> 7	*
--> 8	../i
alter table t drop partition (p = '..');
alter table t drop partition (p = '*');
select count(n) from t;
--> 6
create table `../j` (n int);
--! FAILED: SemanticException [Error 10255]: Invalid table name ../j
create database `../k`;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. InvalidObjectException(message:../k is not a valid database name)
alter table t rename to `../l`;
--! FAILED: SemanticException [Error 10255]: Invalid table name ../l
create table `..` (n int);
--! FAILED: SemanticException [Error 10255]: Invalid table name ..
dfs -ls -C /user/hive /user/hive/warehouse;
--> /user/hive/warehouse
--> /user/hive/warehouse/t
