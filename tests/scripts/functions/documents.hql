-- JSON paths.
select get_json_object('{"a":1.0, "b":1e2,"c":12345678901234567890,"d":[-0,true,null,{}]}', '$'), get_json_object('[1,2]', '$[0]'), get_json_object('[1,2]', '$.[1]'), get_json_object('[{"a":1}]', '$.a'), get_json_object('1', '$');
--> {"a":1.0,"b":100.0,"c":12345678901234567890,"d":[0,true,null,{}]}	1	2	NULL	NULL
select get_json_object('[{"a":1},{"b":2}]', '$[*].a'), get_json_object('{"a":[{"b":1}]}', '$.a[*].b'), get_json_object('{"a":[{"b":[1,2]},{"b":[3]}]}', '$.a.b'), get_json_object('{"a":[[1,2],[3]]}', '$.a[*][0]'), get_json_object('{"a":[{"b":1}]}', '$.a.b[0]');
--> [1]	1	[1,2,3]	[1,3]	1
select get_json_object('{"茶":1}', '$.茶'), get_json_object('{"a b":1}', '$.a b'), get_json_object('{"a":[1]}', '$.a[-1]'), get_json_object('{"a":1}', '$..a'), get_json_object('{"a":null}', '$.a'), get_json_object('{"a":1,"a":2}', '$.a');
--> NULL	1	[1]	NULL	NULL	2
select get_json_object('{"a":1} x', '$.a'), get_json_object('{"a":1,}', '$.a'), get_json_object("{'a':1}", '$.a'), get_json_object('{"a":01}', '$.a'), get_json_object('{"a":[1}}', '$.a'), get_json_object('{"a":"x\\qy\\u8336"}', '$.a'), get_json_object('{"a":["\\/\\n\\""]}', '$.a');
--> 1	NULL	NULL	NULL	NULL	xqy茶	["/\n\""]
select json_tuple('{"a":1.10,"b":null,"c":[1, {"z":1}]}', 'a', 'b', 'c', 'd', cast(null as string));
--> 1.1	NULL	[1,{"z":1}]	NULL	NULL
-- URLs.
select parse_url_tuple('http://u:p@Example.org:80/a/b?x=1&y=&z#r', 'HOST', 'PATH', 'QUERY', 'REF', 'PROTOCOL', 'FILE', 'AUTHORITY', 'USERINFO', 'QUERY:y', 'QUERY:z', 'host');
--> Example.org	/a/b	x=1&y=&z	r	http	/a/b?x=1&y=&z	u:p@Example.org:80	u:p		NULL	NULL
select parse_url('hdfs://a/b', 'HOST'), parse_url('HTTP://a', 'PROTOCOL'), parse_url('http://a:x/', 'HOST'), parse_url(' http://[::1]:8/ ', 'HOST'), parse_url('http://a/x/../b', 'PATH'), parse_url('example.org/x', 'HOST');
--> NULL	http	NULL	[::1]	/x/../b	NULL
-- XPath.
select xpath('<a><b>1</b></a>', 'a/b'), xpath('<a><b i="x">1</b><b>2</b></a>', 'a/b/text()|//@i'), xpath('<a><b>1</b><c>2</c><b>3</b></a>', 'a/*[self::b or . = 2][position() > 1]/text()'), xpath('<a><b>1</b><c>2</c><b>3</b></a>', '//c/preceding-sibling::b[1]/../b[last()]/text()');
--> []	["x","1","2"]	["2","3"]	["3"]
select xpath_string('<a>x<b>1</b></a>', '/'), xpath_string('', 'a'), xpath_string('<a/>', 'a['), xpath_string('<a/>', '-1 div 3'), xpath_string('<a> x  y</a>', 'concat(name(*), translate(normalize-space(a), "x", "z"), substring("12345", 1.5, 2.6))'), xpath_string('<a xmlns="u"><b>1</b></a>', 'a/b');
--> x1	NULL	NULL	-0.3333333333333333	az y234	1
select xpath_boolean('<a><b>1</b><b>2</b></a>', 'a/b = 2 and a/b != 2'), xpath_double('<a>x</a>', 'a'), xpath_int('<a>9e9</a>', 'a'), xpath_short('<a>70000</a>', 'a'), xpath_long('<a><b>7</b></a>', '(a/b + 1) * 2 mod 5');
--> true	NaN	0	4464	1
