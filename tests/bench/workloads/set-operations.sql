select count(*) from (select l_partkey, l_suppkey from lineitem except select ps_partkey, ps_suppkey from partsupp where ps_availqty > 5000) rest
