// The Results panel: the grid, downloads and charts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/browser.mjs';
import { button, choose, downloaded, gridRows, openWorkbench, run } from '../support/workbench.mjs';

const site = useSite();
const numbers = (count) => `(select pos as n from (select posexplode(split(space(${count - 1}), ' ')) as (pos, blank)) p)`;
const TEAS = `select inline(array(struct('龙井', 30), struct('assam', 12), struct('sencha', 58))) as (name, price)`;

const cell = (page, text) => page.getByRole('gridcell', { name: text, exact: true });
const heading = (page, name) => page.getByRole('columnheader', { name });
/** Waits until the row numbered `row`, from 1, is drawn with a cell that reads `text`. */
const drawn = (page, row, text) => page.locator(`[aria-rowindex="${row + 1}"]`).filter({ has: cell(page, text) }).waitFor();

async function showing(context, script, options) {
  const page = await openWorkbench(site, context, options);
  await run(page, script);
  await page.getByRole('grid').waitFor();
  return page;
}

test('a million rows are paged from the engine, sorted and filtered', async (context) => {
  const page = await showing(context, `select a.n * 1000 + b.n as id from ${numbers(1000)} a, ${numbers(1000)} b order by id`);
  const grid = page.getByRole('grid');
  assert.equal(await grid.getAttribute('aria-rowcount'), '1000001');
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await drawn(page, 1_000_000, '999999');
  assert.ok((await gridRows(page)).length < 100);

  await grid.press('Control+Home');
  await heading(page, 'id').click();
  await heading(page, 'id').click();
  await drawn(page, 1, '999999');
  await page.getByRole('searchbox', { name: 'Filter rows' }).fill('123456');
  await drawn(page, 1, '123456');
  assert.deepEqual(await gridRows(page), [['123456']]);
});

test('of 200 columns, only those on screen are drawn', async (context) => {
  const columns = Array.from({ length: 200 }, (_, at) => `'v${at}' as c${at}`);
  const page = await showing(context, `select ${columns.join(', ')}`);
  const grid = page.getByRole('grid');
  assert.equal(await grid.getAttribute('aria-colcount'), '200');
  await grid.press('Control+End');
  await cell(page, 'v199').waitFor();
  assert.ok((await gridRows(page))[0].length < 50);
});

test("types are shown, NULL differs from 'NULL' and from nothing, and nested values open", async (context) => {
  const page = await showing(context, "select cast(null as string) a, 'NULL' b, '' c, array(1, 2) d");
  assert.deepEqual(await gridRows(page), [['NULL', 'NULL', '', '[1,2]']]);
  assert.deepEqual(await page.getByRole('columnheader').allTextContents(), ['a string', 'b string', 'c string', 'd array<int>']);
  const looks = await page.locator('[role=gridcell] > span').evaluateAll((spans) => spans.map((span) => {
    const { color, fontStyle } = getComputedStyle(span);
    return [color, fontStyle, span.dataset.words].join();
  }));
  assert.equal(new Set(looks.slice(0, 3)).size, 3);
  await page.getByText('[1,2]', { exact: true }).click();
  assert.equal(await page.locator('.value pre').textContent(), '[\n  1,\n  2\n]');
});

test('a selection is copied as tab-separated lines, and a column is resized', async (context) => {
  const page = await showing(context, TEAS, { permissions: ['clipboard-read', 'clipboard-write'] });
  await cell(page, '龙井').click();
  await cell(page, '12').click({ modifiers: ['Shift'] });
  await page.keyboard.press('Control+c');
  await page.getByText('Copied').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), '龙井\t30\nassam\t12');

  const before = await heading(page, 'name').boundingBox();
  await heading(page, 'name').locator('.grip').hover();
  await page.mouse.down();
  await page.mouse.move(before.x + 300, before.y + 5);
  await page.mouse.up();
  assert.ok(Math.abs((await heading(page, 'name').boundingBox()).width - 300) < 10);
});

test('downloads keep Chinese and every digit, and no cell becomes a formula', async (context) => {
  const page = await showing(context, `select '龙井, "西湖"' tea, '=1+1' sum, -9007199254740993 n, cast(null as int) gap`);
  const download = async (format) => (await downloaded(page, () => choose(page, 'Download rows', format))).toString();
  assert.equal(await download('CSV'), `\ufefftea,sum,n,gap\r\n"龙井, ""西湖""",'=1+1,-9007199254740993,\r\n`);
  assert.equal(await download('TSV'), `tea\tsum\tn\tgap\n"龙井, ""西湖"""\t'=1+1\t-9007199254740993\t\n`);
  assert.equal(await download('JSON'), '[\n{"tea":"龙井, \\"西湖\\"","sum":"=1+1","n":-9007199254740993,"gap":null}\n]\n');
});

test('bar, line and pie charts draw the values', async (context) => {
  const page = await showing(context, TEAS);
  await button(page, 'Chart').click();
  const height = async (name) => (await page.getByRole('img', { name }).locator('.bar').boundingBox()).height;
  assert.ok(Math.abs((await height('龙井: 30')) / (await height('assam: 12')) - 2.5) < 0.1);

  const kind = page.getByRole('combobox', { name: 'Kind' });
  await kind.selectOption({ label: 'Line' });
  assert.equal((await page.locator('.plot polyline').getAttribute('points')).trim().split(' ').length, 3);
  await kind.selectOption({ label: 'Pie' });
  const shares = await page.locator('.pie li').allTextContents();
  assert.deepEqual(shares.map((text) => text.replace(/\.0+%/, '%')), ['sencha58%', '龙井30%', 'assam12%']);
});
