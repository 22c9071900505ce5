// What is saved in IndexedDB, and the formats of earlier and later versions.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { attempt, hive, openSession, useSite } from '../support/browser.mjs';
import { useFirefox } from '../support/firefox.mjs';
import { assertSound, dump, restore, shell, unheldBlocks } from '../support/stored.mjs';
import { button, choose, editor, gridRows, openWorkbench, run } from '../support/workbench.mjs';
import { manifest, zip } from '../support/zip.mjs';

// The fixtures never change: every later version must read them.
const FIXTURES = new URL('../fixtures/', import.meta.url);
const STORED = JSON.parse(fs.readFileSync(new URL('indexeddb-1.json', FIXTURES), 'utf8'));
const EXPORTED = fs.readFileSync(new URL('workbench-1.zip', FIXTURES));
const site = useSite();

/** Both fixtures hold the same warehouse. */
async function assertHoldsTheFixture(page) {
  await hive(page, 'use shop; set hive.support.concurrency=true; set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager');
  assert.equal(await hive(page, 'select * from dear'), '龙井\t12.50\t2024\n');
  assert.equal(await hive(page, 'select * from stock order by name; select * from notes'), 'assam\t4\n龙井\t9\n{"taste":["malty"]}\n');
  assert.match(await hive(page, 'show grant role buyers on table dear'), /buyers\tROLE\tSELECT/);
  assert.equal((await shell(page, 'cat /root/teas.txt')).stdout, 'assam,3\n龙井,12.5\n');
  assert.equal(await hive(page, "insert into teas partition (year = 2025) values ('sencha', 9); select count(name) from teas"), '3\n');
  await assertSound(page);
}

for (const [name, browser] of [['Chromium', site], ['Firefox', useFirefox()]]) {
  test(`a warehouse of the first format still opens, in ${name}`, async (context) => {
    const page = await browser.open(context, 'api.html');
    await restore(page, STORED);
    await assertHoldsTheFixture(await openSession(page, {}));
  });

  test(`a workspace of the first format still opens, and goes out and in again, in ${name}`, async (context) => {
    const page = await browser.session(context, {});
    const scripts = await page.evaluate(async (bytes) => {
      const first = await skep.importWorkspace(Uint8Array.from(bytes));
      return [first, await skep.importWorkspace(await skep.exportWorkspace({ scripts: 'others' }))];
    }, [...EXPORTED]);
    assert.match(scripts[0], /from shop\.dear/);
    assert.equal(scripts[1], 'others');
    await assertHoldsTheFixture(page);
  });

  test(`a newer warehouse is refused and left as it is, in ${name}`, async (context) => {
    const page = await browser.session(context, {});
    const newer = { meta: [['head', { format: 1000, generation: 99 }]], blocks: [['0000000000000001-0', 'AA==']] };
    await restore(page, { version: 1, stores: newer });
    let before = await dump(page);
    assert.match((await attempt(page, 'create table t (i int)')).error, /in format 1000/);
    await assert.rejects(openSession(page, {}), /in format 1000.*A newer Skep saved it/);
    assert.deepEqual(await dump(page), before);

    await restore(page, { version: 1001, stores: { other: [] } });
    before = await dump(page);
    await assert.rejects(openSession(page, {}), /in format 1001/);
    assert.deepEqual(await dump(page), before);
  });
}

test('tables and files outlast the browser', async (context) => {
  const profile = site.profile(context);
  let page = await openSession(await profile.open(site.url('api.html')), {});
  await page.evaluate(() => skep.writeFile('/root/teas.txt', 'assam\n龙井\n'));
  await hive(page, `
    create database shop;
    create table shop.teas (name string) partitioned by (year int);
    load data local inpath '/root/teas.txt' into table shop.teas partition (year = 2024);
    insert into shop.teas partition (year = 2025) values ('sencha')`);
  await profile.quit();

  page = await openSession(await profile.open(site.url('api.html')), {});
  assert.equal(await hive(page, 'select * from shop.teas'), 'assam\t2024\n龙井\t2024\nsencha\t2025\n');
  assert.equal(await page.evaluate(async () => new TextDecoder().decode(await skep.readFile('/root/teas.txt'))), 'assam\n龙井\n');
  assert.equal(await hive(await openSession(page, { name: 'another' }), 'show databases'), 'default\n');
});

test('a workspace with a table that no statement could make is refused', async (context) => {
  const page = await site.session(context);
  const importTable = (type, buckets) => {
    const format = { serde: '', input_format: '', output_format: '', properties: {} };
    const storage = { columns: [{ name: 'a', type }], format, bucketing: { count: buckets, columns: ['a'], sorted_by: [] } };
    const table = { id: 1, database: 'default', name: 't', kind: 'Managed', owner: { User: 'root' }, created: 0, location: '/t' };
    const record = JSON.stringify({ ...table, storage, partition_columns: [], parameters: {}, last_write_id: 0 });
    return page.evaluate((bytes) => skep.importWorkspace(Uint8Array.from(bytes)), [...zip(manifest([], { 'table:default.t': record }))]);
  };
  const decimals = (precision, scale) => ({ Array: { Decimal: { precision, scale } } });
  await hive(page, 'create table mine (a int)');
  for (const table of [['Int', 0], ['Int', 1e9], [decimals(39, 0), 1], [decimals(2, 3), 1]]) {
    await assert.rejects(importTable(...table), /the record of default.t is wrong/);
  }
  assert.equal(await hive(page, 'show tables'), 'mine\n');
  await importTable(decimals(38, 38), 2);
  assert.equal(await hive(page, 'show tables'), 't\n');
});

test('the workbench opens a workspace of the first format, with its scripts', async (context) => {
  const page = await openWorkbench(site, context);
  await choose(page, 'Workspace', 'Import workspace');
  await page.getByRole('dialog').locator('input').setInputFiles({ name: 'w.zip', mimeType: 'application/zip', buffer: EXPORTED });
  await button(page, 'Replace and import').click();
  await editor(page).getByText('dear').waitFor();
  await run(page);
  assert.deepEqual(await gridRows(page), [['龙井', '12.50', '2024']]);
});

test('beside a newer warehouse, the workbench works in memory and says why', async (context) => {
  const page = await site.open(context, 'api.html');
  await restore(page, { ...STORED, stores: { ...STORED.stores, meta: [['head', { format: 1000, generation: 99 }]] } });
  const before = await dump(page);
  await page.goto(site.url());
  await page.getByText('Not saved: memory only').click();
  await page.getByText('A newer Skep saved it').waitFor();
  await page.keyboard.press('Escape');
  await run(page, 'create table t as select 1;');
  assert.deepEqual(await dump(page), before);
});

test('fsck names a file that has lost a block, and a record that has lost its table', async (context) => {
  const page = await site.open(context, 'api.html');
  await restore(page, STORED);
  await restore(page, { version: 1, stores: { blocks: STORED.stores.blocks.map(([id]) => [id, null]), records: [['table:shop.teas', null]] } });
  const { stdout, status } = await shell(await openSession(page, {}), 'hdfs fsck /');
  assert.match(stdout, /file:\/root\/teas.txt 20 bytes, 1 block\(s\): {2}MISSING 1 blocks.*year=2024: INCONSISTENT record.*Status: CORRUPT/s);
  assert.equal(status, 1);
});

test('an upload that is cancelled leaves no file and no blocks', async (context) => {
  const page = await site.session(context, {});
  const failure = await page.evaluate(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: (bytes) => bytes > 10e6 && stop.abort() };
    return skep.writeFile('/root/large', new Blob([new Uint8Array(150e6)]), options).catch((error) => error.name);
  });
  assert.equal(failure, 'AbortError');
  await assert.rejects(page.evaluate(() => skep.readFile('/root/large')), /does not exist/);
  assert.deepEqual(await unheldBlocks(page), []);
});
