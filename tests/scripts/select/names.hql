create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
set hive.cli.print.header=true;
select * from hive where id = 1;
--> hive.id	hive.name	hive.yard	hive.frames
--> 1	Alder	north	12
select h.id, name, id + 1, frames as F, 'x', cast(yard as varchar(3)) from hive h where id = 1;
--> h.id	name	_c2	f	_c4	yard
--> 1	Alder	2	12	x	nor
select 0, hive.*, 2 from hive where id = 1;
--> _c0	hive.id	hive.name	hive.yard	hive.frames	_c2
--> 0	1	Alder	north	12	2
select * from (select id, id + 1, id from hive where id = 1) s;
--> s.id	s._c1	s._col2
--> 1	2	1
select s.a, named_struct('b', 2).b from (select named_struct('a', 1) s) t;
--> a	b
--> 1	2
select id from hive where id = 1 union all select hive from harvest where hive = 9 order by id;
--> _u2.id
--> 1
--> 9
select * from hive join (select hive as id, kg from harvest where hive = 2) h using (id);
--> hive.id	hive.name	hive.yard	hive.frames	h.kg
--> 2	Birch	north	30	11.5
select explode(map('a', 1));
--> key	value
--> a	1
select v.*, name from hive lateral view posexplode(array('x')) v where id = 1;
--> v.pos	v.val	name
--> 0	x	Alder
select id, rank() over (order by id) from hive where id = 1;
--> id	rank_window_0
--> 1	1
select * from (select cast(id as string), rank() over (order by id) from hive where id = 1) s;
--> s._c0	s._c1
--> 1	1
set hive.resultset.use.unique.column.names=false;
select * from hive where id = 1;
--> id	name	yard	frames
--> 1	Alder	north	12
set hive.support.quoted.identifiers=none;
select `(id|yard)?+.+` from hive where id = 1;
--> name	frames
--> Alder	12
select `z.*` from hive;
--! FAILED: SemanticException [Error 10002]: Line 1:7 Invalid column reference '`z.*`'
