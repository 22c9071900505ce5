-- Seconds past the range of a long overflow as in Java.
select cast(-1.7976931348623157E308 as timestamp), cast(1.7976931348623157E308 as timestamp), cast(-1e30 as timestamp), cast(1e30 as timestamp), cast(cast(-3e38 as float) as timestamp), cast(-1e19 as timestamp), cast(-1e20 as timestamp),  cast(-1e23 as timestamp);
--> 1970-01-01 00:00:00	NULL	1970-01-01 00:00:00	NULL	1970-01-01 00:00:00	1969-12-31 23:59:59.731564544	NULL	NULL
select cast(1e19 as timestamp), cast(3.7e21 as timestamp), cast(-4.2e19 as timestamp), cast(9.3e18 as timestamp), cast(cast('Infinity' as double) as timestamp);
--> NULL	NULL	1969-12-31 23:59:59.731564544	1969-12-31 23:59:59.261802496	NULL
