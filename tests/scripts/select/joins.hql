create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
select h.name, r.kg from hive h left join harvest r on h.id = r.hive and r.yr = 2023 order by h.name;
--> Alder	4.5
--> Birch	NULL
--> Cedar	8.0
--> Damson	NULL
--> Elm	NULL
select h.id, r.hive from hive h full join harvest r on h.id = r.hive where h.id is null or r.hive is null order by 1, 2;
--> NULL	NULL
--> NULL	9
--> 4	NULL
--> 5	NULL
select name from hive h left semi join harvest r on h.id = r.hive order by name;
--> Alder
--> Birch
--> Cedar
select /*+ mapjoin(r) */ count(*) from hive h, harvest r where h.id < r.hive;
--> 10
select id, count(*) from hive a join hive b on a.yard = b.yard group by a.id order by id;
--> 1	2
--> 2	2
--> 3	2
--> 4	2
-- unordered
from uniquejoin preserve hive h (h.id), harvest r (r.hive) select h.id, r.yr;
--> 1	2023
--> 1	2024
--> 2	2024
--> 3	2023
--> 3	2024
--> 4	NULL
--> 5	NULL
select h.name from hive h left semi join harvest r on h.id = r.hive join hive o on r.hive = o.id + 1 order by name;
--> Birch
--> Cedar
select name from hive h lateral view explode(array(1)) v as n join harvest r on n = r.hive;
--! FAILED: SemanticException [Error 10085]: Line 1:37 JOIN with a LATERAL VIEW is not supported 'hive'
set hive.ignore.mapjoin.hint=false;
set hive.cbo.enable=false;
select /*+ mapjoin(h) */ name from hive h left join harvest r on h.id = r.hive;
--! FAILED: SemanticException [Error 10057]: MAPJOIN cannot be performed with OUTER JOIN
