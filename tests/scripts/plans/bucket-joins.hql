-- Buckets are pruned and joined one by one only where the files are what the table says.
create table reading(id int, station int, town string, mm int) row format delimited fields terminated by ',';
load data local inpath '/root/data/plans/readings.txt' into table reading;
create table four(id int, station int) clustered by (station) sorted by (station) into 4 buckets;
create table two(station int, mm int) clustered by (station) sorted by (station) into 2 buckets;
insert into four select id, station from reading;
insert into two select station, mm from reading where id <= 6;
insert into two select station, mm from reading where id > 36;
select count(*), sum(id) from four where station in (2, 5);
--> 13	248
select count(*), sum(f.id * t.mm) from four f join two t on f.station = t.station;
--> 46	11090
select count(*), count(f.id) from two t left join four f on f.station = t.station;
--> 48	46
set hive.auto.convert.sortmerge.join=false;
set hive.optimize.bucketmapjoin=true;
select count(*), sum(f.id * t.mm) from four f join two t on f.station = t.station;
--> 46	11090
set hive.optimize.bucketmapjoin=false;
-- VALUES uses the other hash.
insert into four values (41, 1), (42, 2), (43, 3), (44, 4), (45, 5), (46, 6);
select count(*), sum(id) from four where station = 3;
--> 8	179
alter table two clustered by (mm) into 2 buckets;
select count(*) from two where mm = 5;
--> 4
set hive.auto.convert.join=false;
set hive.optimize.skewjoin=true;
set hive.skewjoin.key=6;
select count(*), sum(a.id * b.mm) from reading a join reading b on a.station = b.station and a.id < b.id;
--> 103	10741
