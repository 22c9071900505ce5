set colour=green;
set colour;
--> colour=green
set missing;
--> missing is undefined
set hivevar:n=2;
set doubled=${n}${n};
select ${hiveconf:doubled} + ${n};
--> 24
reset colour;
set colour;
--> colour=green

source /root/data/load/script.hql;
--> from_script
source /root/data/load/script.hql;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. AlreadyExistsException(message:Table hive.default.from_script already exists)
source /root/data/load;
--! File: /root/data/load is not a file.

add file /root/data/teas.txt;
list files;
--> /root/data/teas.txt
delete file /root/data/teas.txt;
list files;
add file /root/data/missing;
--! /root/data/missing does not exist

set hive.cli.print.header=true;
show databases;
--> database_name
--> default
reset;
show databases;
--> default

-- Hive has these in its grammar only.
start transaction;
--! FAILED: IllegalStateException START_TRANSACTION is not supported yet.
commit;
--! FAILED: IllegalStateException COMMIT is not supported yet.
rollback;
--! FAILED: IllegalStateException ROLLBACK is not supported yet.
set autocommit true;
--! FAILED: IllegalStateException SET_AUTOCOMMIT is not supported yet.
lock table from_script shared;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. LockManager cannot be acquired
unlock database default;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. LockManager cannot be acquired
