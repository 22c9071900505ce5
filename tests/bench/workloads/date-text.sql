select strftime(l_shipdate, '%Y/%m') shipped, max(strftime(strptime(l_commitdate::varchar, '%Y-%m-%d') + to_seconds(l_partkey), '%Y-%m-%d %H:%M:%S')) from lineitem group by 1 order by shipped
