-- A file that Hive wrote, with every type. Fields are found by name, and numbers may widen.
create table sample(u uniontype<int,string>, b boolean, ti tinyint, si double, i bigint, bi bigint, f double, d double, de decimal(4,0), big decimal(38,10), s string, vc varchar(5), c char(4), bin binary, dt date, ts timestamp, a array<bigint>, m map<string,string>, st struct<y:string,z:int>, absent int) stored as avro;
load data local inpath '/root/data/from_hive/snappy.avro' into table sample;
select * from sample;
--> {1:"u"}	true	-1	300.0	70000	-5000000000	1.5	-2.25	13	-12345678901234567890.5000000000	茶	ab	c   	xy	2020-02-29	2020-01-02 03:04:05.123	[1,null,300]	{"e":"","k":"v","n":null}	{"y":"","z":null}	NULL
--> {0:7}	false	0	0.0	0	0	0.0	0.0	0	100.0000000000			    		1500-01-01	1500-01-01 00:00:00	[5]	{"k":"v"}	{"y":"z","z":null}	NULL
--> NULL	NULL	NULL	NULL	3	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	2100-01-01 00:00:00.5	NULL	NULL	NULL	NULL
create table copy stored as avro as select i, de, ts, a, st from sample;
select * from copy;
--> 70000	13	2020-01-02 03:04:05.123	[1,null,300]	{"y":"","z":null}
--> 0	0	1500-01-01 00:00:00	[5]	{"y":"z","z":null}
--> 3	NULL	2100-01-01 00:00:00.5	NULL	NULL
-- A schema gives the columns, with their defaults.
dfs -put /root/data/order.avsc /tmp/order.avsc;
create table orders stored as avro tblproperties ('avro.schema.url'='hdfs:///tmp/order.avsc');
desc orders;
--> id                  	bigint              	the number          
--> size                	string              	                    
--> refill              	string              	                    
insert into orders values (1, 'L', 'S'), (2, 'S', null);
select * from orders;
--> 1	L	S
--> 2	S	NULL
alter table orders add columns (note string);
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Not allowed to alter schema of Avro stored table having external schema. Consider removing avro.schema.literal or avro.schema.url from table properties.
create table evolved stored as avro tblproperties ('avro.schema.literal'='{"type":"record","name":"av_sx","fields":[{"name":"i","type":["null","long"]},{"name":"tags","type":{"type":"array","items":"string"},"default":["new"]}]}');
load data local inpath '/root/data/from_hive/snappy.avro' into table evolved;
select * from evolved;
--> 70000	["new"]
--> 0	["new"]
--> 3	["new"]
alter table evolved set tblproperties ('avro.schema.literal'='{"type":"record","name":"av_sx","fields":[{"name":"s","type":["null","string"]}]}');
select length(s) from evolved;
--> 1
--> 0
--> NULL
create table nowhere stored as avro tblproperties ('avro.schema.url'='hdfs:///tmp/none.avsc');
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. java.lang.RuntimeException: MetaException(message:org.apache.hadoop.hive.serde2.SerDeException Encountered AvroSerdeException determining schema. Returning signal schema to indicate problem: Unable to read schema from given path: hdfs:///tmp/none.avsc)
create table keyed(m map<int,int>) stored as avro;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. java.lang.UnsupportedOperationException: Key of Map can only be a String
