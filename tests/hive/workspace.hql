-- A workspace with one of everything that an export must carry. export.test.mjs builds it in Skep.
set hive.exec.dynamic.partition.mode=nonstrict;
create database shop comment '茶店; it\'s' with dbproperties ('owner'='ann -- and bo');
create database moved location '/data/moved db';
create database vacant;
create table default.exported_teas (id int comment '编号', name string, price double) comment 'two\nlines'
  row format delimited fields terminated by ',' tblproperties ('note'='a\073\n!sh touch /root/injected\n$\173env:HOME}\\');
load data local inpath '/root/data/teas.txt' into table default.exported_teas;
create table moved.copied as select * from default.exported_teas;
use shop;

-- Every type, in every format.
create table every_type (b boolean, t tinyint, h smallint, i int, l bigint, f float, d double, m decimal(9,2), w decimal(38,10),
  s string, v varchar(8), c char(4), bi binary, da date, ts timestamp, ar array<int>, mp map<string,array<string>>, st struct<x:int,`date`:string>)
  row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by ':';
load data local inpath '/root/data/every_type.txt' into table every_type;
create view modern as select * from every_type where i is null or i > -5 and da > '2000-01-01';
create table as_orc stored as orc tblproperties ('orc.compress'='SNAPPY') as select * from modern;
create table as_parquet stored as parquet as select * from modern;
create table as_avro stored as avro as select * from modern;
create table as_rcfile stored as rcfile as select * from modern;
create table as_sequence stored as sequencefile as select * from modern;
create table as_json row format serde 'org.apache.hadoop.hive.serde2.JsonSerDe' as select i, s, ar from every_type;
create table as_csv (a string, b string, c string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
  with serdeproperties ('separatorChar'=',', 'quoteChar'='"', 'escapeChar'='\\');
load data local inpath '/root/data/quotes.csv' into table as_csv;
create table as_regex (n int, word string) row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe'
  with serdeproperties ('input.regex'='(\\d+) (\\S+).*');
load data local inpath '/root/data/words.log' into table as_regex;
create table packed (line string);
load data local inpath '/root/data/pairs.txt.gz' into table packed;
create table headed (line string) tblproperties ('skip.header.line.count'='1');
load data local inpath '/root/data/teas.txt' into table headed;
dfs -put /root/data/order.avsc /tmp/order.avsc;
create table by_schema stored as avro tblproperties ('avro.schema.url'='/tmp/order.avsc');
insert into by_schema values (1, 'S', null);
create table `select` (`单价 (元)` int, `from` string) skewed by (`from`) on ('a', 'b');

-- Partitions and buckets.
create table numbers as select pos + 1 as n from (select posexplode(split(space(199), ' '))) spaces;
create table orders (id int, amount decimal(8,2)) partitioned by (month string, shop int comment 'branch')
  clustered by (id) sorted by (id desc) into 4 buckets stored as orc;
insert into orders partition (month, shop) select n, n * 1.25, concat('2024-0', 1 + n % 3), n % 2 from numbers;
alter table orders add partition (month='2025-01', shop=9);
create table old_hash (id int) clustered by (id) into 3 buckets;
alter table old_hash set tblproperties ('bucketing_version'='1');
insert into old_hash select n from numbers;
insert into old_hash values (1000);
create table misnamed (line string) clustered by (line) into 2 buckets;
dfs -put /root/data/teas.txt /user/hive/warehouse/shop.db/misnamed;
insert into misnamed values ('inserted');
create table odd (n int) partitioned by (label string, day date, size int);
insert into odd partition (label, day, size) values
  (1, 'it\'s "so"\073 -- $\173env:HOME}', '2024-01-01', null), (2, 'a/b=c%2F:*?[x]{y}\\', null, 1), (3, null, '2024-01-01', 2),
  (4, '龙井 茶', '2024-01-01', 2), (5, 'x\073\n!sh touch /root/injected\n', '2024-01-01', 2), (6, '$(touch /root/injected)', '2024-01-01', 2),
  (7, 'case', '2024-01-01', 2), (8, 'CASE', '2024-01-01', 2), (9, '../..', '2024-01-01', 2);
create table emptied (n int) partitioned by (size int);
insert into emptied partition (size) values (1, null);
truncate table emptied;

-- Partitions that are not stored as their table now is.
create table evolved (a int) partitioned by (p int) row format delimited fields terminated by ',';
load data local inpath '/root/data/teas.txt' into table evolved partition (p=1);
alter table evolved add columns (name string);
load data local inpath '/root/data/teas.txt' into table evolved partition (p=2);
alter table evolved set fileformat orc;
insert into evolved partition (p=3) values (9, 'orc');

-- Locations.
create external table outside like default.exported_teas location '/data/tea list/50% [new]';
insert into outside select * from default.exported_teas;
create external table logs (line string) partitioned by (day int) location '/data/logs';
insert into logs partition (day=1) values ('first');
dfs -mkdir -p /data/logs/day=07 /data/elsewhere;
dfs -put /root/data/teas.txt /data/logs/day=07;
dfs -put /root/data/words.log /data/elsewhere;
msck repair table logs;
alter table logs add partition (day=2) location '/data/elsewhere';
create table shared as select 'one' as line;
create external table sharing (line string) location '/user/hive/warehouse/shop.db/shared';
create external table on_disk (line string) location 'file:///root/on_disk';
insert into on_disk values ('local');

-- Constraints.
create table members (id int, name string not null, level int default 1, age int check (age > 0 and name <> ';'),
  constraint members_key primary key (id) disable novalidate rely);
alter table members change level level int constraint level_given not null enable;
create table cards (id int, member int, constraint cards_once unique (id) disable novalidate,
  constraint cards_member foreign key (member) references members (id) disable novalidate);
insert into members (id, name, age) values (1, 'ann', 30);

-- Views, one of which reads a later one.
create view summary as select 1 as n;
create view monthly (month comment 'yyyy-mm', total) comment 'by month' as
  select month, -- it's a comment
    sum(amount) from orders where month <> '\073--"' group by month;
alter view summary as select month, total * 2 as doubled from monthly;
create view by_shop partitioned on (shop) as select id, shop from orders;
alter view by_shop add partition (shop=1);
create materialized view totals disable rewrite as select shop, count(*) as n from orders group by shop;
create table doomed (a int);
create view broken as select a from doomed;
create view above_broken as select a from broken;
drop table doomed;

-- Transactions.
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
create table ledger (id int, note string) partitioned by (year int) clustered by (id) into 3 buckets stored as orc
  tblproperties ('transactional'='true');
insert into ledger partition (year=2022) values (3, 'gone');
insert into ledger partition (year) select n, 'new', 2023 + n % 2 from numbers where n <= 20;
update ledger set note = 'changed' where id % 5 = 0;
delete from ledger where id % 3 = 0;
create table appended_buckets (n int) clustered by (n) into 2 buckets
  tblproperties ('transactional'='true', 'transactional_properties'='insert_only');
insert into appended_buckets values (1), (2), (3);
insert into appended_buckets values (4);
create table converted stored as orc as select n from numbers where n <= 5;
alter table converted set tblproperties ('transactional'='true');
delete from converted where n = 2;
insert into converted values (6);
create table appended (n int) tblproperties ('transactional'='true', 'transactional_properties'='insert_only');
insert into appended values (1);
insert overwrite table appended values (2);
insert into appended values (3);
