select l_shipmode, count(distinct l_orderkey), count(*) from lineitem group by l_shipmode order by l_shipmode
