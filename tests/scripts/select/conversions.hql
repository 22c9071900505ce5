create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
select 1.50, 00.10, 1e2, 100BD, 2147483648 - 1, 99999999999999999999, cast(1.5 as decimal(5,2));
--> 1.5	0.1	100.0	100	2147483647	99999999999999999999	1.5
select id = '1', id = 'x', id < '1.5', id = 1.0, id in ('1.0', '07'), id between '0' and '05', name = 1 from hive where id = 1;
--> true	false	true	true	true	true	NULL
select case id when '1.0' then 'one' end, if(id = 1, 1, 'x'), if(id = 1, 1, 2.5), nvl(frames, 'none'), nullif(id, 1.0) from hive where id in (1, 4);
--> one	1	1.0	12	NULL
--> NULL	x	2.5	none	4
select id in (1, null), id not in (2, null), (id, yard) in ((1, 'north'), (2, 'south')), frames > 9 is not true from hive where id < 3;
--> true	NULL	true	true
--> NULL	false	false	true
select cast('ab' as char(4)) = 'ab', date '2024-05-01' = '2024-05-01', timestamp '2024-05-01 00:00:00' = date '2024-05-01', true = 1;
--> true	true	true	true
select map('1', 'a')[1], array(7, 8)[1Y], array(named_struct('a', 1), named_struct('a', 2)).a;
--> a	8	[1,2]
select date '2024-01-31' + interval 1 month, interval '1 2:3:4' day to second, interval (id + 1) hour from hive where id = 1;
--> 2024-02-29	1 02:03:04.000000000	0 02:00:00.000000000
-- unordered
select 1 union all select 1.5 union all select 2d;
--> 1.0
--> 1.5
--> 2.0
select count(*) from hive where frames;
--> 4
select 1 between null and 0, 'b' in ('a', 'b', 1), id not between frames and 0 from hive where id = 4;
--> NULL	true	NULL
