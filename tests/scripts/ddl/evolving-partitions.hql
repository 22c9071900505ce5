-- A partition keeps its old columns, and is read by the table's new ones.
set hive.metastore.disallow.incompatible.col.type.changes=false;
create table t(s struct<a:int>, l array<struct<a:int>>, ts timestamp) partitioned by (p int);
insert into t partition (p=1) select named_struct('a', 1), array(named_struct('a', 2)), timestamp '1991-01-06 16:20:39';
alter table t replace columns (s struct<a:bigint,b:string>, l array<struct<a:int,b:string>>, ts tinyint);
select * from t;
--> {"a":1,"b":null}	[{"a":2,"b":null}]	87	1
-- ORC keeps the capitals of a member's name, but a job's result does not.
create table o(s struct<A:int>) stored as orc;
insert into o select named_struct('A', 1);
select * from o;
--> {"A":1}
select * from o order by s.a;
--> {"a":1}
set hive.added.jars.path=a.jar;
--! Query returned non-zero code: 1, cause: Cannot modify hive.added.jars.path at runtime. It is in the list of parameters that can't be modified at runtime or is prefixed by a restricted variable
set _hive.local.session.path=a;
--! Query returned non-zero code: 1, cause: Cannot modify _hive.local.session.path at runtime. It is in the list of parameters that can't be modified at runtime or is prefixed by a restricted variable
