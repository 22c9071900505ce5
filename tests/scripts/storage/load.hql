create table t (id int, name string) row format delimited fields terminated by ',';

-- A glob leaves hidden files out; a directory brings them along. A name that is taken gets _copy_N.
load data local inpath '/root/data/load/shelf/*' into table t;
load data local inpath '/root/data/load/shelf/a.b.txt' into table t;
load data local inpath '/root/data/load/shelf' into table t;
dfs -ls -C /user/hive/warehouse/t;
--> /user/hive/warehouse/t/_notes
--> /user/hive/warehouse/t/a.b.txt
--> /user/hive/warehouse/t/a.b_copy_1.txt
--> /user/hive/warehouse/t/a.b_copy_2.txt
--> /user/hive/warehouse/t/plain
--> /user/hive/warehouse/t/plain_copy_1
show tblproperties t;
--> bucketing_version	2
--> numFiles	5
--> numRows	0
--> rawDataSize	0
--> totalSize	64
--> transient_lastDdlTime	{{*}}

-- Without LOCAL the files are moved, and OVERWRITE takes the directory too.
dfs -mkdir /in;
dfs -put /root/data/load/shelf/plain /in;
load data inpath '/in' into table t;
dfs -ls -C /in;
dfs -put /root/data/load/shelf/plain /in;
load data inpath 'hdfs://localhost:9000/in' overwrite into table t;
dfs -test -e /in;
--! Command -test -e /in failed with exit code = 1
select * from t;
--> 3	white

-- Sources that are refused.
load data local inpath '/root/data/load/missing' into table t;
--! FAILED: SemanticException Line 1:23 Invalid path ''/root/data/load/missing'': No files matching path file:/root/data/load/missing
load data local inpath '/root/data/load/shelf/_notes' into table t;
--! FAILED: SemanticException Line 1:23 Invalid path ''/root/data/load/shelf/_notes'': No files matching path file:/root/data/load/shelf/_notes
load data inpath '/root/data/load/shelf/plain' into table t;
--! FAILED: SemanticException Line 1:17 Invalid path ''/root/data/load/shelf/plain'': No files matching path hdfs://localhost:9000/root/data/load/shelf/plain
load data local inpath 'hdfs:///in' into table t;
--! FAILED: SemanticException [Error 10028]: Line 1:23 Path is not legal ''hdfs:///in'': Source file system should be "file" if "local" is specified
load data local inpath '/root/data/[a' into table t;
--! FAILED: SemanticException Line 1:23 Invalid path ''/root/data/[a''
load data local inpath '' into table t;
--! FAILED: IllegalArgumentException Can not create a Path from an empty string

-- Targets that are refused.
load data local inpath '/root/data/load/shelf/plain' into table missing;
--! FAILED: SemanticException [Error 10001]: Line 1:64 Table not found 'missing'
load data local inpath '/root/data/load/shelf/plain' into table t partition (x=1);
--! FAILED: ValidationFailureSemanticException default.t table is not partitioned but partition spec exists: {x=1}
create view v as select * from t;
load data local inpath '/root/data/load/shelf/plain' into table v;
--! FAILED: SemanticException [Error 10090]: A view cannot be used as target table for LOAD or INSERT
create table o (id int) stored as orc;
load data local inpath '/root/data/load/shelf/plain' into table o;
--! FAILED: SemanticException Unable to load data to destination table. Error: The file that you are trying to load does not match the file format of the destination table.
create table s (id int) skewed by (id) on (1) stored as directories;
load data local inpath '/root/data/load/shelf/plain' into table s;
--! FAILED: SemanticException [Error 10195]: A stored-as-directories table cannot be used as target for LOAD

-- Partition values are converted to their types and escaped.
create table p (id int, name string) partitioned by (origin string, year int) row format delimited fields terminated by ',';
load data local inpath '/root/data/load/shelf/plain' into table p partition (year='07', origin='a/b c');
show partitions p;
--> origin=a%2Fb c/year=7
select * from p;
--> 3	white	a/b c	7
load data local inpath '/root/data/load/shelf/plain' into table p partition (origin='cn');
--! FAILED: SemanticException [Error 10006]: Line 1:77 Partition not found ''cn''
load data local inpath '/root/data/load/shelf/plain' into table p partition (origin='', year=1);
--! FAILED: SemanticException [Error 10006]: Line 1:77 Partition not found '1'
load data local inpath '/root/data/load/shelf/plain' into table p partition (origin='cn', year='x');
--! FAILED: SemanticException [Error 10248]: Cannot add partition column year of type string as it cannot be converted to type int
load data local inpath '/root/data/load/shelf/plain' into table p partition (origin, year);
--! FAILED: SemanticException [Error 10096]: Dynamic partition strict mode requires at least one static partition column. To turn this off set hive.exec.dynamic.partition.mode=nonstrict
load data local inpath '/root/data/load/shelf/plain' into table p partition (origin='cn', year);
--! FAILED: NullPointerException null
load data local inpath '/root/data/load/shelf/plain' into table p partition (colour='red');
--! FAILED: ValidationFailureSemanticException default.p: Partition spec {colour=red} contains non-partition columns
