-- A script's function stands wherever a built-in one does. The answers are those of the built-in equivalents.
create table tea (id int, name string, price double) partitioned by (shop string);
insert into tea partition (shop = 'east') values (1, 'assam', 7), (2, '龙井 a', 12.5), (4, null, null);
insert into tea partition (shop = 'west') values (6, 'assam', 8), (8, 'pu', 8);
add file /root/data/kinds.js;
create temporary function shout as 'Shout';
create temporary function half as 'com.example.udf.Half';
create temporary function counter as 'Counter';
create temporary function mean as 'Mean';
create temporary function letters as 'Letters';
create temporary function tally as 'Tally' using file '/root/data/kinds.js';
select shout(name), SHOUT(id), length(shout(shout('a'))) from tea where shop = 'east';
--> ASSAM	1	1
--> 龙井 A	2	1
--> NULL	4	1
select id from tea where shout(name) = 'ASSAM' and shout(shop) = 'WEST';
--> 6
select id from tea where shop = 'west' and (shout(shop) = 'EAST' or id = 8);
--> 8
select shout(name), count(*) from tea group by shout(name) having shout(max(shop)) = 'WEST' order by shout(name) desc;
--> PU	1
--> ASSAM	2
-- A branch is computed only for the rows that take it.
select if(id % 2 = 0, half(id), -1) from tea where shop = 'east';
--> -1
--> 1
--> 2
select a.id, b.id from tea a join tea b on shout(a.name) = shout(b.name) and a.id < b.id;
--> 1	6
set hive.auto.convert.join=false;
select a.id, b.id from tea a left join tea b on a.id = half(b.id * 4) and shout(concat(a.shop, b.shop)) = 'WESTEAST' order by 1;
--> 1	NULL
--> 2	NULL
--> 4	NULL
--> 6	NULL
--> 8	4
select id from tea t where exists (select 1 from tea u where half(u.id * 4) = t.id) order by id;
--> 2
--> 4
--> 8
select shop, mean(price), mean(distinct price), half(int(mean(id) * 0) + 2) from tea group by rollup (shop);
--> NULL	8.875	9.166666666666666	1
--> east	9.75	9.75	1
--> west	8.0	8.0	1
select mean(price) from tea where id > 9;
--> NULL
set hive.map.aggr=false;
select mean(id) from tea;
--> 4.2
set hive.map.aggr=true;
select id, mean(id) over (order by id rows 1 preceding), rank() over (partition by shout(name) order by half(id * 2)) from tea order by id;
--> 1	1.0	1
--> 2	1.5	1
--> 4	3.0	1
--> 6	5.0	2
--> 8	7.0	1
-- Long frames are merged from partial results.
select count(*), sum(if(a = b, 1, 0)) from (
  select mean(n) over (order by n) a, avg(n) over (order by n) b from (select posexplode(split(space(2999), ' ')) as (n, s)) t) u;
--> 3000	3000
select letters('a茶');
--> a	[]
--> 茶	["a"]
select id, letter from tea lateral view outer letters(shout(name)) l where id in (4, 8);
--> 4	NULL
--> 8	P
--> 8	U
create table loud (name string, n int check (half(n) > 0));
insert into loud values (shout('a'), 2), ('b', half(8)), (shout(null), 6);
insert into loud select shout(name), id from tea where id = 8;
create view quiet as select shout(name) s, n from loud;
select * from quiet order by n;
--> A	2
--> B	4
--> NULL	6
--> PU	8
create temporary macro twice(s string) concat(shout(s), s);
select twice('a');
--> Aa
-- However a mapper's rows are cut into tasks, a function that remembers them sees them all.
set skep.block.size=8;
create table many as select explode(array(100001, 100002, 100003, 100004)) n;
select counter(), counter() from many;
--> 1	1
--> 2	2
--> 3	3
--> 4	4
select tally(n) from many;
--> 4
select n, t.`rows` from many lateral view tally() t;
--> 100004	4
select mean(n) from many;
--> 100002.5
show functions like 'shou*';
--> shout
describe function extended shout;
--> shout(text) - The text in capitals
--> Function class:Shout
--> Function type:TEMPORARY
describe function half;
--> There is no documentation for function 'half'
select half('2');
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments ''2'': No matching method for class com.example.udf.Half with (string). Possible choices: _FUNC_(int)
select id, letters(name) from tea;
--! FAILED: SemanticException [Error 10081]: UDTF's are not supported outside the SELECT clause, nor nested in expressions
-- It can hide a built-in function, but not from the compiler's own calls.
create temporary function count as 'Shout';
select count('a'), (select max(id) from tea);
--> A	8
drop temporary function count;
select count(*) from tea;
--> 5
create function shout as 'Shout';
--! FAILED: Skep does not support permanent functions
drop function shout;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.FunctionTask
drop temporary function shout;
select * from quiet;
--! FAILED: SemanticException {{*}}Invalid function shout{{*}}
