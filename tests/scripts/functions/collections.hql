-- Arrays, maps, structs and the table functions.
select array(), array(null), array(1, 'a'), array(1, 1.5), array(named_struct('a', 1), named_struct('a', 1.5)), map(), map(1, 2, 3, 4, 1, 5), map(null, 1), named_struct('A b', 1);
--> []	[null]	["1","a"]	[1,1.5]	[{"a":1},{"a":1.5}]	{}	{1:5,3:4}	{null:1}	{"a b":1}
select array(1)[-1], array(1)[null], map('1', 2)[1], map(1, 2)[null], size(null), size(if(false, array(1), null)), map_keys(if(false, map(1, 2), null)), array_contains(array(1, null), 2), array_contains(array(array(1)), array(1));
--> NULL	NULL	2	NULL	-1	-1	[]	false	true
select sort_array(array(2, null, 1)), sort_array(array(map('b', 1, 'a', 9), map('c', 0, 'a', 1), map('z', 0))), sort_array_by(array(struct(1, 'b'), struct(2, 'a'), struct(1, 'a')), 'col1', 'COL2');
--> [null,1,2]	[{"z":0},{"c":0,"a":1},{"b":1,"a":9}]	[{"col1":1,"col2":"a"},{"col1":1,"col2":"b"},{"col1":2,"col2":"a"}]
select extract_union(create_union(1, 1, 'a'), 1), extract_union(array(create_union(0, 1, 'a')));
--> a	[{"tag_0":1,"tag_1":null}]
set hive.cli.print.header=true;
select explode(map(1, 'a'));
--> key	value
--> 1	a
select posexplode(array('a'));
--> pos	val
--> 0	a
select inline(array(named_struct('n', 1), null));
--> n
--> 1
--> NULL
select stack(2, null, 'a', 1);
--> col0	col1
--> NULL	a
--> 1	NULL
select replicate_rows(0L, 1);
--> col0	col1
select json_tuple('{}', 'a', 'b');
--> c0	c1
--> NULL	NULL
