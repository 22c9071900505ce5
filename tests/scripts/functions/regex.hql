-- Java's dialect, and its rules for splitting and replacing.
select split('a,b,,', ','), split('abc', ''), split('', ','), split('a.b', '.'), split('a|b', '|'), split(',a', ','), split('a1b22', '\\d*'), split('aXbYc', '(?=[A-Z])');
--> ["a","b","",""]	["a","b","c",""]	[""]	["","","",""]	["a","|","b",""]	["","a"]	["a","","b","",""]	["a","Xb","Yc"]
select regexp_replace('abc', '', '-'), regexp_replace('abc', 'b*', '-'), hex(regexp_replace('a\n', 'a$', 'x')), regexp_replace('茶a_1 b', '\\b', '|'), regexp_replace('茶a', '\\w', 'x');
--> -a-b-c-	-a--c-	780A	|茶a_1| |b|	茶x
select regexp_replace('ab', '(a)', '$10'), regexp_replace('ab', '(?<n>a)', '[${n}\\$]'), regexp_replace('ab', '(x)?b', '<$1>'), regexp_replace('a', 'b', '$'), regexp_replace('1234567', '(?<=\\d)(?=(\\d{3})+$)', ',');
--> a0b	[a$]b	a<>	a	1,234,567
select 'a' rlike '', 'É' rlike '(?i)é', 'É' rlike '(?iu)é', 'TEA' rlike '(?i)^[a-t]+$', 'a\rb' rlike 'a.b', 'a\nb' rlike '(?s)a.b', 'aa' rlike '^(.)\\1$', '茶' rlike '^[\\u4e00-\\u9fa5]$', 'a-' rlike '[\\w-.]{2}';
--> false	false	true	true	false	true	true	true	true
select regexp_extract('a', '(b)?a', 1), regexp_extract('a', 'b', 5), regexp_extract('tea茶叶!', '\\p{IsHan}+', 0), regexp_extract('a.b', '\\Q.\\E(.)');
--> NULL		茶叶	b
select str_to_map(''), str_to_map(cast(null as string)), str_to_map('a:1:2,c,a:3,b:,'), str_to_map('a|b', '|'), str_to_map(','), str_to_map(':1');
--> {"":null}	{}	{"a":"3","c":null,"b":""}	{"a":null,"|":null,"b":null}	{}	{"":"1"}
select 'a' rlike '(';
--! FAILED: PatternSyntaxException Unclosed group near index 1
select split('a', '*');
--! FAILED: PatternSyntaxException Dangling meta character '*' near index 0
select split('a', '{');
--! FAILED: PatternSyntaxException Illegal repetition
select split('a', '[');
--! FAILED: PatternSyntaxException Unclosed character class near index 0
select split('a', ')');
--! FAILED: PatternSyntaxException Unmatched closing ')'
select split('a', '\\');
--! FAILED: PatternSyntaxException Unexpected internal error near index 1
select split('a', '\\y');
--! FAILED: PatternSyntaxException Illegal/unsupported escape sequence near index 1
