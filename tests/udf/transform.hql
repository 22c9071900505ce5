-- Recorded on Hive with Node.js 20.
create table tea (id int, name string, price double);
insert into tea values (1, '龙井', 12.5), (2, 'Puer', null), (3, 'Assam', 7);
create table many as select posexplode(split(space(9999), ' ')) as (n, s);
add files /root/data/lines.js /root/data/whole.js /root/data/awaiting.js /root/data/chunks.js;
select transform (id, name, price) using 'node lines.js' as (price double, name string, id int) from tea;
--> 12.5	龙井	1
--> NULL	Puer	2
--> 7.0	Assam	3
--> NULL	3	NULL
select transform (id, array(name)) using 'node lines.js "> "' from tea;
--> > ["龙井"]	1
--> > ["Puer"]	2
--> > ["Assam"]	3
--> lines	3
select transform (id) using 'node lines.js' from tea where id > 3;
select count(*), max(key) from (select transform (n) using 'node lines.js' from many) t;
--> 10001	lines
from (from tea map id % 2, name using 'node lines.js' as name, odd cluster by odd) m reduce name using 'node whole.js' as names;
--> Assam+Puer+lines+龙井
select transform (n) using 'node awaiting.js' as (total int) from many;
--> 49995000
select transform (n) using 'node awaiting.js 3' as (total int) from many;
--! FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask{{*}}
select transform (name) using 'node chunks.js' as (n int) from tea;
--> 14
select transform (name) using 'node missing.js' from tea;
--! FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask{{*}}
