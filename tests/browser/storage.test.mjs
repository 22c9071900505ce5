// Storage that is full, blocked or cleared: what the API and the page say, and what is left.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { attempt, hive, openSession, useSite } from '../support/browser.mjs';
import { useFirefox } from '../support/firefox.mjs';
import { anotherSession, assertSound, dump, shell, unheldBlocks } from '../support/stored.mjs';
import { button, choose, downloaded, editor, gridRows, openWorkbench, ready, retype, run, treeItem } from '../support/workbench.mjs';

const [site, firefox] = [useSite(), useFirefox()];
const FULL = /storage for this site is full/;
const origin = () => new URL(site.url()).origin;
const badge = (page, words) => page.locator('header .storage').getByText(words, { exact: true }).waitFor();

async function command(page, name, parameters) {
  await (await page.context().newCDPSession(page)).send(name, { origin: origin(), ...parameters });
}

/** Chromium remembers the room that it last found, so a new quota counts only once it has started again. */
async function reopenWithQuota(profile, quotaSize, address) {
  await profile.quit();
  const page = await profile.open('about:blank');
  await command(page, 'Storage.overrideQuotaForOrigin', { quotaSize });
  await page.goto(site.url(address));
  return page;
}

async function listen(page) {
  await page.evaluate(async () => {
    globalThis.news = [];
    globalThis.skep = await Skep.open({ history: true, workers: 1, onStorage: (news) => globalThis.news.push(news) });
  });
  return page;
}

/** Lines that do not compress, as browsers would. */
const uploadNoise = (page, path, lines) =>
  page.evaluate(([file, length]) => skep.writeFile(file, Array.from({ length }, () => `${crypto.randomUUID()}\n`).join('')), [path, lines]);

for (const [name, open] of [
  ['Chromium', (context) => reopenWithQuota(site.profile(context), 10_000_000, 'api.html')],
  ['Firefox', (context) => firefox.profile(context, { 'dom.quotaManager.temporaryStorage.fixedLimit': 10_000 }).open(firefox.url('api.html'))],
]) {
  test(`full storage fails the statement, keeps the old data, and is freed by DROP, in ${name}`, async (context) => {
    const page = await listen(await open(context));
    await hive(page, 'create table ids (id string); create table copies like ids');
    await uploadNoise(page, 'hdfs:///user/hive/warehouse/ids/0', 120_000);
    await assert.rejects(uploadNoise(page, '/root/more', 400_000), FULL);
    assert.match((await attempt(page, 'insert into copies select concat(id, reverse(id), upper(id)) from ids')).error, FULL);
    assert.equal(await hive(page, 'select count(id) from ids; select count(id) from copies'), '120000\n0\n');
    assert.equal(await page.evaluate(() => globalThis.news[0]), 'full');

    await hive(page, 'drop table ids');
    assert.deepEqual([await unheldBlocks(page), await page.evaluate(() => globalThis.news.at(-1))], [[], 'saved']);
    // The last of these fits only once Undo has let go of the others.
    for (let round = 0; round < 4; round++) await uploadNoise(page, '/root/more', 80_000);
    await assertSound(page);
  });
}

test('with no room at all, reading, exporting and deleting still work', async (context) => {
  const profile = site.profile(context);
  let page = await openSession(await profile.open(site.url('api.html')), {});
  await hive(page, `create database old; create table old.t as select 1; create table kept as select 'tea';
    create table p (id string) partitioned by (k int); alter table p add partition (k = 1) partition (k = 2)`);
  for (const file of ['hdfs:///user/hive/warehouse/p/k=1/0', 'hdfs:///user/hive/warehouse/p/k=2/0', '/root/noise']) await uploadNoise(page, file, 20_000);

  page = await listen(await reopenWithQuota(profile, 1, 'api.html'));
  const other = await anotherSession(page);
  assert.match((await attempt(page, 'create table t (i int)')).error, FULL);
  assert.ok(await page.evaluate(async () => (await skep.exportWorkspace()).size > 1e6));
  await hive(page, 'alter table p drop partition (k = 1)');
  assert.equal(await hive(other, 'select k, count(id) from p group by k'), '2\t20000\n');
  await hive(other, 'drop table p');
  await hive(page, 'drop database old cascade');
  assert.equal((await shell(page, 'rm /root/noise')).status, 0);
  assert.equal(await hive(other, 'show databases; show tables; select * from kept'), 'default\nkept\ntea\n');
  assert.deepEqual([await unheldBlocks(page), (await dump(page, false)).stores.blocks.length], [[], 3]);

  page = await openSession(await reopenWithQuota(profile, 1e9, 'api.html'), {});
  assert.equal(await hive(page, "insert into kept values ('more'); show tables; select count(*) from kept"), 'kept\n2\n');
  await assertSound(page);
});

for (const [name, browser, clear] of [
  ['Chromium', site, (page) => command(page, 'Storage.clearDataForOrigin', { storageTypes: 'all' })],
  ['Firefox', firefox, (page) => page.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase('skep/default').onsuccess = () => resolve())))],
]) {
  test(`a session whose storage is cleared says so once, and goes on in an empty warehouse, in ${name}`, async (context) => {
    const page = await listen(await browser.open(context, 'api.html'));
    const other = await anotherSession(page);
    await hive(page, "create database shop; use shop; create table teas as select 'assam'");
    await page.evaluate(async () => void (globalThis.zip = await skep.exportWorkspace()));
    await clear(page);
    for (const tab of [other, page]) {
      assert.match((await attempt(tab, "insert into shop.teas values ('lost')")).error, /has cleared this site's storage/);
      // The first tab takes the new warehouse past the generation that the second last saw.
      assert.equal(await hive(tab, `use default; ${'create table t (i int); drop table t;'.repeat(3)} show databases`), 'default\n');
    }
    assert.ok(await page.evaluate(() => globalThis.news.includes('cleared')));
    await page.evaluate(() => skep.importWorkspace(globalThis.zip));
    assert.equal(await hive(other, 'select * from shop.teas'), 'assam\n');
    await assertSound(page);
  });
}

test('where the user has blocked site data, the page works and says that it is not saving, in Firefox', async (context) => {
  const page = await firefox.profile(context, { 'network.cookie.cookieBehavior': 2 }).open(firefox.url());
  await page.waitForSelector('.storage.unsaved ::-p-text(Not saved: memory only)');
  await assert.rejects(openSession(page, {}), /storage failed/);
  await page.click('.scripts .primary');
  await page.waitForSelector('[role=gridcell]');
});

test('the page says when storage is full, and when it has room again', async (context) => {
  const page = await reopenWithQuota(site.profile(context), 5_000_000, '');
  await ready(page);
  const noise = (rows) => `select uuid() from (select explode(split(space(${rows}), ' '))) n`;
  await run(page, `create table small as ${noise(40_000)}; create table large as ${noise(200_000)};`);
  await page.getByText(FULL).first().waitFor();
  await badge(page, 'Storage is full');
  await run(page, 'drop table small;');
  await badge(page, 'Saved');
});

test('the page says when its storage has been cleared, and saves the scripts again', async (context) => {
  const page = await openWorkbench(site, context);
  await run(page, 'create table kept as select 7;');
  await retype(editor(page), 'select * from kept; -- homework');
  const buffer = await downloaded(page, () => choose(page, 'Workspace', 'Export workspace'));
  await command(page, 'Storage.clearDataForOrigin', { storageTypes: 'all' });
  await page.getByRole('status').getByText("The browser has cleared this site's storage").waitFor();
  await page.getByText('No tables yet.').waitFor();

  await page.reload();
  await ready(page);
  assert.match(await editor(page).innerText(), /homework/);
  await choose(page, 'Workspace', 'Import workspace');
  await page.getByRole('dialog').locator('input').setInputFiles({ name: 'w.zip', mimeType: 'application/zip', buffer });
  await button(page, 'Replace and import').click();
  await treeItem(page, 'Tables', 'kept').waitFor();
  await run(page);
  assert.deepEqual(await gridRows(page), [['7']]);
});

test('the page says when its scripts are not being saved', async (context) => {
  const page = await openWorkbench(site, context);
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
      } catch {
        // Half as much may still fit.
      }
    }
  });
  await retype(editor(page), `-- ${'long '.repeat(500)}`);
  await badge(page, 'Scripts not saved');
  await retype(editor(page), '-- short');
  await badge(page, 'Saved');
});

test('the page asks the browser to keep its storage at the first work, and says what it answered', async (context) => {
  const page = await openWorkbench(site, context);
  await page.locator('header .storage').click();
  await page.getByText('may delete it').waitFor();
  await page.keyboard.press('Escape');
  await page.evaluate(() => {
    navigator.storage.persist = async () => ((navigator.storage.persisted = async () => true), true);
  });
  await run(page, 'create table t (i int);');
  await page.locator('header .storage').click();
  await page.getByText('has agreed to keep it').waitFor();
});
