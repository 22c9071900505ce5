create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
select transform (id, name, frames, array(1, 2)) using 'cat' from hive where id = 4;
--> 4	Damson	\N	[1,2]
select transform (id, name, frames) using 'cut -f1,3' as (id int, frames double) from hive where id > 3;
--> 4	NULL
--> 5	7.0
select transform (name) using "tr a-z A-Z" as loud from hive where id < 3;
--> ALDER
--> BIRCH
select transform (id) using 'wc -l' as n from hive;
--> 5
from (select yard from hive where yard is not null cluster by yard) sorted reduce yard using 'uniq -c' as tally;
-->       2 north
-->       2 south
select transform (id, name) row format delimited fields terminated by ':' using 'cat' as line from hive limit 1;
--> 1:Alder
select transform (name) using 'grep zzz' as line from hive;
--! FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask{{*}}
