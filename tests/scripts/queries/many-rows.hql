-- Enough rows for what the engine does only on large inputs. Each query runs on the file, and the last on cached columns.
create table facts as
select n,
  if(n % 97 = 0, null, n * 7919 % 5003) near,
  if(n % 89 = 0, null, cast(n * 7919 % 40009 as bigint) * 1000003 - 20000000000) far,
  if(n % 83 = 0, null, concat('a rather long label ', n % 11)) label,
  concat(hex(n * 31 % 50021), repeat('x', n % 9)) code,
  date_add('1999-12-20', n % 800) born,
  cast(n % 1013 as decimal(9,0)) / 8 - 40 amount,
  (n % 2001 - 1000) / 1000 ratio
from (select posexplode(split(space(49999), ' ')) as (n, blank)) numbers;
select count(*), sum(a.n), sum(b.n), count(b.near) from facts a left join (select * from facts where n < 7000) b on a.near = b.near;
--> 69386	1704951023	239993230	68591
select count(*), sum(a.n), sum(b.n) from facts a join (select * from facts where n < 3000) b on a.far = b.far and a.label = b.label;
--> 2930	4393293	4393293
select count(*), sum(a.n) from facts a left semi join (select near from facts where n % 50 = 0) b on a.near = b.near;
--> 9786	244503795
select count(*), sum(n) from facts a where not exists (select 1 from facts b where b.near = a.n and b.n > a.near);
--> 45049	1237591119
select count(*), sum(uses * uses), max(lowest), min(latest), sum(total) from (select code, count(*) uses, min(n) lowest, max(born) latest, sum(amount) total from facts group by code) codes;
--> 50000	50000	49999	1999-12-20	1147753.125000
select count(distinct far), count(distinct code), count(distinct label, near) from facts;
--> 39672	50000	48888
select label, count(*), sum(n), sum(amount), avg(near), percentile(near, 0.37), min(far), max(code) from facts group by label order by label;
--> NULL	603	15064749	13920.750000	2503.510067114094	1865.9	-19920999763	FACxxxxxx
--> a rather long label 0	4491	112282830	103225.750000	2498.4011248593924	1847.28	-19985999958	FFCxxxxxx
--> a rather long label 1	4491	112278246	103159.250000	2505.877812781278	1856.91	-19992999979	FFBx
--> a rather long label 10	4491	112287249	103018.375000	2499.364904386952	1849.28	-19993999982	FFxx
--> a rather long label 2	4491	112273662	103092.750000	2503.023172103487	1857.28	-20000000000	FF5xx
--> a rather long label 3	4491	112269078	103152.875000	2496.469621962196	1841.91	-19990999973	Fxx
--> a rather long label 4	4491	112264494	102959.750000	2500.0067506750675	1847.91	-19997999994	FF7xx
--> a rather long label 5	4491	112260042	102783.125000	2503.500112485939	1855.28	-19989999970	FFFx
--> a rather long label 6	4490	112255540	102893.500000	2501.1453645364536	1853.91	-19996999991	FFExxxxx
--> a rather long label 7	4490	112250955	103080.125000	2497.081908190819	1840.91	-19987999964	FF8xxxxxx
--> a rather long label 8	4490	112246370	103266.750000	2504.9977497749774	1853.8200000000002	-19995999988	FF2xxxxxxx
--> a rather long label 9	4490	112241785	103200.125000	2502.060081008101	1853.91	-19986999961	FFAxxxxxx
select n, far from facts order by far desc nulls first, n desc limit 560, 4;
--> 89	NULL
--> 0	NULL
--> 27929	20008120024
--> 15849	20007120021
select n, label from facts order by label desc, code, n limit 3;
--> 32404	a rather long label 9
--> 4849	a rather long label 9
--> 6587	a rather long label 9
select date_format(born, 'yyyy/MM') period, count(upper(label)), sum(weekofyear(born)), max(substr(label, -2)) from facts group by date_format(born, 'yyyy/MM') order by period desc limit 3;
--> 2002/02	1592	11160	10
--> 2002/01	1898	5518	10
--> 2001/12	1900	93682	10
select count(*) from facts where label = 'a rather long label 1' or code in ('1F', '3Exx') or label in ('a rather long label 10', 'a rather long label 3', 'none');
--> 13474
select sum(round(amount, 2)), sum(bround(amount, 2)), sum(cast(round(ratio, 2) * 100 + 0.25 as int)), sum(cast(bround(ratio, 1) * 10 + 0.25 as int)), sum(amount / (near - 2500)) from facts;
--> 1147798.00	1147753.12	22428	23500	507.81358184973739224
select sum(hash(n, near, far, label, code, born)), count(label), sum(amount) from facts;
--> -365013660124	49397	1147753.125000
select sum(hash(n, near, far, label, code, born)), count(label), sum(amount) from facts;
--> -365013660124	49397	1147753.125000
