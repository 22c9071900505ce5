-- 这是运行在浏览器里的 Hive 3.1.3，数据不会离开这台电脑。
-- 点击“运行”：第一行会把一家茶叶店的示例文件加载到表中。
SOURCE /root/sample/setup.hql;

-- 然后看看“执行计划”，以及“文件”中哪些分区被点亮了。
SELECT t.name_zh, t.kind, count(*) AS orders, sum(o.tins * t.price) AS revenue
FROM teashop.orders o
JOIN teashop.teas t ON o.tea_id = t.id
WHERE o.month >= '2024-04'
GROUP BY t.name_zh, t.kind
ORDER BY revenue DESC;
