create table pick (kg int) partitioned by (farm string, day int);

-- Values take their column's spelling, and names are escaped.
alter table pick add partition (farm='a/b:c', day=01) partition (farm='西湖', day='10') partition (farm=007, day=2);
alter table pick add partition (farm='hill', day=2) location 'elsewhere' partition (farm='hill', day=10);
show partitions pick;
--> farm=7/day=2
--> farm=a%2Fb%3Ac/day=1
--> farm=hill/day=10
--> farm=hill/day=2
--> farm=西湖/day=10
show partitions pick partition (farm='hill');
--> farm=hill/day=2
--> farm=hill/day=10
desc formatted pick partition (farm='hill', day=10);
--> # col_name            	data_type           	comment             
--> kg                  	int                 	                    
--> 	 	 
--> # Partition Information	 	 
--> # col_name            	data_type           	comment             
--> farm                	string              	                    
--> day                 	int                 	                    
--> 	 	 
--> # Detailed Partition Information	 	 
--> Partition Value:    	[hill, 10]          	 
--> Database:           	default             	 
--> Table:              	pick                	 
--> CreateTime:         	{{*}}	 
--> LastAccessTime:     	UNKNOWN             	 
--> Location:           	hdfs://localhost:9000/user/hive/warehouse/pick/farm=hill/day=10	 
--> Partition Parameters:	 	 
--> 	COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"kg\":\"true\"}}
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
alter table pick add if not exists partition (farm='hill', day=2);
alter table pick add partition (farm='hill');
--! FAILED: ValidationFailureSemanticException default.pick: partition spec {farm=hill} doesn't contain all (2) partition columns
alter table pick add partition (farm='hill', day='soon');
--! FAILED: SemanticException [Error 10248]: Cannot add partition column day of type string as it cannot be converted to type int
alter table pick add partition (farm='', day=1);
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. partition spec is invalid; field farm does not exist or is empty
alter table pick add partition (farm='__HIVE_DEFAULT_PARTITION__', day=1);
--! FAILED: SemanticException [Error 10111]: Partition value contains a reserved substring (User value: __HIVE_DEFAULT_PARTITION__ Reserved substring: __HIVE_DEFAULT_PARTITION__)
desc pick partition (farm='Hill', day=2);
--! FAILED: SemanticException [Error 10006]: Partition not found {farm=Hill, day=2}

-- Only CASCADE reaches the partitions that exist.
alter table pick add columns (note string);
desc pick partition (farm='hill', day=2);
--> kg                  	int                 	                    
--> farm                	string              	                    
--> day                 	int                 	                    
--> 	 	 
--> # Partition Information	 	 
--> # col_name            	data_type           	comment             
--> farm                	string              	                    
--> day                 	int                 	                    
alter table pick change note remark string cascade;
desc pick partition (farm='hill', day=2);
--> kg                  	int                 	                    
--> remark              	string              	                    
--> farm                	string              	                    
--> day                 	int                 	                    
--> 	 	 
--> # Partition Information	 	 
--> # col_name            	data_type           	comment             
--> farm                	string              	                    
--> day                 	int                 	                    

-- The filter compares in the column's type, and directories left empty go too.
alter table pick drop partition (day < 3);
alter table pick partition (farm='hill', day=10) rename to partition (farm='vale', day=11);
alter table pick partition (farm='hill', day=10) rename to partition (farm='vale', day=12);
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Rename partition: source partition [farm=hill/day=10] does not exist.
alter table pick rename to crop;
dfs -ls -R -C /user/hive/warehouse;
--> /user/hive/warehouse/crop
--> /user/hive/warehouse/crop/farm=hill
--> /user/hive/warehouse/crop/farm=vale
--> /user/hive/warehouse/crop/farm=vale/day=11
--> /user/hive/warehouse/crop/farm=西湖
--> /user/hive/warehouse/crop/farm=西湖/day=10

-- The rename left farm=hill empty, which MSCK does not accept.
msck table crop;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask
dfs -rmdir /user/hive/warehouse/crop/farm=hill;
dfs -mkdir -p /user/hive/warehouse/crop/farm=new/day=5;
dfs -rm -r /user/hive/warehouse/crop/farm=vale;
--> Deleted /user/hive/warehouse/crop/farm=vale
msck table crop;
--> Partitions not in metastore:	crop:farm=new/day=5
--> Partitions missing from filesystem:	crop:farm=vale/day=11
msck repair table crop sync partitions;
--> Partitions not in metastore:	crop:farm=new/day=5
--> Partitions missing from filesystem:	crop:farm=vale/day=11
--> Repair: Added partition to metastore crop:farm=new/day=5
--> Repair: Dropped partition from metastore default.crop:farm=vale/day=11
show partitions crop;
--> farm=new/day=5
--> farm=西湖/day=10
dfs -mkdir /user/hive/warehouse/crop/notes;
msck repair table crop;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask

create table stock like crop;
alter table stock exchange partition (farm='new') with table crop;
alter table stock exchange partition (day=10) with table crop;
--! FAILED: SemanticException [Error 10234]: Partition values specified are not continuous. A subpartition value is specified without specifying the parent partition's value {day=10}
show partitions stock;
--> farm=new/day=5
show partitions crop;
--> farm=西湖/day=10
set hive.exec.drop.ignorenonexistent=false;
alter table crop drop partition (farm='new');
--! FAILED: SemanticException [Error 10006]: Partition not found (farm = 'new')
