-- Frames by rows and by value, with NULL keys and in both directions.
create table reading(id int, station int, town string, mm int) row format delimited fields terminated by ',';
load data local inpath '/root/data/plans/readings.txt' into table reading;
create table few as select * from reading where id <= 12;
select id, mm, rank() over w, dense_rank() over w, percent_rank() over w, cume_dist() over w from few window w as (order by mm) order by id;
--> 1	35	10	3	0.8181818181818182	1.0
--> 2	5	6	2	0.45454545454545453	0.75
--> 3	5	6	2	0.45454545454545453	0.75
--> 4	0	1	1	0.0	0.4166666666666667
--> 5	0	1	1	0.0	0.4166666666666667
--> 6	35	10	3	0.8181818181818182	1.0
--> 7	5	6	2	0.45454545454545453	0.75
--> 8	0	1	1	0.0	0.4166666666666667
--> 9	5	6	2	0.45454545454545453	0.75
--> 10	0	1	1	0.0	0.4166666666666667
--> 11	35	10	3	0.8181818181818182	1.0
--> 12	0	1	1	0.0	0.4166666666666667
select id, ntile(5) over w, lag(mm, 2, -1) over w, lead(mm) over w, sum(mm) over (order by id rows between 1 preceding and 2 following) from few window w as (order by id) order by id;
--> 1	1	-1	5	45
--> 2	1	-1	5	45
--> 3	1	35	0	10
--> 4	2	5	0	40
--> 5	2	5	35	40
--> 6	2	0	5	40
--> 7	3	0	0	45
--> 8	3	35	5	10
--> 9	4	5	0	40
--> 10	4	0	35	40
--> 11	5	5	0	35
--> 12	5	0	NULL	35
select id, mm, count(*) over (order by mm range between 5 preceding and 2 following), count(*) over (order by mm range between 10 preceding and 5 preceding), count(*) over (order by mm range between 5 following and unbounded following) from few order by id;
--> 1	35	3	0	0
--> 2	5	9	0	3
--> 3	5	9	0	3
--> 4	0	5	0	3
--> 5	0	5	0	3
--> 6	35	3	0	0
--> 7	5	9	0	3
--> 8	0	5	0	3
--> 9	5	9	0	3
--> 10	0	5	0	3
--> 11	35	3	0	0
--> 12	0	5	0	3
select id, mm, count(*) over (order by mm desc range between 5 preceding and current row) from few order by id;
--> 1	35	3
--> 2	5	4
--> 3	5	4
--> 4	0	9
--> 5	0	9
--> 6	35	3
--> 7	5	4
--> 8	0	9
--> 9	5	4
--> 10	0	9
--> 11	35	3
--> 12	0	9
select id, first_value(mm, true) over w, last_value(mm, true) over w, last_value(mm) over w from few window w as (partition by town order by id) order by id;
--> 1	35	35	35
--> 2	5	5	5
--> 3	5	5	5
--> 4	5	0	0
--> 5	35	0	0
--> 6	35	35	35
--> 7	35	5	5
--> 8	35	0	0
--> 9	5	5	5
--> 10	5	0	0
--> 11	5	35	35
--> 12	35	0	0
-- Frames too many to add up row by row.
select sum(running), max(running), sum(nearby) from (select sum(i) over (order by i) as running, max(i * 7919 % 1009) over (order by i rows between 700 preceding and 300 following) as nearby from (select posexplode(split(space(2999), ' ')) as (i, blank)) n) t;
--> 4499999500	4498500	3023298
