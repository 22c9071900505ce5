create table tea (id int, name string) row format delimited fields terminated by ',';
load data local inpath '/root/data/teas.txt' into table tea;
create view early (code comment 'the id', label) comment 'first two' as select id, name from tea where id < 3;
select * from early;
--> 1	龙井
--> 2	普洱
desc formatted early;
--> # col_name            	data_type           	comment             
--> code                	int                 	the id              
--> label               	string              	                    
--> 	 	 
--> # Detailed Table Information	 	 
--> Database:           	default             	 
--> OwnerType:          	USER                	 
--> Owner:              	root                	 
--> CreateTime:         	{{*}}	 
--> LastAccessTime:     	UNKNOWN             	 
--> Retention:          	0                   	 
--> Table Type:         	VIRTUAL_VIEW        	 
--> Table Parameters:	 	 
--> 	bucketing_version   	2                   
--> 	comment             	first two           
--> 	transient_lastDdlTime	{{*}}          
--> 	 	 
--> # Storage Information	 	 
--> SerDe Library:      	null                	 
--> InputFormat:        	org.apache.hadoop.mapred.TextInputFormat	 
--> OutputFormat:       	org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat	 
--> Compressed:         	No                  	 
--> Num Buckets:        	-1                  	 
--> Bucket Columns:     	[]                  	 
--> Sort Columns:       	[]                  	 
--> 	 	 
--> # View Information	 	 
--> View Original Text: 	select id, name from tea where id < 3	 
--> View Expanded Text: 	SELECT `id` AS `code`, `name` AS `label` FROM (select `tea`.`id`, `tea`.`name` from `default`.`tea` where `tea`.`id` < 3) `default.early`	 
--> View Rewrite Enabled:	No                  	 
show create table early;
--> CREATE VIEW `early` AS SELECT `id` AS `code`, `name` AS `label` FROM (select `tea`.`id`, `tea`.`name` from `default`.`tea` where `tea`.`id` < 3) `default.early`
create view early as select 1;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Table already exists: default.early
create view if not exists early as select 1;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Table already exists: default.early
create or replace view early as select name from tea where id = 1;
alter view early rename to first_tea;
alter view first_tea as select upper(name) as name from tea where id = 2;
select * from first_tea;
--> 普洱
show views;
--> first_tea
create table copied like first_tea;
desc copied;
--> name                	string              	                    

alter table first_tea rename to x;
--! FAILED: SemanticException [Error 10131]: To alter a view you need to use the ALTER VIEW command.
alter view tea rename to x;
--! FAILED: SemanticException [Error 10132]: To alter a base table you need to use the ALTER TABLE command.
alter view missing as select 1;
--! FAILED: SemanticException [Error 10216]: Cannot ALTER VIEW AS SELECT if view currently does not exist
create or replace view tea as select 1;
--! FAILED: SemanticException [Error 10218]: Existing table is not a view
create view oops as select id, id from tea;
--! FAILED: SemanticException [Error 10036]: Duplicate column name: id
create view oops (a, b) as select id from tea;
--! FAILED: SemanticException org.apache.hadoop.hive.ql.optimizer.calcite.CalciteViewSemanticException: {{*}}The number of columns produced by the SELECT clause does not match the number of column names specified by CREATE VIEW{{*}}
drop table first_tea;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Cannot drop a view with DROP TABLE
drop view tea;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Cannot drop a base table with DROP VIEW

create view by_name partitioned on (name) as select id, name from tea;
alter view by_name add partition (name='x');
show partitions by_name;
--> name=x
create or replace view by_name as select 1 as one;
--! FAILED: SemanticException [Error 10217]: Cannot replace a view with CREATE VIEW or REPLACE VIEW or ALTER VIEW AS SELECT if the view has partitions

-- A materialized view keeps its rows until it is rebuilt.
create materialized view tally disable rewrite stored as textfile as select count(*) as n from tea;
insert into tea values (9, 'white');
select * from tally;
--> 3
alter materialized view tally rebuild;
select * from tally;
--> 4
show materialized views;
--> tally
alter materialized view tally enable rewrite;
--! FAILED: SemanticException Automatic rewriting for materialized view cannot be enabled if the materialized view uses non-transactional tables
drop table tea;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. MetaException(message:Exception thrown flushing changes to datastore)
drop materialized view tally;
drop table tea;

create temporary macro twice(x int) x * 2;
select twice(4);
--> 8
create temporary macro oops(x int, y int) x;
--! FAILED: SemanticException Expected columns [x, y] but found [x]
create temporary macro oops(x int, x int) x;
--! FAILED: SemanticException At least one parameter name was used more than once [x, x]
drop temporary macro twice;
select twice(4);
--! FAILED: SemanticException [Error 10011]: Invalid function twice
drop function max;
--! FAILED: SemanticException [Error 10301]: Cannot drop native function max
desc function twice;
--> Function 'twice' does not exist.
