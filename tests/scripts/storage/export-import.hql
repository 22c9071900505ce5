create table t (id int comment '编号', name string) comment 'teas' clustered by (id) sorted by (name desc) into 2 buckets
row format delimited fields terminated by ',' tblproperties ('shop'='north');
dfs -put /root/data/load/shelf/a.b.txt /root/data/load/shelf/_notes /user/hive/warehouse/t;
export table t to '/out/t';
dfs -ls -R -C /out/t;
--> /out/t/_metadata
--> /out/t/data
--> /out/t/data/a.b.txt
import table twin from '/out/t';
show create table twin;
--> CREATE TABLE `twin`(
-->   `id` int COMMENT '编号', 
-->   `name` string)
--> COMMENT 'teas'
--> CLUSTERED BY ( 
-->   id) 
--> SORTED BY ( 
-->   name DESC) 
--> INTO 2 BUCKETS
--> ROW FORMAT SERDE 
-->   'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' 
--> WITH SERDEPROPERTIES ( 
-->   'field.delim'=',', 
-->   'serialization.format'=',') 
--> STORED AS INPUTFORMAT 
-->   'org.apache.hadoop.mapred.TextInputFormat' 
--> OUTPUTFORMAT 
-->   'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
--> LOCATION
-->   'hdfs://localhost:9000/user/hive/warehouse/twin'
--> TBLPROPERTIES (
-->   'bucketing_version'='2', 
-->   'shop'='north', 
-->   'transient_lastDdlTime'='{{*}}')
select * from twin;
--> 1	green
--> 2	black
import table twin from '/out/t';
--! FAILED: SemanticException [Error 10119]: Table exists and contains data files

-- An external table reads the export in place, unless it has a location, which must be written in full.
import external table in_place from '/out/t';
dfs -test -e /user/hive/warehouse/in_place;
--! Command -test -e /user/hive/warehouse/in_place failed with exit code = 1
select count(name) from in_place;
--> 2
import external table elsewhere from '/out/t' location '/elsewhere';
--! FAILED: SemanticException [Error 10324]: Import Semantic Analyzer Error
import external table elsewhere from '/out/t' location 'hdfs://localhost:9000/elsewhere';
dfs -ls -C /elsewhere;
--> /elsewhere/a.b.txt

-- An existing table must match.
create table other_columns (id int);
import table other_columns from '/out/t';
--! FAILED: SemanticException [Error 10120]: The existing table is not compatible with the import spec.   Column Schema does not match
create table other_format (id int, name string);
import table other_format from '/out/t';
--! FAILED: SemanticException [Error 10120]: The existing table is not compatible with the import spec.   Table Serde format does not match
create table no_buckets (id int, name string) row format delimited fields terminated by ',';
import table no_buckets from '/out/t';
--! FAILED: SemanticException [Error 10120]: The existing table is not compatible with the import spec.   Table bucketing spec does not match
import external table no_buckets from '/out/t';
--! FAILED: SemanticException [Error 10120]: The existing table is not compatible with the import spec.   External table cannot overwrite existing table. Drop existing table first.
import table t2 from '/out';
--! FAILED: SemanticException [Error 10027]: Invalid path
import table nowhere.t2 from '/out/t';
--! FAILED: SemanticException [Error 10324]: Import Semantic Analyzer Error

create table p (id int) partitioned by (year int, origin string);
insert into p partition (year=1, origin) values (1, 'cn'), (2, 'a/b');
insert into p partition (year=2, origin='cn') values (3);
export table p partition (year=1, origin) to '/out/p';
--! FAILED: SemanticException [Error 10006]: Partition not found  - Dynamic partitions not allowed
export table p partition (year=1) to '/out/p';
dfs -ls -R -C /out/p;
--> /out/p/_metadata
--> /out/p/year=1
--> /out/p/year=1/origin=a%2Fb
--> /out/p/year=1/origin=a%2Fb/000000_0
--> /out/p/year=1/origin=cn
--> /out/p/year=1/origin=cn/000000_0
import table p2 partition (year=1, origin='cn') from '/out/p';
import table p2 from '/out/p';
--! FAILED: SemanticException [Error 10118]: Partition already exists year=1,origin=cn
import table p2 partition (year=2, origin='cn') from '/out/p';
--! FAILED: SemanticException [Error 10006]: Partition not found  - Specified partition not found in import directory
create database archive;
use archive;
import from '/out/p';
select * from p;
--> 2	1	a/b
--> 1	1	cn
