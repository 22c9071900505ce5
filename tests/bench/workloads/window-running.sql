select max(running), max(moving), max(gap) from (
  select sum(l_quantity) over (partition by l_shipmode order by l_orderkey, l_linenumber rows between unbounded preceding and current row) running,
    max(l_extendedprice) over (partition by l_shipmode order by l_orderkey, l_linenumber rows between 30 preceding and current row) moving,
    l_orderkey - lag(l_orderkey) over (partition by l_shipmode order by l_orderkey, l_linenumber) gap
  from lineitem
) windows
