-- TRANSFORM pipes rows, as tab-separated lines, through a command.
create table tea (id int, name string, price double) row format delimited fields terminated by ',';
load data local inpath '/root/data/teas.txt' into table tea;
set hive.cli.print.header=true;
-- With no AS, the first field is the key and all the rest is the value.
select transform (id, name, price) using 'cat' from tea;
--> key	value
--> 1	龙井	12.5
--> 2	普洱	\N
--> 3	Assam	7.0
select transform (id) using '/bin/cat' from tea;
--> key	value
--> 1	NULL
--> 2	NULL
--> 3	NULL
select transform (*) using 'cat' as a, b from tea;
--> a	b
--> 1	龙井
--> 2	普洱
--> 3	Assam
select transform (id, price) using 'cat' as (a bigint, b decimal(4,1), c string) from tea;
--> a	b	c
--> 1	12.5	NULL
--> 2	NULL	NULL
--> 3	7.0	NULL
set hive.cli.print.header=false;
select transform (name, id) using 'cut -f2' as (n int) from tea where id > 1;
--> 2
--> 3
select transform (name) using 'sed "s/s/ \\t/g"' as (a, b) from tea;
--> 龙井	NULL
--> 普洱	NULL
--> A \t \tam	NULL
select transform (id, name, price) using 'cut -f1,3' as (id int, price double) from tea;
--> 1	12.5
--> 2	NULL
--> 3	7.0
select transform (name) using 'wc -l' as n from tea where id > 9;
select transform (name) using 'wc -l' as n from tea;
--> 3
-- However the rows are cut into tasks, a mapper runs its command once.
set skep.block.size=8;
select transform (name) using 'wc -l' as n from tea lateral view explode(array(1, 2)) e as x;
--> 6
select transform (name) using 'grep none' as n from tea;
--! FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask{{*}}
select transform (name) using 'tr a-z A-Z' as n from tea order by n limit 2;
--> ASSAM
--> 普洱
-- Nested values go in as JSON.
select transform (array(id, 2), map(name, null), named_struct('a', name), id > 1, date '2024-06-01', cast(id as decimal(4,2)), binary('ab')) using 'cat' as a, b, c, d, e, f, g from tea limit 1;
--> [1,2]	{"龙井":null}	{"a":"龙井"}	false	2024-06-01	1.00	ab
select transform (concat(id, '\002', 7)) using 'cat' as (a array<int>) from tea limit 1;
--> [1,7]
select transform ('a\tb', 'c\nd', 'e\\f', null) using 'cat' as a, b, c, d from tea where id = 1;
--> a	b	c	NULL
--> d	e\f	NULL	NULL
select transform (id, price) row format delimited fields terminated by ',' using 'cat' as line from tea;
--> 1,12.5
--> 2,\N
--> 3,7.0
select transform (concat(id, ':', name)) using 'cat' as a, b row format delimited fields terminated by ':' from tea;
--> 1	龙井
--> 2	普洱
--> 3	Assam
select transform (id, name) row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' using 'cat' as (a, b) row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' from tea;
--> 1	龙井
--> 2	普洱
--> 3	Assam
-- MAP and REDUCE are other spellings. The reducer's command sees its rows in order.
from (from tea map id % 2, name using 'cat' as k, v cluster by k) m reduce m.k using 'uniq -c' as line;
-->       1 0
-->       2 1
select transform (count(*), max(id)) using 'cat' as a, b from tea group by id % 2;
--> 1	2
--> 2	3
select b from (select transform (id, name) using 'cat' as a, b from tea) t where a = 2;
--> 普洱
select transform (1, 2) using 'cat' as a, b;
--> 1	2
select transform (id) using 'cat' as a, a from tea;
--! FAILED: SemanticException [Error 10074]: Column alias already exists: a
select distinct transform (id) using 'cat' as a from tea;
--! FAILED: ParseException line 1:16 cannot recognize input near 'transform' '(' 'id' in selection target
select transform (id) using 'cat' as a from tea order by id;
--! FAILED: SemanticException [Error 10004]: Line 1:57 Invalid table alias or column reference 'id': (possible column names are: a)
select transform (id) using 'cat | wc' as a from tea;
--! FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask{{*}}
select transform (id) using 'no_such_program' as a from tea;
--! FAILED: {{*}}
select transform (id) using 'bash -c "sort -r | head -1"' as a from tea;
--> 3
