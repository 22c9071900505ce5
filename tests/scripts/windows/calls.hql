create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
select id, row_number() over w, rank() over (order by frames), dense_rank() over (order by frames desc), ntile(2) over w from hive window w as (order by id) order by id;
--> 1	1	3	2	1
--> 2	2	4	1	1
--> 3	3	4	1	1
--> 4	4	1	4	2
--> 5	5	2	3	2
select id, lag(name) over w, lead(frames, 2, 0) over w, first_value(frames, true) over (order by id desc) from hive window w as (order by id) order by id;
--> 1	NULL	30	7
--> 2	Alder	NULL	7
--> 3	Birch	7	7
--> 4	Cedar	0	7
--> 5	Damson	0	7
select id, sum(frames) over (partition by yard), sum(frames) over (order by frames), sum(frames) over (w rows between 1 preceding and 1 following) from hive window w as (order by id) order by id;
--> 1	42	19	42
--> 2	42	79	72
--> 3	30	79	60
--> 4	30	NULL	37
--> 5	7	7	7
select id, count(*) over (order by frames range between 5 preceding and current row), count(distinct frames) over () from hive order by id;
--> 1	2	3
--> 2	2	3
--> 3	2	3
--> 4	1	3
--> 5	1	3
select yard, sum(frames), rank() over (order by sum(frames) desc), sum(count(*)) over () from hive group by yard order by yard;
--> NULL	7	3	5
--> north	42	1	5
--> south	30	2	5
select id, sum(id - lag(id)) over (order by id) from hive order by id;
--> 1	NULL
--> 2	1
--> 3	2
--> 4	3
--> 5	4
select name from hive order by rank() over (order by id desc) limit 1;
--> Elm
select rank() from hive;
--! FAILED: SemanticException [Error 10247]: Missing over clause for function :  rank
select id from hive where rank() over (order by id) = 1;
--! FAILED: SemanticException [Error 10002]: Line 1:48 Invalid column reference 'id': (possible column names are: id, name, yard, frames)
select sum(id) over (order by id, name range between 1 preceding and current row) from hive;
--! FAILED: SemanticException Range value based Window Frame can have only 1 Sort Key
select sum(id) over w from hive;
--! FAILED: SemanticException Window Spec=[Name='w'] refers to an unknown source
