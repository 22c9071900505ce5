select l_orderkey, l_linenumber, l_comment from lineitem order by l_comment, l_orderkey, l_linenumber limit 500000, 20
