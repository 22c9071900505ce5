-- CREATE FUNCTION where there is no such class. tests/udf has those that run.
add file /root/data/none.js;
--! /root/data/none.js does not exist
add file /root/data/teas.txt;
create temporary function f as 'com.example.None';
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.FunctionTask
create function f as 'com.example.None';
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.FunctionTask
create temporary function f as 'None' using file '/root/data/none.js';
--! FAILED: Execution Error, return code -101 from org.apache.hadoop.hive.ql.exec.FunctionTask. /root/data/none.js does not exist
create temporary function default.f as 'None';
--! FAILED: SemanticException Temporary function cannot be created with a qualified name.
drop temporary function f;
-- A macro is a temporary function, and may hide a built-in one.
create temporary macro upper(x int) x + 1;
select upper(1);
--> 2
drop function upper;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.FunctionTask
drop temporary function upper;
select upper('a');
--> A
drop temporary function upper;
--! FAILED: SemanticException [Error 10301]: Cannot drop native function upper
