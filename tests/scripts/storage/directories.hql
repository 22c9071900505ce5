create table t (id int, name string);
insert into t values (1, 'green'), (2, null);

-- The directory is replaced, with all that was in it.
dfs -mkdir -p /out/old;
insert overwrite directory '/out' row format delimited fields terminated by ',' select * from t;
dfs -ls -R -C /out;
--> /out/000000_0
dfs -cat /out/*;
--> 1,green
--> 2,\N
insert overwrite directory '/out/000000_0' select * from t;
--! FAILED: SemanticException Error creating temporary folder on: /out/000000_0

insert overwrite local directory '/root/out/teas' select id from t;
insert overwrite local directory '/root/out/teas' select name from t;
dfs -cat file:///root/out/teas/000000_0;
--> green
--> \N

-- A table on the local disk.
create external table near (name string) location 'file:///root/out/teas';
insert into near values ('black');
dfs -ls -C file:///root/out/teas;
--> file:///root/out/teas/000000_0
--> file:///root/out/teas/000000_0_copy_1
select * from near;
--> green
--> NULL
--> black

-- OVERWRITE of a table spares hidden files, and removes subdirectories.
dfs -touchz /user/hive/warehouse/t/_SUCCESS;
dfs -mkdir /user/hive/warehouse/t/below;
insert overwrite table t values (3, 'white');
dfs -ls -C /user/hive/warehouse/t;
--> /user/hive/warehouse/t/000000_0
--> /user/hive/warehouse/t/_SUCCESS

-- Too many dynamic partitions.
create table p (id int) partitioned by (shop int, origin string);
insert into p partition (shop=1, origin) values (1, ''), (2, null), (3, 'cn');
dfs -ls -R -C /user/hive/warehouse/p;
--> /user/hive/warehouse/p/shop=1
--> /user/hive/warehouse/p/shop=1/origin=__HIVE_DEFAULT_PARTITION__
--> /user/hive/warehouse/p/shop=1/origin=__HIVE_DEFAULT_PARTITION__/000000_0
--> /user/hive/warehouse/p/shop=1/origin=cn
--> /user/hive/warehouse/p/shop=1/origin=cn/000000_0
set hive.exec.max.dynamic.partitions=1;
insert into p partition (shop=2, origin) values (1, 'cn'), (2, 'in');
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.MoveTask. Number of dynamic partitions created is 2, which is more than 1. To solve this try to set hive.exec.max.dynamic.partitions to at least 2.
show partitions p;
--> shop=1/origin=__HIVE_DEFAULT_PARTITION__
--> shop=1/origin=cn

-- A local result leaves an empty directory of the same name in HDFS.
dfs -ls -C /root/out;
--> /root/out/teas

-- Subdirectories are read only on request.
dfs -mkdir /user/hive/warehouse/t/below;
dfs -cp /user/hive/warehouse/t/000000_0 /user/hive/warehouse/t/below;
select * from t;
--! Failed with exception java.io.IOException:java.io.IOException: Not a file: hdfs://localhost:9000/user/hive/warehouse/t/below
select max(id), count(id) from t;
--> 3	1
set mapreduce.input.fileinputformat.input.dir.recursive=true;
select * from t;
--> 3	white
--> 3	white

-- A partition takes from its table the SerDe properties that it lacks.
create table late (id int, name string) partitioned by (k int);
load data local inpath '/root/data/load/shelf/plain' into table late partition (k=1);
alter table late set serdeproperties ('field.delim'=',');
select * from late;
--> 3	white	1

-- INSERT writes in the table's format, so the partition takes that even when its old files stay.
alter table late partition (k=1) set serdeproperties ('field.delim'='|');
insert into late partition (k=1) values (4, 'oolong');
select * from late;
--> 4	oolong	1
--> 3	white	1
