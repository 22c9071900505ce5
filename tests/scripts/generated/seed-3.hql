-- Made by tests/differential/generate.mjs from seed 3. Hive's vectorized code disagrees with its own rules on overflow.
set hive.vectorized.execution.enabled=false;
create table a (id int, ti tinyint, i int, bi bigint, d double, m decimal(7,2), w decimal(24,6), s string, v varchar(5), c char(4), f boolean, dt date, ts timestamp);
insert into a values
(0, '-128', null, '-3', '1', '0', '0', null, ' 7', 'a', true, '2024-02-29', '1969-12-31 12:00:00'),
(1, '-128', null, '4294967296', null, '12.34', '1', 'a,b,,c', 'tea', 'tea', true, '2023-12-31', '2023-12-31 23:59:59.5'),
(2, '-1', '2147483647', '4294967296', '3', null, '-0.000001', '12', 'tea', 'tea', null, '2024-02-29', '1969-12-31 12:00:00'),
(3, '-128', '1', '0', '-2.5', '1', '2.5', 'Tea ', null, 'a', null, '2023-12-31', '1969-12-31 12:00:00'),
(4, '7', '100', '4294967296', null, '1', null, '12', 'a', 'a', false, '2023-12-31', null),
(5, null, null, '1', '-2.5', '99999.99', '0', '绿茶', 'oolong', 'tea', false, '2023-12-31', '2024-02-29 00:00:00'),
(6, '0', '-7', '-3', '3', '99999.99', '123456789012345.678', '2024-02-29', ' 7', 'a', false, '1970-01-01', '2023-12-31 23:59:59.5'),
(7, null, '0', '1', '0.125', null, '0', '', null, null, true, '2023-12-31', '1969-12-31 12:00:00'),
(8, '7', '2147483647', '1', '3', '1', '2.5', '', 'tea', 'a', false, '2023-12-31', '2024-02-29 00:00:00'),
(9, '127', '0', '-3', '0', null, '123456789012345.678', '12', 'a', null, null, '2023-12-31', '1969-12-31 12:00:00');
create table b (id int, ti tinyint, i int, bi bigint, d double, m decimal(7,2), w decimal(24,6), s string, v varchar(5), c char(4), f boolean, dt date, ts timestamp);
insert into b values
(0, '-128', '1', '-3', null, '1', '0', 'tea', 'tea', 'tea', true, '1999-07-04', '2023-12-31 23:59:59.5'),
(1, '7', '1', '-3', '0.125', '0', '1', '2024-02-29', 'a', 'a', null, '1999-07-04', '2023-12-31 23:59:59.5'),
(2, '-128', '0', '9007199254740993', '-2.5', '2.5', '0', '12', 'a', 'tea', false, '2024-02-29', '2023-12-31 23:59:59.5'),
(3, '0', '1', '0', '0.125', '-0.05', '123456789012345.678', 'tea', null, 'tea', true, null, '2023-12-31 23:59:59.5'),
(4, '-128', '46341', '2', '1048576.5', '1', '123456789012345.678', '', null, 'tea', null, null, '2023-12-31 23:59:59.5'),
(5, '0', '46341', '-3', '1048576.5', null, '123456789012345.678', '绿茶', null, 'a', false, '2023-12-31', '1969-12-31 12:00:00');
-- unordered
select a.id, case when (a.ti <=> greatest(a.i, a.i)) then a.dt end, case when a.f then (a.d * a.bi) end, if(((a.i in (1, 2, 7)) and coalesce(a.f, a.f)), a.w, (a.m % a.bi)), (-(a.i % case a.i when 1 then a.i when 2 then 20 else a.i end)), if((a.dt <= case when a.f then a.dt end), coalesce(a.c, a.c), if(a.f, a.c, a.c)) from a where a.id % 2 = 0;
--> 0	NULL	-3.0	0.000000	NULL	a   
--> 2	NULL	NULL	NULL	0	tea 
--> 4	NULL	NULL	1.000000	0	a   
--> 6	NULL	NULL	0.990000	0	a   
--> 8	NULL	NULL	0.000000	0	a   
-- unordered
select a.id from a where ((cast(a.ti as varchar(3))) is null);
--> 5
--> 7
-- unordered
select a.w, max(a.w), count(distinct a.v) from a group by a.w having count(a.v) > 1;
--> 0.000000	0.000000	2
--> 123456789012345.678000	123456789012345.678000	2
-- unordered
select a.id, b.id from a join b on a.ti <=> b.ti;
--> 0	0
--> 0	2
--> 0	4
--> 1	0
--> 1	2
--> 1	4
--> 3	0
--> 3	2
--> 3	4
--> 4	1
--> 6	3
--> 6	5
--> 8	1
-- unordered
select a.id from a where a.dt in (select b.dt from b where a.i = b.w);
-- unordered
select a.id, dense_rank() over (order by a.ts desc), last_value(a.m) over (order by a.ts desc, a.id rows between 1 preceding and 2 following) from a;
--> 0	3	1.00
--> 1	2	0.00
--> 2	3	NULL
--> 3	3	NULL
--> 4	4	1.00
--> 5	1	12.34
--> 6	2	NULL
--> 7	3	1.00
--> 8	1	99999.99
--> 9	3	1.00
-- unordered
select a.i from a union all select b.i from b;
--> -7
--> 0
--> 0
--> 0
--> 1
--> 1
--> 1
--> 1
--> 100
--> 2147483647
--> 2147483647
--> 46341
--> 46341
--> NULL
--> NULL
--> NULL
-- unordered
select a.id, (a.ti < (a.bi * a.bi)), date_add(date_add(if(a.f, a.dt, a.dt), 31), 31), (a.v + coalesce((-4), a.i)), concat_ws('-', concat(concat_ws('-', a.v, '12'), a.v), a.v), (coalesce(a.m, a.ti) % case when a.f then a.ti end) from a where a.id % 2 = 1;
--> 1	true	2024-03-02	NULL	tea-12tea-tea	12.34
--> 3	true	2024-03-02	NULL		NULL
--> 5	NULL	2024-03-02	NULL	oolon-12oolon-oolon	NULL
--> 7	NULL	2024-03-02	NULL		NULL
--> 9	false	2024-03-02	NULL	a-12a-a	NULL
-- unordered
select a.id, cast((a.d + a.i) as varchar(3)), if(a.f, if(false, case when a.f then a.c end, if(a.f, cast('a' as char(4)), a.c)), a.c), if((a.f and (a.v not in ('a', 'tea'))), coalesce(coalesce(a.c, a.c), if(a.f, a.c, a.c)), cast('12' as char(3))), (not (a.d = a.bi)), last_day(coalesce(date '2024-01-31', a.dt)) from a where a.id % 2 = 1;
--> 1	NULL	a   	12  	NULL	2024-01-31
--> 3	-1.	a   	12  	true	2024-01-31
--> 5	NULL	tea 	12  	true	2024-01-31
--> 7	0.1	a   	12  	true	2024-01-31
--> 9	0.0	NULL	12  	true	2024-01-31
-- unordered
select a.id from a where (a.c = if(a.f, a.c, a.c));
--> 0
--> 1
--> 2
--> 3
--> 4
--> 5
--> 6
--> 8
-- unordered
select a.id, coalesce(((a.m % a.m) / (5Y % a.ti)), (a.w / a.i)), cast(concat_ws('-', case when a.f then a.s end, a.s) as int), date_add(to_date(timestamp '2024-01-31 08:30:00'), 31), (a.w / if(a.f, 100BD, 100BD)), (if(a.f, timestamp '2024-01-31 08:30:00', (a.ts + interval 90 minutes)) + interval 90 minutes) from a where a.id % 2 = 0;
--> 0	NULL	NULL	2024-03-02	0.0000000000	2024-01-31 10:00:00
--> 2	-0.00000000000000047	12	2024-03-02	-0.0000000100	1969-12-31 15:00:00
--> 4	0.00000000000000000	12	2024-03-02	NULL	NULL
--> 6	-17636684144620.81114285714285714	NULL	2024-03-02	1234567890123.4567800000	2024-01-01 02:59:59.5
--> 8	0.00000000000000000	NULL	2024-03-02	0.0250000000	2024-02-29 03:00:00
-- unordered
select a.id from a where case when false then (not a.f) end;
-- unordered
select a.f, count(a.w), sum(a.w) from a group by a.f having count(a.bi) > 1;
--> NULL	3	123456789012348.177999
--> false	3	123456789012348.178000
--> true	3	1.000000
-- unordered
select a.id, b.id from a right join b on a.i = b.i and (b.f and a.f);
--> NULL	0
--> NULL	1
--> NULL	2
--> NULL	3
--> NULL	4
--> NULL	5
-- unordered
select a.id from a where a.ti in (select b.i from b where a.dt = b.dt);
-- unordered
select a.id, dense_rank() over (order by a.d), min(a.ti) over (order by a.d, a.id rows between 1 preceding and 2 following) from a;
--> 0	5	-128
--> 1	1	-128
--> 2	6	-128
--> 3	2	-128
--> 4	1	-128
--> 5	2	-128
--> 6	6	-1
--> 7	4	-128
--> 8	6	0
--> 9	3	-128
-- unordered
select a.v from a except all select b.v from b;
-->  7
-->  7
--> oolon
--> tea
--> tea
-- unordered
select a.id, if((false or a.f), pmod(a.i, 7), datediff(a.dt, a.dt)), if(a.f, a.dt, a.dt), if(((100BD) is null), case when a.f then a.c end, coalesce(a.c, a.c)), abs((a.d + a.d)), (a.bi + if((a.m = a.w), (-4), case when a.f then a.ti end)) from a where a.id % 2 = 1;
--> 1	NULL	2023-12-31	tea 	NULL	4294967168
--> 3	0	2023-12-31	a   	5.0	NULL
--> 5	0	2023-12-31	tea 	5.0	NULL
--> 7	0	2023-12-31	NULL	0.25	NULL
--> 9	0	2023-12-31	NULL	0.0	NULL
-- unordered
select a.id, cast(lpad(trim(a.s), 5, '*') as date), ((a.bi * cast(2 as bigint)) = (a.bi % a.ti)), if(a.f, if(a.f, substr(a.v, -2, 1), if(a.f, a.v, a.v)), a.v), case when (a.ti <=> a.i) then a.ts end, (lpad(a.s, 5, '*') + month(a.dt)) from a where a.id % 2 = 1;
--> 1	NULL	false	e	NULL	NULL
--> 3	NULL	true	NULL	NULL	NULL
--> 5	NULL	NULL	oolon	2024-02-29 00:00:00	NULL
--> 7	NULL	NULL	NULL	NULL	NULL
--> 9	NULL	false	a	NULL	NULL
-- unordered
select a.id from a where (not (a.c = a.c));
-- unordered
select a.id, if((a.v >= date_format(date '2024-01-31', 'yyyy/MM/dd')), coalesce(a.w, a.ti), ceil(cast(0.5D as decimal(6,1)))), (cast(a.s as char(3)) = coalesce(a.c, a.c)), cast(if(a.f, date_add(a.dt, 31), a.dt) as timestamp), cast(a.v as char(3)), cast(a.f as int) from a where a.id % 2 = 1;
--> 1	1.000000	false	2024-01-31 00:00:00	tea	1
--> 3	1.000000	false	2023-12-31 00:00:00	NULL	NULL
--> 5	0.000000	false	2023-12-31 00:00:00	ool	0
--> 7	1.000000	NULL	2024-01-31 00:00:00	NULL	1
--> 9	123456789012345.678000	NULL	2023-12-31 00:00:00	a  	NULL
-- unordered
select a.id from a where (a.f and (1L between a.i and a.d));
-- unordered
select a.i, max(a.i), count(a.s) from a group by a.i;
--> -7	-7	1
--> 0	0	2
--> 1	1	1
--> 100	100	1
--> 2147483647	2147483647	2
--> NULL	NULL	2
-- unordered
select a.id, b.id from a left join b on a.m = b.bi where (cast(a.v as int) in (1, 2, 7));
--> 0	3
--> 6	NULL
-- unordered
select a.id from a where a.s in (select b.v from b where (b.bi between b.ti and b.d));
-- unordered
select a.id, sum(a.bi) over (partition by a.f order by a.dt desc nulls first), last_value(a.bi) over (partition by a.f order by a.dt desc nulls first, a.id rows between current row and unbounded following) from a;
--> 0	-3	1
--> 1	4294967294	1
--> 2	4294967296	-3
--> 3	4294967293	-3
--> 4	4294967298	-3
--> 5	4294967298	-3
--> 6	4294967295	-3
--> 7	4294967294	1
--> 8	4294967298	-3
--> 9	4294967293	-3
-- unordered
select a.dt from a union select b.dt from b;
--> 1970-01-01
--> 1999-07-04
--> 2023-12-31
--> 2024-02-29
--> NULL
-- unordered
select a.id, if(a.f, a.i, case when a.f then a.ti end), if(false, a.dt, a.dt), case when a.f then date_add(a.dt, 31) end, if(coalesce(a.f, true), 2e0, (instr(a.v, 'tea') / 3)), (case (-a.i) when 1 then a.ti when 2 then 20 else month(a.ts) end + hash(case when a.f then a.i end, '12')) from a where a.id % 2 = 1;
--> 1	NULL	2023-12-31	2024-01-31	2.0	1581
--> 3	NULL	2023-12-31	NULL	2.0	1581
--> 5	NULL	2023-12-31	NULL	0.0	1571
--> 7	0	2023-12-31	2024-01-31	2.0	1581
--> 9	NULL	2023-12-31	NULL	2.0	1581
-- unordered
select a.id, cast(a.v as string), to_date(a.ts), coalesce(if(a.f, date '2024-01-31', a.dt), to_date(a.ts)), case when ('' like '%a%') then concat(last_day(a.dt), a.v) end, cast(a.dt as timestamp) from a where a.id % 2 = 1;
--> 1	tea	2023-12-31	2024-01-31	NULL	2023-12-31 00:00:00
--> 3	NULL	1969-12-31	2023-12-31	NULL	2023-12-31 00:00:00
--> 5	oolon	2024-02-29	2023-12-31	NULL	2023-12-31 00:00:00
--> 7	NULL	1969-12-31	2024-01-31	NULL	2023-12-31 00:00:00
--> 9	a	1969-12-31	2023-12-31	NULL	2023-12-31 00:00:00
-- unordered
select a.id from a where coalesce(a.f, (not a.f));
--> 0
--> 1
--> 7
-- unordered
select a.id, ((-a.ti) + case instr(a.s, 'a') when 1 then 1 when 2 then 20 else 3 end), (coalesce(a.bi, a.bi) div 3), cast(a.dt as string), cast(if(false, a.i, a.i) as bigint), if(if(a.f, a.f, a.f), case when ((timestamp '2024-01-31 08:30:00') is null) then timestamp '2024-01-31 08:30:00' end, a.ts) from a where a.id % 2 = 0;
--> 0	-125	-1	2024-02-29	NULL	NULL
--> 2	4	1431655765	2024-02-29	2147483647	1969-12-31 12:00:00
--> 4	-4	1431655765	2023-12-31	100	NULL
--> 6	3	-1	1970-01-01	-7	2023-12-31 23:59:59.5
--> 8	-4	0	2023-12-31	2147483647	2024-02-29 00:00:00
-- unordered
select a.id from a where (not ('a' >= 'a'));
-- unordered
select a.dt, count(*), min(a.ti) from a group by a.dt having count(a.v) > 1;
--> 2023-12-31	7	-128
--> 2024-02-29	2	-128
-- unordered
select a.id, b.id from a right join b on a.dt = b.dt and (b.s not in ('a', 'tea'));
--> 0	2
--> 1	5
--> 2	2
--> 3	5
--> 4	5
--> 5	5
--> 7	5
--> 8	5
--> 9	5
--> NULL	0
--> NULL	1
--> NULL	3
--> NULL	4
-- unordered
select a.id from a where not exists (select 1 from b where a.dt = b.dt);
--> 6
-- unordered
select a.id, sum(a.w) over (order by a.w desc), sum(a.w) over (order by a.w desc, a.id rows 2 preceding) from a;
--> 0	246913578024697.356000	3.500000
--> 1	246913578024697.356000	6.000000
--> 2	246913578024697.355999	-0.000001
--> 3	246913578024696.356000	246913578024693.856000
--> 4	246913578024697.355999	-0.000001
--> 5	246913578024697.356000	1.000000
--> 6	246913578024691.356000	123456789012345.678000
--> 7	246913578024697.356000	0.000000
--> 8	246913578024696.356000	123456789012350.678000
--> 9	246913578024691.356000	246913578024691.356000
-- unordered
select a.dt from a except all select b.dt from b;
--> 1970-01-01
--> 2023-12-31
--> 2023-12-31
--> 2023-12-31
--> 2023-12-31
--> 2023-12-31
--> 2023-12-31
--> 2024-02-29
-- unordered
select a.id, date_add(cast(upper('tea') as date), 31), ((a.f) is null), coalesce(a.c, a.c), coalesce(length(a.v), pmod(case 10 when 1 then 2 when 2 then 20 else a.i end, 7)), if((a.d = a.w), (a.i / a.i), a.d) from a where a.id % 2 = 1;
--> 1	NULL	false	tea 	3	NULL
--> 3	NULL	true	a   	1	-2.5
--> 5	NULL	false	tea 	5	-2.5
--> 7	NULL	false	NULL	0	0.125
--> 9	NULL	true	NULL	1	0.0
-- unordered
select a.id, case when a.f then (a.f and (a.w between 10 and a.w)) end, case when (not (a.bi < 100BD)) then if(a.f, a.ts, a.ts) end, case when (a.s not in ('a', 'tea')) then cast(substr(a.s, -2, 1) as char(3)) end, case when (false and if(true, a.f, a.f)) then a.c end, (100BD / ((a.bi * a.bi) * a.bi)) from a where a.id % 2 = 1;
--> 1	false	2023-12-31 23:59:59.5	,  	NULL	NULL
--> 3	NULL	NULL	a  	NULL	NULL
--> 5	NULL	NULL	绿  	NULL	100.00000000000000000000
--> 7	false	NULL	   	NULL	100.00000000000000000000
--> 9	NULL	NULL	1  	NULL	-3.70370370370370370370
-- unordered
select a.id from a where (2 <=> a.ti);
