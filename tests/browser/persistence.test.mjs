// What is saved in IndexedDB, and what happens when it cannot be.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { attempt, hive, openSession, useSite } from '../support/browser.mjs';

const site = useSite();

/** Calls `use` with the object store `name` of the default warehouse, and gives the result of its request. */
function withObjectStore(page, name, use) {
  return page.evaluate(`new Promise((resolve) => {
    indexedDB.open('skep/default').onsuccess = ({ target: { result: database } }) => {
      const transaction = database.transaction('${name}', 'readwrite');
      const request = (${use})(transaction.objectStore('${name}'));
      transaction.oncomplete = () => resolve(request.result);
    };
  })`);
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

test('two tabs that write at once lose nothing', async (context) => {
  const first = await site.session(context, {});
  const second = await first.context().newPage();
  await second.goto(site.url('api.html'));
  await openSession(second, {});
  await hive(first, 'create table n (i int)');
  const inserts = (from) => Array.from({ length: 15 }, (_, at) => `insert into n values (${from + at})`).join(';');
  await Promise.all([hive(first, inserts(0)), hive(second, inserts(15))]);
  for (const page of [first, second]) assert.equal(await hive(page, 'select count(*), sum(i) from n'), '30\t435\n');
});

test('a warehouse in a newer format is refused and left as it is', async (context) => {
  const page = await site.session(context, {});
  await page.evaluate(() => skep.close());
  await withObjectStore(page, 'meta', (store) => store.put({ format: 1000, generation: 7 }, 'head'));
  await assert.rejects(openSession(page, {}), /in format 1000.*A newer Skep saved it/);
  assert.deepEqual(await withObjectStore(page, 'meta', (store) => store.get('head')), { format: 1000, generation: 7 });
});

test('full storage fails the statement, keeps the old data, and can be freed', async (context) => {
  const page = await site.profile(context).open(site.url('api.html'));
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Storage.overrideQuotaForOrigin', { origin: new URL(site.url()).origin, quotaSize: 10_000_000 });
  await openSession(page, {});
  const uploadNoise = (path, lines) => page.evaluate(([file, length]) => {
    return skep.writeFile(file, Array.from({ length }, () => `${crypto.randomUUID()}\n`).join(''));
  }, [path, lines]);
  await hive(page, 'create table ids (id string); create table copies like ids');
  await uploadNoise('hdfs:///user/hive/warehouse/ids/0', 120_000);

  await assert.rejects(uploadNoise('/root/more', 400_000), /storage for this site is full/);
  const { error } = await attempt(page, "insert into copies select concat(id, reverse(id), upper(id)) from ids");
  assert.match(error, /storage for this site is full/);
  assert.equal(await hive(page, 'select count(id) from ids; select count(id) from copies'), '120000\n0\n');
  await hive(page, "drop table ids purge; insert into copies values ('one')");
});

test('an upload that is cancelled leaves no file and no blocks', async (context) => {
  const page = await site.session(context, {});
  const before = await withObjectStore(page, 'blocks', (store) => store.count());
  const failure = await page.evaluate(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: (bytes) => bytes > 10e6 && stop.abort() };
    return skep.writeFile('/root/large', new Blob([new Uint8Array(150e6)]), options).catch((error) => error.name);
  });
  assert.equal(failure, 'AbortError');
  await assert.rejects(page.evaluate(() => skep.readFile('/root/large')), /does not exist/);
  assert.equal(await withObjectStore(page, 'blocks', (store) => store.count()), before);
});
