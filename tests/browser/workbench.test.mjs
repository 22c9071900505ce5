// The workbench as a whole: a first visit, what survives, progress, layout, languages, sharing and the workspace.
import assert from 'node:assert/strict';
import test from 'node:test';
import { useSite } from '../support/browser.mjs';
import {
  button, choose, downloaded, editor, gridRows, openWorkbench, ready, retype, run, settled, showTab, treeItem, upload,
} from '../support/workbench.mjs';

const site = useSite();
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };

test('a first visit gives rows after one click, even before the engine has started', async (t) => {
  const page = await site.open(t);
  await page.getByRole('button', { name: /run/i }).click();
  await page.getByRole('columnheader', { name: 'revenue decimal(27,2)' }).waitFor();
  const rows = await gridRows(page);
  assert.deepEqual([rows.length, rows[0]], [12, ['Longjing', 'green', '918', '149668.00']]);
  await showTab(page, 'Log');
  assert.match(await page.getByRole('log', { name: 'Log' }).innerText(), /Loading data to table teashop\.teas[^]*Fetched: 12 row/);
});

test('tables, uploads, scripts, history and layout outlive the browser', async (t) => {
  const profile = site.profile(t);
  let page = await profile.open(site.url());
  await ready(page);
  await upload(page, 'rain.txt', '杭州\n昆明\n');
  await button(page, 'New script').click();
  await run(page, "CREATE TABLE rain (town STRING);\nLOAD DATA LOCAL INPATH 'rain.txt' INTO TABLE rain;");
  await retype(editor(page), 'SELECT * FROM rain;');
  await page.getByRole('separator', { name: 'Width of the warehouse pane' }).press('ArrowRight');
  await button(page, 'Dark theme').click();
  const { width } = await page.locator('.sidebar').boundingBox();
  await profile.quit();

  page = await profile.open(site.url());
  await run(page);
  assert.deepEqual(await gridRows(page), [['杭州'], ['昆明']]);
  assert.equal((await page.locator('.sidebar').boundingBox()).width, width);
  assert.equal(await page.locator('html').getAttribute('data-theme'), 'dark');
  await button(page, 'Close Welcome').click();
  await button(page, 'Saved scripts and history').click();
  await page.getByRole('dialog').getByRole('button', { name: /^CREATE TABLE rain/ }).waitFor();
  await button(page, 'Welcome').click();
  await editor(page).getByText('This is Hive').waitFor();
});

test('the statement at the cursor, or the selection, runs alone', async (t) => {
  const page = await openWorkbench(site, t);
  await retype(editor(page), "SELECT '茶🐝';\nSELECT 2;\nSELECT 3;");
  await editor(page).press('ArrowUp');
  await button(page, 'This statement').click();
  assert.deepEqual(await gridRows(page), [['2']]);
  await editor(page).press('ControlOrMeta+Home');
  await editor(page).press('Shift+End');
  await run(page);
  assert.deepEqual(await gridRows(page), [['茶🐝']]);
  assert.equal(await page.getByRole('combobox', { name: 'Statement' }).getByRole('option').count(), 2);
});

test('a long statement shows progress, leaves the page usable, and can be cancelled', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page);
  await retype(editor(page), 'SELECT sum(a.tins * b.tins + c.id) FROM teashop.orders a, teashop.orders b, teashop.orders c;');
  await button(page, 'Run').click();
  await page.getByRole('progressbar').waitFor();
  await showTab(page, 'Plan');
  await page.locator('.phase.live').first().waitFor();
  await page.getByRole('combobox', { name: 'Statement' }).selectOption({ index: 11 });
  await showTab(page, 'Results');
  assert.equal((await gridRows(page)).length, 12);
  await button(page, 'Cancel').click();
  await settled(page);
  await page.getByText('The statement changed nothing.').waitFor();
  await run(page, 'SELECT 1');
  assert.deepEqual(await gridRows(page), [['1']]);
});

test('a pane is resized by dragging, and a script is renamed and deleted', async (t) => {
  const page = await openWorkbench(site, t);
  const { y } = await page.getByRole('separator', { name: 'Height of the editor' }).boundingBox();
  const { height } = await page.locator('.scripts').boundingBox();
  await page.mouse.move(800, y);
  await page.mouse.down();
  await page.mouse.move(800, y + 100, { steps: 3 });
  await page.mouse.up();
  assert.equal((await page.locator('.scripts').boundingBox()).height, height + 100);

  await button(page, 'Welcome').dblclick();
  await page.getByRole('textbox', { name: 'Name' }).fill('作业');
  await page.keyboard.press('Enter');
  await button(page, 'Saved scripts and history').click();
  await button(page, 'Delete 作业').click();
  await button(page, 'Delete for good').click();
  await page.keyboard.press('Escape');
  assert.deepEqual(await page.locator('.script-tabs .quiet').allInnerTexts(), ['Script 2']);
});

test('two tabs share their scripts and their warehouse', async (t) => {
  const one = await openWorkbench(site, t);
  const other = await one.context().newPage();
  await other.goto(site.url());
  await ready(other);
  await retype(editor(one), '');
  await editor(one).pressSequentially('CREATE TABLE seen (n INT);');
  await run(one);
  await treeItem(other, 'Tables', 'seen').waitFor();
  assert.deepEqual([await editor(one).innerText(), await editor(other).innerText()], Array(2).fill('CREATE TABLE seen (n INT);'));
});

test('a script of thousands of statements ends on its last rows', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page, Array.from({ length: 2000 }, (_, n) => `SET hivevar:n=${n};\n`).join('') + 'SELECT ${n};');
  assert.deepEqual(await gridRows(page), [['1999']]);
  assert.equal(await page.getByRole('combobox', { name: 'Statement' }).getByRole('option').count(), 200);
});

test('a failure keeps the line of Hive in English, and explains it in the language of the page', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page, "CREATE TABLE plants (name STRING);\nSELECT '茶🐝' FROM plant;");
  const alert = page.getByRole('alert');
  assert.match(await alert.innerText(), /^FAILED: SemanticException \[Error 10001\][^]*Did you mean plants\?/);
  assert.equal(await alert.locator('mark').innerText(), 'plant');
  await button(page, '中文').click();
  await button(page, '运行').waitFor();
  assert.match(await alert.innerText(), /^FAILED: SemanticException \[Error 10001\][^]*是不是 plants？/);
  assert.equal(await page.locator('html').getAttribute('lang'), 'zh-Hans');
});

test('a phone shows one pane at a time, and Run moves to the output', async (t) => {
  const page = await openWorkbench(site, t, PHONE);
  await button(page, 'Run').tap();
  await settled(page);
  assert.equal((await gridRows(page)).length, 12);
  assert.equal(await editor(page).isVisible(), false);
  await showTab(page, 'Warehouse');
  await treeItem(page, 'Tables', 'teas').tap();
  await page.getByRole('cell', { name: 'array<string>' }).waitFor();
  assert.equal(await page.evaluate(() => document.querySelector('.workbench').scrollWidth), 390);
});

test('a shared link opens its script and does not run it', async (t) => {
  const script = "CREATE TABLE shared (a INT); -- 100% <img src=x> #茶";
  const sender = await openWorkbench(site, t);
  await retype(editor(sender), script);
  await button(sender, 'Share').click();
  const link = await sender.getByRole('textbox', { name: 'Link' }).inputValue();

  const page = await openWorkbench(site, t, {}, link);
  await button(page, 'Open in the editor').click();
  await button(page, 'Shared').waitFor();
  assert.equal(await editor(page).innerText(), script);
  await page.getByText('No tables yet.').waitFor();
  assert.equal(page.url(), site.url());
  await button(page, 'Welcome').waitFor();
});

test('a workspace goes out as one zip, and comes back after a reset', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page, 'CREATE TABLE kept AS SELECT 7 AS n;');
  await retype(editor(page), 'SELECT n FROM kept;');
  const zip = await downloaded(page, () => choose(page, 'Workspace', 'Export workspace'));

  await choose(page, 'Workspace', 'Reset everything');
  await button(page, 'Delete everything').click();
  await page.getByText('No tables yet.').waitFor();
  assert.match(await editor(page).innerText(), /^-- This is Hive/);

  const offer = async (buffer) => {
    await page.getByRole('dialog').locator('input').setInputFiles({ name: 'w.zip', mimeType: 'application/zip', buffer });
    await button(page, 'Replace and import').click();
  };
  await choose(page, 'Workspace', 'Import workspace');
  await offer(Buffer.from('not a zip'));
  await page.getByRole('dialog').getByRole('alert').waitFor();
  await offer(zip);
  await treeItem(page, 'Tables', 'kept').waitFor();
  await run(page);
  assert.deepEqual(await gridRows(page), [['7']]);
});

test('where storage is blocked, the page works and says that it is not saving', async (t) => {
  const page = await site.open(t, 'api.html');
  await page.setContent(`<iframe sandbox="allow-scripts" src="${site.url()}" width="1300" height="800"></iframe>`);
  const frame = page.frameLocator('iframe');
  await frame.getByText('Not saved: memory only').waitFor();
  await frame.getByRole('button', { name: 'Run' }).click();
  await frame.getByRole('gridcell', { name: 'Longjing' }).waitFor();
});
