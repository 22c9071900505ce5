// Functions and TRANSFORM programs in JavaScript: what they compute, and how they fail.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { attempt, hive, useSite } from '../support/browser.mjs';
import { replay } from '../support/scripts.mjs';
import { define, tryToDefine, write, writeData } from '../support/udf.mjs';

const site = useSite();
const firstLine = ({ error }) => error?.split('\n')[0].replace(/^.*?(?=f\.js)/, '');

for (const name of ['functions.hql', 'transform.hql']) {
  test(name, async (context) => {
    const page = await site.session(context, { storage: 'indexeddb' });
    await writeData(page);
    await replay(`../udf/${name}`, (sql) => attempt(page, sql));
  });
}

/** A type, a value of it, and how a script's log shows that value. */
const VALUES = [
  ['boolean', 'false', 'false'],
  ['tinyint', '-127Y - 1Y', '-128'],
  ['smallint', '32767S', '32767'],
  ['int', '-2147483647 - 1', '-2147483648'],
  ['bigint', '-9007199254740991', '-9007199254740991'],
  ['bigint', '9007199254740993', '9007199254740993n'],
  ['bigint', '-9223372036854775807 - 1', '-9223372036854775808n'],
  ['float', 'float(0.1)', '0.10000000149011612'],
  ['double', "double('NaN')", 'NaN'],
  ['double', "double('4.9E-324')", '5e-324'],
  ['decimal(38,18)', '-12345678901234567890.123456789012345678BD', '"-12345678901234567890.123456789012345678"'],
  ['string', "'\ufeff茶\\n🍵'", '"\ufeff茶\\n🍵"'],
  ['string', "''", '""'],
  ['varchar(3)', "cast('tea' as varchar(3))", '"tea"'],
  ['char(4)', "cast('茶' as char(4))", '"茶"'],
  ['binary', "unhex('00FF')", '[0, 255]'],
  ['date', "date '0001-02-03'", '"0001-02-03"'],
  ['timestamp', "timestamp '9999-12-31 23:59:59.999999999'", '"9999-12-31 23:59:59.999999999"'],
  ['timestamp with local time zone', "timestamplocaltz '2024-06-01 08:00:00.5 Asia/Shanghai'", '"2024-06-01 00:00:00.5 UTC"'],
  ['interval_year_month', "interval '-1-2' year to month", '"-1-2"'],
  ['interval_day_time', "interval '1 2:3:4.000000005' day to second", '"1 02:03:04.000000005"'],
  ['array<array<string>>', "array(array('é', null), null, array('b'))", '[["é", null], null, ["b"]]'],
  ['map<int,decimal(2,1)>', 'map(2, 1.5, 1, null)', 'Map {2 => "1.5", 1 => null}'],
  ['struct<a:int,b:array<bigint>>', "named_struct('a', 1, 'b', array(2L))", '{a: 1, b: [2]}'],
  ['uniontype<int,string>', "create_union(1, 5, 'tea')", '{tag: 1, value: "tea"}'],
];

test('every type goes to a script and comes back as it was', async (context) => {
  const page = await site.session(context);
  // Among NULLs, so that no column has just one row.
  const columns = VALUES.map(([, value], at) => `if(n = 1, ${value}, null) as c${at}`);
  const rows = `(select ${columns} from (select explode(array(0, 1, 2, 1)) n) numbers) t`;
  const declared = VALUES.map(([type], at) => `c${at}: '${type}'`);
  await define(page, `class F {
    static columns = { ${declared} };
    process(...values) { if (values[0] !== null) values.forEach((value) => console.log([value])); this.forward(...values); }
  }`);
  const { stdout, log, error } = await attempt(page, `select f(*) from ${rows}`);
  assert.equal(error, null);
  assert.equal(stdout, await hive(page, `select * from ${rows}`));
  assert.deepEqual(log.split('\n').slice(0, VALUES.length), VALUES.map(([, , shown]) => `f.js: [${shown}]`));
});

/** A type, JavaScript that gives a value, and what is printed of it: nothing if it must be refused. */
const RESULTS = [
  ['int', '7n', '7'],
  ['int', 'undefined', 'NULL'],
  ['decimal(5,2)', '1 / 3', '0.33'],
  ['date', 'new Date(86400000)', '1970-01-02'],
  ['timestamp', 'new Date(1500)', '1970-01-01 00:00:01.5'],
  ['map<string,int>', '({ a: 1 })', '{"a":1}'],
  ['array<string>', "new Set(['a\\ud83c', '\\udf75b'])", '["a\ufffd","\ufffdb"]'],
  ['int', "'7'"],
  ['int', '1.5'],
  ['tinyint', '128'],
  ['bigint', '2 ** 53'],
  ['bigint', '2n ** 63n'],
  ['boolean', '1'],
  ['string', '7'],
  ['string', "Promise.resolve('a')"],
  ['decimal(5,2)', "'1234.5'"],
  ['date', "'soon'"],
  ['array<int>', "[1, 'a']"],
  ['struct<a:int>', '({ b: 1 })'],
];

test('a result is converted only where nothing is lost, and is otherwise refused', async (context) => {
  const page = await site.session(context);
  const forwarded = (chosen) => `[${RESULTS.map(([, code], at) => `${chosen(at)} ? ${code} : null`)}]`;
  await define(page, `class F {
    static columns = { ${RESULTS.map(([type], at) => `c${at}: '${type}'`)} };
    process(n) { this.forward(...${forwarded((at) => (RESULTS[at][2] ? 'n < 0' : `n === ${at}`))}); }
  }`);
  assert.equal(await hive(page, 'select f(-1)'), `${RESULTS.map(([, , printed = 'NULL']) => printed).join('\t')}\n`);
  for (const [at, [type, code, printed]] of RESULTS.entries()) {
    if (printed) continue;
    const refusal = firstLine(await attempt(page, `select f(${at})`));
    assert.match(refusal ?? code, /^f\.js:3: process\(\) gave .*, which is not of type /);
    assert.ok(refusal.endsWith(type === 'array<int>' ? 'int' : type), refusal);
  }
});

test('a failure names the file and the line, shows the call, and keeps the log', async (context) => {
  const page = await site.session(context);
  await define(page, [
    "const size = (text) => text.length;",
    'class F {',
    "  static returns = 'int';",
    '  evaluate(text, how) {',
    "    console.log('got %s', text, { how });",
    "    if (how === 1) throw 'no good';",
    "    if (how === 2) return JSON.parse(text);",
    '    return how === 3 ? this.evaluate(text, how) : size(text);',
    '  }',
    '}',
  ].join('\r\n'));
  const { log, error } = await attempt(page, 'select max(f(null, 0))');
  assert.deepEqual(error.split('\n'), [
    "FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask. f.js:1: TypeError: Cannot read properties of null (reading 'length')",
    '  1 | const size = (text) => text.length;',
    'It was called as evaluate(null, 0).',
    'NULL arrives as null. Test for it first: if (x === null) return null;',
  ]);
  assert.match(log, /^f\.js: got null \{how: 0\}$/m);
  assert.equal(firstLine(await attempt(page, "select f('a', 1)")), 'f.js:6: threw "no good"');
  assert.match(firstLine(await attempt(page, "select f('a', 2)")), /^f\.js:7: SyntaxError/);
  assert.equal(firstLine(await attempt(page, `select f('"a"', 2)`)), 'f.js:4: evaluate() gave "a", which is not of type int');
  const recursion = await attempt(page, "select f('a', 3)");
  assert.match(firstLine(recursion), /^f\.js:\d: RangeError/);
  assert.equal(recursion.log.match(/^f\.js: got/gm).length, 1000);
  assert.match(recursion.log, /^Only the first 1000 lines/m);

  await write(page, '/root/f.js', "async function main() {\n  console.error('starting');\n  await null;\n  require('http');\n}\nmain();");
  const program = await attempt(page, "select transform (1) using './f.js'");
  assert.equal(firstLine(program), "f.js:4: cannot require('http'): the modules here are process, fs, readline");
  assert.match(program.log, /^f\.js: starting$/m);
  assert.match((await attempt(page, "select f('a', 0)")).log, /f\.js has changed\. To use the new code, run CREATE TEMPORARY FUNCTION f again/);
});

test('CREATE says what is wrong with a class, and leaves the old function in place', async (context) => {
  const page = await site.session(context);
  await define(page, "class F { static returns = 'int'; evaluate() { return 1; } }");
  const refusals = [
    ['class F {\n  evaluate() {\n}\n', 'f.js:3: SyntaxError: the brackets do not match up by the end of the file'],
    ['\nexport class F {}', "f.js:2: SyntaxError: Unexpected token 'export'"],
    ['class F extends UDF {}', 'f.js:1: ReferenceError: UDF is not defined'],
    ['{ class F {} }', 'f.js: class F is not declared at the top level of the file'],
    ['class F { evalute() {} }', 'f.js: class F does not implement UDF, UDAF or UDTF'],
    ['class F { evaluate() {} }', 'f.js: class F does not declare its type in `returns`'],
    ["class F { static returns = 'number'; evaluate() {} }", 'f.js: class F names a type that Hive does not have: number'],
    ['class F { iterate() {} terminate() {} }', 'f.js: class F has no method terminatePartial'],
    ['class F { process() {} }', 'f.js: class F does not declare its type in `columns`'],
  ];
  for (const [source, refusal] of refusals) assert.equal(firstLine(await tryToDefine(page, source)), refusal);
  assert.match((await tryToDefine(page, `class F {} //${'x'.repeat(1 << 20)}`)).error, /at most 1 MB/);
  assert.equal(await hive(page, 'select f()'), '1\n');
});

test('COMPILE writes and adds a file, and the newest class of a name wins', async (context) => {
  const page = await site.session(context);
  await define(page, "class F { static returns = 'int'; evaluate() { return 1; } }");
  const code = "class F { static returns = 'string'; evaluate(n) { n--; return `it is ${n}`; } }";
  const script = `compile \`${code}\` as javascript named g.js; create temporary function f as 'F'; select f(3); list files`;
  assert.equal(await hive(page, script), 'it is 2\n/tmp/compiled/g.js\nf.js\n');
  assert.match((await attempt(page, 'compile `\nclass {` as javascript named g.js')).error, /^FAILED: g\.js:2: SyntaxError/);
  assert.equal(await hive(page, "create temporary function f as 'F'; select f(3)"), 'it is 2\n');
});

test('a table function that never stops forwarding is stopped', async (context) => {
  const page = await site.session(context);
  await define(page, "class F { static columns = { s: 'string' }; process() { for (const s = 'x'.repeat(1e6); ; ) this.forward(s); } }");
  assert.equal(firstLine(await attempt(page, 'select f()')), 'f.js:1: process() gave more than 256 MB for one batch of rows');
});
