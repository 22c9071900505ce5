-- Syntax errors that students make, in the words of Hive's parser.
selec 1;
--! FAILED: ParseException line 1:0 cannot recognize input near 'selec' '1' '<EOF>'
select id, name, from tea;
--! FAILED: ParseException line 1:15 missing EOF at ',' near 'name'
select id, user from tea;
--! FAILED: ParseException line 1:9 missing EOF at ',' near 'id'
select date from tea;
--! FAILED: ParseException line 1:12 cannot recognize input near 'date' 'from' 'tea' in expression specification
select t.date from tea t;
--! FAILED: ParseException line 1:9 cannot recognize input near 't' '.' 'date' in selection target
select id，name from tea;
--! FAILED: ParseException line 1:9 character '，' not supported here
select 'a' as 名字;
--! FAILED: ParseException line 1:16 cannot recognize input near 'as' '<EOF>' '<EOF>' in selection target
select name as 'label' from tea;
--! FAILED: ParseException line 1:15 cannot recognize input near 'as' ''label'' 'from' in selection target
select ‘a’;
--! FAILED: ParseException line 1:7 character '‘' not supported here
select * from tea where name = “a”;
--! FAILED: ParseException line 1:31 character '“' not supported here
select * from;
--! FAILED: ParseException line 1:13 cannot recognize input near '<EOF>' '<EOF>' '<EOF>' in join source
select * from (select id from tea);
--! FAILED: ParseException line 1:34 cannot recognize input near '<EOF>' '<EOF>' '<EOF>' in subquery source
select * from tea group by id where id > 1;
--! FAILED: ParseException line 1:30 missing EOF at 'where' near 'id'
select * from tea limit 1 order by id;
--! FAILED: ParseException line 1:26 cannot recognize input near 'limit' '1' 'order' in limit clause
select * from tea cluster by id desc;
--! FAILED: ParseException line 1:32 extraneous input 'desc' expecting EOF near '<EOF>'
select id from tea order by id union all select id from tea;
--! FAILED: ParseException line 1:31 missing EOF at 'union' near 'id'
select case when id > 1 then 'a' from tea;
--! FAILED: ParseException line 1:33 missing KW_END at 'from' near '<EOF>'
select count(* from tea;
--! FAILED: ParseException line 1:15 missing ) at 'from' near '<EOF>'
select _c0 from tea;
--! FAILED: ParseException line 1:11 missing \' at 'from' near {{*}}
select * from tea lateral view explode(tags) as tag;
--! FAILED: ParseException line 1:45 cannot recognize input near 'as' 'tag' '<EOF>' in table alias
select * from tea a, tea b on a.id = b.id;
--! FAILED: ParseException line 1:41 Failed to recognize predicate '<EOF>'. Failed rule: 'joinSource' in join source
select * from tea where id = ${hivevar:unset};
--! FAILED: ParseException line 1:29 cannot recognize input near '$' '{' 'hivevar' in expression specification
hive> select 1;
--! FAILED: ParseException line 1:0 cannot recognize input near 'hive' '>' 'select'
create table user (id int);
--! FAILED: ParseException line 1:13 cannot recognize input near 'user' '(' 'id' in table name
create table tea (id int, date string);
--! FAILED: ParseException line 1:26 cannot recognize input near 'date' 'string' ')' in column name or constraint
create table tea (id int, name string,);
--! FAILED: ParseException line 1:38 cannot recognize input near ')' '<EOF>' '<EOF>' in column name or constraint
create table tea (id int(11));
--! FAILED: ParseException line 1:24 mismatched input '(' expecting ) near 'int' in create table statement
create table tea (name varchar);
--! FAILED: ParseException line 1:30 mismatched input ')' expecting ( near 'varchar' in primitive type specification
create table tea (id int) partitioned by (day);
--! FAILED: ParseException line 1:45 cannot recognize input near ')' '<EOF>' '<EOF>' in column type
create table tea (id int) clustered by (id);
--! FAILED: ParseException line 1:43 mismatched input '<EOF>' expecting INTO near ')' in table buckets specification
create table tea (id int) stored as textfile row format delimited;
--! FAILED: ParseException line 1:45 missing EOF at 'row' near 'textfile'
create table tea (id int) row format delimited fields terminated ',';
--! FAILED: ParseException line 1:65 missing BY at '','' near '<EOF>'
create table tea (id int) row format delimited lines terminated by '\n' fields terminated by ',';
--! FAILED: ParseException line 1:72 missing EOF at 'fields' near ''\n''
create table green-tea (id int);
--! FAILED: ParseException line 1:18 cannot recognize input near 'green' '-' 'tea' in table name
create index tea_id on table tea (id) as 'COMPACT';
--! FAILED: ParseException line 1:7 cannot recognize input near 'create' 'index' 'tea_id' in ddl statement
alter table tea drop column price;
--! FAILED: ParseException line 1:21 cannot recognize input near 'drop' 'column' 'price' in alter table statement
alter table tea add column price double;
--! FAILED: ParseException line 1:20 cannot recognize input near 'add' 'column' 'price' in alter table statement
alter table tea add partition (day='1'), partition (day='2');
--! FAILED: ParseException line 1:39 missing EOF at ',' near ')'
load data local inpath '/root/data/teas.txt' into tea;
--! FAILED: ParseException line 1:50 missing TABLE at 'tea' near '<EOF>'
load local inpath '/root/data/teas.txt' into table tea;
--! FAILED: ParseException line 1:5 missing DATA at 'local' near '<EOF>'
insert into local directory '/root/out' select * from tea;
--! FAILED: ParseException line 1:12 cannot recognize input near 'local' 'directory' ''/root/out'' in table name
insert into tea with t as (select 1) select * from t;
--! FAILED: ParseException line 1:16 cannot recognize input near 'with' 't' 'as' in statement
truncate tea;
--! FAILED: ParseException line 1:9 missing TABLE at 'tea' near '<EOF>'
msck repair tea;
--! FAILED: ParseException line 1:12 cannot recognize input near 'tea' '<EOF>' '<EOF>' in metastore check statement
grant select on tea to amy;
--! FAILED: ParseException {{*}}
show table tea;
--! FAILED: ParseException line 1:11 mismatched input 'tea' expecting EXTENDED near 'table' in show statement
-- What is not an error: unreserved words as names, and Hive's precedence.
select 1 limit, 2 sort, 3 `date`, 4 as comment;
--> 1	2	3	4
select 1 + 2 * 3 ^ 1, -2 ^ 1, 1 | 2 & 4, 'a' || 1 + 1, not 1 = 2, 1 = 1 = true, true = null is null;
--> 5	-1	1	a2	true	true	true
select 'it''s' "!", 'a\tb\101\u8336\%\q', 1Y + 1S + 1L, 1.50BD, 1e2, 1.D /* not a hint */, _UTF-8 0xE88CB6;
--> its!	a	bA茶\%q	3	1.5	100.0	1.0	茶
