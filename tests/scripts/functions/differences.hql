-- Where Skep departs from Hive on purpose, so these results are not recorded from it.
-- Hive gives ':b', half of the emoji, false and 9007199254740992.
select substring_index('a::b', '::', -1), substr('😀bc', 2), 'a\nb' like 'a_b', floor(9007199254740993L);
--> b	bc	true	9007199254740993
-- Hive runs out of memory or time.
select length(repeat('x', 2000000000));
--! FAILED: A function's results for one batch of rows would take more than 256 MB
select stack(2000000000, 1);
--! {{*}}A function's results for one batch of rows would take more than 256 MB
select concat(repeat('a', 60), 'bc') rlike '^(a+)+\\1b(?!c)$';
--! FAILED: A regular expression backtracked more than 1000000 times on one value
select concat(repeat('a', 60), 'b') rlike '^(a+)+$', get_json_object(concat(repeat('[', 100000), repeat(']', 100000)), '$[1]');
--> false	NULL
select reflect('java.lang.Math', 'abs', -1);
--! FAILED: Skep does not support the function reflect
