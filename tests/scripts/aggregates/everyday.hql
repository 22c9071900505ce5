create table measures(g int, i int, d double, m decimal(5,2), s string) row format delimited fields terminated by ',';
load data local inpath '/root/data/measures.txt' into table measures;
select g, count(*), count(i), sum(i), sum(d), sum(m), sum(s), avg(i), avg(d), avg(m), avg(s), min(i), max(d), min(m), max(s) from measures group by g;
--> 1	4	3	12	13.3	3.76	0.0	4.0	4.433333333333334	1.25333333333333333333333333	0.0	1	12.5	0.01	b
--> 2	1	1	5	2.5	1.00	7.0	5.0	2.5	1.00000000000000000000000000	7.0	5	2.5	1.00	7
--> 3	1	0	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> 4	2	2	4	4.0	2.00	0.0	2.0	2.0	1.00000000000000000000000000	0.0	2	3.0	1.00	x
select avg(m), avg(cast(i as decimal(10,0))), avg(cast(m as decimal(15,2))) from measures;
--> 1.1266666666666666666667	3.5000	1.126666666666667
select count(*), sum(i), avg(m), max(s), collect_list(i) from measures where g > 9;
--> 0	NULL	NULL	NULL	[]
select g, collect_set(s), collect_list(s), collect_list(m),  collect_set(array(g)), min(array(g, i)), max(array(i, g)) from measures group by g;
--> 1	["b","a"]	["b","a","b"]	[1.5,2.25,0.01]	[[1]]	[1,1]	[8,1]
--> 2	["7"]	["7"]	[1]	[[2]]	[2,5]	[5,2]
--> 3	[]	[]	[]	[[3]]	[3,null]	[null,3]
--> 4	["x"]	["x","x"]	[1,1]	[[4]]	[4,2]	[2,4]
create table limits(t tinyint, i int, l bigint, d double, m decimal(5,2), big decimal(38,0), fine decimal(38,30)) row format delimited fields terminated by ',';
load data local inpath '/root/data/limits.txt' into table limits;
select sum(t), sum(l), sum(big), sum(abs(big)), sum(fine), avg(fine) from limits;
--> 2	3999999999	99999999999999999987654321098765432116	NULL	-12345677.166666666666666666666666666667	-3086419.291666666666666666666666666667
select sum(i > 1) from measures;
--! FAILED: UDFArgumentTypeException Only numeric or string type arguments are accepted but boolean is passed.
select max(map(1, i)) from measures;
--! FAILED: UDFArgumentTypeException Cannot support comparison of map<> type or complex type containing map<>.
select sum(i, g) from measures;
--! FAILED: UDFArgumentTypeException Exactly one argument is expected.
