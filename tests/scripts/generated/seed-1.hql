-- Made by tests/differential/generate.mjs from seed 1. Hive's vectorized code disagrees with its own rules on overflow.
set hive.vectorized.execution.enabled=false;
create table a (id int, ti tinyint, i int, bi bigint, d double, m decimal(7,2), w decimal(24,6), s string, v varchar(5), c char(4), f boolean, dt date, ts timestamp);
insert into a values
(0, '0', null, '9007199254740993', '1048576.5', '-0.05', null, null, 'tea', '12', true, null, '1969-12-31 12:00:00'),
(1, '0', null, '0', '3', '1', '123456789012345.678', '2024-02-29', 'a', null, null, '2024-02-29', '1969-12-31 12:00:00'),
(2, null, '2', '0', '3', '-0.05', '1', '12', 'oolong', 'tea', true, '2024-02-29', '2023-12-31 23:59:59.5'),
(3, '7', '0', '4294967296', '1', '2.5', '0', '1.5', 'a', 'tea', false, '1970-01-01', '1969-12-31 12:00:00'),
(4, '0', null, '9007199254740993', '3', '-0.05', null, '绿茶', ' 7', '12', true, '2024-02-29', '2024-02-29 00:00:00'),
(5, '0', null, '9007199254740993', '-2.5', '-0.05', '1', null, 'a', 'a', false, '2023-12-31', '2024-02-29 00:00:00'),
(6, '-1', '100', '9007199254740993', '0', null, null, '', 'a', 'a', false, '2023-12-31', '1969-12-31 12:00:00'),
(7, null, null, '9007199254740993', '0.125', null, '-0.000001', 'tea', 'tea', null, false, '1970-01-01', '2024-02-29 00:00:00'),
(8, '-128', '0', '-3', '1', '0', '2.5', 'Tea ', 'tea', 'tea', true, '1999-07-04', '2023-12-31 23:59:59.5'),
(9, '0', '2', '1', '0', '12.34', '-0.000001', 'a,b,,c', 'oolong', null, false, '2024-02-29', '2023-12-31 23:59:59.5');
create table b (id int, ti tinyint, i int, bi bigint, d double, m decimal(7,2), w decimal(24,6), s string, v varchar(5), c char(4), f boolean, dt date, ts timestamp);
insert into b values
(0, '7', '1', null, '-2.5', '1', null, null, ' 7', 'a', false, '2024-02-29', '2023-12-31 23:59:59.5'),
(1, null, '100', null, '3', '1', '123456789012345.678', 'a,b,,c', ' 7', 'a', null, '1970-01-01', '2023-12-31 23:59:59.5'),
(2, null, '0', '-3', null, '99999.99', '123456789012345.678', '2024-02-29', ' 7', null, true, '1970-01-01', '2023-12-31 23:59:59.5'),
(3, null, '46341', '9007199254740993', '3', null, '2.5', '绿茶', 'a', 'tea', false, null, '2024-02-29 00:00:00'),
(4, '127', '46341', '2', '0.125', '-0.05', '0', 'Tea ', ' 7', null, false, '1970-01-01', '1969-12-31 12:00:00'),
(5, '-128', '0', '4294967296', '1', null, '1', '2024-02-29', 'a', 'tea', true, '2023-12-31', '2024-02-29 00:00:00');
-- unordered
select a.id, coalesce((a.bi between 5Y and a.i), (a.dt <= a.ts)), cast(coalesce(a.v, 'tea') as char(3)), weekofyear(date '2024-01-31'), hash(cast(a.bi as smallint), coalesce(a.v, a.s)), if((a.v < a.i), true, (a.ti in (1, 2, 7))) from a where a.id % 2 = 0;
--> 0	NULL	tea	5	114735	false
--> 2	false	ool	5	105924971	NULL
--> 4	true	 7 	5	1078	false
--> 6	false	a  	5	128	false
--> 8	false	tea	5	114611	false
-- unordered
select a.id from a where case when a.f then (not a.f) end;
-- unordered
select a.ts, count(*), max(a.v) from a group by a.ts having count(a.f) > 1;
--> 1969-12-31 12:00:00	4	tea
--> 2023-12-31 23:59:59.5	3	tea
--> 2024-02-29 00:00:00	3	tea
-- unordered
select a.id, b.id from a full join b on a.ti <=> b.i and (a.s not in ('a', 'tea'));
--> 0	NULL
--> 1	2
--> 1	5
--> 2	NULL
--> 3	NULL
--> 4	2
--> 4	5
--> 5	NULL
--> 6	NULL
--> 7	NULL
--> 8	NULL
--> 9	2
--> 9	5
--> NULL	0
--> NULL	1
--> NULL	3
--> NULL	4
-- unordered
select a.id from a where not exists (select 1 from b where a.w = b.bi);
--> 0
--> 1
--> 2
--> 3
--> 4
--> 5
--> 6
--> 7
--> 8
--> 9
-- unordered
select a.id, dense_rank() over (partition by a.f order by a.dt desc nulls first), last_value(a.w) over (partition by a.f order by a.dt desc nulls first, a.id rows between 1 preceding and 2 following) from a;
--> 0	1	NULL
--> 1	1	123456789012345.678000
--> 2	2	2.500000
--> 3	3	-0.000001
--> 4	2	2.500000
--> 5	2	0.000000
--> 6	2	-0.000001
--> 7	3	-0.000001
--> 8	3	2.500000
--> 9	1	NULL
-- unordered
select a.v from a intersect select b.s from b;
-- unordered
select a.id, if((not a.f), 1L, (floor(a.d) div 3)), coalesce(date_add(a.dt, 31), a.dt), instr(last_day(coalesce(a.dt, a.dt)), regexp_replace(a.v, '[ae]', '_')), coalesce(coalesce(cast('a' as char(4)), a.c), case when a.f then a.c end), cast(concat(trim(a.v), a.v) as char(3)) from a where a.id % 2 = 1;
--> 1	1	2024-03-31	0	a   	aa 
--> 3	1	1970-02-01	0	a   	aa 
--> 5	1	2024-01-31	0	a   	aa 
--> 7	1	1970-02-01	0	a   	tea
--> 9	1	2024-03-31	0	a   	ool
-- unordered
select a.id, cast(cast('' as int) as bigint), regexp_replace(cast(a.dt as string), '[ae]', '_'), (a.m + instr(a.v, a.v)), if(case when a.f then a.f end, cast(a.v as date), case when a.f then a.dt end), (floor(2e0) * a.bi) from a where a.id % 2 = 1;
--> 1	NULL	2024-02-29	2.00	NULL	0
--> 3	NULL	1970-01-01	3.50	NULL	8589934592
--> 5	NULL	2023-12-31	0.95	NULL	18014398509481986
--> 7	NULL	1970-01-01	NULL	NULL	18014398509481986
--> 9	NULL	2024-02-29	13.34	NULL	2
-- unordered
select a.id from a where case when (a.f and a.f) then a.f end;
--> 0
--> 2
--> 4
--> 8
-- unordered
select a.id, size(split(lpad(last_day(a.dt), 5, '*'), ',')), case when a.f then date_add(date '2024-01-31', 31) end, cast(reverse(concat_ws('-', a.s, a.v)) as date), round(0.01, 1), (abs((100BD - 1.5)) % ((100BD + 10) - a.m)) from a where a.id % 2 = 0;
--> 0	-1	2024-03-02	NULL	0	98.50
--> 2	1	2024-03-02	NULL	0	98.50
--> 4	1	2024-03-02	NULL	0	98.50
--> 6	1	NULL	NULL	0	NULL
--> 8	1	2024-03-02	NULL	0	98.50
-- unordered
select a.id from a where ('tea' not in ('a', 'tea'));
-- unordered
select a.ti, count(*), min(a.ti) from a group by a.ti;
--> -1	1	-1
--> -128	1	-128
--> 0	5	0
--> 7	1	7
--> NULL	2	NULL
-- unordered
select a.id, b.id from a full join b on a.ti = b.ti and (b.v like '%a%');
--> 0	NULL
--> 1	NULL
--> 2	NULL
--> 3	NULL
--> 4	NULL
--> 5	NULL
--> 6	NULL
--> 7	NULL
--> 8	5
--> 9	NULL
--> NULL	0
--> NULL	1
--> NULL	2
--> NULL	3
--> NULL	4
-- unordered
select a.id from a where a.dt not in (select b.dt from b where if(b.f, b.f, b.f));
--> 1
--> 2
--> 4
--> 8
--> 9
-- unordered
select a.id, dense_rank() over (partition by a.f order by a.ts desc), min(a.w) over (partition by a.f order by a.ts desc, a.id rows between current row and unbounded following) from a;
--> 0	3	NULL
--> 1	1	123456789012345.678000
--> 2	2	1.000000
--> 3	3	0.000000
--> 4	1	1.000000
--> 5	1	-0.000001
--> 6	3	NULL
--> 7	1	-0.000001
--> 8	2	2.500000
--> 9	2	-0.000001
-- unordered
select a.v from a union all select b.v from b;
-->  7
-->  7
-->  7
-->  7
-->  7
--> a
--> a
--> a
--> a
--> a
--> a
--> oolon
--> oolon
--> tea
--> tea
--> tea
-- unordered
select a.id, cast((a.m * a.bi) as varchar(3)), if((a.f and a.f), case when a.f then a.ts end, (a.ts + interval 90 minutes)), coalesce(a.s, cast(a.bi as varchar(3))), if((a.v not in ('a', 'tea')), coalesce(a.w, a.m), round(cast(a.d as decimal(6,1)), 1)), (a.dt <= coalesce(a.dt, a.dt)) from a where a.id % 2 = 0;
--> 0	-45	1969-12-31 12:00:00	900	NULL	NULL
--> 2	0	2023-12-31 23:59:59.5	12	1.000000	true
--> 4	-45	2024-02-29 00:00:00	绿茶	-0.050000	true
--> 6	NULL	1969-12-31 13:30:00		0.000000	true
--> 8	0	2023-12-31 23:59:59.5	Tea 	1.000000	true
-- unordered
select a.id, coalesce(if(a.f, a.ts, timestamp '2024-01-31 08:30:00'), (timestamp '2024-01-31 08:30:00' + interval 90 minutes)), cast(coalesce(a.d, a.d) as string), if((a.s not in ('a', 'tea')), cast(1.5 as decimal(6,1)), 0.01), coalesce((a.w % 100BD), a.i), ((substr(a.v, 2) + a.ti) + (a.bi + 2)) from a where a.id % 2 = 1;
--> 1	2024-01-31 08:30:00	3.0	1.50	45.678000	NULL
--> 3	2024-01-31 08:30:00	1.0	1.50	0.000000	NULL
--> 5	2024-01-31 08:30:00	-2.5	0.01	1.000000	NULL
--> 7	2024-01-31 08:30:00	0.125	0.01	-0.000001	NULL
--> 9	2024-01-31 08:30:00	0.0	1.50	-0.000001	NULL
-- unordered
select a.id from a where (cast(a.bi as smallint) in (1, 2, 7));
--> 0
--> 4
--> 5
--> 6
--> 7
--> 9
-- unordered
select a.id, regexp_replace(cast(a.d as varchar(3)), '[ae]', '_'), cast(date_format(a.dt, 'yyyy/MM/dd') as date), (instr(a.v, a.v) + a.ti), (a.s >= upper(reverse(a.s))), if(case when a.f then a.f end, coalesce(timestamp '2024-01-31 08:30:00', timestamp '2024-01-31 08:30:00'), case when false then a.ts end) from a where a.id % 2 = 0;
--> 0	104	NULL	1	NULL	2024-01-31 08:30:00
--> 2	3.0	NULL	NULL	false	2024-01-31 08:30:00
--> 4	3.0	NULL	1	false	2024-01-31 08:30:00
--> 6	0.0	NULL	0	true	NULL
--> 8	1.0	NULL	-127	true	2024-01-31 08:30:00
-- unordered
select a.id from a where (a.ti in (1, 2, 7));
--> 3
-- unordered
select a.bi, min(a.i), count(*) from a group by a.bi;
--> -3	0	1
--> 0	2	2
--> 1	2	1
--> 4294967296	0	1
--> 9007199254740993	100	5
-- unordered
select a.id, b.id from a left join b on a.v <=> b.s and (b.c = a.c) where if(b.f, a.f, (a.s like '%a%'));
--> 7	NULL
--> 8	NULL
--> 9	NULL
-- unordered
select a.id from a where not exists (select 1 from b where (b.v like '%a%'));
-- unordered
select a.id, cume_dist() over (partition by a.f order by a.dt desc nulls first), sum(a.m) over (partition by a.f order by a.dt desc nulls first, a.id rows between 1 preceding and 2 following) from a;
--> 0	0.25	-0.15
--> 1	1.0	1.00
--> 2	0.75	-0.15
--> 3	1.0	2.50
--> 4	0.75	-0.10
--> 5	0.6	14.79
--> 6	0.6	2.45
--> 7	1.0	2.50
--> 8	1.0	-0.05
--> 9	0.2	12.29
-- unordered
select a.dt from a except all select b.dt from b;
--> 1999-07-04
--> 2023-12-31
--> 2024-02-29
--> 2024-02-29
--> 2024-02-29
-- unordered
select a.id, cast((a.d + a.i) as varchar(3)), date_add(coalesce(a.dt, date_add(a.dt, 31)), 31), case when a.f then cast('tea' as char(3)) end, (a.s + case when a.f then a.ti end), case when (case when a.f then a.v end < a.ti) then a.ts end from a where a.id % 2 = 1;
--> 1	NULL	2024-03-31	NULL	NULL	NULL
--> 3	1.0	1970-02-01	NULL	NULL	NULL
--> 5	NULL	2024-01-31	NULL	NULL	NULL
--> 7	NULL	1970-02-01	NULL	NULL	NULL
--> 9	2.0	2024-03-31	NULL	NULL	NULL
-- unordered
select a.id, ((a.w % if(a.f, a.bi, 1L)) + a.ti), coalesce(if((a.d < a.d), cast(a.s as date), a.dt), a.dt), case when (a.s like '%a%') then if(a.f, a.ti, case when a.f then a.i end) end, coalesce(a.s, concat_ws('-', a.s, a.v)), ceil((a.m % 1)) from a where a.id % 2 = 0;
--> 0	NULL	NULL	NULL	tea	0
--> 2	NULL	2024-02-29	NULL	12	0
--> 4	NULL	2024-02-29	NULL	绿茶	0
--> 6	NULL	2023-12-31	NULL		NULL
--> 8	-125.500000	1999-07-04	-128	Tea 	0
-- unordered
select a.id from a where (a.s like '%a%');
--> 7
--> 8
--> 9
-- unordered
select a.id, coalesce(((a.ts + interval 90 minutes) + interval 90 minutes), timestamp '2024-01-31 08:30:00'), cast(coalesce(('tea' + a.i), a.d) as varchar(3)), coalesce(to_date(a.ts), a.dt), cast(case when (not a.f) then 0.01 end as decimal(6,1)), (-a.i) from a where a.id % 2 = 1;
--> 1	1969-12-31 15:00:00	3.0	1969-12-31	NULL	NULL
--> 3	1969-12-31 15:00:00	1.0	1969-12-31	0.0	0
--> 5	2024-02-29 03:00:00	-2.	2024-02-29	0.0	NULL
--> 7	2024-02-29 03:00:00	0.1	2024-02-29	0.0	NULL
--> 9	2024-01-01 02:59:59.5	0.0	2023-12-31	0.0	-2
-- unordered
select a.id from a where coalesce(a.f, (not a.f));
--> 0
--> 2
--> 4
--> 8
-- unordered
select a.w, count(distinct a.ti), sum(a.ti) from a group by a.w;
--> -0.000001	1	0
--> 0.000000	1	7
--> 1.000000	1	0
--> 123456789012345.678000	1	0
--> 2.500000	1	-128
--> NULL	2	-1
-- unordered
select a.id, b.id from a right join b on a.ti = b.i where ('tea' like '%a%');
--> 0	2
--> 0	5
--> 1	2
--> 1	5
--> 4	2
--> 4	5
--> 5	2
--> 5	5
--> 9	2
--> 9	5
--> NULL	0
--> NULL	1
--> NULL	3
--> NULL	4
-- unordered
select a.id from a where a.w in (select b.bi from b where (b.v like '%a%'));
-- unordered
select a.id, dense_rank() over (order by a.ts desc), last_value(a.ti) over (order by a.ts desc, a.id rows between 1 preceding and 2 following) from a;
--> 0	3	7
--> 1	3	-1
--> 2	2	0
--> 3	3	-1
--> 4	1	NULL
--> 5	1	NULL
--> 6	3	-1
--> 7	1	-128
--> 8	2	0
--> 9	2	0
-- unordered
select a.v from a except all select b.v from b;
--> a
--> a
--> oolon
--> oolon
--> tea
--> tea
--> tea
-- unordered
select a.id, (a.ts + interval 90 minutes), if(a.f, a.c, case when a.f then a.c end), cast(date '2024-01-31' as timestamp), (a.v >= reverse(a.v)), (round(a.w, 1) * 3000000000) from a where a.id % 2 = 0;
--> 0	1969-12-31 13:30:00	12  	2024-01-31 00:00:00	true	NULL
--> 2	2024-01-01 01:29:59.5	tea 	2024-01-31 00:00:00	true	3000000000.0
--> 4	2024-02-29 01:30:00	12  	2024-01-31 00:00:00	false	NULL
--> 6	1969-12-31 13:30:00	NULL	2024-01-31 00:00:00	true	NULL
--> 8	2024-01-01 01:29:59.5	tea 	2024-01-31 00:00:00	true	7500000000.0
-- unordered
select a.id, (a.s >= concat_ws('-', lpad('a', 5, '*'), nvl('tea', a.ti))), coalesce(100BD, pmod(if(a.f, a.ti, a.ti), 7)), coalesce(round(a.m, 1), datediff(a.dt, a.dt)), if((2 <=> a.ti), a.dt, case when a.f then date_add(a.dt, 31) end), (concat_ws('-', a.s, a.s) + weekofyear(cast(a.v as date))) from a where a.id % 2 = 1;
--> 1	true	100	1.0	NULL	NULL
--> 3	true	100	2.5	NULL	NULL
--> 5	NULL	100	-0.1	NULL	NULL
--> 7	true	100	0.0	NULL	NULL
--> 9	true	100	12.3	NULL	NULL
-- unordered
select a.id from a where (coalesce(a.f, a.f) or ((a.w + a.ti) < cast(3000000000 as smallint)));
--> 0
--> 2
--> 3
--> 4
--> 5
--> 8
--> 9
