select date_trunc('month', l_shipdate)::date shipped, max(l_receiptdate - l_shipdate), max(last_day(l_commitdate)), max(weekofyear(l_shipdate + 30)) from lineitem group by 1 order by shipped
