-- This is Hive 3.1.3, running in your browser. Nothing leaves this computer.
-- Press Run: the first line loads a tea shop's sample files into tables.
SOURCE /root/sample/setup.hql;

-- Then look at Plan, and at which partitions light up under Files.
SELECT t.name, t.kind, count(*) AS orders, sum(o.tins * t.price) AS revenue
FROM teashop.orders o
JOIN teashop.teas t ON o.tea_id = t.id
WHERE o.month >= '2024-04'
GROUP BY t.name, t.kind
ORDER BY revenue DESC;
