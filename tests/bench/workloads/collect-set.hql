select sum(size(suppliers)), max(size(modes)) from (select collect_set(l_suppkey) suppliers, collect_list(l_shipmode) modes from lineitem group by l_partkey) parts
