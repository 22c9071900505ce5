// A workspace is exported from Skep and loaded on real Hive by its own script. Both must then give the same answers.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { PROGRAM } from '../support/bridge.mjs';
import { openHive } from '../support/hive.mjs';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const LOGIN = '-u jdbc:hive2://localhost:10000 -n root';
const FORMAT = ['--silent=true', '--outputformat=tsv2', '--showHeader=false'];
const TRANSACTIONS = ['set hive.support.concurrency=true', 'set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager'];
const CLEAN = ['drop materialized view if exists shop.totals', 'drop table if exists exported_teas', ...['shop', 'moved', 'vacant'].map((name) => `drop database if exists ${name} cascade`)];
const FOLDER = `export ${process.pid}`;
const LOAD = `HDFS_DIR=/exports/${process.pid} sh '${FOLDER}/load.sh' ${LOGIN}`;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-export-'));
let hive;
let exported;

function skep(...args) {
  const place = ['--home', path.join(scratch, 'home'), '--local-root', scratch];
  const outcome = spawnSync(PROGRAM, [...place, ...args], { encoding: 'utf8', env: { ...process.env, TZ: 'UTC' } });
  assert.equal(outcome.status, 0, outcome.stderr);
  return outcome;
}

/** The sorted lines of each statement, by statement. */
async function answers(statements, run) {
  const script = [...TRANSACTIONS, ...statements.flatMap((statement) => [statement, "select '<end>'"])].join(';\n');
  const outputs = (await run(`${script};\n`)).split('<end>\n');
  const lines = (output) => output.split('\n').map((line) => line.trim()).filter(Boolean).toSorted();
  return Object.fromEntries(statements.map((statement, at) => [statement, lines(outputs[at])]));
}

function onSkep(script) {
  fs.writeFileSync(path.join(scratch, 'root/ask.hql'), script);
  return skep('beeline', '-u', 'jdbc:hive2://', ...FORMAT, '-f', '/root/ask.hql').stdout;
}

async function onHive(script) {
  fs.writeFileSync(path.join(hive.folder, 'ask.hql'), script);
  const { status, stdout, stderr } = await hive.shell(`beeline ${LOGIN} ${FORMAT.join(' ')} -f ask.hql`);
  assert.equal(status, 0, stderr);
  return stdout;
}

async function assertSame(statements) {
  const expected = await answers(statements, onSkep);
  const found = await answers(statements, onHive);
  const differing = statements.filter((statement) => !isDeepStrictEqual(found[statement], expected[statement]));
  const only = (all) => differing.map((statement) => [statement, all[statement]]);
  assert.deepEqual(only(found), only(expected));
  return expected;
}

before(async () => {
  hive = await openHive();
  await answers(CLEAN, onHive);
  fs.cpSync(here('../scripts/data'), path.join(scratch, 'root/data'), { recursive: true });
  fs.copyFileSync(here('workspace.hql'), path.join(scratch, 'root/workspace.hql'));
  skep('-S', '-f', '/root/workspace.hql');
  exported = skep('export', path.join(hive.folder, FOLDER));
  const { status, stderr } = await hive.shell(LOAD);
  assert.equal(status, 0, stderr.slice(-3000));
});

after(() => {
  hive?.close();
  fs.rmSync(scratch, { recursive: true, force: true });
});

test('every table and view has the same columns, rows and count', async () => {
  const listed = skep('-S', '-e', 'show tables in shop').stdout.trim().split('\n');
  const names = ['exported_teas', 'moved.copied', ...listed.filter((name) => !name.includes('broken')).map((name) => `shop.\`${name}\``)];
  const found = await assertSame(names.flatMap((name) => [`describe ${name}`, `select * from ${name}`, `select count(*) from ${name}`]));
  assert.deepEqual(found['select count(*) from shop.`orders`'], ['200']);
  assert.deepEqual(found['select * from shop.`converted`'], ['1', '3', '4', '5', '6']);
});

test('partitions keep their values, however odd', async () => {
  const found = await assertSame([
    ...['orders', 'odd', 'emptied', 'logs', 'evolved', 'ledger', 'by_shop'].map((name) => `show partitions shop.${name}`),
    'select n from shop.odd where size is null or day is null or label is null',
    "select shop, sum(amount) from shop.orders where month = '2024-02' group by shop",
  ]);
  assert.equal(found['show partitions shop.odd'].length, 9);
});

test('buckets hold the same rows', async () => {
  const file = "regexp_extract(input__file__name, '[^/]*$', 0)";
  await assertSame([
    `select ${file}, id from shop.orders`,
    `select ${file}, id from shop.old_hash`,
    `select ${file}, line from shop.misnamed`,
    'select id from shop.old_hash tablesample (bucket 2 out of 3 on id)',
    'select id, row__id.bucketid from shop.ledger',
  ]);
});

test('comments, properties, kinds of table and constraints arrive', async () => {
  await assertSame(["show tblproperties exported_teas('note')", "show tblproperties exported_teas('comment')", "show tblproperties shop.as_orc('orc.compress')"]);
  const described = await onHive(['database extended shop', 'database vacant', 'formatted shop.outside', 'formatted shop.orders', 'formatted shop.members', 'formatted shop.cards'].map((what) => `describe ${what};\n`).join(''));
  const expected = ["茶店; it's", 'ann -- and bo', 'EXTERNAL_TABLE', `/exports/${process.pid}/hdfs/data/tea list`, '/user/hive/warehouse/shop.db/orders', 'Order(col:id, order:0)', 'members_key', 'level_given', 'cards_once', 'cards_member'];
  assert.deepEqual(expected.filter((text) => !described.includes(text)), []);
});

test('the tables can be written as before', async () => {
  await assertSame([
    "update shop.ledger set note = 'again' where id < 5",
    'delete from shop.ledger where id = 20',
    'select * from shop.ledger',
    "insert into shop.members (id, name, age) values (2, 'bo', 7)",
    'select * from shop.members',
    "insert into shop.shared values ('two')",
    'select * from shop.sharing',
  ]);
});

test('no name or value ran as a command, and broken views were reported', () => {
  assert.equal(fs.existsSync(path.join(hive.folder, 'injected')), false);
  assert.match(exported.stderr, /The view shop\.broken is left out/);
  assert.match(exported.stderr, /The view shop\.above_broken is left out/);
});

test('a wrong password uploads nothing', async () => {
  const refused = await hive.shell(`HDFS_DIR=/refused sh '${FOLDER}/load.sh' -u jdbc:hive2://localhost:10003 -n root -p wrong`);
  assert.match(refused.stderr, /Beeline could not connect/);
  assert.equal((await hive.shell('hadoop fs -test -e /refused')).status, 1);
});

test('loading again replaces nothing', async () => {
  assert.match((await hive.shell(LOAD)).stderr, /already exists in HDFS/);
  const elsewhere = await hive.shell(LOAD.replace('/exports/', '/again/'));
  assert.notEqual(elsewhere.status, 0);
  assert.match(elsewhere.stderr, /exported_teas already exists[^]*The load stopped/);
  await assertSame(['select * from exported_teas']);
});
