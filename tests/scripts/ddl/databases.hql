set hive.cli.print.header=true;
create database Orchard comment '果园' with dbproperties ('season'='autumn', 'keeper'='Lin');
create schema nursery location '/farm/nursery';
create database orchard;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Database orchard already exists
create database if not exists orchard;
create database `果园`;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. InvalidObjectException(message:果园 is not a valid database name)
show databases;
--> database_name
--> default
--> nursery
--> orchard
-- The wildcards are * and the dot.
show databases like 'ORCH*|n.rsery';
--> database_name
--> nursery
--> orchard
show databases like 'orch%';
--> database_name
desc database default;
--> db_name	comment	location	owner_name	owner_type	parameters
--> default	Default Hive database	hdfs://localhost:9000/user/hive/warehouse	public	ROLE	
desc database extended orchard;
--> db_name	comment	location	owner_name	owner_type	parameters
--> orchard	果园	hdfs://localhost:9000/user/hive/warehouse/orchard.db	root	USER	{season=autumn, keeper=Lin}
show create database orchard;
--> createdb_stmt
--> CREATE DATABASE `orchard`
--> COMMENT
-->   '果园'
--> LOCATION
-->   'hdfs://localhost:9000/user/hive/warehouse/orchard.db'
--> WITH DBPROPERTIES (
-->   'keeper'='Lin', 
-->   'season'='autumn')
alter database orchard set dbproperties ('season'='winter');
alter database orchard set owner role admin;
alter database orchard set location '/farm/orchard';
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. {0}  is not absolute.  Please specify a complete absolute uri. /farm/orchard
alter database orchard set location 'hdfs://localhost:9000/farm/orchard';
desc database extended orchard;
--> db_name	comment	location	owner_name	owner_type	parameters
--> orchard	果园	hdfs://localhost:9000/farm/orchard	admin	ROLE	{season=winter, keeper=Lin}
use orchid;
--! FAILED: SemanticException [Error 10072]: Database does not exist: orchid

-- New tables follow the new location.
use orchard;
create table pear (id int);
dfs -ls -C /farm/orchard;
--> /farm/orchard/pear
drop database orchard;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. InvalidOperationException(message:Database orchard is not empty. One or more tables exist.)
drop database orchard cascade;
show tables;
--! FAILED: SemanticException [Error 10072]: Database does not exist: orchard
use default;
drop database orchard;
--! FAILED: SemanticException [Error 10072]: Database does not exist: orchard
drop database if exists orchard;
drop database default;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. MetaException(message:Can not drop default database in catalog hive)
dfs -ls -C /farm;
--> /farm/nursery

set hive.metastore.warehouse.dir=/barn;
create table plum (id int);
create database shed;
dfs -ls -C /barn;
--> /barn/plum
--> /barn/shed.db
