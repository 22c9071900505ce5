-- Settings that change what is printed, converted or checked.
set hive.cli.print.escape.crlf=true;
select 'a\nb\rc\\n', array('d\ne');
--> a\nb\rc\n	["d\ne"]
create table t (n int, s string) partitioned by (p string);
insert into t partition (p = 'a:b/c%') values (2, 'x');
set hive.cli.print.escape.crlf=false;
set hive.decode.partition.name=true;
show partitions t;
--> p=a:b/c%
set hive.int.timestamp.conversion.in.seconds=true;
select cast(n as timestamp), cast(n > 0 as timestamp), cast(-3L as timestamp), cast(1.5 as timestamp), cast(cast(n as timestamp) as int) from t;
--> 1970-01-01 00:00:02	1970-01-01 00:00:01	1969-12-31 23:59:57	1970-01-01 00:00:01.5	2
select cast('2011-01-01 01:01:01.123 Europe/Rome' as date), cast('2011-01-01 01:01:01 GMT-05:00' as date), cast('2011-01-01 01:01:01 xyz' as date);
--> 2011-01-01	2011-01-01	2011-01-01
set hive.local.time.zone=US/Pacific;
create table d (day date);
insert into d values (cast('2011-01-01 01:01:01.123 Europe/Rome' as timestamp with local time zone)), (cast('2011-01-01 01:01:01 xyz' as timestamp with local time zone));
select * from d;
--> 2010-12-31
--> NULL
create table m (n int) partitioned by (k decimal(6,2), i int);
alter table m add partition (k = '1.5BD', i = 1);
--! FAILED: SemanticException [Error 10248]: Cannot add partition column k of type string as it cannot be converted to type decimal(6,2)
alter table m add partition (k = 2, i = '1L');
--! FAILED: SemanticException [Error 10248]: Cannot add partition column i of type string as it cannot be converted to type int
show partitions m;
create view v partitioned on (n) as select s, n from t;
create view w partitioned on (p) as select s, p from t;
set hive.strict.checks.no.partition.filter=true;
alter view v add partition (n = 1);
--! FAILED: SemanticException [Error 10056]: Queries against partitioned tables without a partition filter are disabled for safety reasons. If you know what you are doing, please set hive.strict.checks.no.partition.filter to false and make sure that hive.mapred.mode is not set to 'strict' to proceed. Note that you may get errors or incorrect results if you make a mistake while using some of the unsafe features.{{*}}
alter view w add partition (p = 'x');
select cast('2011-01-01 01:01:01.12345678912 GMT-05:00' as timestamp with local time zone), cast('2011-01-01 01:01:01.12345678912 GMT-05:00' as timestamp);
--> 2010-12-31 22:01:01.123456789 US/Pacific	2011-01-01 01:01:01.123456789
set hive.typecheck.on.insert=false;
alter table m add partition (k = 1.5BD, i = 1);
set hive.typecheck.on.insert=true;
alter table m partition (k = '1.5BD', i = 1) rename to partition (k = 1.5BD, i = 1);
show partitions m;
--> k=1.5/i=1
