select sum(len(suppliers)), max(len(modes)) from (select list(distinct l_suppkey) suppliers, list(l_shipmode) modes from lineitem group by l_partkey) parts
