select count(*), max(o_comment), sum(l_quantity) from lineitem join orders on l_orderkey = o_orderkey
