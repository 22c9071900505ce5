-- Rows with equal keys come out as Hadoop's sort leaves them.
create table reading(id int, station int, town string, mm int) row format delimited fields terminated by ',';
load data local inpath '/root/data/plans/readings.txt' into table reading;
select id, town from reading where id <= 12 order by town;
--> 12	Lyon
--> 7	Lyon
--> 5	Lyon
--> 1	Lyon
--> 8	Oslo
--> 6	Oslo
--> 11	Quito
--> 10	Quito
--> 9	Quito
--> 4	Quito
--> 3	Quito
--> 2	杭州
select id, mm from reading order by mm;
--> 35	NULL
--> 20	NULL
--> 24	NULL
--> 31	NULL
--> 29	0
--> 5	0
--> 8	0
--> 34	0
--> 10	0
--> 4	0
--> 12	0
--> 40	5
--> 38	5
--> 32	5
--> 28	5
--> 27	5
--> 26	5
--> 23	5
--> 22	5
--> 17	5
--> 15	5
--> 14	5
--> 9	5
--> 7	5
--> 3	5
--> 2	5
--> 16	10
--> 18	10
--> 39	10
--> 13	12
--> 25	12
--> 33	12
--> 37	20
--> 30	20
--> 36	20
--> 21	20
--> 19	35
--> 1	35
--> 11	35
--> 6	35
-- unordered: LIMIT keeps the same rows as Hive, but not in the same order.
select id, mm from reading order by mm desc limit 8;
--> 1	35
--> 11	35
--> 19	35
--> 21	20
--> 30	20
--> 36	20
--> 37	20
--> 6	35
select town, id from (select town, id, row_number() over (partition by town order by mm desc) as n from reading) t where n = 1;
--> Lyon	1
--> Oslo	6
--> Quito	11
--> 昆明	40
--> 杭州	30
select id from (select id from reading limit 5) t where id > 0;
--> 5
--> 4
--> 3
--> 2
--> 1
set mapreduce.job.reduces=3;
select id from reading where id <= 20 distribute by town;
--! FAILED: SemanticException [Error 10004]: Line 1:52 Invalid table alias or column reference 'town': (possible column names are: id)
select id from reading where id <= 9 sort by id;
--> 5
--> 6
--> 7
--> 8
--> 9
--> 2
--> 3
--> 4
--> 1
