set hivevar:table=from_script;
create table ${table} (id int);
show tables;
