create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
create table note (id int not null, body string default 'none', weight decimal(4,1));
insert into note (weight, id) values (1.25, 1), (null, 2);
insert into note select '3', 4.50, '7';
insert into note (id, body) values (4, default);
select * from note order by id;
--> 1	none	1.3
--> 2	none	NULL
--> 3	4.5	7.0
--> 4	none	NULL
insert into note (body) values ('no id');
--! {{*}}Either CHECK or NOT NULL constraint violated!
insert into note values (1);
--! FAILED: SemanticException [Error 10044]: Line 1:12 Cannot insert into target table because column number/types are different 'note': Table insclause-0 has 3 columns, but query has 1 columns.
insert into note (id, bdy) values (1, 'x');
--! FAILED: SemanticException {{*}}'bdy' in insert schema specification is not found among regular columns of default.note nor dynamic partition columns.. Error encountered near token 'bdy'
create table tagged (tags array<string>);
insert into tagged select array(1);
--! FAILED: SemanticException [Error 10044]: Line 1:12 Cannot insert into target table because column number/types are different 'tagged': Cannot convert column 0 from array<int> to array<string>.
create table by_yard (name string) partitioned by (yr int, yard string);
insert into by_yard partition (yr = '02024', yard) select name, yard from hive where id > 2;
show partitions by_yard;
--> yr=2024/yard=__HIVE_DEFAULT_PARTITION__
--> yr=2024/yard=south
insert into by_yard partition (yr, yard) select name, 1, yard from hive;
--! FAILED: SemanticException [Error 10096]: Dynamic partition strict mode requires at least one static partition column. To turn this off set hive.exec.dynamic.partition.mode=nonstrict
insert into by_yard partition (yr, yard = 'x') select name, 1 from hive;
--! FAILED: SemanticException [Error 10094]: Line 1:31 Dynamic partition cannot be the parent of a static partition ''x''
insert into by_yard partition (yr = 1) select name from hive;
--! FAILED: SemanticException [Error 10006]: Line 1:31 Partition not found '1'
insert into by_yard partition (yr = 1, yard = 'x') select name, yard from hive;
--! FAILED: SemanticException [Error 10044]: Line 1:12 Cannot insert into target table because column number/types are different ''x'': Table insclause-0 has 1 columns, but query has 2 columns.
create table total (n bigint);
from hive
insert overwrite table by_yard partition (yr = 2024, yard = 'south') select upper(name) where id = 1
insert into total select count(*);
select * from by_yard order by name;
--> ALDER	2024	south
--> Elm	2024	__HIVE_DEFAULT_PARTITION__
select * from total;
--> 5
from hive insert into total select id insert into total select frames;
--! FAILED: SemanticException [Error 10087]: The same output cannot be present multiple times:  total
