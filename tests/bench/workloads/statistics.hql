select l_shipmode, percentile(l_partkey, 0.5), round(stddev_pop(l_quantity), 6), min(l_comment), max(l_extendedprice) from lineitem group by l_shipmode order by l_shipmode
