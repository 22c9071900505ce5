-- Made by tests/differential/generate.mjs from seed 4. Hive's vectorized code disagrees with its own rules on overflow.
set hive.vectorized.execution.enabled=false;
create table a (id int, ti tinyint, i int, bi bigint, d double, m decimal(7,2), w decimal(24,6), s string, v varchar(5), c char(4), f boolean, dt date, ts timestamp);
insert into a values
(0, '127', null, '2', '3', null, '123456789012345.678', 'Tea ', null, null, false, '2023-12-31', '2023-12-31 23:59:59.5'),
(1, null, '3', '-3', '0.125', '-0.05', '-0.000001', '12', 'oolong', '12', false, '2024-02-29', '1969-12-31 12:00:00'),
(2, '-128', '3', '0', '3', '-0.05', '-0.000001', 'tea', 'oolong', 'a', false, '2024-02-29', '2023-12-31 23:59:59.5'),
(3, '-128', '46341', null, '1048576.5', '-0.05', '123456789012345.678', '', 'tea', '12', false, '2024-02-29', '2023-12-31 23:59:59.5'),
(4, '0', '3', '4294967296', '1048576.5', '0', '2.5', 'Tea ', ' 7', '12', false, '1970-01-01', '2024-02-29 00:00:00'),
(5, '1', '46341', '9007199254740993', '3', '-0.05', '-0.000001', null, 'tea', 'a', true, null, '2024-02-29 00:00:00'),
(6, null, '2147483647', '-3', '3', '-0.05', '0', '12', 'a', '12', true, '2023-12-31', '2023-12-31 23:59:59.5'),
(7, '-1', '1', null, '-2.5', '0', '1', '12', 'a', null, null, '1999-07-04', null),
(8, '1', '-7', '9007199254740993', null, '-0.05', '2.5', 'a', 'a', 'tea', null, '2024-02-29', '1969-12-31 12:00:00'),
(9, '-128', '0', '1', '0.125', '2.5', null, 'tea', 'oolong', '12', false, '1970-01-01', '2024-02-29 00:00:00');
create table b (id int, ti tinyint, i int, bi bigint, d double, m decimal(7,2), w decimal(24,6), s string, v varchar(5), c char(4), f boolean, dt date, ts timestamp);
insert into b values
(0, '1', null, null, '0.125', '2.5', null, '1.5', 'oolong', null, true, '1970-01-01', '2024-02-29 00:00:00'),
(1, '7', '46341', '1', '-2.5', '2.5', '0', 'Tea ', ' 7', '12', false, '1999-07-04', '2024-02-29 00:00:00'),
(2, '-128', null, null, '3', '12.34', '1', 'a', 'tea', '12', true, '2023-12-31', '2023-12-31 23:59:59.5'),
(3, '0', '2', null, '0', null, '-0.000001', '绿茶', 'oolong', 'tea', false, '1970-01-01', '2024-02-29 00:00:00'),
(4, '7', '-7', '1', '-2.5', '2.5', '1', null, null, '12', false, '1970-01-01', '2023-12-31 23:59:59.5'),
(5, '1', null, '4294967296', '3', '12.34', '2.5', '12', 'a', '12', false, '1970-01-01', '1969-12-31 12:00:00');
-- unordered
select a.id, coalesce(case when a.f then a.m end, abs(a.m)), concat_ws('-', a.v, upper(a.v)), cast(concat_ws('-', nvl(a.s, 5Y), '') as date), ((a.w / a.bi) + abs(a.w)), cast(case when false then a.s end as char(3)) from a where a.id % 2 = 1;
--> 1	0.05	oolon-OOLON	NULL	0.0000013333333333333	NULL
--> 3	0.05	tea-TEA	NULL	NULL	NULL
--> 5	-0.05	tea-TEA	NULL	0.0000010000000000000	NULL
--> 7	0.00	a-A	NULL	NULL	NULL
--> 9	2.50	oolon-OOLON	NULL	NULL	NULL
-- unordered
select a.id from a where (if(a.f, a.s, coalesce(a.s, '')) not in ('a', 'tea'));
--> 0
--> 1
--> 3
--> 4
--> 6
--> 7
-- unordered
select a.w, min(a.m), count(*) from a group by a.w having count(a.ti) > 1;
--> -0.000001	-0.05	3
--> 123456789012345.678000	-0.05	2
--> 2.500000	-0.05	2
-- unordered
select a.id, b.id from a join b on a.ti <=> b.i where (substr(b.s, -2, 1) not in ('a', 'tea'));
--> 1	0
--> 1	2
--> 1	5
--> 6	0
--> 6	2
--> 6	5
-- unordered
select a.id from a where a.dt in (select b.dt from b where (not false));
--> 0
--> 4
--> 6
--> 7
--> 9
-- unordered
select a.id, rank() over (order by a.ts desc nulls first), sum(a.bi) over (order by a.ts desc nulls first, a.id rows 2 preceding) from a;
--> 0	5	9007199254740996
--> 1	9	-6
--> 2	5	3
--> 3	5	2
--> 4	2	4294967296
--> 5	2	9007203549708289
--> 6	5	-3
--> 7	1	NULL
--> 8	9	9007199254740987
--> 9	2	9007203549708290
-- unordered
select a.i from a intersect select b.i from b;
--> -7
--> 46341
--> NULL
-- unordered
select a.id, coalesce(a.d, coalesce(coalesce(a.d, a.d), (2e0 + a.w))), last_day(a.dt), abs(0.5D), (a.ti / weekofyear(to_date(a.ts))), case when (a.f and a.f) then if(a.f, a.ts, timestamp '2024-01-31 08:30:00') end from a where a.id % 2 = 0;
--> 0	3.0	2023-12-31	0.5	2.4423076923076925	NULL
--> 2	3.0	2024-02-29	0.5	-2.4615384615384617	NULL
--> 4	1048576.5	1970-01-31	0.5	0.0	NULL
--> 6	3.0	2023-12-31	0.5	NULL	2023-12-31 23:59:59.5
--> 8	4.5	2024-02-29	0.5	1.0	NULL
-- unordered
select a.id, coalesce(coalesce(if(a.f, false, true), (a.d between a.i and 5Y)), true), case when (a.c = cast('a' as char(4))) then cast(a.v as char(3)) end, case when (false and false) then case when (a.bi = a.bi) then a.dt end end, (case when a.f then a.w end % a.bi), if((not a.f), case when a.f then a.ts end, coalesce(timestamp '2024-01-31 08:30:00', a.ts)) from a where a.id % 2 = 1;
--> 1	true	NULL	NULL	NULL	NULL
--> 3	true	NULL	NULL	NULL	NULL
--> 5	false	tea	NULL	-0.000001	2024-01-31 08:30:00
--> 7	true	NULL	NULL	NULL	2024-01-31 08:30:00
--> 9	true	NULL	NULL	NULL	NULL
-- unordered
select a.id from a where (3000000000 < a.ti);
-- unordered
select a.id, cast(reverse(a.v) as char(3)), if((a.s < a.i), a.d, 2e0), cast(last_day(a.dt) as char(3)), if((not (a.f and a.f)), case when false then cast('a' as char(4)) end, case when (a.s not in ('a', 'tea')) then a.c end), if((a.s < a.i), cast('a' as char(4)), a.c) from a where a.id % 2 = 0;
--> 0	NULL	2.0	202	NULL	NULL
--> 2	nol	2.0	202	NULL	a   
--> 4	7  	2.0	197	NULL	12  
--> 6	a  	3.0	202	12  	a   
--> 8	a  	2.0	202	NULL	tea 
-- unordered
select a.id from a where (a.s like '%a%');
--> 0
--> 2
--> 4
--> 8
--> 9
-- unordered
select a.ts, count(distinct a.d), count(*) from a group by a.ts having count(a.dt) > 1;
--> 1969-12-31 12:00:00	1	2
--> 2023-12-31 23:59:59.5	2	4
--> 2024-02-29 00:00:00	3	3
-- unordered
select a.id, b.id from a full join b on a.w = b.ti and (a.f or true) where (floor(b.d) = (a.m * b.m));
--> 7	0
-- unordered
select a.id from a where a.i < (select max(b.i) from b where (b.i <=> b.ti));
--! FAILED: SemanticException {{*}}Only SubQuery expressions that are top level conjuncts are allowed
-- unordered
select a.id, dense_rank() over (partition by a.f order by a.d), sum(a.w) over (partition by a.f order by a.d, a.id rows 2 preceding) from a;
--> 0	2	123456789012345.677999
--> 1	1	-0.000001
--> 2	2	123456789012345.677999
--> 3	3	246913578024691.355999
--> 4	3	123456789012348.177999
--> 5	1	-0.000001
--> 6	1	-0.000001
--> 7	2	3.500000
--> 8	1	2.500000
--> 9	1	-0.000001
-- unordered
select a.dt from a union select b.dt from b;
--> 1970-01-01
--> 1999-07-04
--> 2023-12-31
--> 2024-02-29
--> NULL
-- unordered
select a.id, case when (not false) then (a.bi between a.ti and (a.d + 2e0)) end, ((2e0 * a.i) + floor(a.d)), (cast(a.f as int) / month(a.ts)), case when (cast(a.f as string) >= 'tea') then a.d end, if((cast(a.s as date) <= a.dt), a.ts, (a.ts + interval 90 minutes)) from a where a.id % 2 = 0;
--> 0	false	NULL	0.0	NULL	2024-01-01 01:29:59.5
--> 2	true	9.0	0.0	NULL	2024-01-01 01:29:59.5
--> 4	false	1048582.0	0.0	NULL	2024-02-29 01:30:00
--> 6	NULL	4.294967297E9	0.08333333333333333	NULL	2024-01-01 01:29:59.5
--> 8	NULL	NULL	NULL	NULL	1969-12-31 13:30:00
-- unordered
select a.id, upper(a.v), (reverse(a.v) + size(split(substr(a.v, -2, 1), ','))), coalesce(if(false, a.ts, a.ts), if(a.f, if(a.f, a.ts, a.ts), a.ts)), if((a.v >= a.s), a.dt, coalesce(a.dt, if(a.f, a.dt, a.dt))), cast(coalesce(a.v, a.v) as char(3)) from a where a.id % 2 = 1;
--> 1	OOLON	NULL	1969-12-31 12:00:00	2024-02-29	ool
--> 3	TEA	NULL	2023-12-31 23:59:59.5	2024-02-29	tea
--> 5	TEA	NULL	2024-02-29 00:00:00	NULL	tea
--> 7	A	NULL	NULL	1999-07-04	a  
--> 9	OOLON	NULL	2024-02-29 00:00:00	1970-01-01	ool
-- unordered
select a.id from a where coalesce((a.v < a.i), (a.v >= a.v));
--> 1
--> 2
--> 3
--> 5
--> 6
--> 7
--> 8
--> 9
-- unordered
select a.id, ((a.bi div 3) + length(a.v)), case when case when a.f then a.f end then case when (not a.f) then case when a.f then a.ts end end end, if((a.dt <= a.ts), date '2024-01-31', coalesce(date '2024-01-31', a.dt)), coalesce((a.d + abs(a.w)), (coalesce(a.d, a.d) * a.ti)), case when false then if(a.f, coalesce(a.c, a.c), a.c) end from a where a.id % 2 = 0;
--> 0	NULL	NULL	2024-01-31	1.2345678901234867E14	NULL
--> 2	5	NULL	2024-01-31	3.000001	NULL
--> 4	1431655767	NULL	2024-01-31	1048579.0	NULL
--> 6	0	NULL	2024-01-31	3.0	NULL
--> 8	3002399751580332	NULL	2024-01-31	NULL	NULL
-- unordered
select a.id from a where (coalesce(timestamp '2024-01-31 08:30:00', a.ts) <= if(a.f, a.ts, timestamp '2024-01-31 08:30:00'));
--> 0
--> 1
--> 2
--> 3
--> 4
--> 5
--> 7
--> 8
--> 9
-- unordered
select a.i, min(a.d), sum(a.m) from a group by a.i having count(a.f) > 1;
--> 3	0.125	-0.10
--> 46341	3.0	-0.10
-- unordered
select a.id, b.id from a join b on a.ti = b.m where (reverse(b.s) like '%a%');
-- unordered
select a.id from a where a.ti in (select b.ti from b where a.dt = b.dt);
--> 4
-- unordered
select a.id, cume_dist() over (order by a.dt desc nulls first), sum(a.i) over (order by a.dt desc nulls first, a.id rows 2 preceding) from a;
--> 0	0.7	46334
--> 1	0.5	46344
--> 2	0.5	46347
--> 3	0.5	46347
--> 4	1.0	2147483651
--> 5	0.1	46341
--> 6	0.7	2147483640
--> 7	0.8	2147483648
--> 8	0.5	46337
--> 9	1.0	4
-- unordered
select a.i from a except select b.ti from b;
--> -7
--> 2147483647
--> 3
--> 46341
--> NULL
-- unordered
select a.id, if(a.f, a.dt, coalesce(a.dt, a.dt)), if((a.s < a.i), (a.bi div 3), a.bi), coalesce(cast(a.s as date), a.dt), cast(cast(a.bi as varchar(3)) as char(3)), abs(a.d) from a where a.id % 2 = 0;
--> 0	2023-12-31	2	2023-12-31	2  	3.0
--> 2	2024-02-29	0	2024-02-29	0  	3.0
--> 4	1970-01-01	4294967296	1970-01-01	429	1048576.5
--> 6	2023-12-31	-1	2023-12-31	-3 	3.0
--> 8	2024-02-29	9007199254740993	2024-02-29	900	NULL
-- unordered
select a.id, if((0 in (1, 2, 7)), a.s, concat(a.v, cast(a.d as varchar(3)))), last_day(to_date(a.ts)), if((a.i < if(a.f, a.d, a.d)), cast(nvl(a.s, a.i) as date), case when a.f then coalesce(date '2024-01-31', date '2024-01-31') end), cast(trim(a.s) as char(3)), (upper(a.s) + (a.i % a.i)) from a where a.id % 2 = 1;
--> 1	oolon0.1	1969-12-31	NULL	12 	12.0
--> 3	tea104	2023-12-31	NULL	   	NULL
--> 5	tea3.0	2024-02-29	2024-01-31	NULL	NULL
--> 7	a-2.	NULL	NULL	12 	12.0
--> 9	oolon0.1	2024-02-29	NULL	tea	NULL
-- unordered
select a.id from a where (if(a.f, case when a.f then a.bi end, 1L) = 100BD);
-- unordered
select a.id, coalesce(a.w, 1.5), cast(nvl(a.v, a.ti) as date), date_add(to_date(timestamp '2024-01-31 08:30:00'), 31), case when (a.f or a.f) then if((a.w < a.ti), (a.ts + interval 90 minutes), a.ts) end, date_format(if(false, a.ts, timestamp '2024-01-31 08:30:00'), 'yyyy/MM/dd') from a where a.id % 2 = 1;
--> 1	-0.000001	NULL	2024-03-02	NULL	2024/01/31
--> 3	123456789012345.678000	NULL	2024-03-02	NULL	2024/01/31
--> 5	-0.000001	NULL	2024-03-02	2024-02-29 01:30:00	2024/01/31
--> 7	1.000000	NULL	2024-03-02	NULL	2024/01/31
--> 9	1.500000	NULL	2024-03-02	NULL	2024/01/31
-- unordered
select a.id from a where ((cast('tea' as date)) is null);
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
select a.bi, count(a.c), count(*) from a group by a.bi having count(a.ts) > 1;
--> -3	2	2
--> 9007199254740993	2	2
-- unordered
select a.id, b.id from a left join b on a.m = b.w and (a.ts <= b.ts);
--> 0	NULL
--> 1	NULL
--> 2	NULL
--> 3	NULL
--> 4	1
--> 5	NULL
--> 6	NULL
--> 7	NULL
--> 8	NULL
--> 9	NULL
-- unordered
select a.id from a where not exists (select 1 from b where a.bi = b.ti);
--> 0
--> 1
--> 3
--> 4
--> 5
--> 6
--> 7
--> 8
-- unordered
select a.id, rank() over (order by a.ts desc), min(a.m) over (order by a.ts desc, a.id rows 2 preceding) from a;
--> 0	4	-0.05
--> 1	8	-0.05
--> 2	4	-0.05
--> 3	4	-0.05
--> 4	1	0.00
--> 5	1	-0.05
--> 6	4	-0.05
--> 7	10	-0.05
--> 8	8	-0.05
--> 9	1	-0.05
-- unordered
select a.s from a union select b.s from b;
-->
--> 1.5
--> 12
--> NULL
--> Tea 
--> a
--> tea
--> 绿茶
-- unordered
select a.id, if((not if(a.f, a.f, a.f)), weekofyear(a.dt), 3), (a.v like '%a%'), case when (a.v < a.ti) then ((a.m / a.bi) - (a.m + a.w)) end, ((a.bi div 3) < (100BD - a.w)), case when (not a.f) then (cast(a.f as string) + a.i) end from a where a.id % 2 = 0;
--> 0	52	NULL	NULL	false	NULL
--> 2	9	false	NULL	true	NULL
--> 4	1	false	NULL	false	NULL
--> 6	3	true	NULL	true	NULL
--> 8	3	true	NULL	false	NULL
-- unordered
select a.id, ((a.bi div 3) + a.i), (a.c = coalesce(a.c, if(a.f, a.c, a.c))), case when (substr(a.v, -2, 1) >= a.s) then cast(case when a.f then date '2024-01-31' end as timestamp) end, case when (a.i <=> a.i) then a.c end, if((cast(a.s as char(3)) = a.c), cast(a.i as bigint), a.bi) from a where a.id % 2 = 1;
--> 1	2	true	NULL	12  	3
--> 3	NULL	true	NULL	12  	NULL
--> 5	3002399751626672	true	NULL	a   	9007199254740993
--> 7	NULL	NULL	NULL	NULL	NULL
--> 9	0	true	NULL	12  	1
-- unordered
select a.id from a where (case when a.f then a.d end = cast(2 as bigint));
