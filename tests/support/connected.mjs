// The tests of the workbench behind `skep serve --connect`. They run against Skep's own server and against real Hive.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startServe } from './bridge.mjs';
import { useSite } from './browser.mjs';
import { PASSWORD } from './hive.mjs';
import { button, choose, downloaded, editor, gridRows, retype, run, settled, showTab, treeItem } from './workbench.mjs';

const TABLES = `
  drop database if exists bridged cascade;
  create database bridged;
  use bridged;
  create table teas (id int comment 'the number', name string) partitioned by (kind string) stored as orc;
  insert into teas partition (kind='green') values (1, '龙井'), (2, null);
  alter table teas add partition (kind='black/red');
  create view named as select name from teas;`;

const failure = (page) => page.locator('.output .failure').textContent();
const firstRow = async (page) => (await gridRows(page))[0];

/** `open` gives a server as `openHive` does. `slowQuery` runs on it for a long time, in the database `bridged`. */
export function connectedTests(open, slowQuery) {
  const site = useSite();
  let server;
  before(async () => (server = await open()));
  after(() => server?.close());

  async function connect(context, args = [], transport = 'password') {
    const served = await startServe(context, ['--connect', server.urls[transport], '-n', 'root', '-p', PASSWORD, ...args]);
    const page = await site.open(context, served.link);
    page.setDefaultTimeout(120_000);
    await treeItem(page, 'Tables', 'default').waitFor();
    return { page, served };
  }

  test('statements run on the server, with its rows, log, plan text and errors', async (context) => {
    const { page } = await connect(context);
    await run(page, `${TABLES} select id, name, 1.50 + id, cast(0.1 as float), array(id), id > 1, date '2024-01-02' from teas order by id;`);
    assert.deepEqual(await gridRows(page), [
      ['1', '龙井', '2.5', '0.1', '[1]', 'false', '2024-01-02'],
      ['2', 'NULL', '3.5', '0.1', '[2]', 'true', '2024-01-02'],
    ]);
    await showTab(page, 'Log');
    assert.match(await page.getByRole('log').textContent(), /Stage-1 map = 100%/);

    await showTab(page, 'Results');
    await run(page, 'explain select count(*) from teas group by name;');
    assert.deepEqual(await firstRow(page), ['STAGE DEPENDENCIES:']);

    await run(page, 'select 1;\nselect *\n  from coffees; select 2;');
    assert.match(await failure(page), /^FAILED: SemanticException \[Error 10001\]/);
    assert.equal(await page.locator('.failure mark').textContent(), 'coffees');
  });

  test('the tree, the views of a table and completion know the catalog', async (context) => {
    const { page } = await connect(context);
    assert.match(await treeItem(page, 'Tables', 'named').textContent(), /view/i);
    assert.equal(await treeItem(page, 'Tables', 'teas').textContent(), 'teas');
    await treeItem(page, 'Tables', 'teas').click();
    await page.getByRole('cell', { name: 'the number' }).waitFor();
    await page.keyboard.press('ArrowRight');
    await treeItem(page, 'Tables', 'kind').waitFor();
    await button(page, 'Partitions').click();
    await page.getByRole('cell', { name: 'kind=black%2Fred' }).waitFor();
    await button(page, 'Sample').click();
    assert.deepEqual(await firstRow(page), ['1', '龙井', 'green']);
    await button(page, 'DDL').click();
    await page.getByText('OrcSerde').waitFor();

    await retype(editor(page), 'select * from bridged.named n where n.');
    await page.keyboard.press('Control+Space');
    await page.getByRole('option', { name: /^name/ }).waitFor();
  });

  test('the page names its server, hides the sandbox, and holds neither the engine nor the login', async (context) => {
    const { page, served } = await connect(context);
    assert.match(await page.locator('header .server').textContent(), /^Server 127\.0\.0\.1:\d+/);
    assert.deepEqual(await page.locator('.output').getByRole('tab').allTextContents(), ['Results', 'Log']);
    assert.equal(await page.locator('.files, .storage, header .menu, header a').count(), 0);
    assert.equal(new URL(page.url()).hash, '');

    await page.reload();
    await run(page, 'select current_user();');
    assert.deepEqual(await firstRow(page), ['root']);
    await showTab(page, 'Log');
    const held = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.documentElement.outerHTML]));
    assert.equal(`${held}${served.said()}`.includes(PASSWORD), false);
    const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map((entry) => entry.name));
    assert.deepEqual([fetched.filter((name) => /engine|install/.test(name)), page.workers()], [[], []]);
  });

  test('a long result is cut with a notice, and sorts and downloads', async (context) => {
    const { page } = await connect(context, ['--max-rows', '2500']);
    const numbers = (count) => `select posexplode(split(space(${count - 1}), ' '));`;
    await run(page, numbers(2500));
    await page.getByText('2,500 rows').waitFor();
    assert.equal(await page.getByRole('note').count(), 0);
    await run(page, numbers(2501));
    assert.match(await page.getByRole('note').textContent(), /Only the first 2500 rows were fetched/);
    const lines = (await downloaded(page, () => choose(page, 'Download rows', 'TSV'))).toString().trim().split('\n');
    assert.deepEqual([lines.length, lines.at(-1)], [2501, '2499\t""']);
  });

  test('a statement can be cancelled, and one that a closed tab left is', async (context) => {
    const { page } = await connect(context);
    const begin = async () => {
      await retype(editor(page), `use bridged; ${slowQuery}; drop table teas;`);
      await page.locator('.scripts .primary').click();
      await page.locator('.progress .figure').getByText('Stage-').waitFor();
    };
    await begin();
    await treeItem(page, 'Tables', 'teas').click();
    await page.getByText('The session is running a statement').waitFor();
    await button(page, 'Cancel').click();
    await settled(page);
    await page.getByText('The server was told to stop').waitFor();
    await begin();
    await page.reload();
    await run(page, 'select name from teas where id = 1;');
    assert.deepEqual(await firstRow(page), ['龙井']);
  });

  test('a lost connection is explained, and made again with the same settings', async (context) => {
    const { page } = await connect(context);
    await run(page, 'use bridged; set hivevar:leaf=green;');
    await treeItem(page, 'Tables', 'bridged').getByText('in use').waitFor();
    server.cut();
    await run(page, "select current_database(), '${leaf}';");
    assert.deepEqual(await firstRow(page), ['bridged', 'green']);
    assert.match(await page.getByRole('note').textContent(), /The connection was lost, and has been made again/);

    // The DROP was meant for the temporary table, and must not reach the real one.
    await run(page, 'create temporary table teas (a int);');
    server.cut();
    await run(page, 'drop table teas;');
    assert.match(await failure(page), /was not run.*temporary tables/);

    await retype(editor(page), `${slowQuery};`);
    await page.locator('.scripts .primary').click();
    await page.locator('.progress .figure').getByText('Stage-').waitFor();
    server.cut();
    await settled(page);
    assert.match(await failure(page), /The connection to 127\.0\.0\.1:\d+ was lost.*may have taken effect/);
    await run(page, 'select name from teas where id = 1;');
    assert.deepEqual(await firstRow(page), ['龙井']);
  });

  test('each transport connects, and a wrong password is refused without being repeated', async (context) => {
    for (const transport of Object.keys(server.urls).filter((name) => name !== 'password')) {
      const { page } = await connect(context, [], transport);
      await run(page, 'select name from bridged.teas where id = 1;');
      assert.deepEqual(await firstRow(page), ['龙井'], transport);
    }
    const wrong = startServe(context, ['--connect', `${server.urls.password};user=root;password=not-sesame`]);
    await assert.rejects(wrong, ({ message }) => /refused the login/.test(message) && !message.includes('not-sesame'));
  });

  return { site, connect };
}
