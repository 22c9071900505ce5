-- The same answers with and without aggregation in the mappers, and in two jobs.
create table reading(id int, station int, town string, mm int) row format delimited fields terminated by ',';
load data local inpath '/root/data/plans/readings.txt' into table reading;
create table nothing like reading;
select town, count(*), count(distinct station), sum(distinct mm), max(mm) from reading group by town;
--> Lyon	8	5	52	35
--> Oslo	9	4	72	35
--> Quito	8	5	50	35
--> 昆明	7	3	5	5
--> 杭州	8	4	47	20
select count(*), count(distinct town), sum(mm) from nothing;
--> 0	0	NULL
select town, count(*) from nothing group by town;
select town, count(*), count(distinct mm) from nothing group by town with rollup;
--> NULL	0	0
select town, station % 2, grouping__id, count(distinct mm), sum(mm) from reading where town < 'P' group by town, station % 2 with cube;
--> NULL	NULL	3	5	184
--> NULL	0	2	2	10
--> NULL	1	2	5	174
--> Lyon	NULL	1	4	67
--> Lyon	0	0	1	10
--> Lyon	1	0	4	57
--> Oslo	NULL	1	5	117
--> Oslo	0	0	1	0
--> Oslo	1	0	5	117
set hive.map.aggr=false;
select town, count(*), count(distinct station), sum(distinct mm), max(mm) from reading group by town;
--> Lyon	8	5	52	35
--> Oslo	9	4	72	35
--> Quito	8	5	50	35
--> 昆明	7	3	5	5
--> 杭州	8	4	47	20
select count(*), count(distinct town), sum(mm) from nothing;
--> 0	0	NULL
set hive.groupby.skewindata=true;
set mapreduce.job.reduces=3;
select town, count(*), avg(mm) from reading group by town;
--> Lyon	8	8.375
--> 昆明	7	5.0
--> 杭州	8	8.375
--> Oslo	9	13.0
--> Quito	8	11.875
select town, count(distinct station), min(id) from reading group by town;
--> Lyon	5	1
--> 昆明	3	15
--> 杭州	4	2
--> Oslo	4	6
--> Quito	5	3
set hive.map.aggr=true;
select count(distinct station), sum(mm) from reading;
--> 6	361
