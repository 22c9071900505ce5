create table framed(a string) tblproperties('skip.header.line.count'='2', 'skip.footer.line.count'='1');
load data local inpath '/root/data/header_footer.txt' into table framed;
select * from framed;
--> 1
--> 2

create table gbk(id int, name string) row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' with serdeproperties('field.delim'=',', 'serialization.encoding'='GBK');
load data local inpath '/root/data/gbk.txt' into table gbk;
select *, length(name) from gbk;
--> 1	绿茶	2
--> 2	乌龙	2

create table packed(id int, name string) row format delimited fields terminated by ',';
load data local inpath '/root/data/pairs.txt.gz' into table packed;
load data local inpath '/root/data/pairs.txt.bz2' into table packed;
select * from packed;
--> 3	c
--> 1	a
--> 2	b

set hive.exec.compress.output=true;
set mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.BZip2Codec;
create table repacked like packed;
insert into repacked select * from packed where id < 3;
dfs -text /user/hive/warehouse/repacked/000000_0.bz2;
--> 1,a
--> 2,b
set hive.exec.compress.output=false;

create table stamps(s string);
insert into stamps values ('02/01/2020 03:04'), ('1577836800500'), ('2020-01-02 03:04:05'), ('soon');
create external table stamped(at timestamp) row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' with serdeproperties('timestamp.formats'='dd/MM/yyyy HH:mm,millis') location '/user/hive/warehouse/stamps';
select * from stamped;
--> 2020-01-02 03:04:00
--> 2020-01-01 00:00:00.5
--> 2020-01-02 03:04:05
--> NULL

-- A class that is no InputFormat is refused only when the table is used.
create table void_input (key int) stored as inputformat 'java.lang.Void' outputformat 'org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat';
select * from void_input;
--! FAILED: SemanticException 1:14 Input format must implement InputFormat. Error encountered near token 'void_input'
insert into void_input values (1);
--! FAILED: SemanticException {{*}} Input format must implement InputFormat. Error encountered near token 'void_input'
describe void_input;
--> key                 	int                 	                    
drop table void_input;
