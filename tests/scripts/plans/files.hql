-- Mappers, reducers and buckets decide the files.
create table reading(id int, station int, town string, mm int) row format delimited fields terminated by ',';
load data local inpath '/root/data/plans/readings.txt' into table reading;
create table by_town(id int, town string) clustered by (town) into 3 buckets row format delimited fields terminated by ',';
insert into by_town select id, town from reading where id <= 10;
dfs -cat /user/hive/warehouse/by_town/*;
--> 7,Lyon
--> 5,Lyon
--> 2,杭州
--> 1,Lyon
--> 10,Quito
--> 9,Quito
--> 8,Oslo
--> 6,Oslo
--> 4,Quito
--> 3,Quito
create table nothing as select * from reading where id < 0;
dfs -du /user/hive/warehouse/nothing;
--> 0  0  /user/hive/warehouse/nothing/000000_0
set hive.exec.dynamic.partition.mode=nonstrict;
create table parts(id int) partitioned by (town string) clustered by (id) into 2 buckets;
insert into parts partition (town) select id * 2, town from reading where id <= 2;
dfs -ls -R -C /user/hive/warehouse/parts;
--> /user/hive/warehouse/parts/town=Lyon
--> /user/hive/warehouse/parts/town=Lyon/000000_0
--> /user/hive/warehouse/parts/town=Lyon/000001_0
--> /user/hive/warehouse/parts/town=杭州
--> /user/hive/warehouse/parts/town=杭州/000000_0
--> /user/hive/warehouse/parts/town=杭州/000001_0
create table wet(id int);
create table totals(town string, mm bigint);
create table peaks(station int, mm int);
from reading
insert into wet select id where mm > 20
insert into totals select town, sum(mm) group by town
insert into peaks select station, max(mm) group by station;
select * from wet;
--> 1
--> 6
--> 11
--> 19
select * from totals;
--> Lyon	67
--> Oslo	117
--> Quito	95
--> 昆明	15
--> 杭州	67
select * from peaks;
--> NULL	12
--> 1	35
--> 2	5
--> 3	35
--> 4	35
--> 5	35
--> 6	20
set mapreduce.input.fileinputformat.split.maxsize=200;
create table merged as select id from reading;
dfs -du /user/hive/warehouse/merged;
--> 111  333  /user/hive/warehouse/merged/000000_0
set hive.merge.mapfiles=false;
create table unmerged as select id from reading;
dfs -du /user/hive/warehouse/unmerged;
--> 69  207  /user/hive/warehouse/unmerged/000000_0
--> 42  126  /user/hive/warehouse/unmerged/000001_0
