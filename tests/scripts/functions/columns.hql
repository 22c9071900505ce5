-- Functions over columns, where NULLs, empty strings and bad values sit between good ones.
create table note(id int, body string, list string, seen string, price decimal(6,3), weight double, json string) row format delimited fields terminated by '\t';
load data local inpath '/root/data/notes.txt' into table note;
select substr(body, id, 3), substr(body, -id), concat('[', trim(body), ']'), upper(body), length(body), lpad(body, 4, '茶'), reverse(body), id from note;
--> 蜂蜜 	a	[蜂蜜 green tea]	蜂蜜 GREEN TEA	12	蜂蜜 g	aet neerg 蜜蜂	1
-->  Oo	g 	[Oolong]	  OOLONG 	9	  Oo	 gnoloO  	2
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	3
--> 		[]		0	茶茶茶茶		4
select concat_ws('/', body, split(list, ',')), elt(id, body, list), locate('e', body, id), field(list, body, 'b'), replace(list, ',', body), id from note;
--> 蜂蜜 green tea/a/b//c	蜂蜜 green tea	6	0	a蜂蜜 green teab蜂蜜 green tea蜂蜜 green teac	1
-->   Oolong /b	b	0	2	b	2
--> 	NULL	NULL	0	NULL	3
--> /	NULL	0	1		4
select body like '%tea', body like '_蜜%', body like concat('%', list, '%'), body rlike '^\\s', list like any ('b', body), regexp_extract(body, '(\\w+)'), regexp_replace(body, '[aeiou]', list), id from note;
--> true	true	false	false	false	green	蜂蜜 gra,b,,ca,b,,cn ta,b,,ca,b,,c	1
--> false	false	false	true	true	Oolong	  Oblbng 	2
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	3
--> false	false	true	false	true			4
select year(seen), second(seen), to_date(seen), date_add(seen, id), datediff(seen, '2024-01-01'), last_day(seen), date_format(seen, 'yyMMdd.S'), unix_timestamp(seen, 'yyyyMMdd') from note;
--> 2024	59	2024-01-31	2024-02-01	30	2024-01-31	240131.500	1701388800
--> 2023	0	2023-12-31	2024-01-02	-1	2023-12-31	231231.0	1667347200
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	1709164800
select round(price, 2), bround(price, 2), round(price, -1), floor(price), ceil(price), trunc(price, 1), abs(price), sign(price), pmod(price, 2), format_number(price, 2) from note;
--> 12.35	12.34	10	12	13	12.300000000000000000	12.345	1	0.345	12.34
--> -0.01	0.00	0	-1	0	0.000000000000000000	0.005	-1	1.995	-0.00
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
--> 1000.00	1000.00	1000	999	1000	999.900000000000000000	999.995	1	1.995	1,000.00
select round(weight, id), bround(weight, 2), floor(weight), sqrt(weight), greatest(weight, id), least(price, id), format_number(weight, id), printf('%d:%.1f', id, weight) from note;
--> -2.5	-2.5	-3	NULL	1.0	1.000	-2.5	1:-2.5
--> 1.0E10	1.0E10	10000000000	100000.0	1.0E10	-0.005	10,000,000,000.00	2:10000000000.0
--> NULL	NULL	NULL	NULL	NULL	NULL	NULL	3:n
--> 0.125	0.12	0	0.3535533905932738	4.0	4.000	0.1250	4:0.1
select split(list, ','), size(split(list, ',')), split(list, ',')[id], sort_array(split(list, ',')), array_contains(split(list, ','), 'c'), str_to_map(list) from note;
--> ["a","b","","c"]	4	b	["","a","b","c"]	true	{"a":null,"b":null,"":null,"c":null}
--> ["b"]	1	NULL	["b"]	false	{"b":null}
--> NULL	-1	NULL	NULL	false	{}
--> [""]	1	NULL	[""]	false	{"":null}
select array(body, list), map(id, price, 2, 0), map(list, id)['b'], named_struct('n', id, 'w', weight), map_values(map(id % 2, body, 0, list)), create_union(id % 2, id, body) from note;
--> ["蜂蜜 green tea","a,b,,c"]	{1:12.345,2:0}	NULL	{"n":1,"w":-2.5}	["蜂蜜 green tea","a,b,,c"]	{1:"蜂蜜 green tea"}
--> ["  Oolong ","b"]	{2:0}	2	{"n":2,"w":1.0E10}	["b"]	{0:2}
--> [null,null]	{3:null,2:0}	NULL	{"n":3,"w":null}	[null,null]	{1:null}
--> ["",""]	{4:999.995,2:0}	NULL	{"n":4,"w":0.125}	[""]	{0:4}
select get_json_object(json, '$.id'), get_json_object(json, '$.tags'), get_json_object(json, concat('$.tags[', id, ']')), get_json_object(json, '$.who.name') from note;
--> 1	["x","y"]	y	晓风
--> 2.5	[]	NULL	NULL
--> NULL	NULL	NULL	NULL
--> NULL	NULL	NULL	NULL
select id, n, who from note lateral view json_tuple(json, 'id', 'who') j as n, who;
--> 1	1	{"name":"晓风"}
--> 2	2.5	NULL
--> 3	NULL	NULL
--> 4	NULL	NULL
select id, pos, item from note lateral view outer posexplode(split(list, ',')) items as pos, item;
--> 1	0	a
--> 1	1	b
--> 1	2	
--> 1	3	c
--> 2	0	b
--> 3	NULL	NULL
--> 4	0	
select stack(2, id * 1, upper(body), -id, upper(list)) from note;
--> 1	蜂蜜 GREEN TEA
--> -1	A,B,,C
--> 2	  OOLONG 
--> -2	B
--> 3	NULL
--> -3	NULL
--> 4	
--> -4	
select rand(7), md5(list), hash(id, body), hex(list), mask(body), id from note;
--> 0.7306990420600421	e25525e3d41f57be29ab0ecf3365ba14	314274380	612C622C2C63	蜂蜜 xxxxx xxx	1
--> 0.7491696031336331	92eb5ffee6ae2fec3ad71c777531578f	-1689273502	62	  Xxxxxx 	2
--> 0.34830970303125697	NULL	93	NULL	NULL	3
--> 0.8972771427421047	d41d8cd98f00b204e9800998ecf8427e	124			4
