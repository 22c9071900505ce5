select count(distinct l_partkey), count(distinct l_comment) from lineitem
