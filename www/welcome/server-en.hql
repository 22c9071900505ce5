-- These statements run on the HiveServer2 that the top bar names. There is no Undo.
-- Put EXPLAIN before a query to read its plan.
SHOW DATABASES;
