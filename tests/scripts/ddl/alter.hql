create table tea (id int comment 'kept', name string) row format delimited fields terminated by ',';
load data local inpath '/root/data/teas.txt' into table tea;
alter table tea add columns (grade tinyint);
alter table tea change id code bigint;
desc tea;
--> code                	bigint              	kept                
--> name                	string              	                    
--> grade               	tinyint             	                    
alter table tea add columns (name string);
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Duplicate column name: name
alter table tea change nmae title string;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Invalid column reference nmae

-- A position may only widen its type.
alter table tea change grade grade float;
alter table tea change grade grade decimal(5,1);
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Unable to alter table. The following columns have types incompatible with the existing columns in their respective positions :
alter table tea change name name double;
alter table tea change name name varchar(9);
alter table tea change name name string first;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Unable to alter table. The following columns have types incompatible with the existing columns in their respective positions :
set hive.metastore.disallow.incompatible.col.type.changes=false;
alter table tea change grade grade int after code;
desc tea;
--> code                	bigint              	kept                
--> grade               	int                 	                    
--> name                	varchar(9)          	                    
alter table tea replace columns (id int, name string);
set hive.metastore.disallow.incompatible.col.type.changes=true;
alter table tea add columns (note string) cascade;
--! FAILED: SemanticException [Error 10410]: Alter table with non-partitioned table does not support cascade

alter table tea clustered by (id) sorted by (name) into 2 buckets;
alter table tea into 3 buckets;
alter table tea set serdeproperties ('field.delim'='|');
alter table tea set fileformat rcfile;
alter table tea set tblproperties ('a'='1', 'b'='2', 'comment'='leaves');
alter table tea unset tblproperties ('a');
alter table tea unset tblproperties ('a');
--! FAILED: SemanticException [Error 10215]: Please use the following syntax if not sure whether the property existed or not:
alter table tea unset tblproperties if exists ('a');
show create table tea;
--> CREATE TABLE `tea`(
-->   `id` int, 
-->   `name` string)
--> COMMENT 'leaves'
--> CLUSTERED BY ( 
-->   id) 
--> SORTED BY ( 
-->   name ASC) 
--> INTO 3 BUCKETS
--> ROW FORMAT SERDE 
-->   'org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe' 
--> WITH SERDEPROPERTIES ( 
-->   'field.delim'='|', 
-->   'serialization.format'=',') 
--> STORED AS INPUTFORMAT 
-->   'org.apache.hadoop.hive.ql.io.RCFileInputFormat' 
--> OUTPUTFORMAT 
-->   'org.apache.hadoop.hive.ql.io.RCFileOutputFormat'
--> LOCATION
-->   'hdfs://localhost:9000/user/hive/warehouse/tea'
--> TBLPROPERTIES (
-->   'b'='2', 
-->   'bucketing_version'='2', 
-->   'last_modified_by'='root', 
-->   'last_modified_time'='{{*}}', 
-->   'transient_lastDdlTime'='{{*}}')
alter table tea not clustered;
alter table tea into 3 buckets;
--! FAILED: SemanticException [Error 10145]: Table is not bucketized.
create table txt (id int);
alter table txt concatenate;
--! FAILED: SemanticException org.apache.hadoop.hive.ql.parse.SemanticException: Concatenate/Merge only supported for RCFile and ORCFile formats
drop table txt;
alter table tae rename to leaf;
--! FAILED: SemanticException [Error 10001]: Table not found default.tae

-- A managed table takes its directory along; an external one does not.
create database shop;
alter table tea rename to shop.leaf;
alter table shop.leaf set tblproperties ('EXTERNAL'='TRUE');
alter table shop.leaf rename to bud;
dfs -ls -R -C /user/hive/warehouse;
--> /user/hive/warehouse/shop.db
--> /user/hive/warehouse/shop.db/leaf
--> /user/hive/warehouse/shop.db/leaf/teas.txt
create table twig (id int);
alter table twig rename to bud;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Unable to alter table. new table default.bud already exists
alter table twig set location 'twigs';
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. {0}  is not absolute.  Please specify a complete absolute uri. twigs

create table tin (id int, name string) stored as orc;
alter table tin change name name string first;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Reordering columns is not supported for table default.tin. SerDe may be incompatible
alter table tin replace columns (id int);
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Replacing columns cannot drop columns for table default.tin. SerDe may be incompatible
alter table tin set fileformat textfile;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Changing file format (from ORC) is not supported for table default.tin

alter table twig update statistics for column id set ('numDVs'='3', 'numNulls'='1', 'lowValue'='2', 'highValue'='9');
desc formatted twig id;
--> col_name            	id                  	 	 	 	 	 	 	 	 	 	 
--> data_type           	int                 	 	 	 	 	 	 	 	 	 	 
--> min                 	2                   	 	 	 	 	 	 	 	 	 	 
--> max                 	9                   	 	 	 	 	 	 	 	 	 	 
--> num_nulls           	1                   	 	 	 	 	 	 	 	 	 	 
--> distinct_count      	3                   	 	 	 	 	 	 	 	 	 	 
--> avg_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> max_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> num_trues           	                    	 	 	 	 	 	 	 	 	 	 
--> num_falses          	                    	 	 	 	 	 	 	 	 	 	 
--> bitVector           	                    	 	 	 	 	 	 	 	 	 	 
--> comment             	from deserializer   	 	 	 	 	 	 	 	 	 	 
--> COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"id\":\"true\"}}	 	 	 	 	 	 	 	 	 	 
alter table twig update statistics set ('numRows'='many');
--! FAILED: SemanticException AlterTable numRows failed with value many
