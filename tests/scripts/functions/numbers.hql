-- Rounding, other bases and number formats.
select round(2.5D), round(-2.5D), round(1.005D, 2), round(cast(1.005 as float), 2), bround(2.665D, 2), bround(25, -1), round('2.55', 1), round(125Y, -1), round(-0.4D), round(1.5D, 400), round(1.5D, -400), round(99.9), round(1, null);
--> 3.0	-3.0	1.01	1.0	2.66	20	2.6	-126	0.0	1.5	0.0	100	NULL
select floor(1e30D), floor(cast('NaN' as double)), floor('1.5'), ceil(-0.5), abs(cast(-128 as tinyint)), abs('-1'), trunc(1234.567, -2), trunc(-1234.567D, 2), trunc(1299, -2), trunc(cast(1.99 as float), 1);
--> 9223372036854775807	0	1	0	128	1.0	1200	-1234.56	1200	1.9
select ln(-1), log(1, 5), log(0.5, 4), log2(10), exp(1000), pow(-1, 0.5), pow(1, cast('NaN' as double)), sign(-0.0D), sign(-1.5), asin(2), factorial(21), rand(null);
--> NULL	NULL	NULL	3.3219280948873626	Infinity	NaN	NaN	0.0	-1	NULL	NULL	0.730967787376657
select exp(1), exp(0), exp(-1), exp(0.5), exp(3), exp(10), exp(-20.25), exp(100), exp(1e-9);
--> 2.718281828459045	1.0	0.36787944117144233	1.6487212707001282	20.085536923187668	22026.465794806718	1.6052280551856116E-9	2.6881171418161356E43	1.000000001
select ln(3), ln(1), ln(0.1), ln(7), ln(1.01), ln(12345.678), ln(1e300), log2(3), log(10, 1000);
--> 1.0986122886681098	0.0	-2.3025850929940455	1.9459101490553132	0.009950330853168092	9.421061321291832	690.7755278982137	1.5849625007211563	2.9999999999999996
select pmod(7, -3), pmod(-7, 0), pmod(-1.5, 100), pmod(cast(-100.91 as float), cast(9.8 as float)), pmod('-1', 3), shiftleft(1, 33), shiftleft(1L, 33), shiftright(-8Y, 1), shiftrightunsigned(-8L, 60);
--> -2	NULL	98.5	6.8899984	2.0	2	8589934592	-4	15
select conv('z', 36, 10), conv('-10', 10, -2), conv('1', 1, 2), conv('ffffffffffffffffff', 16, 10), conv('ffffffffffffffff', 16, -10), conv('129', 2, 10), conv('-0', 10, -10), bin(-2);
--> 35	-1010	NULL	18446744073709551615	-1	1	-0	1111111111111111111111111111111111111111111111111111111111111110
select width_bucket(1, 5, 25, 4), width_bucket(25, 5, 25, 4), width_bucket(10, 25, 5, 4), width_bucket(0.3456, 0, 1, 10), width_bucket(0.25D, 1, 0, 10), greatest(10, '9'), greatest(1, 'a'), greatest(1L, date '2020-01-01');
--> 0	5	4	4	8	10.0	NULL	2020-01-01
select format_number(0.125D, 2), format_number(0.135D, 2), format_number(-0.001D, 2), format_number(2.5, 0), format_number(cast(1.1 as float), 10), format_number(1e20, 1), format_number(12345678901234567890.125, 2);
--> 0.12	0.14	-0.00	2	1.1000000238	100,000,000,000,000,000,000.0	12,345,678,901,234,567,890.12
select format_number(1234.5, '#,##0.00元'), format_number(0.5, '#.##'), format_number(0.5, '#.00'), format_number(0, '#'), format_number(-5, '0;(0)'), format_number(1234567, '#,####'), format_number(5, '000.'), format_number(5, "'#'0");
--> 1,234.50元	0.5	.50	0	(5)	123,4567	005.	#5
select format_number(12345.678, '0.00E0'), format_number(12345.678, '##0.0E00'), format_number(0.00012, '00.##E0'), format_number(0, '0.0E0');
--> 1.23E4	12.35E03	12E-5	0.0E0
select printf('%5s|%-5s|%.2s|%S|%b|%c|%h|%%|%,d|%(d|%+d|% d|%08d|%x|%X|%#o|%#x', 'a', 'b', 'xyz', 'q', 1, 65, 'a', 1234567, -5, 5, 5, -42, -1, -1Y, 8, 255L);
-->     a|b    |xy|Q|true|A|61|%|1,234,567|(5)|+5| 5|-0000042|ffffffff|FF|010|0xff
select printf('%e|%.0e|%g|%g|%g|%.3f|%.0f|%,.2f|%5.1f|%a', 12345.678D, 15.5D, 0.00001234D, 123456789D, 12.5D, 1.0005D, 2.5D, 1234567.891, cast('NaN' as double), 1.5D);
--> 1.234568e+04|2e+01|1.23400e-05|1.23457e+08|12.5000|1.001|3|1,234,567.89|  NaN|0x1.8p0
select printf('%2$s %1$s %<s', 'a', 'b'), printf('%s %d', null, cast(null as int)), printf(null, 1), printf('%s %s', date '2020-01-01', binary('ab')), printf('%tF %<tT', 0L);
--> b a a	null null	NULL	2020-01-01 61 62	1970-01-01 00:00:00
select printf('%d', 'a');
--! FAILED: IllegalFormatConversionException d != java.lang.String
select printf('%d');
--! FAILED: MissingFormatArgumentException Format specifier '%d'
select printf('100%');
--! FAILED: UnknownFormatConversionException Conversion = '%'
select format_number(1, '0.0.0');
--! FAILED: IllegalArgumentException Multiple decimal separators in pattern "0.0.0"
