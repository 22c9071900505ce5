-- INSERT counts rows, but only adds to figures that are up to date. LOAD counts files alone.
create table t (id int, name string) row format delimited fields terminated by ',';
insert into t values (1, 'green'), (2, null);
insert into t select * from t where id > 5;
show tblproperties t;
--> COLUMN_STATS_ACCURATE	{"BASIC_STATS":"true","COLUMN_STATS":{"id":"true","name":"true"}}
--> bucketing_version	2
--> numFiles	2
--> numRows	2
--> rawDataSize	11
--> totalSize	13
--> transient_lastDdlTime	{{*}}
describe formatted t name;
--> col_name            	name                	 	 	 	 	 	 	 	 	 	 
--> data_type           	string              	 	 	 	 	 	 	 	 	 	 
--> min                 	                    	 	 	 	 	 	 	 	 	 	 
--> max                 	                    	 	 	 	 	 	 	 	 	 	 
--> num_nulls           	1                   	 	 	 	 	 	 	 	 	 	 
--> distinct_count      	1                   	 	 	 	 	 	 	 	 	 	 
--> avg_col_len         	2.5                 	 	 	 	 	 	 	 	 	 	 
--> max_col_len         	5                   	 	 	 	 	 	 	 	 	 	 
--> num_trues           	                    	 	 	 	 	 	 	 	 	 	 
--> num_falses          	                    	 	 	 	 	 	 	 	 	 	 
--> bitVector           	                    	 	 	 	 	 	 	 	 	 	 
--> comment             	from deserializer   	 	 	 	 	 	 	 	 	 	 
--> COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"id\":\"true\",\"name\":\"true\"}}	 	 	 	 	 	 	 	 	 	 
load data local inpath '/root/data/load/shelf/a.b.txt' into table t;
insert into t values (3, 'white');
show tblproperties t;
--> bucketing_version	2
--> numFiles	4
--> numRows	2
--> rawDataSize	11
--> totalSize	37
--> transient_lastDdlTime	{{*}}

analyze table t compute statistics;
show tblproperties t;
--> COLUMN_STATS_ACCURATE	{"BASIC_STATS":"true"}
--> bucketing_version	2
--> numFiles	4
--> numRows	5
--> rawDataSize	32
--> totalSize	37
--> transient_lastDdlTime	{{*}}
analyze table t compute statistics for columns id;
describe formatted t id;
--> col_name            	id                  	 	 	 	 	 	 	 	 	 	 
--> data_type           	int                 	 	 	 	 	 	 	 	 	 	 
--> min                 	1                   	 	 	 	 	 	 	 	 	 	 
--> max                 	3                   	 	 	 	 	 	 	 	 	 	 
--> num_nulls           	0                   	 	 	 	 	 	 	 	 	 	 
--> distinct_count      	3                   	 	 	 	 	 	 	 	 	 	 
--> avg_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> max_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> num_trues           	                    	 	 	 	 	 	 	 	 	 	 
--> num_falses          	                    	 	 	 	 	 	 	 	 	 	 
--> bitVector           	                    	 	 	 	 	 	 	 	 	 	 
--> comment             	from deserializer   	 	 	 	 	 	 	 	 	 	 
--> COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"id\":\"true\"}}	 	 	 	 	 	 	 	 	 	 

insert overwrite table t select * from t where id = 1;
show tblproperties t;
--> COLUMN_STATS_ACCURATE	{"BASIC_STATS":"true","COLUMN_STATS":{"id":"true","name":"true"}}
--> bucketing_version	2
--> numFiles	1
--> numRows	2
--> rawDataSize	14
--> totalSize	16
--> transient_lastDdlTime	{{*}}
create table copied as select * from t;
show tblproperties copied;
--> COLUMN_STATS_ACCURATE	{"BASIC_STATS":"true"}
--> bucketing_version	2
--> numFiles	1
--> numRows	2
--> rawDataSize	14
--> totalSize	16
--> transient_lastDdlTime	{{*}}
set hive.stats.autogather=false;
insert into t values (4, 'yellow');
show tblproperties t;
--> bucketing_version	2
--> numFiles	2
--> numRows	2
--> rawDataSize	14
--> totalSize	25
--> transient_lastDdlTime	{{*}}
reset;

-- One figure of each kind.
create table k (f float, d decimal(6,2), at timestamp, day date, flag boolean, tags array<int>);
insert into k select 1.1, 1.50, '2020-01-01 00:00:01', '2020-01-02', true, array(1);
analyze table k compute statistics for columns;
describe formatted k f;
--> col_name            	f                   	 	 	 	 	 	 	 	 	 	 
--> data_type           	float               	 	 	 	 	 	 	 	 	 	 
--> min                 	1.100000023841858   	 	 	 	 	 	 	 	 	 	 
--> max                 	1.100000023841858   	 	 	 	 	 	 	 	 	 	 
--> num_nulls           	0                   	 	 	 	 	 	 	 	 	 	 
--> distinct_count      	1                   	 	 	 	 	 	 	 	 	 	 
--> avg_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> max_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> num_trues           	                    	 	 	 	 	 	 	 	 	 	 
--> num_falses          	                    	 	 	 	 	 	 	 	 	 	 
--> bitVector           	                    	 	 	 	 	 	 	 	 	 	 
--> comment             	from deserializer   	 	 	 	 	 	 	 	 	 	 
--> COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"at\":\"true\",\"d\":\"true\",\"day\":\"true\",\"f\":\"true\",\"flag\":\"true\"}}	 	 	 	 	 	 	 	 	 	 
describe formatted k d;
--> col_name            	d                   	 	 	 	 	 	 	 	 	 	 
--> data_type           	decimal(6,2)        	 	 	 	 	 	 	 	 	 	 
--> min                 	1.5                 	 	 	 	 	 	 	 	 	 	 
--> max                 	1.5                 	 	 	 	 	 	 	 	 	 	 
--> num_nulls           	0                   	 	 	 	 	 	 	 	 	 	 
--> distinct_count      	1                   	 	 	 	 	 	 	 	 	 	 
--> avg_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> max_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> num_trues           	                    	 	 	 	 	 	 	 	 	 	 
--> num_falses          	                    	 	 	 	 	 	 	 	 	 	 
--> bitVector           	                    	 	 	 	 	 	 	 	 	 	 
--> comment             	from deserializer   	 	 	 	 	 	 	 	 	 	 
--> COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"at\":\"true\",\"d\":\"true\",\"day\":\"true\",\"f\":\"true\",\"flag\":\"true\"}}	 	 	 	 	 	 	 	 	 	 
describe formatted k at;
--> col_name            	at                  	 	 	 	 	 	 	 	 	 	 
--> data_type           	timestamp           	 	 	 	 	 	 	 	 	 	 
--> min                 	1577836801          	 	 	 	 	 	 	 	 	 	 
--> max                 	1577836801          	 	 	 	 	 	 	 	 	 	 
--> num_nulls           	0                   	 	 	 	 	 	 	 	 	 	 
--> distinct_count      	1                   	 	 	 	 	 	 	 	 	 	 
--> avg_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> max_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> num_trues           	                    	 	 	 	 	 	 	 	 	 	 
--> num_falses          	                    	 	 	 	 	 	 	 	 	 	 
--> bitVector           	                    	 	 	 	 	 	 	 	 	 	 
--> comment             	from deserializer   	 	 	 	 	 	 	 	 	 	 
--> COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"at\":\"true\",\"d\":\"true\",\"day\":\"true\",\"f\":\"true\",\"flag\":\"true\"}}	 	 	 	 	 	 	 	 	 	 
describe formatted k day;
--> col_name            	day                 	 	 	 	 	 	 	 	 	 	 
--> data_type           	date                	 	 	 	 	 	 	 	 	 	 
--> min                 	2020-01-02          	 	 	 	 	 	 	 	 	 	 
--> max                 	2020-01-02          	 	 	 	 	 	 	 	 	 	 
--> num_nulls           	0                   	 	 	 	 	 	 	 	 	 	 
--> distinct_count      	1                   	 	 	 	 	 	 	 	 	 	 
--> avg_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> max_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> num_trues           	                    	 	 	 	 	 	 	 	 	 	 
--> num_falses          	                    	 	 	 	 	 	 	 	 	 	 
--> bitVector           	                    	 	 	 	 	 	 	 	 	 	 
--> comment             	from deserializer   	 	 	 	 	 	 	 	 	 	 
--> COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"at\":\"true\",\"d\":\"true\",\"day\":\"true\",\"f\":\"true\",\"flag\":\"true\"}}	 	 	 	 	 	 	 	 	 	 
describe formatted k flag;
--> col_name            	flag                	 	 	 	 	 	 	 	 	 	 
--> data_type           	boolean             	 	 	 	 	 	 	 	 	 	 
--> min                 	                    	 	 	 	 	 	 	 	 	 	 
--> max                 	                    	 	 	 	 	 	 	 	 	 	 
--> num_nulls           	0                   	 	 	 	 	 	 	 	 	 	 
--> distinct_count      	                    	 	 	 	 	 	 	 	 	 	 
--> avg_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> max_col_len         	                    	 	 	 	 	 	 	 	 	 	 
--> num_trues           	1                   	 	 	 	 	 	 	 	 	 	 
--> num_falses          	0                   	 	 	 	 	 	 	 	 	 	 
--> bitVector           	                    	 	 	 	 	 	 	 	 	 	 
--> comment             	from deserializer   	 	 	 	 	 	 	 	 	 	 
--> COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"at\":\"true\",\"d\":\"true\",\"day\":\"true\",\"f\":\"true\",\"flag\":\"true\"}}	 	 	 	 	 	 	 	 	 	 
analyze table k compute statistics for columns tags;
--! FAILED: SemanticException [Error 30009]: Encountered parse error while parsing rewritten query
analyze table k compute statistics for columns missing;
--! FAILED: SemanticException [Error 10002]: Invalid column reference 'missing' (possible columns are [f, d, at, day, flag, tags])

create table p (id int) partitioned by (year int, origin string);
load data local inpath '/root/data/load/shelf/a.b.txt' into table p partition (year=1, origin='cn');
analyze table p partition (year=1, origin) compute statistics;
describe formatted p partition (year=1, origin='cn');
--> # col_name            	data_type           	comment             
--> id                  	int                 	                    
--> 	 	 
--> # Partition Information	 	 
--> # col_name            	data_type           	comment             
--> year                	int                 	                    
--> origin              	string              	                    
--> 	 	 
--> # Detailed Partition Information	 	 
--> Partition Value:    	[1, cn]             	 
--> Database:           	default             	 
--> Table:              	p                   	 
--> CreateTime:         	{{*}}	 
--> LastAccessTime:     	UNKNOWN             	 
--> Location:           	hdfs://localhost:9000/user/hive/warehouse/p/year=1/origin=cn	 
--> Partition Parameters:	 	 
--> 	COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\"}
--> 	numFiles            	1                   
--> 	numRows             	2                   
--> 	rawDataSize         	14                  
--> 	totalSize           	16                  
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
analyze table p partition (year=1) compute statistics;
--! FAILED: SemanticException [Error 10006]: Line 1:27 Partition not found '1'
analyze table p partition (year, origin='cn') compute statistics;
--! FAILED: SemanticException [Error 10094]: Line 1:27 Dynamic partition cannot be the parent of a static partition ''cn''
analyze table p partition (year=2, origin='cn') compute statistics for columns;
--! FAILED: SemanticException [Error 30007]: Invalid partitioning key/value specified in ANALYZE statement : {year=2, origin=cn}
analyze table p compute statistics for columns year;
--! FAILED: SemanticException [Error 30012]: Column statistics are not supported for partition columns [Try removing column 'year' from column list]
analyze table missing compute statistics;
--! FAILED: SemanticException [Error 10001]: Table not found missing
