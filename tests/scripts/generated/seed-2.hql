-- Made by tests/differential/generate.mjs from seed 2. Hive's vectorized code disagrees with its own rules on overflow.
set hive.vectorized.execution.enabled=false;
create table a (id int, ti tinyint, i int, bi bigint, d double, m decimal(7,2), w decimal(24,6), s string, v varchar(5), c char(4), f boolean, dt date, ts timestamp);
insert into a values
(0, '-128', null, '4294967296', '-2.5', '2.5', '123456789012345.678', '12', 'a', 'tea', false, '1999-07-04', '2023-12-31 23:59:59.5'),
(1, '7', '3', '0', '0', '2.5', '123456789012345.678', '2024-02-29', null, 'a', false, '1970-01-01', '2023-12-31 23:59:59.5'),
(2, '0', '46341', '1', '3', '0', '1', '1.5', null, null, null, '1970-01-01', '2023-12-31 23:59:59.5'),
(3, '1', '100', '-3', '0.125', '0', '1', '绿茶', 'a', null, false, '1999-07-04', null),
(4, '-1', '100', null, null, '12.34', '0', 'tea', ' 7', 'a', true, '1999-07-04', '1969-12-31 12:00:00'),
(5, '0', '0', '0', '0.125', '99999.99', null, '绿茶', 'oolong', '12', false, '2023-12-31', '1969-12-31 12:00:00'),
(6, '-1', null, null, null, '12.34', '1', null, 'oolong', 'tea', null, '1999-07-04', '2023-12-31 23:59:59.5'),
(7, '127', '46341', null, '3', '1', '-0.000001', '2024-02-29', ' 7', 'a', false, '1999-07-04', '1969-12-31 12:00:00'),
(8, '0', null, '1', '0', '-0.05', '1', '', 'tea', null, true, '1970-01-01', '2024-02-29 00:00:00'),
(9, '-128', '2', '9007199254740993', '-2.5', '2.5', null, 'tea', 'tea', 'a', false, '2024-02-29', '2024-02-29 00:00:00');
create table b (id int, ti tinyint, i int, bi bigint, d double, m decimal(7,2), w decimal(24,6), s string, v varchar(5), c char(4), f boolean, dt date, ts timestamp);
insert into b values
(0, '-1', '2', '0', '1', '12.34', '2.5', '12', 'tea', '12', null, '1999-07-04', '2024-02-29 00:00:00'),
(1, '1', null, '2', '1048576.5', '2.5', null, 'a,b,,c', null, null, false, '1970-01-01', '2024-02-29 00:00:00'),
(2, '1', '46341', '9007199254740993', '1048576.5', '12.34', '1', 'a,b,,c', 'a', 'tea', null, '2024-02-29', null),
(3, '-1', '100', '0', '0', '-0.05', '0', 'a', 'oolong', 'a', true, '1999-07-04', '1969-12-31 12:00:00'),
(4, '-128', '46341', '2', '-2.5', '1', '1', 'tea', 'oolong', '12', null, '2023-12-31', '2023-12-31 23:59:59.5'),
(5, '-128', '-7', '2', null, '-0.05', '0', null, 'a', null, true, '2024-02-29', '2023-12-31 23:59:59.5');
-- unordered
select a.id, (coalesce(a.ts, if(a.f, timestamp '2024-01-31 08:30:00', a.ts)) + interval 90 minutes), (cast(a.v as int) + a.ti), date_add(a.dt, 31), coalesce(coalesce(a.dt, date '2024-01-31'), if(a.f, a.dt, a.dt)), coalesce(to_date(cast(a.dt as timestamp)), date_add(a.dt, 31)) from a where a.id % 2 = 0;
--> 0	2024-01-01 01:29:59.5	NULL	1999-08-04	1999-07-04	1999-07-04
--> 2	2024-01-01 01:29:59.5	NULL	1970-02-01	1970-01-01	1970-01-01
--> 4	1969-12-31 13:30:00	6	1999-08-04	1999-07-04	1999-07-04
--> 6	2024-01-01 01:29:59.5	NULL	1999-08-04	1999-07-04	1999-07-04
--> 8	2024-02-29 01:30:00	NULL	1970-02-01	1970-01-01	1970-01-01
-- unordered
select a.id from a where ((a.f and true) and coalesce(a.f, a.f));
--> 4
--> 8
-- unordered
select a.c, max(a.c), count(*) from a group by a.c;
--> 12  	12  	1
--> NULL	NULL	3
--> a   	a   	4
--> tea 	tea 	2
-- unordered
select a.id, b.id from a right join b on a.dt <=> b.dt where ((0 & b.ti) = (b.ti / a.i));
-- unordered
select a.id from a where a.ti not in (select b.ti from b where a.w = b.w);
--> 0
--> 1
--> 2
--> 5
--> 6
--> 7
--> 8
--> 9
-- unordered
select a.id, rank() over (order by a.dt), count(a.bi) over (order by a.dt, a.id rows between current row and unbounded following) from a;
--> 0	4	4
--> 1	1	7
--> 2	1	6
--> 3	4	3
--> 4	4	2
--> 5	9	2
--> 6	4	2
--> 7	4	2
--> 8	1	5
--> 9	10	1
-- unordered
select a.dt from a except all select b.dt from b;
--> 1970-01-01
--> 1970-01-01
--> 1999-07-04
--> 1999-07-04
--> 1999-07-04
-- unordered
select a.id, if(((timestamp '2024-01-31 08:30:00') is null), case when (a.c = cast('a' as char(4))) then case when a.f then a.ts end end, (a.ts + interval 90 minutes)), ((instr(a.s, 'tea') in (1, 2, 7)) or a.f), cast(coalesce(a.dt, a.dt) as timestamp), case when a.f then round(a.d, 1) end, coalesce(a.c, if(false, case when a.f then a.c end, case when true then a.c end)) from a where a.id % 2 = 0;
--> 0	2024-01-01 01:29:59.5	false	1999-07-04 00:00:00	NULL	tea 
--> 2	2024-01-01 01:29:59.5	NULL	1970-01-01 00:00:00	NULL	NULL
--> 4	1969-12-31 13:30:00	true	1999-07-04 00:00:00	NULL	a   
--> 6	2024-01-01 01:29:59.5	NULL	1999-07-04 00:00:00	NULL	tea 
--> 8	2024-02-29 01:30:00	true	1970-01-01 00:00:00	0.0	NULL
-- unordered
select a.id, coalesce(to_date(timestamp '2024-01-31 08:30:00'), a.dt), (if((a.c = a.c), (a.bi div 3), cast(a.ti as bigint)) % 0), coalesce(cast('a' as char(4)), if(a.f, a.c, a.c)), coalesce((a.d + 1.5), (a.d * case when a.f then a.bi end)), to_date(case when a.f then a.ts end) from a where a.id % 2 = 0;
--> 0	2024-01-31	NULL	a   	-1.0	NULL
--> 2	2024-01-31	NULL	a   	4.5	NULL
--> 4	2024-01-31	NULL	a   	NULL	1969-12-31
--> 6	2024-01-31	NULL	a   	NULL	NULL
--> 8	2024-01-31	NULL	a   	1.5	2024-02-29
-- unordered
select a.id from a where ((a.c) is null);
--> 2
--> 3
--> 8
-- unordered
select a.id, (round(a.d, 1) * cast(cast(a.c as string) as int)), date_add(date_add(a.dt, 31), 31), coalesce(a.bi, case when (a.v < 0) then a.bi end), case when (a.s not in ('a', 'tea')) then cast(a.dt as timestamp) end, (a.w * 1L) from a where a.id % 2 = 0;
--> 0	NULL	1999-09-04	4294967296	1999-07-04 00:00:00	123456789012345.678000
--> 2	NULL	1970-03-04	1	1970-01-01 00:00:00	1.000000
--> 4	NULL	1999-09-04	NULL	NULL	0.000000
--> 6	NULL	1999-09-04	NULL	NULL	1.000000
--> 8	NULL	1970-03-04	1	1970-01-01 00:00:00	1.000000
-- unordered
select a.id from a where (a.v < length(a.s));
--> 7
-- unordered
select a.w, sum(a.i), sum(a.w) from a group by a.w;
--> -0.000001	46341	-0.000001
--> 0.000000	100	0.000000
--> 1.000000	46441	4.000000
--> 123456789012345.678000	3	246913578024691.356000
--> NULL	2	NULL
-- unordered
select a.id, b.id from a full join b on a.s = b.s;
--> 0	0
--> 1	NULL
--> 2	NULL
--> 3	NULL
--> 4	4
--> 5	NULL
--> 6	NULL
--> 7	NULL
--> 8	NULL
--> 9	4
--> NULL	1
--> NULL	2
--> NULL	3
--> NULL	5
-- unordered
select a.id from a where a.i < (select max(b.bi) from b where (b.ti in (1, 2, 7)));
--> 1
--> 2
--> 3
--> 4
--> 5
--> 7
--> 9
-- unordered
select a.id, rank() over (partition by a.f order by a.bi), min(a.bi) over (partition by a.f order by a.bi, a.id rows 2 preceding) from a;
--> 0	5	0
--> 1	3	-3
--> 2	2	1
--> 3	2	-3
--> 4	1	NULL
--> 5	3	-3
--> 6	1	NULL
--> 7	1	NULL
--> 8	2	1
--> 9	6	0
-- unordered
select a.s from a except select b.s from b;
-->
--> 1.5
--> 2024-02-29
--> 绿茶
-- unordered
select a.id, case when (0 <=> a.i) then a.dt end, round(a.m, 1), coalesce(a.ts, a.ts), length(regexp_replace(a.v, '[ae]', '_')), (if(a.f, a.d, a.d) < ((a.ti / a.i) * a.i)) from a where a.id % 2 = 1;
--> 1	NULL	2.5	2023-12-31 23:59:59.5	NULL	true
--> 3	NULL	0.0	NULL	1	true
--> 5	2023-12-31	100000.0	1969-12-31 12:00:00	5	NULL
--> 7	NULL	1.0	1969-12-31 12:00:00	2	true
--> 9	NULL	2.5	2024-02-29 00:00:00	3	false
-- unordered
select a.id, (a.w - round(if(false, a.m, a.m), 1)), coalesce(case when false then a.c end, a.c), (1L div 3), coalesce((a.m - a.w), greatest(10, length(a.v))), case when (a.ti <=> a.i) then substr(a.s, 2) end from a where a.id % 2 = 0;
--> 0	123456789012343.178000	tea 	0	-123456789012343.178000	NULL
--> 2	1.000000	NULL	0	-1.000000	NULL
--> 4	-12.300000	a   	0	12.340000	NULL
--> 6	-11.300000	tea 	0	11.340000	NULL
--> 8	1.100000	NULL	0	-1.050000	NULL
-- unordered
select a.id from a where (not (a.s < a.i));
-- unordered
select a.id, coalesce(if(a.f, a.c, coalesce(a.c, a.c)), a.c), ((a.w / cast(a.ti as bigint)) * a.m), if(a.f, cast('a' as char(4)), case when a.f then a.c end), cast(cast(a.s as date) as timestamp), weekofyear(date '2024-01-31') from a where a.id % 2 = 0;
--> 0	tea 	-2411265410397.37652343750000	NULL	NULL	5
--> 2	NULL	NULL	NULL	NULL	5
--> 4	a   	0.00000000000000	a   	NULL	5
--> 6	tea 	-12.34000000000000	NULL	NULL	5
--> 8	NULL	NULL	a   	NULL	5
-- unordered
select a.id from a where (cast('tea' as string) like '%a%');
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
select a.f, count(a.d), count(distinct a.dt) from a group by a.f having count(a.ti) > 1;
--> NULL	1	2
--> false	6	4
--> true	1	2
-- unordered
select a.id, b.id from a join b on a.bi = b.bi;
--> 1	0
--> 1	3
--> 5	0
--> 5	3
--> 9	2
-- unordered
select a.id from a where a.ti in (select b.ti from b where (b.d = b.d));
--> 0
--> 3
--> 4
--> 6
--> 9
-- unordered
select a.id, cume_dist() over (order by a.w desc nulls first), min(a.i) over (order by a.w desc nulls first, a.id rows between 1 preceding and 2 following) from a;
--> 0	0.4	2
--> 1	0.4	3
--> 2	0.8	3
--> 3	0.8	100
--> 4	0.9	100
--> 5	0.2	0
--> 6	0.8	100
--> 7	1.0	100
--> 8	0.8	100
--> 9	0.2	0
-- unordered
select a.s from a union select b.s from b;
-->
--> 1.5
--> 12
--> 2024-02-29
--> NULL
--> a
--> a,b,,c
--> tea
--> 绿茶
-- unordered
select a.id, if(false, a.dt, if(a.f, cast('a' as date), cast(a.s as date))), to_date(a.ts), if(a.f, 3000000000, a.bi), upper(a.s), coalesce(cast(nvl(a.v, a.ti) as char(3)), if((a.f and true), case when a.f then a.c end, coalesce(a.c, cast('a' as char(4))))) from a where a.id % 2 = 0;
--> 0	NULL	2023-12-31	4294967296	12	a   
--> 2	NULL	2023-12-31	1	1.5	0   
--> 4	NULL	1969-12-31	3000000000	TEA	 7  
--> 6	NULL	2023-12-31	NULL	NULL	ool 
--> 8	NULL	2024-02-29	3000000000		tea 
-- unordered
select a.id, case when (a.f or a.f) then date_format(a.dt, 'yyyy/MM/dd') end, cast(3 as varchar(3)), cast(trim(reverse(a.v)) as char(3)), concat_ws('-', trim(a.v), coalesce(coalesce(a.s, '12'), substr(a.v, 2))), (if((0.5D < a.m), 1L, 1L) + pmod(a.i, 7)) from a where a.id % 2 = 0;
--> 0	NULL	3	a  	a-12	NULL
--> 2	NULL	3	NULL	1.5	2
--> 4	1999/07/04	3	7  	7-tea	3
--> 6	NULL	3	nol	oolon-12	NULL
--> 8	1970/01/01	3	aet	tea-	NULL
-- unordered
select a.id from a where (concat_ws('-', a.v, concat('a', a.v)) >= concat_ws('-', a.v, 'a'));
--> 0
--> 3
--> 4
--> 5
--> 6
--> 7
--> 8
--> 9
-- unordered
select a.id, (a.ts + interval 90 minutes), date_add(case when false then date '2024-01-31' end, 31), (not (a.i = a.w)), (a.s not in ('a', 'tea')), cast(date '2024-01-31' as timestamp) from a where a.id % 2 = 0;
--> 0	2024-01-01 01:29:59.5	NULL	NULL	true	2024-01-31 00:00:00
--> 2	2024-01-01 01:29:59.5	NULL	true	true	2024-01-31 00:00:00
--> 4	1969-12-31 13:30:00	NULL	true	false	2024-01-31 00:00:00
--> 6	2024-01-01 01:29:59.5	NULL	NULL	NULL	2024-01-31 00:00:00
--> 8	2024-02-29 01:30:00	NULL	NULL	true	2024-01-31 00:00:00
-- unordered
select a.id from a where (date_add(a.dt, 31) <= a.dt);
-- unordered
select a.ts, count(distinct a.dt), count(a.s) from a group by a.ts having count(a.f) > 1;
--> 1969-12-31 12:00:00	2	3
--> 2023-12-31 23:59:59.5	2	3
--> 2024-02-29 00:00:00	2	2
-- unordered
select a.id, b.id from a left join b on a.m = b.bi;
--> 0	NULL
--> 1	NULL
--> 2	0
--> 2	3
--> 3	0
--> 3	3
--> 4	NULL
--> 5	NULL
--> 6	NULL
--> 7	NULL
--> 8	NULL
--> 9	NULL
-- unordered
select a.id from a where a.i in (select b.ti from b where case when b.f then b.f end);
-- unordered
select a.id, cume_dist() over (partition by a.f order by a.m desc nulls first), last_value(a.bi) over (partition by a.f order by a.m desc nulls first, a.id rows between current row and unbounded following) from a;
--> 0	0.6666666666666666	-3
--> 1	0.6666666666666666	-3
--> 2	1.0	1
--> 3	1.0	-3
--> 4	0.5	1
--> 5	0.16666666666666666	-3
--> 6	0.5	1
--> 7	0.8333333333333334	-3
--> 8	1.0	1
--> 9	0.6666666666666666	-3
-- unordered
select a.dt from a union all select b.dt from b;
--> 1970-01-01
--> 1970-01-01
--> 1970-01-01
--> 1970-01-01
--> 1999-07-04
--> 1999-07-04
--> 1999-07-04
--> 1999-07-04
--> 1999-07-04
--> 1999-07-04
--> 1999-07-04
--> 2023-12-31
--> 2023-12-31
--> 2024-02-29
--> 2024-02-29
--> 2024-02-29
-- unordered
select a.id, (cast(a.i as decimal(6,1)) + case when a.f then a.ti end), cast(a.ti as bigint), if(a.f, a.ts, a.ts), (cast(a.s as char(3)) = if(a.f, a.c, a.c)), datediff(to_date(a.ts), coalesce(date_add(a.dt, 31), a.dt)) from a where a.id % 2 = 1;
--> 1	NULL	7	2023-12-31 23:59:59.5	false	19691
--> 3	NULL	1	NULL	NULL	NULL
--> 5	NULL	0	1969-12-31 12:00:00	false	-19754
--> 7	NULL	127	1969-12-31 12:00:00	false	-10808
--> 9	NULL	-128	2024-02-29 00:00:00	false	-31
-- unordered
select a.id, abs(a.d), (coalesce(a.m, a.i) + if(a.f, a.bi, a.bi)), coalesce((cast(date '2024-01-31' as timestamp) + interval 90 minutes), case when a.f then a.ts end), coalesce((100BD / (a.bi div 3)), weekofyear(a.dt)), (coalesce(a.ti, a.ti) * cast(a.v as int)) from a where a.id % 2 = 1;
--> 1	0.0	2.50	2024-01-31 01:30:00	1.00000000000000000000	NULL
--> 3	0.125	-3.00	2024-01-31 01:30:00	-100.00000000000000000000	NULL
--> 5	0.125	99999.99	2024-01-31 01:30:00	52.00000000000000000000	NULL
--> 7	3.0	NULL	2024-01-31 01:30:00	26.00000000000000000000	889
--> 9	2.5	9007199254740995.50	2024-01-31 01:30:00	0.00000000000003330669	NULL
-- unordered
select a.id from a where (a.f and a.f);
--> 4
--> 8
