set role admin;
create table tea (id int);
create database shop;
create role Tasters;
create role buyers;
create role tasters;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Error create role: Got exception: org.apache.hadoop.hive.metastore.api.InvalidObjectException Role tasters already exists.
grant tasters to role buyers;
grant buyers to role tasters;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Error granting role: Cannot grant role tasters to buyers as buyers already belongs to the role tasters. (no cycles allowed)
grant buyers to user Mei with admin option;
grant buyers to user Mei;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Error granting role: Got exception: org.apache.hadoop.hive.metastore.api.InvalidObjectException Principal Mei already has the role buyers
grant cooks to user Mei;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Error granting role: Got exception: org.apache.hadoop.hive.metastore.api.NoSuchObjectException cooks role can not be found.
show roles;
--> admin
--> buyers
--> public
--> tasters
show role grant user Mei;
--> buyers	true	{{*}}	root
--> public	false	0	
show principals buyers;
--> Mei	USER	true	root	USER	{{*}}

grant select, insert on tea to user Mei, role tasters with grant option;
grant select on database shop to role public;
grant select on tea to user Mei;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Error granting privileges: Got exception: org.apache.hadoop.hive.metastore.api.InvalidObjectException SELECT is already granted on table [default,tea] by root
grant select (id) on tea to user Bo;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Privilege with columns are not currently supported with sql standard authorization:Privilege [name=SELECT, columns=[id]]
grant create on database shop to user Bo;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Unsupported privilege type CREATE
revoke grant option for select on tea from user Mei;
revoke insert on tea from user Mei;
revoke update on tea from user Mei;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Cannot find privilege Privilege [name=UPDATE, columns=null] for Principal [name=Mei, type=USER] on Object [type=TABLE_OR_VIEW, name=default.tea] granted by root
show grant;
--> shop				public	ROLE	SELECT	false	{{*}}	root
--> default	tea			Mei	USER	SELECT	false	{{*}}	root
--> default	tea			root	USER	DELETE	true	{{*}}	root
--> default	tea			root	USER	INSERT	true	{{*}}	root
--> default	tea			root	USER	SELECT	true	{{*}}	root
--> default	tea			root	USER	UPDATE	true	{{*}}	root
--> default	tea			tasters	ROLE	INSERT	true	{{*}}	root
--> default	tea			tasters	ROLE	SELECT	true	{{*}}	root

-- Grants follow a renamed table, and go with a dropped role.
alter table tea rename to leaf;
drop role tasters;
drop role public;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Error dropping role: public,admin roles can't be dropped.
show grant on table leaf;
--> default	leaf			Mei	USER	SELECT	false	{{*}}	root
--> default	leaf			root	USER	DELETE	true	{{*}}	root
--> default	leaf			root	USER	INSERT	true	{{*}}	root
--> default	leaf			root	USER	SELECT	true	{{*}}	root
--> default	leaf			root	USER	UPDATE	true	{{*}}	root

-- Without the admin role, a user passes on only what they may grant.
grant buyers to user root;
set role all;
show current roles;
--> buyers
--> public
grant update on leaf to user Bo;
grant select on database shop to user Bo;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Permission denied: Principal [name=root, type=USER] does not have following privileges for operation GRANT_PRIVILEGE [[SELECT with grant] on Object [type=DATABASE, name=shop]]
create role cooks;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Current user : root is not allowed to add roles. User has to belong to ADMIN role and have it as current role, for this action.
show grant user Mei;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Error showing privileges: User : root is not allowed check privileges of another user : Mei. User has to belong to ADMIN role and have it as current role, for this action.
set role cooks;
--! FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. root doesn't belong to role cooks
