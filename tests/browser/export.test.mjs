// "Export for a cluster", in the page and on the command line. tests/hive/export.test.mjs loads an export on real Hive.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { inflateRawSync } from 'node:zlib';
import { PROGRAM } from '../support/bridge.mjs';
import { useSite } from '../support/browser.mjs';
import { button, choose, downloaded, openWorkbench, run } from '../support/workbench.mjs';

const site = useSite();

const TABLES = `
  create table teas (name string) partitioned by (kind string);
  insert into teas partition (kind='it\\'s') values ('龙井');
  create external table notes (line string) location '/data/notes';
  insert into notes values (repeat('leaf ', 200));
  set hive.support.concurrency=true;
  set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
  create table ledger (n int) stored as orc tblproperties ('transactional'='true');
  insert into ledger values (1), (2), (3);
  delete from ledger where n = 2;
  create view names as select name from teas;`;

/** The files of a zip, by name. */
function unzip(zip) {
  const files = {};
  for (let at = zip.readUInt32LE(zip.length - 6); zip.readUInt32LE(at) === 0x02014b50; ) {
    const [nameLength, extra, comment] = [28, 30, 32].map((offset) => zip.readUInt16LE(at + offset));
    const header = zip.readUInt32LE(at + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const bytes = zip.subarray(start, start + zip.readUInt32LE(at + 20));
    files[zip.toString('utf8', at + 46, at + 46 + nameLength)] = zip.readUInt16LE(at + 10) === 0 ? bytes : inflateRawSync(bytes);
    at += 46 + nameLength + extra + comment;
  }
  return files;
}

function useProgram(context) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-export-'));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  const skep = (...args) => spawnSync(PROGRAM, ['--home', 'home', ...args], { cwd: folder, encoding: 'utf8' });
  return { folder, skep };
}

test('the page and the command line export the same files', async (context) => {
  const page = await openWorkbench(site, context);
  await run(page, `${TABLES} create temporary table passing (a int);`);
  await choose(page, 'Workspace', 'Export for a cluster');
  const files = unzip(await downloaded(page, () => button(page, 'Download').click()));
  assert.equal(await page.locator('dialog').getByRole('note').textContent(), 'default.passing is left out: it is temporary.');
  assert.deepEqual(Object.keys(files).map((name) => name.replace('skep-export/', '')).toSorted(), [
    'data/hdfs/data/notes/000000_0',
    'data/staging/default.ledger/0.0/000000_0',
    'data/staging/default.teas/0.0/000000_0',
    'load.hql',
    'load.sh',
    'tables.hql',
    'views.hql',
  ]);
  assert.match(files['skep-export/load.hql'].toString(), /INTO TABLE `default`\.`teas` PARTITION \(`kind`='it\\'s'\);/);

  const { folder, skep } = useProgram(context);
  skep('-e', TABLES);
  assert.match(skep('export', 'skep-export').stdout, /Exported 3 table\(s\) and 1 view\(s\)/);
  for (const [name, bytes] of Object.entries(files)) assert.deepEqual(fs.readFileSync(path.join(folder, name)), bytes, name);
  const live = "create table live (n int) stored as orc; load data local inpath 'skep-export/data/staging/default.ledger/0.0' into table live";
  assert.equal(skep('-S', '-e', `${live}; select * from live`).stdout, '1\n3\n');
});

test('an export replaces no folder, and a refused one leaves none', (context) => {
  const { folder, skep } = useProgram(context);
  skep('-e', 'create table quoted (`say "a" now` int)');
  assert.match(skep('export', 'home').stderr, /home already exists/);
  assert.match(skep('export', 'out').stderr, /Cannot export default\.quoted: .* 'say "a" now'[^]*ALTER TABLE/);
  assert.deepEqual(fs.readdirSync(folder), ['home']);
});
