create table tea (
  id int comment 'it\'s the key;\nsecond line',
  origin struct<Region:string, heights:array<int>>,
  price decimal)
comment '茶'
partitioned by (season string comment 'picked in')
clustered by (id) sorted by (id desc) into 4 buckets
skewed by (id) on (1, 2) stored as directories
row format delimited fields terminated by '\t' escaped by '\\' collection items terminated by '\002' null defined as ''
tblproperties ('say "x"'='a\\b');
desc tea;
--> id                  	int                 	it's the key;       
-->                     	                    	second line         
--> origin              	struct<Region:string,heights:array<int>>	                    
--> price               	decimal(10,0)       	                    
--> season              	string              	picked in           
--> 	 	 
--> # Partition Information	 	 
--> # col_name            	data_type           	comment             
--> season              	string              	picked in           
desc formatted tea;
--> # col_name            	data_type           	comment             
--> id                  	int                 	it's the key;       
-->                     	                    	second line         
--> origin              	struct<Region:string,heights:array<int>>	                    
--> price               	decimal(10,0)       	                    
--> 	 	 
--> # Partition Information	 	 
--> # col_name            	data_type           	comment             
--> season              	string              	picked in           
--> 	 	 
--> # Detailed Table Information	 	 
--> Database:           	default             	 
--> OwnerType:          	USER                	 
--> Owner:              	root                	 
--> CreateTime:         	{{*}}	 
--> LastAccessTime:     	UNKNOWN             	 
--> Retention:          	0                   	 
--> Location:           	hdfs://localhost:9000/user/hive/warehouse/tea	 
--> Table Type:         	MANAGED_TABLE       	 
--> Table Parameters:	 	 
--> 	COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\"}
--> 	SORTBUCKETCOLSPREFIX	TRUE                
--> 	bucketing_version   	2                   
--> 	comment             	茶                   
--> 	numFiles            	0                   
--> 	numPartitions       	0                   
--> 	numRows             	0                   
--> 	rawDataSize         	0                   
--> 	say "x"             	a\\b                
--> 	totalSize           	0                   
--> 	transient_lastDdlTime	{{*}}          
--> 	 	 
--> # Storage Information	 	 
--> SerDe Library:      	org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe	 
--> InputFormat:        	org.apache.hadoop.mapred.TextInputFormat	 
--> OutputFormat:       	org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat	 
--> Compressed:         	No                  	 
--> Num Buckets:        	4                   	 
--> Bucket Columns:     	[id]                	 
--> Sort Columns:       	[Order(col:id, order:0)]	 
--> Stored As SubDirectories:	Yes                 	 
--> Skewed Columns:     	[id]                	 
--> Skewed Values:      	[[1], [2]]          	 
--> Storage Desc Params:	 	 
--> 	collection.delim    	\u0002              
--> 	escape.delim        	\\                  
--> 	field.delim         	\t                  
--> 	serialization.format	\t                  
--> 	serialization.null.format	                    
show create table tea;
--> CREATE TABLE `tea`(
-->   `id` int COMMENT 'it\'s the key\;\nsecond line', 
-->   `origin` struct<Region:string,heights:array<int>>, 
-->   `price` decimal(10,0))
--> COMMENT '茶'
--> PARTITIONED BY ( 
-->   `season` string COMMENT 'picked in')
--> CLUSTERED BY ( 
-->   id) 
--> SORTED BY ( 
-->   id DESC) 
--> INTO 4 BUCKETS
--> SKEWED BY (id)
-->   ON (('1'),('2'))
-->   STORED AS DIRECTORIES
--> ROW FORMAT SERDE 
-->   'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' 
--> WITH SERDEPROPERTIES ( 
-->   'collection.delim'='', 
-->   'escape.delim'='\\', 
-->   'field.delim'='\t', 
-->   'serialization.format'='\t', 
-->   'serialization.null.format'='') 
--> STORED AS INPUTFORMAT 
-->   'org.apache.hadoop.mapred.TextInputFormat' 
--> OUTPUTFORMAT 
-->   'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
--> LOCATION
-->   'hdfs://localhost:9000/user/hive/warehouse/tea'
--> TBLPROPERTIES (
-->   'bucketing_version'='2', 
-->   'say "x"'='a\\b', 
-->   'transient_lastDdlTime'='{{*}}')
show tblproperties tea;
--> SORTBUCKETCOLSPREFIX	TRUE
--> bucketing_version	2
--> comment	茶
--> say "x"	a\b
--> transient_lastDdlTime	{{*}}
show tblproperties tea('comment');
--> 茶	 
show tblproperties tea('colour');
--> Table default.tea does not have property: colour	 

-- LIKE copies the storage, but neither the comment nor the properties.
create external table cup like tea stored as orc;
show create table cup;
--> CREATE EXTERNAL TABLE `cup`(
-->   `id` int COMMENT 'it\'s the key\;\nsecond line', 
-->   `origin` struct<Region:string,heights:array<int>>, 
-->   `price` decimal(10,0))
--> PARTITIONED BY ( 
-->   `season` string COMMENT 'picked in')
--> CLUSTERED BY ( 
-->   id) 
--> SORTED BY ( 
-->   id DESC) 
--> INTO 4 BUCKETS
--> SKEWED BY (id)
-->   ON (('1'),('2'))
-->   STORED AS DIRECTORIES
--> ROW FORMAT SERDE 
-->   'org.apache.hadoop.hive.ql.io.orc.OrcSerde' 
--> WITH SERDEPROPERTIES ( 
-->   'collection.delim'='', 
-->   'escape.delim'='\\', 
-->   'field.delim'='\t', 
-->   'serialization.format'='\t', 
-->   'serialization.null.format'='') 
--> STORED AS INPUTFORMAT 
-->   'org.apache.hadoop.hive.ql.io.orc.OrcInputFormat' 
--> OUTPUTFORMAT 
-->   'org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat'
--> LOCATION
-->   'hdfs://localhost:9000/user/hive/warehouse/cup'
--> TBLPROPERTIES (
-->   'transient_lastDdlTime'='{{*}}')

create table pot (litres double, tags map<string,array<char(2)>>) stored as parquet;
desc extended pot;
--> litres              	double              	                    
--> tags                	map<string,array<char(2)>>	                    
--> 	 	 
--> Detailed Table Information	Table(tableName:pot, dbName:default, owner:root, createTime:{{*}}, lastAccessTime:0, retention:0, sd:StorageDescriptor(cols:[FieldSchema(name:litres, type:double, comment:null), FieldSchema(name:tags, type:map<string,array<char(2)>>, comment:null)], location:hdfs://localhost:9000/user/hive/warehouse/pot, inputFormat:org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat, outputFormat:org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat, compressed:false, numBuckets:-1, serdeInfo:SerDeInfo(name:null, serializationLib:org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe, parameters:{serialization.format=1}), bucketCols:[], sortCols:[], parameters:{}, skewedInfo:SkewedInfo(skewedColNames:[], skewedColValues:[], skewedColValueLocationMaps:{}), storedAsSubDirectories:false), partitionKeys:[], parameters:{totalSize=0, numRows=0, rawDataSize=0, COLUMN_STATS_ACCURATE={\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"litres\":\"true\",\"tags\":\"true\"}}, numFiles=0, transient_lastDdlTime={{*}}, bucketing_version=2}, viewOriginalText:null, viewExpandedText:null, tableType:MANAGED_TABLE, rewriteEnabled:false, catName:hive, ownerType:USER)	
desc pot tags.$value$.$elem$;
--> $elem$              	char(2)             	from deserializer   
--> COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"litres\":\"true\",\"tags\":\"true\"}}	 
desc pot lid;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Error in getting fields from serde.Invalid Field lid
show columns in pot;
--> litres              
--> tags                
show tables '*t*';
--> pot
--> tea

-- Some SerDes decide the columns' types themselves.
create table sheet (id int comment 'lost', cost double) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
desc sheet;
--> id                  	string              	from deserializer   
--> cost                	string              	from deserializer   
create table tin (size tinyint) stored as avro;
desc tin;
--> size                	int                 	                    

-- A location that already has files gets no row count.
dfs -mkdir /shelf;
dfs -put /root/data/teas.txt /shelf;
create external table shelf (id int) location '/shelf';
show tblproperties shelf;
--> EXTERNAL	TRUE
--> bucketing_version	2
--> numFiles	1
--> totalSize	36
--> transient_lastDdlTime	{{*}}
create table jar (id int) location '/shelf/teas.txt';
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. MetaException(message:Got exception: org.apache.hadoop.fs.FileAlreadyExistsException Path is not a directory: /shelf/teas.txt{{*}}
truncate table shelf;
--! FAILED: SemanticException [Error 10146]: Cannot truncate non-managed table shelf.
drop table shelf;
dfs -ls -C /shelf;
--> /shelf/teas.txt
create table shelf (id int) location '/shelf';
truncate table shelf;
dfs -ls -C /shelf;
drop table shelf;
dfs -ls /shelf;
--! ls: `/shelf': No such file or directory

-- A temporary table hides a permanent one until it is dropped.
create temporary table tin (label string);
create temporary table tin (label string);
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. MetaException(message:Temporary table default.tin already exists)
desc tin;
--> label               	string              	                    
drop table tin;
desc tin;
--> size                	int                 	                    

create table tea (id int);
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. AlreadyExistsException(message:Table hive.default.tea already exists)
create table if not exists tea (id int);
create table oops;
--! FAILED: SemanticException [Error 10043]: Either list of columns or a custom serializer should be specified
create table oops (a int, A int);
--! FAILED: SemanticException [Error 10036]: Duplicate column name: a
create table oops (a int) partitioned by (a int);
--! FAILED: SemanticException [Error 10035]: Column repeated in partitioning columns
create table oops (a int) partitioned by (b array<int>);
--! FAILED: SemanticException [Error 10126]: Partition column must be of primitive type. Found b of type: array<int>
create table oops (a int) clustered by (b) into 2 buckets;
--! FAILED: SemanticException [Error 10002]: Invalid column reference  'b'
create table oops (a int) skewed by (b) on (1);
--! FAILED: SemanticException [Error 10203]: Invalid skewed column name: b
create table oops (a int) stored as csv;
--! FAILED: SemanticException Unrecognized file format in STORED AS clause: 'CSV'
create table oops (a int) stored as inputformat 'a.B' outputformat 'a.C';
--! FAILED: SemanticException Cannot find class 'a.B'
create table oops (a int) row format serde 'org.openx.data.jsonserde.JsonSerDe';
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Cannot validate serde: org.openx.data.jsonserde.JsonSerDe
create table oops (a int) row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe';
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. java.lang.RuntimeException: MetaException(message:org.apache.hadoop.hive.serde2.SerDeException This table does not have serde property "input.regex"!)
create table oops (a int) row format delimited lines terminated by '|';
--! FAILED: SemanticException 1:67 LINES TERMINATED BY only supports newline '\n' right now. Error encountered near token ''|''
create table oops (a int) stored as orc tblproperties ('transactional'='true');
--! FAILED: SemanticException [Error 10265]: This command is not allowed on an ACID table default.oops with a non-ACID transaction manager. Failed command: create table oops (a int) stored as orc tblproperties ('transactional'='true')
create temporary table oops (a int) partitioned by (b int);
--! FAILED: SemanticException Partition columns are not supported on temporary tables
create table nowhere.oops (a int);
--! FAILED: SemanticException [Error 10072]: Database does not exist: nowhere
create table `茶` (a int);
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. org.apache.hadoop.hive.ql.metadata.HiveException: [茶]: is not a valid table name
show tables;
--> cup
--> pot
--> sheet
--> tea
--> tin
