// axe-core on every panel and dialog, and the main path by keyboard alone.
import assert from 'node:assert/strict';
import test from 'node:test';
import axe from 'axe-core';
import { useSite } from '../support/browser.mjs';
import { courseSite, LOADER, runCell, visit } from '../support/course.mjs';
import { editor, gridRows, openWorkbench, retype, run, settled } from '../support/workbench.mjs';

const site = useSite();

/** Each step's name, and what to click to get there. Selectors, so that one tour serves both languages. */
const tab = (position) => `.tabs [role=tab]:nth-child(${position})`;
const mode = (position) => `[role=tabpanel] .segmented .button:nth-child(${position}) >> nth=0`;
const pane = (position) => ({ onPhone: `.panes [role=tab]:nth-child(${position})` });
const TOUR = [
  ['results'],
  ['chart', mode(2)],
  ['plan', tab(2), '.card >> nth=0'],
  ['steps', mode(2), '.steps .button >> nth=2'],
  ['tasks', mode(3)],
  ['rows', mode(4)],
  ['changes', tab(3)],
  ['log', tab(4)],
  ['terminal', tab(5)],
  ['warehouse', pane(1)],
  ['table', '.tables [role=treeitem]:has-text("orders")', mode(3)],
  ['file', pane(1), '.files [role=treeitem]:has-text("teas.tsv")'],
  ['editor', pane(2)],
  ['menu', 'header summary'],
  ['library', 'header summary', '.scripts .gap + .button'],
  ['embed', 'dialog .heading .button', 'header summary', 'header .items .button:nth-child(2)'],
];

async function violations(page) {
  const found = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
  return found.violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)}`));
}

for (const [name, options] of Object.entries({
  'light, in English': {},
  'dark, in Chinese, on a phone': { colorScheme: 'dark', locale: 'zh-CN', viewport: { width: 390, height: 844 } },
})) {
  test(`axe finds nothing: ${name}`, async (t) => {
    const page = await openWorkbench(site, t, { reducedMotion: 'reduce', ...options });
    await page.evaluate(axe.source);
    const found = { first: await violations(page) };
    await run(page);
    for (const [step, ...clicks] of TOUR) {
      for (const click of clicks.filter((each) => options.viewport || !each.onPhone)) await page.click(click.onPhone ?? click);
      await page.locator('.loading, .waiting').first().waitFor({ state: 'detached' });
      found[step] = await violations(page);
    }
    await page.keyboard.press('Escape');
    await retype(page.locator('.cm-content'), 'SELECT 1，2;');
    await run(page);
    found.failure = await violations(page);
    assert.deepEqual(Object.entries(found).filter(([, list]) => list.length > 0), []);
  });

  test(`axe finds nothing in the course or in embedded cells: ${name}`, async (t) => {
    const cells = '<skep-cell sample panels="partitions result">select count(*) from teashop.orders</skep-cell>'.repeat(2);
    const course = await courseSite(t, { 'index.html': `<!doctype html><html lang="en"><title>Hive</title>${LOADER}<main><h1>Hive</h1>${cells}</main>` });
    const page = await visit(site, t, `${course.skepUrl}?lesson=`, { reducedMotion: 'reduce', ...options });
    const found = {};
    const inspect = async (step, awaited) => {
      await page.locator(awaited).last().waitFor();
      await page.locator('.loading, .waiting, .progress, .preparing').first().waitFor({ state: 'detached' });
      await page.evaluate(axe.source);
      found[step] = await violations(page);
    };
    await inspect('index', '.lessons li:last-child .muted');
    await page.locator('.lessons a').nth(1).click();
    await page.locator('.cell .primary').first().click();
    // Solution, Hint and Check.
    for (const position of [4, 3, 2]) await page.locator(`.exercise .tools .button:nth-child(${position})`).first().click();
    await inspect('lesson', '.verdict');
    await page.goto(course.url);
    for (const cell of await page.locator('skep-cell').all()) await runCell(cell);
    await inspect('cells', '.meter');
    assert.deepEqual(Object.entries(found).filter(([, list]) => list.length > 0), []);
  });
}

test('a query is run, sorted and its table opened by keyboard alone', async (t) => {
  const page = await openWorkbench(site, t);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (target) => {
    for (let stops = 0; stops < 40; stops++) {
      if (await target.evaluate((element) => element.contains(document.activeElement))) return;
      await press('Tab');
    }
    assert.fail('Tab never reaches it');
  };
  await tabTo(editor(page));
  await press('ControlOrMeta+Enter');
  await settled(page);
  await tabTo(page.getByRole('grid'));
  await press('ArrowUp', 'Enter');
  await page.locator('[aria-rowindex="2"]').getByText('Biluochun').waitFor();
  assert.equal((await gridRows(page)).length, 12);

  await tabTo(page.getByRole('tree', { name: 'Tables' }));
  await press('End', 'Enter');
  await page.getByRole('cell', { name: 'array<string>' }).waitFor();
  await tabTo(page.getByRole('tablist', { name: 'Output' }));
  await press('ArrowRight', 'ArrowRight');
  await page.getByRole('group', { name: 'Plan graph' }).waitFor();
});
