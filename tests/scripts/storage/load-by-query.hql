-- With no PARTITION clause, the last field of each line chooses the partition, even in strict mode.
create table p (id int, name string) partitioned by (origin string) row format delimited fields terminated by ',';
load data local inpath '/root/data/load/with-origin.txt' into table p;
select * from p;
--> 1	green	cn
--> 3	white	cn
--> 2	black	in
set hive.exec.dynamic.partition.mode;
--> hive.exec.dynamic.partition.mode=strict

-- A directory with a subdirectory is read by a query, which skips the subdirectory.
load data local inpath '/root/data/load/nested' into table p partition (origin='tw');
dfs -ls -C /user/hive/warehouse/p/origin=tw;
--> /user/hive/warehouse/p/origin=tw/000000_0
select * from p where origin = 'tw';
--> 4	oolong	tw

-- Rows are spread over buckets, the source stays, and OVERWRITE is ignored.
create table b (id int, name string) clustered by (id) into 2 buckets row format delimited fields terminated by ',';
dfs -put /root/data/load/shelf/a.b.txt /two.txt;
load data inpath '/two.txt' into table b;
load data inpath '/two.txt' overwrite into table b;
dfs -ls -C /user/hive/warehouse/b;
--> /user/hive/warehouse/b/000000_0
--> /user/hive/warehouse/b/000000_0_copy_1
--> /user/hive/warehouse/b/000001_0
--> /user/hive/warehouse/b/000001_0_copy_1
dfs -cat /user/hive/warehouse/b/000001_0;
--> 1,green
show tblproperties b;
--> COLUMN_STATS_ACCURATE	{"BASIC_STATS":"true","COLUMN_STATS":{"id":"true","name":"true"}}
--> bucketing_version	2
--> numFiles	4
--> numRows	4
--> rawDataSize	28
--> totalSize	32
--> transient_lastDdlTime	{{*}}
show tables;
--> b
--> p

-- Files that are named for their buckets are trusted once the check is off.
set hive.strict.checks.bucketing=false;
dfs -mv /two.txt /000001_0;
load data inpath '/000001_0' overwrite into table b;
dfs -cat /user/hive/warehouse/b/000001_0;
--> 1,green
--> 2,black

-- Only such a LOAD may leave a partition column without a value, and it may name the columns in any order.
create table pb (id int, name string) partitioned by (year int, origin string) clustered by (id) into 1 buckets
row format delimited fields terminated by ',';
load data local inpath '/root/data/load/with-origin.txt' into table pb partition (origin, year=1);
show partitions pb;
--> year=1/origin=cn
--> year=1/origin=in
load data local inpath '/root/data/load/with-origin.txt' into table pb partition (origin='cn', year);
--! FAILED: SemanticException [Error 10094]: Line 1:82 Dynamic partition cannot be the parent of a static partition 'year'
