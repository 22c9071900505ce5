// The Plan panel.
import assert from 'node:assert/strict';
import test from 'node:test';
import { useSite } from '../support/browser.mjs';
import { button, openWorkbench, run, showTab } from '../support/workbench.mjs';

const site = useSite();

/** The workbench after its sample query and then `script`, with the plan on show. */
async function planOf(t, script) {
  const page = await openWorkbench(site, t);
  await run(page);
  if (script) await run(page, script);
  await showTab(page, 'Plan');
  return page;
}

const card = (page, name) => page.locator('.card').filter({ hasText: name });

test('the graph has the stages and real figures, and is linked both ways to EXPLAIN', async (t) => {
  const page = await planOf(t);
  await page.getByText('2 jobs · orders: 3 of 6 partitions').waitFor();
  assert.deepEqual(await page.locator('.stage strong').allInnerTexts(), ['Stage-1', 'Stage-2', 'Stage-3', 'Stage-0']);
  assert.match(await card(page, 'orders o').innerText(), /^TableScan\s+3,993 rows\s+orders o\s+120\.6 KB$/);

  await card(page, 'Map Join').click();
  assert.match(await page.locator('.explain .chosen').innerText(), /^\s*Map Join Operator\n\s*condition map/);
  await page.locator('.explain').getByText('HashTable Sink Operator').click();
  assert.equal(await card(page, 'HashTable Sink').getAttribute('aria-pressed'), 'true');
});

test('the stripes that a scan skipped are counted', async (t) => {
  const page = await planOf(t, 'CREATE TABLE o STORED AS ORC AS SELECT 1 AS n;\nINSERT INTO o VALUES (9);\nSELECT n FROM o WHERE n > 5;');
  await page.getByText('stripes or row groups skipped: 1').waitFor();
});

test('the graph zooms, and pans with the mouse', async (t) => {
  const page = await planOf(t);
  const box = () => card(page, 'Map Join').boundingBox();
  const fitted = await box();
  for (let step = 0; step < 4; step++) await button(page, 'Zoom in').click();
  const zoomed = await box();
  assert.ok(zoomed.width > fitted.width * 1.5);
  await page.mouse.move(1000, 800);
  await page.mouse.down();
  await page.mouse.move(900, 800, { steps: 4 });
  await page.mouse.up();
  assert.equal(Math.round((await box()).x - zoomed.x), -100);
  await button(page, 'Fit').click();
  assert.ok(Math.abs((await box()).width - fitted.width) < 4);
});

test('the steps show what each rule changed', async (t) => {
  const page = await planOf(t);
  await button(page, 'Steps').click();
  await button(page, 'Push down predicates').click();
  assert.match(await page.locator('ins').innerText(), /Filter \(month >= '2024-04'\)/);
  await button(page, 'Cut into jobs').click();
  await page.getByText('STAGE DEPENDENCIES:').waitFor();
});

test('each reducer has a bar, and skew is named', async (t) => {
  const page = await planOf(t, 'SET mapreduce.job.reduces=3;\nSELECT id FROM teashop.teas DISTRIBUTE BY if(id > 2, 0, id);');
  await button(page, 'Tasks').click();
  assert.deepEqual(await page.locator('.meter').allInnerTexts(), ['10 rows', '1 row', '1 row']);
  await page.getByText('Skewed: one has 83.33%').waitFor();
  assert.equal(await page.locator('.lane .reduce').count(), 3);
});

test('the rows of a small job are followed from split to output file', async (t) => {
  const page = await planOf(t, `SET mapreduce.job.reduces=2;
    CREATE TABLE cheap AS SELECT id, kind FROM teashop.teas WHERE price < 45 DISTRIBUTE BY id SORT BY id DESC;`);
  await button(page, 'Rows').click();
  const tasks = (await page.locator('.task').allInnerTexts()).map((text) => text.split(/\s+/).join(' '));
  assert.deepEqual(tasks, [
    'Mapper 0 teas/teas.tsv 9 → black R1 5 → black R1 3 → scented R1',
    'Reducer 0 → cheap/000000_0',
    'Reducer 1 → cheap/000001_0 9 → black M0 5 → black M0 3 → scented M0',
  ]);
  await page.locator('.task li').first().hover();
  assert.equal(await page.locator('.followed').count(), 2);
});

test('two runs of a join compare side by side', async (t) => {
  const join = 'SELECT count(*) FROM teashop.orders o JOIN teashop.teas t ON o.tea_id = t.id;';
  const page = await planOf(t, `${join}\nSET hive.auto.convert.join=false;\n${join}`);
  await button(page, 'Compare').click();
  const [common, map] = await page.locator('.compared').all();
  assert.deepEqual([await card(common, 'Map Join').count(), await card(map, 'Map Join').count()], [0, 1]);
  assert.match(await common.locator('.facts').innerText(), /Jobs\s+2[^]*Shuffled\s+6,855 rows/);
  assert.match(await map.locator('.facts').innerText(), /Jobs\s+1[^]*Shuffled\s+1 row/);
});
