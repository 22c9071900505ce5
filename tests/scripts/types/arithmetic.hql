create table limits(t tinyint, i int, l bigint, d double, m decimal(5,2), big decimal(38,0), fine decimal(38,30)) row format delimited fields terminated by ',';
load data local inpath '/root/data/limits.txt' into table limits;
-- Integers wrap.
select t + t, t * 2, i + 1, l - 1, -t, -l, l * l, i % t, l / i, i div 2, t & i, t | 64, l ^ 1, ~t from limits;
--> -2	254	-2147483648	9223372036854775806	-127	-9223372036854775807	1	7	4.294967298E9	1073741823	127	127	9223372036854775806	-128
--> 0	-256	-6	9223372036854775807	-128	-9223372036854775808	0	-7	1.31762457669353933E18	-3	-128	-64	-9223372036854775807	127
--> 0	0	1	-1	0	0	0	NULL	NULL	0	0	64	1	-1
--> 6	6	NULL	3999999999	-3	-4000000000	-2446744073709551616	NULL	NULL	NULL	NULL	67	4000000001	-4
select d + t, d / t, d % 2, cast(d as float) * cast(d as float), '1.5' + i, m + d from limits;
--> 127.1	7.874015748031497E-4	0.1	0.010000001	2.1474836485E9	1000.09
--> -130.5	0.01953125	-0.5	6.25	-5.5	-2.55
--> 0.0	NULL	0.0	0.0	1.5	0.0
--> 1.0000000003E10	3.3333333333333335E9	0.0	1.0E20	NULL	1.00000000125E10
select m + m, m - i, m * m, m / 3, m / m, m % 2, m * l, -m, 1 - m from limits;
--> 1999.98	-2147482647.01	999980.0001	333.330000	1.00000000	1.99	9223279803134407259241.93	-999.99	-998.99
--> -0.10	6.95	0.0025	-0.016667	1.00000000	-0.05	461168601842738790.40	0.05	1.05
--> 0.00	0.00	0.0000	0.000000	NULL	0.00	0.00	0.00	1.00
--> 25.00	NULL	156.2500	4.166667	1.00000000	0.50	50000000000.00	-12.50	-11.50
-- Past 38 digits the fraction shrinks, and then the value is NULL.
select big + 1, big * 2, big / 7, big % 1000, fine + fine,  fine / m, big + fine, big * fine from limits;
--> NULL	NULL	NULL	999	0.66666666666666666666666666667	0.0003333366667000003333366667	NULL	NULL
--> -12345678901234567889	-24691357802469135780	-1763668414462081127.142857	-890	-24691357.00000000000000000000000000000	246913570.0000000000000000000000000000	-12345678901246913568.500000	152415782578875228256363365.000000
--> 1	0	0.000000	0	0.00000000000000000000000000000	NULL	0.000000	0.000000
--> 8	14	1.000000	7	2.00000000000000000000000000000	0.0800000000000000000000000000	8.000000	7.000000
select date '2020-01-31' + interval 1 month, timestamp '2020-03-31 10:00:00' - interval 1 month, date '2020-01-31' + interval 1 day, date '2020-01-31' - date '2020-02-01', interval 1 year - interval 1 month, -interval '1 2:3:4.5' day to second;
--> 2020-02-29	2020-02-29 10:00:00	2020-02-01 00:00:00	-1 00:00:00.000000000	0-11	-1 02:03:04.500000000
select d div 2 from limits;
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments '2': No matching method for class org.apache.hadoop.hive.ql.udf.UDFOPLongDivide with (double, int). Possible choices: _FUNC_(bigint, bigint)
select d & 1 from limits;
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments '1': No matching method for class org.apache.hadoop.hive.ql.udf.UDFOPBitAnd with (double, int). Possible choices: _FUNC_(bigint, bigint)  _FUNC_(int, int)  _FUNC_(smallint, smallint)  _FUNC_(tinyint, tinyint)
select 1 + isnull(i) from limits;
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments 'i': No matching method for class org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNumericPlus with (int, boolean)
select -isnull(i) from limits;
--! FAILED: SemanticException [Error 10016]: Line 1:8 Argument type mismatch 'i': The 1st argument of GenericUDFOPNegative  is expected to be a numeric or interval type, but boolean is found
