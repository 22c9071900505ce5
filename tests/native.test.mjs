// The native program's saved warehouse, and its care for the real disk.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Batch } from './support/batch.mjs';

const PROGRAM = process.env.SKEP ?? fileURLToPath(new URL('../target/debug/skep', import.meta.url));
const FIXTURE = fileURLToPath(new URL('fixtures/home-1', import.meta.url));

/** A folder that holds a warehouse in `home` and a local disk in `disk`. */
class Place {
  constructor(context) {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-native-'));
    context.after(() => fs.rmSync(this.folder, { recursive: true }));
    fs.mkdirSync(this.at('disk/root'), { recursive: true });
    this.flags = ['--home', this.at('home'), '--local-root', this.at('disk')];
  }

  at = (name) => path.join(this.folder, name);
  list = (name) => fs.readdirSync(this.at(name), { recursive: true }).sort();
  attempt = (...args) => spawnSync(PROGRAM, [...this.flags, ...args], { encoding: 'utf8' });

  write(name, content) {
    fs.mkdirSync(path.dirname(this.at(name)), { recursive: true });
    fs.writeFileSync(this.at(name), content);
  }

  hive(script) {
    const { stdout, stderr, status } = this.attempt('-S', '-e', script);
    assert.equal(status, 0, stderr);
    return stdout;
  }

  fails(script, message) {
    const { stderr, status } = this.attempt('-S', '-e', script);
    assert.notEqual(status, 0, script);
    assert.match(stderr, message);
  }
}

test('no path or link leaves the local root', (context) => {
  const place = new Place(context);
  place.write('outside/secret', 'secret\n');
  fs.symlinkSync(place.at('outside'), place.at('disk/root/folder'));
  fs.symlinkSync('../../outside/secret', place.at('disk/root/file'));
  fs.symlinkSync(place.at('outside/new'), place.at('disk/root/dangling'));
  fs.symlinkSync('.', place.at('disk/root/loop'));
  place.hive('create table t (line string); dfs -touchz /empty');
  for (const source of ['../../outside/secret', 'folder/secret', 'file', '*']) {
    place.fails(`load data local inpath '${source}' into table t`, /No files matching/);
  }
  place.fails("insert overwrite local directory 'folder/out' select 1", /outside the local root/);
  place.fails('dfs -get /empty /root/file', /outside the local root/);
  place.fails('dfs -get /empty /root/dangling', /dangling/);
  assert.equal(place.hive('dfs -ls -R -C file:///root'), '');
  assert.deepEqual(place.list('outside'), ['secret']);
});

test('a directory is overwritten only while all its files are as Skep wrote them', (context) => {
  const place = new Place(context);
  const overwrite = (value) => `insert overwrite local directory 'out' select ${value}`;
  place.hive(overwrite(1));
  place.hive(overwrite(2));
  place.write('disk/root/out/deep/notes.txt', 'mine');
  const refusal = /Skep did not write \/root\/out\/deep\/notes.txt/;
  place.fails(overwrite(3), refusal);
  place.fails('dfs -rm -r file:///root/out', refusal);
  place.fails("create table t (i int) location 'file:///root/out'; drop table t", refusal);
  place.fails('insert overwrite table t select 4', refusal);
  place.fails('truncate table t', refusal);
  assert.equal(fs.readFileSync(place.at('disk/root/out/000000_0'), 'utf8'), '2\n');

  fs.rmSync(place.at('disk/root/out/deep'), { recursive: true });
  place.write('disk/root/out/000000_0', 'edited');
  place.fails(overwrite(3), /Skep did not write \/root\/out\/000000_0/);
});

test('a statement that fails leaves nothing on the real disk', (context) => {
  const place = new Place(context);
  place.write('disk/root/file', '');
  const both = "insert overwrite local directory 'good' select * insert overwrite local directory 'file' select *";
  place.fails(`from (select 1) one ${both}`, /MoveTask/);
  assert.deepEqual(place.list('disk/root'), ['file']);
});

test('a loaded file is copied, in blocks that end with lines', (context) => {
  const place = new Place(context);
  place.write('disk/root/big', `${'x'.repeat(999)}\n`.repeat(5000));
  place.hive("create table t (line string); load data local inpath 'big' into table t");
  fs.rmSync(place.at('disk/root/big'));
  assert.equal(place.hive('select count(*), min(length(line)) from t'), '5000\t999\n');
  assert.match(place.attempt('hdfs', 'fsck', '/user', '-files', '-blocks').stdout, /len=4194000\n.*len=806000\n.*HEALTHY/s);

  fs.rmSync(place.at(`home/blocks/${place.list('home/blocks')[0]}`));
  assert.match(place.attempt('hdfs', 'fsck', '/').stdout, /t\/big 5000000 bytes, 2 block\(s\): {2}MISSING 1 blocks.*CORRUPT/s);
  place.fails('select count(line) from t', /Could not obtain block/);
});

test('two processes that write at once lose nothing', async (context) => {
  const place = new Place(context);
  place.hive('create table n (i int); create table counter as select 0 c');
  const count = 'insert overwrite table counter select c + 1 from counter';
  const inserts = (from) => Array.from({ length: 15 }, (_, at) => `insert into n values (${from + at}); ${count}`).join(';');
  const writers = [0, 15].map((from) => spawn(PROGRAM, [...place.flags, '-S', '-e', inserts(from)], { stdio: 'inherit' }));
  assert.deepEqual(await Promise.all(writers.map((writer) => once(writer, 'exit'))), [[0, null], [0, null]]);
  assert.equal(place.hive('select count(*), sum(i) from n; select c from counter'), '30\t435\n30\n');
});

test("a process sees another's changes, and its temporary tables go only once it has gone", async (context) => {
  const place = new Place(context);
  const running = new Batch(PROGRAM, ['--home', place.at('home')]);
  context.after(() => running.close());
  await running.ask({ sql: "create temporary table draft as select 'kept' word" });
  place.hive("create table shared as select 'seen' word");
  assert.equal((await running.ask({ sql: 'select * from draft, shared' })).stdout, 'kept\tseen\n');
  running.child.kill('SIGKILL');
  await once(running.child, 'exit');
  assert.deepEqual([place.hive('dfs -ls /tmp/hive/root/_tmp_space.db'), place.list('home/blocks').length], ['', 1]);
});

test('a process that is killed loses no statement that it answered, and halves none', async (context) => {
  const place = new Place(context);
  place.hive('create table p (i int) partitioned by (k int)');
  const statements = ['set hive.exec.dynamic.partition.mode=nonstrict', ...Array(500).fill('insert into p partition (k) values (1, 1), (1, 2), (1, 3)')];
  let answered = 0;
  for (let round = 0; round < 8; round++) {
    const child = spawn(PROGRAM, [...place.flags, '--batch'], { stdio: ['pipe', 'pipe', 'inherit'] });
    child.stdin.on('error', () => {}).write(statements.map((sql) => `${JSON.stringify({ sql })}\n`).join(''));
    let replies = 0;
    for await (const line of readline.createInterface({ input: child.stdout })) {
      if (line.endsWith('"error":null}') && ++replies === 2) setTimeout(() => child.kill('SIGKILL'), 3 * round);
    }
    answered += replies - 1;
    const counts = place.hive('select count(i) from p group by k').trim().split('\n').map(Number);
    assert.deepEqual(counts, Array(3).fill(counts[0]));
    assert.ok(counts[0] === answered || counts[0] === answered + 1, `${counts[0]} rows after ${answered} answers`);
    answered = counts[0];
    assert.match(place.attempt('hdfs', 'fsck', '/').stdout, /Orphan blocks:\t0\n.*HEALTHY/s);
  }
});

// The fixture never changes: every later version must read it.
test('a warehouse of the first format still opens', (context) => {
  const place = new Place(context);
  fs.cpSync(FIXTURE, place.at('home'), { recursive: true });
  assert.equal(place.hive('select * from shop.dear'), '龙井\t12.50\t2024\n');
  assert.equal(place.hive("insert into shop.teas partition (year = 2025) values ('sencha', 9); select count(*) from shop.teas"), '3\n');
  assert.match(place.hive('show grant role buyers on table shop.dear'), /buyers\tROLE\tSELECT/);
});

test('scripts are refused as needing the browser, and jars with the way to write one', (context) => {
  const place = new Place(context);
  place.write('disk/root/f.js', "class Lower { static returns = 'string'; evaluate(s) { return s; } }");
  const scripts = ["create temporary function f as 'Lower'", "select transform (1) using 'node f.js'", 'compile `1` as javascript named g.js'];
  for (const script of scripts) place.fails(`add file f.js; ${script}`, /scripts need the browser/);
  place.fails("add file f.js; create temporary function f as 'Lowr'", /Did you mean Lower\?/);
  place.fails("select transform (1) using 'node f.js'", /Cannot find the script f\.js\nADD FILE it first/);
  for (const script of ['add jar udf.jar', "create function f as 'a.B'", "create temporary function f as 'a.B' using jar 'udf.jar'"]) {
    place.fails(script, /JavaScript.*ADD FILE f\.js.*Your own functions/);
  }
});
