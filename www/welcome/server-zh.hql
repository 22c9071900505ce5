-- 这里的语句会在顶栏所示的 HiveServer2 上运行，无法撤销。
-- 在查询前加上 EXPLAIN，可以查看执行计划。
SHOW DATABASES;
