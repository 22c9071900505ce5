-- Skep's own limit: each CTE doubles the statement.
with c0 as (select 1 as n),
c1 as (select n from c0 union all select n from c0),
c2 as (select n from c1 union all select n from c1),
c3 as (select n from c2 union all select n from c2),
c4 as (select n from c3 union all select n from c3),
c5 as (select n from c4 union all select n from c4),
c6 as (select n from c5 union all select n from c5),
c7 as (select n from c6 union all select n from c6),
c8 as (select n from c7 union all select n from c7),
c9 as (select n from c8 union all select n from c8),
c10 as (select n from c9 union all select n from c9),
c11 as (select n from c10 union all select n from c10),
c12 as (select n from c11 union all select n from c11),
c13 as (select n from c12 union all select n from c12),
c14 as (select n from c13 union all select n from c13)
select count(*) from c14;
--! FAILED: Skep does not support a statement that expands to over 4000000 terms
