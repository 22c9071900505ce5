create table farm (id int, code string, constraint farm_key primary key (id) disable novalidate, constraint one_code unique (code) disable);
create table lot (
  farm int constraint has_farm not null,
  grade string constraint usual default 'B',
  kg int constraint weighed check (kg > 0),
  constraint of_farm foreign key (farm) references farm (id) disable novalidate);
desc extended farm;
--> id                  	int                 	                    
--> code                	string              	                    
--> 	 	 
--> Detailed Table Information	Table(tableName:farm, dbName:default, owner:root, createTime:{{*}}, lastAccessTime:0, retention:0, sd:StorageDescriptor(cols:[FieldSchema(name:id, type:int, comment:null), FieldSchema(name:code, type:string, comment:null)], location:hdfs://localhost:9000/user/hive/warehouse/farm, inputFormat:org.apache.hadoop.mapred.TextInputFormat, outputFormat:org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat, compressed:false, numBuckets:-1, serdeInfo:SerDeInfo(name:null, serializationLib:org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe, parameters:{serialization.format=1}), bucketCols:[], sortCols:[], parameters:{}, skewedInfo:SkewedInfo(skewedColNames:[], skewedColValues:[], skewedColValueLocationMaps:{}), storedAsSubDirectories:false), partitionKeys:[], parameters:{totalSize=0, numRows=0, rawDataSize=0, COLUMN_STATS_ACCURATE={\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"code\":\"true\",\"id\":\"true\"}}, numFiles=0, transient_lastDdlTime={{*}}, bucketing_version=2}, viewOriginalText:null, viewExpandedText:null, tableType:MANAGED_TABLE, rewriteEnabled:false, catName:hive, ownerType:USER)	
--> Constraints	Primary Key for default.farm:[id], Constraint Name: farm_key	 
--> Unique Constraints for default.farm:[ {Constraint Name: one_code, (Column Name: code, Key Sequence: 1)}]	 	 
desc formatted lot;
--> # col_name            	data_type           	comment             
--> farm                	int                 	                    
--> grade               	string              	                    
--> kg                  	int                 	                    
--> 	 	 
--> # Detailed Table Information	 	 
--> Database:           	default             	 
--> OwnerType:          	USER                	 
--> Owner:              	root                	 
--> CreateTime:         	{{*}}	 
--> LastAccessTime:     	UNKNOWN             	 
--> Retention:          	0                   	 
--> Location:           	hdfs://localhost:9000/user/hive/warehouse/lot	 
--> Table Type:         	MANAGED_TABLE       	 
--> Table Parameters:	 	 
--> 	COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"farm\":\"true\",\"grade\":\"true\",\"kg\":\"true\"}}
--> 	bucketing_version   	2                   
--> 	numFiles            	0                   
--> 	numRows             	0                   
--> 	rawDataSize         	0                   
--> 	totalSize           	0                   
--> 	transient_lastDdlTime	{{*}}          
--> 	 	 
--> # Storage Information	 	 
--> SerDe Library:      	org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe	 
--> InputFormat:        	org.apache.hadoop.mapred.TextInputFormat	 
--> OutputFormat:       	org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat	 
--> Compressed:         	No                  	 
--> Num Buckets:        	-1                  	 
--> Bucket Columns:     	[]                  	 
--> Sort Columns:       	[]                  	 
--> Storage Desc Params:	 	 
--> 	serialization.format	1                   
--> 	 	 
--> # Constraints	 	 
--> 	 	 
--> # Foreign Keys	 	 
--> Table:              	default.lot         	 
--> Constraint Name:    	of_farm             	 
--> Parent Column Name:default.farm.id	Column Name:farm    	Key Sequence:1      
--> 	 	 
--> 	 	 
--> # Not Null Constraints	 	 
--> Table:              	default.lot         	 
--> Constraint Name:    	has_farm            	 
--> Column Name:        	farm                	 
--> 	 	 
--> 	 	 
--> # Default Constraints	 	 
--> Table:              	default.lot         	 
--> Constraint Name:    	usual               	 
--> Column Name:grade   	Default Value:'B'   	 
--> 	 	 
--> 	 	 
--> # Check Constraints	 	 
--> Table:              	default.lot         	 
--> Constraint Name:    	weighed             	 
--> Column Name:kg      	Check Value:(kg > 0)	 
--> 	 	 
alter table lot drop constraint weighed;
alter table lot drop constraint weighed;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. InvalidObjectException(message:The constraint: weighed does not exist for the associated table: default.lot)
alter table farm add constraint second primary key (code) disable;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. MetaException(message: Primary key already exists for: hive.default.farm)
alter table lot add constraint usual unique (kg) disable;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. InvalidObjectException(message:Constraint name already exists: usual)
alter table lot add constraint by_grade foreign key (grade) references farm (id) disable;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. MetaException(message:Foreign key references id:string; but no corresponding primary key or unique key exists. Possible keys: [code:string;, id:int;])
alter table lot set tblproperties ('external'='true');
--! FAILED: SemanticException [Error 10326]: Invalid Constraint syntax Table: default.lot has constraints enabled.Please remove those constraints to change this property.
create table oops (a int primary key);
--! FAILED: SemanticException [Error 10326]: Invalid Constraint syntax ENABLE/ENFORCED feature not supported yet. Please use DISABLE/NOT ENFORCED instead.
create table oops (a int primary key disable, b int primary key disable);
--! FAILED: SemanticException [Error 10332]: Invalid constraint definition Cannot exist more than one primary key definition for the same table
create table oops (a int, foreign key (a) references farm (id));
--! FAILED: SemanticException [Error 10325]: Invalid Foreign Key syntax ENABLE feature not supported yet. Please use DISABLE instead.
create external table oops (a int not null);
--! FAILED: SemanticException [Error 10326]: Invalid Constraint syntax Constraints are disallowed with External tables. Only RELY is allowed.
create table oops (a bigint default 1);
--! FAILED: SemanticException [Error 10326]: Invalid Constraint syntax Invalid type: int for default value: 1. Please make sure that the type is compatible with column type: bigint
create table oops (a string default upper('x'));
--! FAILED: SemanticException [Error 10326]: Invalid Constraint syntax Invalid Default value: upper('x'). DEFAULT only allows constant or function expressions
create table oops (a int check (a + 1));
--! FAILED: SemanticException [Error 10326]: Invalid Constraint syntax Invalid CHECK constraint expression: (a + 1). Invalid Constraint syntax Only boolean type is supported for CHECK constraint: (a + 1). Found: int
create table oops (a int check (b > 1));
--! FAILED: SemanticException [Error 10326]: Invalid Constraint syntax Invalid CHECK constraint expression: (b > 1). Invalid Constraint syntax Invalid type for CHECK constraint: (b > 1)
