create table hive (id int, name string, yard string, frames int) row format delimited fields terminated by ',';
load data local inpath '/root/data/hives.txt' into table hive;
create table harvest (hive int, yr int, kg double) row format delimited fields terminated by ',';
load data local inpath '/root/data/harvests.txt' into table harvest;
select nme from hive;
--! FAILED: SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'nme': (possible column names are: id, name, yard, frames)
select hive.nme from hive;
--! FAILED: SemanticException [Error 10002]: Line 1:12 Invalid column reference 'nme'
select h.name from hive;
--! FAILED: SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'h': (possible column names are: id, name, yard, frames)
select x.* from hive;
--! FAILED: SemanticException [Error 10009]: Line 1:7 Invalid table alias 'x'
select * from hivs;
--! FAILED: SemanticException [Error 10001]: Line 1:14 Table not found 'hivs'
select id from hive a join hive b on a.id = b.id;
--! FAILED: SemanticException Column id Found in more than One Tables/Subqueries
select a.id from hive a join hive b on id = 1;
--! FAILED: SemanticException [Error 10008]: Line 1:39 Ambiguous table alias 'id'
select a.id from hive a join hive b on a.id = c.id;
--! FAILED: SemanticException [Error 10009]: Line 1:46 Invalid table alias 'c'
select * from hive join hive on 1 = 1;
--! FAILED: SemanticException [Error 10008]: Line 1:24 Ambiguous table alias 'hive'
select frames * 2 as twice from hive where twice > 1;
--! FAILED: SemanticException [Error 10004]: Line 1:43 Invalid table alias or column reference 'twice': (possible column names are: id, name, yard, frames)
select name, count(*) from hive group by yard;
--! FAILED: SemanticException [Error 10025]: Line 1:7 Expression not in GROUP BY key 'name'
select h.name from hive h group by h.yard;
--! FAILED: SemanticException [Error 10025]: Line 1:7 Expression not in GROUP BY key 'name'
select h.name from hive h group by yard;
--! FAILED: SemanticException [Error 10025]: Line 1:7 Expression not in GROUP BY key 'name'
select h.name, count(*) from hive h;
--! FAILED: SemanticException [Error 10025]: Line 1:7 Expression not in GROUP BY key 'name'
select nme from hive group by yard;
--! FAILED: SemanticException [Error 10025]: Line 1:7 Expression not in GROUP BY key 'nme'
select yard from hive group by yard having frames > 1;
--! FAILED: SemanticException [Error 10025]: Line 1:43 Expression not in GROUP BY key '1'
select yard from hive h group by yard having h.frames > 1;
--! FAILED: SemanticException [Error 10025]: Line 1:45 Expression not in GROUP BY key '1'
select *, count(*) from hive;
--! FAILED: SemanticException [Error 10025]: Expression not in GROUP BY key id
select yard from hive where count(*) > 1 group by yard;
--! FAILED: SemanticException [Error 10128]: Line 1:28 Not yet supported place for UDAF 'count'
select max(count(*)) from hive group by yard;
--! FAILED: SemanticException [Error 10128]: Line 1:11 Not yet supported place for UDAF 'count'
select distinct yard, count(*) from hive;
--! FAILED: SemanticException [Error 10128]: Line 1:22 Not yet supported place for UDAF 'count'
select distinct yard from hive group by yard;
--! FAILED: SemanticException 1:40 SELECT DISTINCT and GROUP BY can not be in the same query. Error encountered near token 'yard'
select distinct yard from hive order by name;
--! FAILED: SemanticException [Error 10004]: Line 1:40 Invalid table alias or column reference 'name': (possible column names are: yard)
select name from hive having id > 1;
--! FAILED: SemanticException HAVING specified without GROUP BY
select name from hive sort by id;
--! FAILED: SemanticException [Error 10004]: Line 1:30 Invalid table alias or column reference 'id': (possible column names are: name)
select name from hive lateral view explode(array(1)) v as n order by id;
--! FAILED: SemanticException [Error 10004]: Line 1:69 Invalid table alias or column reference 'id': (possible column names are: name)
select s.id from (select id, id + 1 as id from hive) s;
--! FAILED: SemanticException [Error 10007]: Ambiguous column reference id in s
select name, explode(array(1)) from hive;
--! FAILED: SemanticException [Error 10081]: UDTF's are not supported outside the SELECT clause, nor nested in expressions
select explode(array(1)) as (a, b);
--! FAILED: SemanticException [Error 10083]: The number of aliases supplied in the AS clause does not match the number of columns output by the UDTF expected 1 aliases but got 2
select name[0] from hive;
--! FAILED: SemanticException [Error 10033]: Line 1:7 [] not valid on non-collection types '0': string
select name.first from hive;
--! FAILED: SemanticException [Error 10042]: Line 1:7 . Operator is only supported on struct or list of struct types 'first'
select array(1) = array(1);
--! FAILED: SemanticException [Error 10016]: Line 1:7 Argument type mismatch '1': The 1st argument of EQUAL  is expected to a primitive type, but list is found
select if(id, 1, 2) from hive;
--! FAILED: SemanticException [Error 10016]: Line 1:10 Argument type mismatch 'id': The first argument of function IF should be "boolean", but "int" is found
select case when id = 1 then true else 0 end from hive;
--! FAILED: SemanticException [Error 10016]: Line 1:39 Argument type mismatch '0': The expression after ELSE should have the same type as those after THEN: "boolean" is expected but "int" is found
select count(id, name) from hive;
--! FAILED: UDFArgumentException DISTINCT keyword must be specified
select uper(name) from hive;
--! FAILED: SemanticException [Error 10011]: Invalid function uper
select 300Y;
--! FAILED: SemanticException [Error 10029]: Line 1:7 Invalid numerical constant '300Y'
select * from (select count(*) n, max(name) m from hive) s where n = m;
--! FAILED: SemanticException [Error 10014]: Line 1:65 Wrong arguments 'm': Unsafe compares between different types are disabled for safety reasons. If you know what you are doing, please set hive.strict.checks.type.safety to false and make sure that hive.mapred.mode is not set to 'strict' to proceed. Note that you may get errors or incorrect results if you make a mistake while using some of the unsafe features.
with a as (select * from b), b as (select * from a) select * from a;
--! FAILED: SemanticException Recursive cte a detected (cycle: a -> b -> a).
select yard, sum(frames) / count(*) as mean from hive group by yard having mean > 1;
--! FAILED: SemanticException [Error 10025]: Line 1:75 Expression not in GROUP BY key '1'
select yard, count(yard) from hive group by yard with rollup;
--! FAILED: SemanticException [Error 10210]: Grouping sets aggregations (with rollups or cubes) are not allowed if aggregation function parameters overlap with the aggregation functions columns
select 5l;
--! FAILED: SemanticException [Error 10029]: Line 1:7 Invalid numerical constant '5l'
