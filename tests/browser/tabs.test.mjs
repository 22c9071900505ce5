// Two tabs on one warehouse. A page on plain HTTP has no Web Locks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { attempt, hive, HOSTS, openSession, useSite } from '../support/browser.mjs';
import { useFirefox } from '../support/firefox.mjs';
import { anotherSession, anotherTab, assertSound, shell } from '../support/stored.mjs';
import { editor, gridRows, ready, retype, run, treeItem } from '../support/workbench.mjs';

const [site, firefox] = [useSite(), useFirefox()];
const repeated = (count, statement) => Array.from({ length: count }, (_, at) => statement(at)).join(';');
const temporaryDirectories = async (page) => (await shell(page, 'hadoop fs -ls -C /tmp/hive/root/_tmp_space.db | wc -l')).stdout.trim();

async function twoTabs(browser, context, host) {
  const first = await openSession(await browser.open(context, browser.url('api.html', host)), { workers: 1 });
  assert.equal(await first.evaluate(() => 'locks' in navigator), host === undefined);
  return [first, await anotherSession(first, { workers: 1 })];
}

for (const [locks, host] of [['with', undefined], ['without', HOSTS[0]]]) {
  for (const [name, browser] of [['Chromium', site], ['Firefox', firefox]]) {
    test(`two tabs that write at once lose no update, ${locks} Web Locks, in ${name}`, async (context) => {
      const tabs = await twoTabs(browser, context, host);
      await hive(tabs[0], 'create table log (i int); create table counter as select 0 n');
      // Each count reads the file that the other tab is about to delete.
      const work = (from) => repeated(12, (at) => `insert into log values (${from + at}); insert overwrite table counter select n + 1 from counter`);
      const upload = (tab, at) => tab.evaluate((path) => skep.writeFile(path, new Blob([new Uint8Array(9e6)])), `/root/${at}`);
      const [logs] = await Promise.all([Promise.all(tabs.map((tab, at) => attempt(tab, work(12 * at)))), ...tabs.map(upload)]);
      assert.deepEqual(logs.map(({ error }) => error), [null, null]);
      assert.ok(logs.some(({ log }) => log.includes('Running again')));
      for (const tab of tabs) {
        assert.equal(await hive(tab, 'select count(*), sum(i) from log; select n from counter'), '24\t276\n24\n');
        assert.equal((await shell(tab, 'cat /root/0 /root/1 | wc -c')).stdout.trim(), '18000000');
        await assertSound(tab);
      }
    });
  }

  test(`a slow statement gets its turn beside endless quick ones, ${locks} Web Locks`, async (context) => {
    const [slow, quick] = await twoTabs(site, context, host);
    await hive(slow, 'create table log (i int); create table n as select i from (select posexplode(split(space(999), " ")) as (i, s)) x');
    await quick.evaluate(() => {
      globalThis.writing = (async () => {
        while (!globalThis.done) await skep.run('insert into log values (1)');
      })();
    });
    const { error, log } = await attempt(slow, 'create table pairs as select count(*) c from n a, n b where a.i + b.i >= 0');
    await quick.evaluate(() => ((globalThis.done = true), globalThis.writing));
    assert.equal(error, null);
    assert.ok(log.split('Running again').length <= 4, log);
    assert.equal(await hive(quick, 'select c from pairs'), '1000000\n');
  });

  test(`one workbench shows what another does as it happens, ${locks} Web Locks`, async (context) => {
    const first = await site.open(context, site.url('', host));
    await ready(first);
    const second = await anotherTab(first);
    await ready(second);
    // Through the API, as a script in the editor would reach the other tab by itself.
    await hive(await openSession(second, {}), "create table teas as select 'assam' name");
    await treeItem(first, 'Tables', 'teas').waitFor();
    await treeItem(first, 'Files', 'teas').waitFor();
    await run(first, 'select * from teas; drop table teas;');
    assert.deepEqual(await gridRows(first), [['assam']]);
    await second.getByText('No tables yet.').waitFor();
    await retype(editor(second), '-- typed in the second');
    await editor(first).getByText('-- typed in the second').waitFor();
  });
}

test("a temporary table's files stay while its tab is open, and go after it", async (context) => {
  const [first, second] = await twoTabs(site, context);
  await hive(first, "create temporary table draft as select 'kept'");
  await second.evaluate(() => skep.close());
  await openSession(second, {});
  assert.deepEqual([await hive(first, 'select * from draft'), await temporaryDirectories(second)], ['kept\n', '1']);
  await first.close();
  await second.reload();
  assert.equal(await temporaryDirectories(await openSession(second, {})), '0');
  await assertSound(second);
});

test('without Web Locks, a tab that opens leaves the temporary tables of others alone', async (context) => {
  const [first] = await twoTabs(site, context, HOSTS[0]);
  await hive(first, "create temporary table draft as select 'kept'");
  await anotherSession(first);
  assert.equal(await hive(first, 'select * from draft'), 'kept\n');
});
