select * from orders order by o_orderkey limit 100000
