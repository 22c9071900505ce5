// Work that would never end, or is past a limit, or is as large as must work. The page, the API and the CLI all try it.
// `cargo xtask runaways` sets SKEP_RUNAWAYS, which adds the cases marked `long` and holds each cancel to a second.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';

const IS_LONG_RUN = Boolean(process.env.SKEP_RUNAWAYS);
const MOST_CANCEL_MS = 1000;

const chosen = (cases) => cases.filter(({ long }) => IS_LONG_RUN || !long);
const list = (count, separator, item) => Array.from({ length: count }, (_, at) => item(at)).join(separator);
const nest = (depth, wrap, core) => (depth === 0 ? core : wrap(nest(depth - 1, wrap, core)));
const numbers = (count) => `(select posexplode(split(space(${count - 1}), ' ')) as (i, blank))`;
const BACKTRACKS = String.raw`(a+)+\\1c|b`;

/** For the local disk, under /root. */
export const FILES = {
  'itself.hql': 'source itself.hql;',
  'twice.hql': 'set hive.cli.errors.ignore=true; source twice.hql; source twice.hql; source twice.hql; source twice.hql;',
  // 3 GiB in 3 MB.
  'bomb.gz': Buffer.concat(Array(192).fill(gzipSync(Buffer.alloc(16 << 20, 'a')))),
};

/** Gives the session what it must not lose: a database, a variable, a table, a temporary table and a macro. */
export const SET_UP = `create database work; use work; set hivevar:least=4990;
  create table n as select i from ${numbers(5000)} x; create table two as select i a from n where i < 2;
  create temporary table kept as select 'tea' name; create temporary macro loud(word string) upper(word);`;
export const INTACT = { hql: 'select loud(name), count(*) from n, kept where i >= ${least} group by name', prints: 'TEA\t10\n' };

/** Each has `hql` or a `shell` command, and ends only if it is cancelled. */
export const ENDLESS = chosen([
  { name: 'a huge cross join', hql: 'insert overwrite table n select count(*) from n a, n b, n c where a.i + b.i + c.i < 0' },
  { name: 'a catastrophic regex on each row', hql: `select max(regexp_replace(concat(repeat('aaaaaaaaaaaaaaab', 500), i), '${BACKTRACKS}', '')) from n` },
  { name: 'a catastrophic regex on a constant', hql: `select regexp_replace(repeat('aaaaaaaaaaaaaaab', 200000), '${BACKTRACKS}', '')` },
  { name: 'an endless shell loop', shell: 'while true; do :; done' },
  { name: 'a catastrophic regex in sed', shell: String.raw`printf 'aaaaaaaaaaaaaaab%.0s' {1..200000} | sed -E 's/(a+)+\1c|b//g'` },
  { name: 'lateral views that multiply', hql: `select count(*) from n ${list(4, ' ', (at) => `lateral view explode(split(space(999), ' ')) e${at} as c${at}`)}` },
  { name: 'a file that sources itself four times', shell: 'hive -S -f twice.hql 2> /dev/null' },
  { name: 'a quadratic LIKE', long: true, hql: "select concat(repeat('a', 3000000), a) like concat('%', repeat('_', 100000), 'b%') from two" },
  { name: 'levenshtein on each row', long: true, hql: "select max(levenshtein(repeat('a', 9000), rpad(i, 9000, 'b'))) from n" },
  { name: 'a cubic XPath', long: true, hql: "select xpath(concat('<r>', repeat('<a/>', 9000), a, '</r>'), '//a[//a[//a]]') from two" },
  { name: 'an endless loop of statements', long: true, shell: "while :; do hive -S -e 'select count(*) from work.n'; done" },
  { name: 'an endless loop that prints and clears', long: true, shell: 'while :; do echo again; clear; done' },
  { name: 'a function that calls itself twice', long: true, shell: 'f() { [ $1 = 0 ] || { f $(($1 - 1)); f $(($1 - 1)); }; }; f 24' },
  { name: 'sorts of ten million lines', long: true, shell: 'while :; do seq 10000000 | sort -rn | wc -l; done' },
]);

/** Each fails by itself, and `says` why. */
export const REFUSED = chosen([
  { name: "repeat('x', 2e9)", hql: "select repeat('x', 2e9)", says: /No matching method/ },
  { name: 'repeat', hql: "select repeat('x', 2000000000)", says: /more than 256 MB/ },
  { name: 'lpad', hql: "select lpad(i, 2000000000, 'x') from n", says: /more than 256 MB/ },
  { name: 'space', hql: "select explode(split(space(2000000000), ' '))", says: /more than 256 MB/ },
  { name: 'stack', hql: 'select stack(2000000000, 1)', says: /more than 256 MB/ },
  { name: 'replicate_rows', hql: 'select replicate_rows(9000000000000L, 1)', says: /more than 256 MB/ },
  { name: 'a type that doubles', hql: nest(40, (inner) => `select struct(a, a) a from (${inner}) x`, 'select a from two'), says: /over 10000 parts/ },
  { name: 'a type nested 33 deep', hql: `create table deep (a ${nest(33, (inner) => `struct<a:${inner}>`, 'int')}) stored as orc`, says: /over 32 deep/ },
  { name: 'an IN that doubles', hql: `select ${nest(40, (inner) => `(${inner}) in (a = 1, a = 2)`, 'a = 1')} from two`, says: /expands to over/ },
  { name: 'CTEs that double', hql: `with c0 as (select a from two), ${list(40, ', ', (at) => `c${at + 1} as (select a from c${at} union all select a from c${at})`)} select * from c40`, says: /expands to over/ },
  { name: 'deep parentheses', hql: `select ${nest(300, (inner) => `(${inner})`, '1')}`, says: /deeper than 256 levels/ },
  { name: '201 joins', hql: `select 1 from two t ${list(201, ' ', (at) => `join two t${at} on t.a = t${at}.a`)}`, says: /more than 200 joins/ },
  { name: '5,001 columns', hql: `create table wide (${list(5001, ',', (at) => `c${at} int`)})`, says: /more than 5000 columns/ },
  { name: 'too many dynamic partitions', hql: 'create table p (n int) partitioned by (k int, l int); insert into p partition (k = 1, l) select i, i from n', says: /more than 100 dynamic partitions/ },
  { name: 'a file that sources itself', hql: 'source /root/itself.hql', says: /nested more than 16 deep/ },
  { name: 'a glob of a billion alternatives', hql: `dfs -ls /${'{a,b}'.repeat(30)}`, says: /more than 10000 alternatives/ },
  { name: 'a glob that goes down and up', hql: `dfs -ls ${'/*/{..}'.repeat(40)}/none`, says: /No such file/ },
  { name: 'a function that calls itself', shell: 'f() { f; f; }; f', says: /nested more than 100 deep/ },
  { name: 'hive inside itself', shell: `echo '!hive -S -f again.hql;' > again.hql; hive -S -f again.hql`, says: /nested more than 100 deep/ },
  { name: 'a huge brace range', shell: 'echo {1..2000000000}', says: /at most 1000000 words/ },
  { name: 'a huge seq', shell: 'seq 2000000000', says: /at most 10000000 numbers/ },
  { name: 'a statement of 17 MiB', long: true, hql: `select '${'x'.repeat(17 << 20)}'`, says: /more than 16 MiB/ },
  { name: 'split into 200 million', long: true, hql: "select size(split(space(200000000), ' '))", says: /more than 256 MB/ },
  { name: 'a string that doubles', long: true, hql: nest(40, (inner) => `select concat(a, a) a from (${inner}) x`, "select 'x' a"), says: /more than 256 MB/ },
  { name: 'a gzip bomb in a table', long: true, hql: "create table z (s string); load data local inpath '/root/bomb.gz' into table z; select count(*) from z", says: /1 GB|1 GiB/ },
  { name: 'a gzip bomb in -text', long: true, hql: 'dfs -text file:///root/bomb.gz', says: /1 GB|1 GiB/ },
  { name: 'a result past the memory limit', long: true, hql: "select a.i, b.i, c.i from n a, n b, n c", says: /skep\.memory\.limit/ },
  { name: 'a tree that doubles', long: true, shell: 'mkdir tree; for i in {1..40}; do cp -r tree copy || break; mv copy tree/$i; done; rm -r tree', says: /at most 100000 files/ },
  { name: 'arguments that double', long: true, shell: 'f() { f "$@" "$@"; }; f "$(seq 100000)"', says: /64 MiB in all/ },
  { name: 'a long word in braces', long: true, shell: 'echo {1..90000}"$(seq 100000)"', says: /64 MiB in all/ },
  { name: 'variables without end', long: true, shell: '(x=$(seq 100000); i=0; while :; do export v$((i++))="$x"; done)', says: /128 MiB in all/ },
  { name: 'printf without end', long: true, shell: 'printf "$(seq 100000)%s" {1..100000}', says: /at most 512 MiB/ },
  { name: 'one file a thousand times', long: true, shell: 'seq 1000000 > f; cat $(printf "f %.0s" {1..1000})', says: /at most 512 MiB/ },
]);

const unions = (operator, side) => `select count(*) from (${list(501, ' ', (at) => `${at ? operator(at) : ''} ${side(at)}`)}) u`;

/** Each works, and `prints` this. They are at or near the limits, where a browser's small stack would show. */
export const LARGE = chosen([
  { name: 'a 5 MB INSERT', hql: `create table big (id int, name string); insert into big values ${list(230_000, ',', (at) => `(${at},'name ${at}')`)}; select count(*), max(id) from big`, prints: '230000\t229999\n' },
  { name: 'a 5 MB INSERT of single digits', long: true, hql: `create table digits (a int, b int); insert into digits values ${list(880_000, ',', () => '(1,2)')}; select sum(b) from digits`, prints: '1760000\n' },
  { name: '5,000 ORs of one column', hql: `select count(*) from n where ${list(5001, ' or ', (at) => `i = ${2 * at}`)}`, prints: '2500\n' },
  { name: '5,000 ORs of two conditions', hql: `select a from two where ${list(5001, ' or ', (at) => `(a > ${at} and a + 1 < ${at + 3})`)}`, prints: '1\n' },
  { name: '500 UNION ALLs', hql: unions(() => 'union all', (at) => `select a + ${at} a from two`), prints: '1002\n' },
  { name: '500 UNIONs of both kinds', hql: unions((at) => (at % 2 ? 'union' : 'union all'), (at) => `select a + ${at} a from two`), prints: '503\n' },
  { name: '500 UNIONs of joins', hql: unions(() => 'union all', () => 'select l.a from two l join two r on l.a = r.a'), prints: '1002\n' },
  { name: '200 joins', hql: `select count(*) from two t0 ${list(200, ' ', (at) => `join two t${at + 1} on t${at}.a = t${at + 1}.a`)}`, prints: '2\n' },
  { name: '250 additions', hql: `select max(a${' + a'.repeat(250)}) from two`, prints: '251\n' },
  { name: '120 nested CASEs', hql: `select max(${nest(120, (inner) => `case when a >= 0 then abs(${inner}) end`, 'a')}) from two`, prints: '1\n' },
  { name: '60 nested subqueries', hql: nest(60, (inner) => `select max(a) + 1 a from (${inner}) x`, 'select a from two'), prints: '61\n' },
  { name: '95 chained CTEs', hql: `with c0 as (select a from two), ${list(95, ', ', (at) => `c${at + 1} as (select a + 1 a from c${at} where a >= 0)`)} select max(a) from c95`, prints: '96\n' },
  { name: 'a split for each byte', long: true, hql: "create table fat as select repeat('x', 400) from n; set mapreduce.input.fileinputformat.split.maxsize=1; select count(*) from fat; reset mapreduce.input.fileinputformat.split.maxsize", prints: '5000\n' },
  { name: '5,000 columns', long: true, hql: `create table widest as select ${list(5000, ',', (at) => `sum(a + ${at}) c${at}`)} from two; select c4999 from widest`, prints: '9999\n' },
  { name: '10,000 partitions', long: true, prints: '10000\n', hql: `set hive.exec.dynamic.partition.mode=nonstrict;
    set hive.exec.max.dynamic.partitions=10000; set hive.exec.max.dynamic.partitions.pernode=10000;
    create table parts (n int) partitioned by (k int); insert into parts partition (k) select i, i from ${numbers(10_000)} x;
    select count(distinct k) from parts` },
]);

/** How long work runs before it is cancelled. */
export const HEAD_START_MS = IS_LONG_RUN ? 1500 : 300;

/** In a long run, reports how long a cancel took, and fails if that was too long. */
export function noteCancel(test, milliseconds) {
  if (!IS_LONG_RUN) return;
  test.diagnostic(`cancelled in ${Math.round(milliseconds)} ms`);
  assert.ok(milliseconds < MOST_CANCEL_MS);
}
