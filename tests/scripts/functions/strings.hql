-- The edges of the string functions.
select substr('abc', 0), substr('abc', -4), substr('abc', 4), substr('abc', 2, -1), substr('abc', 2, 2147483647), substr(12.50, 2), hex(substr(binary('茶'), -2));
--> abc				bc	2.5	8CB6
select length(binary('茶')), char_length(binary('茶')), length(cast('a' as char(4))), length('😀'), upper('ßé'), upper(true), lower('ΑΣ'), upper(cast('ß' as varchar(1)));
--> 3	1	1	1	SSÉ	TRUE	ας	S
select concat(), concat(1.50, true, date '2020-01-01', 1.0D), concat(cast('a' as char(3)), cast('b' as char(3))), concat_ws(',', array('a', null), null, 'c'), concat_ws(',', '', '');
--> 	1.5TRUE2020-01-011.0	ab    	a,null,c	,
select lpad('abc', 2, ''), lpad(1, 3, 0), rpad('abc', 0, 'x'), repeat('a', -1), ascii(''), ascii('茶'), chr(200), chr(-1), chr(321.9D), initcap('a-b c éA');
--> NULL	001			0	-24	È		A	A-b C Éa
select instr('a', ''), locate('', 'abc', 2), locate('a', 'abc', 0), locate('', 'abc', 5), locate('b', '茶ab', 2), locate('a', 'a', null), find_in_set('', 'a,,b'), find_in_set(',', ',');
--> 1	1	0	0	3	0	2	0
select replace('a茶', '', '-'), translate('abcd', 'aba', '123'), field(1, 1L, 1), field(1.0, 1.00), substring_index('aaaa', 'aa', 2), substring_index('a.b', '.', 5);
--> -a-茶-	12cd	2	1	a	a.b
select 'ab' like 'a%b%', 'a' like 'a%a', 'abcb' like '%b_', '茶叶' like '%__', '茶' like '%__', 'a_' like 'a\_', 'a\\b' like 'a\\b', '' like '', 'xaybz' like '%a_b%', 12 like '1%';
--> true	false	false	true	false	true	true	true	true	true
select soundex('Tymczak'), soundex('Ashcraft'), soundex('1'), soundex('茶'), levenshtein('', 'tea'), levenshtein('茶叶', '红茶');
--> T522	A261		NULL	3	2
select sentences('Hello there! I am Mr. Bee, it\'s 3.5 a-b x_y. ok? "Yes." No'), sentences('你好。tea茶叶 很好！'), sentences(''), sentences('a.b 1,000 $5 50% a--b 1-2 a,b');
--> [["Hello","there"],["I","am","Mr"],["Bee","it's","3.5","a-b","x_y","ok"],["Yes"],["No"]]	[["你好"],["tea","茶叶","很好"]]	[]	[["a.b","1,000","50%","a","b","1","2","a","b"]]
select mask('Ab1茶_'), mask(-120), mask(0), mask(date '2020-05-06', 'a', 'b', 'c', 'd', 1, 5, -1, 1999), mask('Ab1_', -1, 'yy', 65, '*'), mask_last_n(-12345, 2), mask_first_n(123Y, 4, -1, -1, -1, -1, '5'), mask(1.5);
--> Xxn茶_	-111	0	1999-05-05	AyA*	-12311	43	NULL
select unhex('141') = binary('\001A'), unhex('zz'), hex(-1Y), hex(1.5), hex(unbase64('Y Q==YQ')), hex(unbase64('-_8')), hex(encode('茶a', 'UTF-16')), decode(unhex('FFFE6100'), 'UTF-16'), decode(unhex('E9'), 'ISO-8859-1');
--> true	NULL	FFFFFFFFFFFFFFFF	312E35	61	FBFF	FEFF83360061	a	é
select sha2('a', 2), aes_encrypt('a', 'short'), hex(aes_encrypt('', repeat('k', 24))), aes_decrypt(binary('a'), repeat('k', 16)), uuid() rlike '^[0-9a-f]{8}-[0-9a-f]{4}-4', uuid() = uuid();
--> NULL	NULL	49F0F83E88B1A655A863A674ED27C59B	NULL	true	false
