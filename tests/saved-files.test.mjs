// Scripts, lessons and data as Windows and spreadsheets save them, on the native program.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { AS_GBK, SAVED_FORMS } from './support/saved.mjs';

const PROGRAM = process.env.SKEP ?? fileURLToPath(new URL('../target/debug/skep', import.meta.url));
const root = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-saved-'));
const at = (name) => path.join(root, 'root', name);
fs.cpSync(fileURLToPath(new URL('scripts/data/saved', import.meta.url)), at(''), { recursive: true });
after(() => fs.rmSync(root, { recursive: true }));

const skep = (args, input) => spawnSync(PROGRAM, ['--memory', '--local-root', root, ...args], { input, encoding: 'utf8' });
const SCRIPT = "-- 茶\nselect '茶',\n  length('a\nb'); -- 茶\nselect 2;\n";
const WAYS_TO_RUN = [
  ['-S', '-f', '作业 (1).hql'],
  ['-S', '-e', 'source 作业 (1).hql'],
  ['-S', '-e', '!hive -S < "作业 (1).hql"'],
  ['-S', '-e', '!beeline -u jdbc:hive2:// --silent=true --showHeader=false --outputformat=tsv2 -f "作业 (1).hql"'],
];

for (const [form, save] of Object.entries(SAVED_FORMS)) {
  test(`a script, a shell script and a lesson are read from ${form}`, () => {
    fs.writeFileSync(at('作业 (1).hql'), save(SCRIPT));
    for (const way of WAYS_TO_RUN) assert.equal(skep(way).stdout, '茶\t3\n2\n', way.join(' '));
    fs.writeFileSync(at('load.sh'), save('#!/bin/sh\n# 茶\ntea=茶\necho "$tea."\n'));
    assert.equal(skep(['-S', '-e', '!sh load.sh']).stdout, '茶.\n');
    fs.writeFileSync(at('lesson.md'), save('# 茶\n\n```file a.txt\n茶\n```\n'));
    assert.deepEqual(JSON.parse(spawnSync(PROGRAM, ['lesson', 'json', at('lesson.md')]).stdout).files, [['a.txt', '茶\n']]);
  });
}

test('GBK in comments does no harm. Elsewhere it is named, nothing runs, and iconv is the fix', () => {
  fs.writeFileSync(at('作业 (1).hql'), AS_GBK('-- 茶\nselect 1; -- 茶\n'));
  for (const way of WAYS_TO_RUN) assert.equal(skep(way).stdout, '1\n', way.join(' '));

  fs.writeFileSync(at('作业 (1).hql'), AS_GBK("select 1;\nselect '--茶';\n"));
  for (const way of WAYS_TO_RUN) {
    const { stdout, stderr, status } = skep(way);
    assert.deepEqual([stdout, status === 0], ['', false]);
    assert.match(stderr, /Line 2 of .* is not UTF-8\n.*GBK/);
  }
  assert.match(skep(['-S'], fs.readFileSync(at('作业 (1).hql'))).stderr, /Line 2 of standard input is not UTF-8/);
  assert.equal(skep(['-S', '-e', '!iconv -f gbk -t utf-8 作业*.hql | hive -S']).stdout, '1\n--茶\n');
  assert.match(skep(['-S', '-e', '!iconv -f utf-8 gbk.csv']).stderr, /illegal input sequence on line 1/);
});

test('UTF-16 with no byte order mark is named', () => {
  fs.writeFileSync(at('bare.hql'), Buffer.from(SCRIPT, 'utf16le'));
  assert.match(skep(['-f', 'bare.hql']).stderr, /not UTF-8 text.*\n.*UTF-16/);
});

const TEAS = "create table teas (id int, name string, price double) row format delimited fields terminated by ',';";
const load = (file) => `${TEAS} load data local inpath '${file}' into table teas;`;
const notices = (script) => skep(['-e', script]).stderr.split('\n').filter((line) => line.startsWith('Skep: '));

// tests/scripts/storage/saved-files.hql has the rows that Hive gives for these files.
test('LOAD says nothing of files that Hive reads well', () => {
  for (const file of ['bom.csv', 'crlf.csv', 'cr.csv', '茶 (1).csv', '100%.csv']) assert.deepEqual(notices(load(file)), [], file);
  assert.equal(skep(['-S', '-e', '!cp crlf.csv unix.csv; !dos2unix unix.csv; !cat unix.csv']).stdout, '1,龙井,2.5\n2,Assam,3\n');
});

test('LOAD names the cause of each misreading', () => {
  fs.writeFileSync(at('packed.csv'), gzipSync('1,a,2\n'));
  fs.writeFileSync(at('bare.csv'), Buffer.from('1,a,2\n', 'utf16le'));
  fs.writeFileSync(at('spaces.csv'), '1,a,2\n 2,b,3\n');
  fs.writeFileSync(at('padded.csv'), '1, a, 2\n');
  fs.writeFileSync(at('cleared.csv'), '1,a,2\n2,b,3\n3,c,4\n,,\n');
  for (const [file, cause] of [
    ['utf16.csv', /is UTF-16/],
    ['bare.csv', /is UTF-16/],
    ['packed.csv', /compressed with gzip/],
    ['gbk.csv', /not UTF-8.*'serialization.encoding'='GBK'/],
    ['semicolons.csv', /seems to use ';'/],
    ['title.csv', /first 3 lines .*'skip.header.line.count'='3'/],
    ['quotes.csv', /line 1: .* does not understand quotes/],
    ['blank-end.csv', /line 3: The line is blank/],
    ['padded.csv', /a space after its delimiter/],
    ['cleared.csv', /line 4: The line has only delimiters/],
    ['spaces.csv', /line 2: .* spaces around it/],
  ]) {
    assert.match(notices(load(file)).join('\n'), cause);
  }
  assert.match(skep(['-e', load('teas[1].csv')]).stderr, /reads brackets and braces in a path as a pattern/);
});

test('the fixes that LOAD offers give the clean rows', () => {
  for (const file of ['gbk.csv', 'title.csv']) {
    const fixes = notices(load(file)).map((notice) => notice.split('To fix it: ')[1]).join('');
    assert.equal(skep(['-S', '-e', `${load(file)} ${fixes} select * from teas`]).stdout, '1\t龙井\t2.5\n2\tAssam\t3.0\n');
  }
});
