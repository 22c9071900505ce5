select 1e7, 1e-3, 9.9e-4, 2e23, 4.9e-324, cast(1073741824 as float), cast(0.1 as float), cast(cast(1.1 as float) as double), cast('-Infinity' as double);
--> 1.0E7	0.001	9.9E-4	1.9999999999999998E23	4.9E-324	1.07374182E9	0.1	1.100000023841858	-Infinity
select array('a"b\\c\n\t\001/é'), map(1, 'a'), map('a', null), array(null), create_union(0, 1, 'a');
--> ["a\"b\\c\n\t\u0001/é"]	{1:"a"}	{"a":null}	[null]	{0:1}
select named_struct('d', 1e0, 'c', cast('x' as char(3)), 'day', date '2020-01-01', 'at', timestamp '2020-01-01 00:00:00.50', 'b', true, 'm', 1.50);
--> {"d":1.0,"c":"x  ","day":"2020-01-01","at":"2020-01-01 00:00:00.5","b":true,"m":1.5}
select hash(1Y), hash(-1L), hash('é'), hash(cast('é' as varchar(3))), hash(1.5), hash(-12345678901234567890.123), hash(array(1, 2)), hash(map(1, 2, 3, 4)), murmur_hash(1, 2), murmur_hash(-1.28), murmur_hash(timestamp '1969-01-01 00:00:00.25');
--> 1	0	-1978	-1017	466	-647166411	33	10	2051117767	1104592682	-782011953
