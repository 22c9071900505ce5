-- Generated from the declarations by `UPDATE=1 cargo test -p skep-functions`.
select 1 + 2, '1' + 2, date '2020-01-31' + interval 1 month;
--> 3	3.0	2020-02-29
select 5 - 1.5, date '2020-01-31' - date '2020-02-01';
--> 3.5	-1 00:00:00.000000000
select 3 * 1.5, 65536 * 65536;
--> 4.5	0
select 7 / 2, 1.0 / 3, 1 / 0;
--> 3.5	0.333333	NULL
select 7 % 2, -7 % 2, 7 % 0;
--> 1	-1	NULL
select pmod(-7, 3);
--> 2
select 7 div 2, -7 div 2;
--> 3	-3
select negative(3), negative('3');
--> -3	-3.0
select positive(-3);
--> -3
select 6 & 3;
--> 2
select 6 | 3;
--> 7
select 6 ^ 3;
--> 5
select ~6;
--> -7
select 1 = '1';
--> true
select NULL = NULL;
--> NULL
select NULL <=> NULL;
--> true
select 1 <> 2;
--> true
select '10' < '9';
--> true
select 2 <= 2;
--> true
select 10 > '9';
--> true
select 1 >= 2;
--> false
select 5 BETWEEN 1 AND 5;
--> true
select 2 IN (1, 2);
--> true
select 3 IN (1, NULL);
--> NULL
select 1 < 2 AND 2 < 1;
--> false
select 1 < 2 OR 2 < 1;
--> true
select NOT true;
--> false
select '' IS NULL;
--> false
select 0 IS NOT NULL;
--> true
select (1 < 2) IS TRUE;
--> true
select (1 < 2) IS NOT TRUE;
--> false
select (1 > 2) IS FALSE;
--> true
select (1 > 2) IS NOT FALSE;
--> false
select if(3 > 2, 'yes', 'no');
--> yes
select CASE WHEN 75 >= 90 THEN 'A' WHEN 75 >= 60 THEN 'B' END;
--> B
select CASE 2 WHEN 1 THEN 'one' ELSE 'many' END;
--> many
select nvl(NULL, 0);
--> 0
select coalesce(NULL, 'tea', 'milk');
--> tea
select nullif('', '');
--> NULL
select greatest(3, 9, 4);
--> 9
select least('tea', 'milk');
--> milk
select assert_true(1 < 2);
--> NULL
select enforce_constraint(true);
--> true
select sq_count_check(1);
--> 1
select round(2.345, 2);
--> 2.35
select round(1250, -2);
--> 1300
select bround(2.345, 2);
--> 2.34
select floor(-2.5);
--> -3
select ceil(2.1);
--> 3
select trunc('2024-05-17', 'MM');
--> 2024-05-01
select trunc(2.349, 2);
--> 2.34
select abs(-3.5);
--> 3.5
select sign(-7);
--> -1.0
select pow(2, 10);
--> 1024.0
select sqrt(2);
--> 1.4142135623730951
select cbrt(27);
--> 3.0
select exp(2);
--> 7.38905609893065
select ln(10);
--> 2.302585092994046
select log(2, 32);
--> 5.0
select log2(8);
--> 3.0
select log10(1000);
--> 3.0
select sin(pi() / 2);
--> 1.0
select cos(pi());
--> -1.0
select tan(1);
--> 1.5574077246549023
select asin(1);
--> 1.5707963267948966
select acos(-1);
--> 3.141592653589793
select atan(1);
--> 0.7853981633974483
select degrees(pi());
--> 180.0
select radians(90);
--> 1.5707963267948966
select pi();
--> 3.141592653589793
select e();
--> 2.718281828459045
select rand(42);
--> 0.7275636800328681
select factorial(5);
--> 120
select shiftleft(3, 4);
--> 48
select shiftright(-16, 2);
--> -4
select shiftrightunsigned(-1, 28);
--> 15
select bin(10);
--> 1010
select conv('ff', 16, 10);
--> 255
select conv(-1, 10, 16);
--> FFFFFFFFFFFFFFFF
select width_bucket(72, 0, 100, 10);
--> 8
select length('蜂蜜 tea');
--> 6
select char_length('蜂蜜');
--> 2
select octet_length('蜂蜜');
--> 6
select upper('Café');
--> CAFÉ
select lower('HiveQL');
--> hiveql
select initcap('green TEA');
--> Green Tea
select reverse('蜂蜜ab');
--> ba蜜蜂
select ascii('Bee');
--> 66
select chr(66);
--> B
select substr('2024-03-15', 6, 2);
--> 03
select substr('数据仓库', -2);
--> 仓库
select substring_index('a.b.c', '.', 2);
--> a.b
select substring_index('a.b.c', '.', -1);
--> c
select trim('  oolong tea ');
--> oolong tea
select ltrim('  tea');
--> tea
select length(rtrim('tea  '));
--> 3
select concat('room ', 12);
--> room 12
select concat('room ', NULL);
--> NULL
select concat_ws('-', 'a', NULL, array('b', 'c'));
--> a-b-c
select lpad('7', 3, '0');
--> 007
select lpad('12345', 3, '0');
--> 123
select rpad('茶', 4, '.-');
--> 茶.-.
select repeat('ab', 3);
--> ababab
select concat('[', space(3), ']');
--> [   ]
select elt(2, 'green', 'black');
--> black
select instr('数据仓库', '仓');
--> 3
select locate('a', 'banana', 3);
--> 4
select find_in_set('c', 'a,b,c');
--> 3
select field('b', 'a', 'b');
--> 2
select replace('2024.03.15', '.', '-');
--> 2024-03-15
select translate('a-b_c', '_-', '/');
--> ab/c
select format_number(1234567.891, 2);
--> 1,234,567.89
select format_number(0.256, '0.0%');
--> 25.6%
select printf('%s: %05.1f', 'tea', 3.14159);
--> tea: 003.1
select sentences("Tea? Yes, it's hot.");
--> [["Tea"],["Yes","it's","hot"]]
select levenshtein('table', 'cables');
--> 2
select soundex('Rupert');
--> R163
select '龙井茶' LIKE '_井%';
--> true
select '50%' LIKE '%\%';
--> true
select 'tea' LIKE ANY ('c%', 't%');
--> true
select 'tea' LIKE ALL ('c%', 't%');
--> false
select 'room 12' RLIKE '\\d+$';
--> true
select regexp_extract('id=42;n=7', 'n=(\\d+)', 1);
--> 7
select regexp_replace('15/03', '(\\d+)/(\\d+)', '$2-$1');
--> 03-15
select split('a,b,,c', ',');
--> ["a","b","","c"]
select split('a|b', '\\|');
--> ["a","b"]
select str_to_map('a=1&b=2', '&', '=');
--> {"a":"1","b":"2"}
select to_date('2024-03-15 08:30:00');
--> 2024-03-15
select to_date('20240315');
--> NULL
select year('2024-03-15');
--> 2024
select quarter('2024-05-01');
--> 2
select month('2024-03-15');
--> 3
select day('2024-03-15');
--> 15
select dayofweek('2024-03-15');
--> 6
select weekofyear('2024-12-30');
--> 1
select hour('2024-03-15 08:30:45');
--> 8
select minute('2024-03-15 08:30:45');
--> 30
select second('2024-03-15 08:30:45');
--> 45
select date_add('2024-02-28', 2);
--> 2024-03-01
select date_sub('2024-03-01', 1);
--> 2024-02-29
select datediff('2024-03-01', '2024-02-01');
--> 29
select add_months('2024-02-29', 1);
--> 2024-03-31
select months_between('2024-03-20', '2024-01-15');
--> 2.16129032
select last_day('2024-02-10');
--> 2024-02-29
select next_day('2024-03-15', 'MO');
--> 2024-03-18
select date_format('2024-03-15 08:30:00', 'yyyy年M月d日 EEE HH:mm');
--> 2024年3月15日 Fri 08:30
select from_unixtime(1710491400);
--> 2024-03-15 08:30:00
select from_unixtime(1710491400, 'yyyyMMdd');
--> 20240315
select unix_timestamp('2024-03-15 08:30:00');
--> 1710491400
select unix_timestamp('15/03/2024', 'dd/MM/yyyy');
--> 1710460800
select to_unix_timestamp(date '1970-01-02');
--> 86400
select current_date > date '2020-01-01';
--> true
select to_date(current_timestamp) = current_date;
--> true
select from_utc_timestamp('2024-03-15 20:00:00', 'Asia/Shanghai');
--> 2024-03-16 04:00:00
select to_utc_timestamp('2024-03-15 08:00:00', 'GMT+8');
--> 2024-03-15 00:00:00
select to_epoch_milli(CAST('1970-01-01 00:00:02 UTC' AS timestamp with local time zone));
--> 2000
select datetime_legacy_hybrid_calendar(date '1500-01-15');
--> 1500-01-06
select floor(timestamp '2024-05-17 08:30:45' TO year);
--> 2024-01-01 00:00:00
select floor(timestamp '2024-05-17 08:30:45' TO quarter);
--> 2024-04-01 00:00:00
select floor(timestamp '2024-05-17 08:30:45' TO month);
--> 2024-05-01 00:00:00
select floor(timestamp '2024-05-17 08:30:45' TO week);
--> 2024-05-13 00:00:00
select floor(timestamp '2024-05-17 08:30:45' TO day);
--> 2024-05-17 00:00:00
select floor(timestamp '2024-05-17 08:30:45' TO hour);
--> 2024-05-17 08:00:00
select floor(timestamp '2024-05-17 08:30:45' TO minute);
--> 2024-05-17 08:30:00
select floor(timestamp '2024-05-17 08:30:45.6' TO second);
--> 2024-05-17 08:30:45
select array(1, 2, 3);
--> [1,2,3]
select map('tea', 3, 'milk', 5);
--> {"tea":3,"milk":5}
select struct('tea', 3);
--> {"col1":"tea","col2":3}
select named_struct('item', 'tea', 'price', 3);
--> {"item":"tea","price":3}
select array('a', 'b')[1];
--> b
select map('tea', 3)['milk'];
--> NULL
select size(split('a,b,c', ','));
--> 3
select array_contains(array(1, 2), 2);
--> true
select map_keys(map('tea', 3, 'milk', 5));
--> ["tea","milk"]
select map_values(map('tea', 3, 'milk', 5));
--> [3,5]
select sort_array(array(3, 1, 2));
--> [1,2,3]
select sort_array_by(array(struct('a', 1), struct('b', 2)), 'col2', 'DESC');
--> [{"col1":"b","col2":2},{"col1":"a","col2":1}]
select create_union(1, 5, 'tea');
--> {1:"tea"}
select extract_union(create_union(1, 5, 'tea'));
--> {"tag_0":null,"tag_1":"tea"}
select get_json_object('{"tea": {"sizes": [250, 500]}}', '$.tea.sizes[1]');
--> 500
select json_tuple('{"名称": "tea", "price": 3}', '名称', 'price');
--> tea	3
select parse_url('https://example.org/tea?size=2', 'HOST');
--> example.org
select parse_url('https://example.org/tea?size=2', 'QUERY', 'size');
--> 2
select parse_url_tuple('https://example.org/tea?size=2', 'PATH', 'QUERY:size');
--> /tea	2
select xpath('<menu><tea>green</tea><tea>red</tea></menu>', '//tea/text()');
--> ["green","red"]
select xpath_string('<menu><tea id="2">red</tea></menu>', 'menu/tea[@id = 2]');
--> red
select xpath_boolean('<menu><tea/></menu>', 'menu/milk');
--> false
select xpath_double('<a><b>1.5</b><b>2</b></a>', 'sum(a/b)');
--> 3.5
select xpath_float('<a>1</a>', 'a div 3');
--> 0.33333334
select xpath_long('<a>3000000000</a>', 'a');
--> 3000000000
select xpath_int('<a><b/><b/></a>', 'count(//b)');
--> 2
select xpath_short('<a n="7"/>', 'a/@n');
--> 7
select hex(255);
--> FF
select hex('茶');
--> E88CB6
select unhex('E88CB6');
--> 茶
select base64(binary('tea'));
--> dGVh
select unbase64('dGVh');
--> tea
select hex(encode('茶', 'GBK'));
--> B2E8
select decode(unhex('B2E8'), 'GBK');
--> 茶
select udftoboolean(0);
--> false
select udftobyte(200);
--> -56
select udftoshort('200');
--> 200
select udftointeger(2.9);
--> 2
select udftolong('tea');
--> NULL
select udftofloat(pi());
--> 3.1415927
select udftodouble(2);
--> 2.0
select udftostring(true);
--> TRUE
select INTERVAL 36 HOUR;
--> 1 12:00:00.000000000
select hash(7);
--> 7
select pmod(hash('tea'), 4);
--> 0
select murmur_hash(7);
--> -970880120
select crc32('tea');
--> 2391201714
select md5('tea');
--> 7239ea2b5dc943f61f3c0a0276c20974
select sha1('tea');
--> 75490f32c06a50051804339453d3fe2f0cd5564b
select sha2('tea', 224);
--> ab2f614346b6ca34caf73da3b89fdf3988f06f87e9e990f7d51180d7
select length(uuid());
--> 36
select base64(aes_encrypt('tea', 'sixteen byte key'));
--> E3T1GhXe/ik7rwhTxTXLDA==
select aes_decrypt(aes_encrypt('tea', 'sixteen byte key'), 'sixteen byte key');
--> tea
select mask('Tea-42');
--> Xxx-nn
select mask_first_n('13512345678', 3);
--> nnn12345678
select mask_last_n('13512345678');
--> 1351234nnnn
select mask_show_first_n('13512345678', 3);
--> 135nnnnnnnn
select mask_show_last_n('13512345678');
--> nnnnnnn5678
select substr(mask_hash('tea'), 1, 16);
--> a9f74d1ec36ebdeb
select explode(array('a', 'b'));
--> a
--> b
select explode(map('tea', 3));
--> tea	3
select posexplode(array('a', 'b'));
--> 0	a
--> 1	b
select inline(array(struct('tea', 3), struct('milk', 5)));
--> tea	3
--> milk	5
select stack(2, 'tea', 3, 'milk', 5);
--> tea	3
--> milk	5
select replicate_rows(2L, 'tea');
--> 2	tea
--> 2	tea
select count(*), count(x) from (select explode(array(1, null, 3)) x) t;
--> 3	2
select sum(x) from (select explode(array(1, null, 3)) x) t;
--> 4
select `$sum0`(cast(null as int));
--> 0
select avg(x) from (select explode(array(1, null, 2)) x) t;
--> 1.5
select regr_count(1, 2);
--> 1
select regr_avgx(1, 2);
--> 2.0
select regr_avgy(1, 2);
--> 1.0
select min(x) from (select explode(array(2, null, 10)) x) t;
--> 2
select max(x) from (select explode(array('2', '10')) x) t;
--> 2
select collect_list(x) from (select explode(array(2, 1, null, 2)) x) t;
--> [2,1,2]
select collect_set(x) from (select explode(array(2, 1, null, 2)) x) t;
--> [2,1]
select variance(x) from (select explode(array(1, 3)) x) t;
--> 1.0
select var_samp(x) from (select explode(array(1, 3)) x) t;
--> 2.0
select stddev(x) from (select explode(array(1, 3)) x) t;
--> 1.0
select stddev_samp(x) from (select explode(array(1, 3)) x) t;
--> 1.4142135623730951
select covar_pop(2 * x, x) from (select explode(array(1, 3)) x) t;
--> 2.0
select covar_samp(2 * x, x) from (select explode(array(1, 3)) x) t;
--> 4.0
select round(corr(-x, x), 3) from (select explode(array(1, 3)) x) t;
--> -1.0
select regr_slope(2 * x + 1, x) from (select explode(array(1, 3)) x) t;
--> 2.0
select regr_intercept(2 * x + 1, x) from (select explode(array(1, 3)) x) t;
--> 1.0
select regr_r2(2 * x + 1, x) from (select explode(array(1, 3)) x) t;
--> 1.0
select regr_sxx(2 * x, x) from (select explode(array(1, 3)) x) t;
--> 2.0
select regr_syy(2 * x, x) from (select explode(array(1, 3)) x) t;
--> 8.0
select regr_sxy(2 * x, x) from (select explode(array(1, 3)) x) t;
--> 4.0
select percentile(x, 0.5), percentile(x, array(0, 1)) from (select explode(array(1, 4)) x) t;
--> 2.5	[1.0,4.0]
select histogram_numeric(x, 2) from (select explode(array(1, 2, 9)) x) t;
--> [{"x":1.5,"y":2.0},{"x":9.0,"y":1.0}]
select percentile_approx(x, 0.5) from (select explode(array(1, 2, 9)) x) t;
--> 1.5
select ngrams(array('a', 'b', 'a', 'b'), 2, 1);
--> [{"ngram":["a","b"],"estfrequency":2.0}]
select context_ngrams(array('a', 'b', 'a', 'b'), array('a', null), 1);
--> [{"ngram":["b"],"estfrequency":2.0}]
select compute_stats(x, 'hll').countnulls from (select explode(array(1, null)) x) t;
--> 1
select current_database();
--> default
select current_user();
--> root
select current_groups();
--> ["root"]
select logged_in_user();
--> NULL
select current_authorizer();
--> NULL
select restrict_information_schema();
--> false
select split(version(), ' ')[0];
--> 3.1.3
