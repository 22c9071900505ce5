-- Each kind of join, first as a map join and then through reducers.
create table reading(id int, station int, town string, mm int) row format delimited fields terminated by ',';
load data local inpath '/root/data/plans/readings.txt' into table reading;
create table station(id int, name string) row format delimited fields terminated by ',';
load data local inpath '/root/data/plans/stations.txt' into table station;
create table few as select * from reading where id <= 8;
select f.id, s.name from few f join station s on f.station = s.id;
--> 1	hill
--> 4	hill
--> 6	north
--> 7	north
select f.id, s.name from few f left join station s on f.station = s.id and s.name > 'd' and f.mm > 0;
--> 1	hill
--> 2	NULL
--> 3	NULL
--> 4	NULL
--> 5	NULL
--> 6	north
--> 7	north
--> 8	NULL
select f.id, s.name from few f right join station s on f.station = s.id and f.id > 2;
--> 6	north
--> 7	north
--> NULL	south
--> NULL	coast
--> 4	hill
--> NULL	spare
--> NULL	unnamed
select f.id from few f left semi join station s on f.station = s.id;
--> 1
--> 4
--> 6
--> 7
select count(*), sum(f.id * s.id) from few f join station s on f.station < s.id;
--> 13	388
set hive.auto.convert.join=false;
-- unordered
select f.id, s.name from few f join station s on f.station <=> s.id;
--> 1	hill
--> 3	unnamed
--> 4	hill
--> 6	north
--> 7	north
-- unordered
select f.id, s.name from few f full join station s on f.station = s.id and f.mm > 5;
--> 1	hill
--> 2	NULL
--> 3	NULL
--> 4	NULL
--> 5	NULL
--> 6	north
--> 7	NULL
--> 8	NULL
--> NULL	coast
--> NULL	south
--> NULL	spare
--> NULL	unnamed
-- Unmatched rows of both sides stay in key order.
select a.id, b.id from (select id from few where id % 2 = 0) a full join (select id from few where id % 3 = 0) b on a.id = b.id;
--> 2	NULL
--> NULL	3
--> 4	NULL
--> 6	6
--> 8	NULL
-- A condition in WHERE on the outer side drops the unmatched rows, unless it accepts NULL.
select count(*) from few f full join station s on f.station = s.id where s.name > 'd';
--> 7
select count(*) from few f full join station s on f.station = s.id where s.name > 'd' or s.name is null;
--> 11
select count(*) from few f left join station s on f.station = s.id where coalesce(s.id, 0) = 0;
--> 4
-- Three tables on one key share a job.
-- unordered
select f.id, s.name, t.name from few f left join station s on f.station = s.id join station t on f.station = t.id;
--> 1	hill	hill
--> 4	hill	hill
--> 6	north	north
--> 7	north	north
-- The order written would start with a cross product.
select count(*), sum(r.mm) from few f, station s, reading r where r.id = f.id and r.station = s.id;
--> 4	75
