// The custom elements, in pages made of the snippets of the teacher's guide.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { SITE, useSite, workersNamed } from '../support/browser.mjs';
import { courseSite, FILTERING, LOADER, rowsOf, runCell, SALES, snippet, visit } from '../support/course.mjs';
import { button, choose, editor, gridRows, retype, run, showTab } from '../support/workbench.mjs';

const site = useSite();
const cell = (page, at = 0) => page.locator('skep-cell').nth(at);

async function open(context, html, files = {}, options = {}) {
  const course = await courseSite(context, { 'index.html': html, ...files });
  return { course, page: await visit(site, context, course.url, options) };
}

test('skep.js is under 10 KB', () => assert.ok(fs.statSync(path.join(SITE, 'skep.js')).size < 10_000));

test('the first page: cells share a warehouse, which lasts, as do edits', async (context) => {
  const { page } = await open(context, snippet('first-page'));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await runCell(cell(page, 0));
  assert.deepEqual(await rowsOf(cell(page, 1)), [['Longjing', 'nutty'], ['Longjing', 'sweet']]);
  await retype(editor(cell(page, 1)), 'select size(notes) from tea');
  await page.reload();
  assert.deepEqual(await rowsOf(cell(page, 1)), [['2']]);
});

test('30 cells load nothing until one is near, and then start one engine', async (context) => {
  const cells = Array.from({ length: 30 }, (_, at) => `<p style="height: 200px"></p><skep-cell>insert into n values (${at}); select sum(n) from n</skep-cell>`);
  const top = '<p id="top" style="height: 3000px">create table n (n int)</p><skep-cell hidden setup="#top"></skep-cell>';
  const { page, course } = await open(context, LOADER + top + cells.join(''));
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestIdleCallback(resolve))));
  assert.deepEqual(page.requested, [course.url, `${course.url}skep/skep.js`]);
  assert.deepEqual(await rowsOf(cell(page, 1)), [['0']]);
  assert.ok((await page.locator('.cell').count()) < 10);
  for (let at = 2; at < 30; at++) await runCell(cell(page, at));
  assert.deepEqual(await rowsOf(cell(page, 30)), [['435']]);
  assert.deepEqual(await gridRows(cell(page, 3)), [['3']]);
  assert.equal((await workersNamed(page, 'skep-coordinator')).length, 1);
  const downloads = page.requested.filter((url) => url.startsWith('http'));
  assert.deepEqual(downloads, [...new Set(downloads)]);
});

test("the teacher's data is loaded once; changing it resets the warehouse and keeps the student's text", async (context) => {
  const { page, course } = await open(context, snippet('own-data'), SALES);
  assert.deepEqual(await rowsOf(cell(page)), [['12']]);
  assert.deepEqual(await cell(page).getByRole('tab').allTextContents(), ['Results', 'Partitions', 'Files']);
  await showTab(page, 'Partitions');
  await page.getByText('This statement read 1 of 2').waitFor();
  await page.getByRole('cell', { name: 'month=2024-02', exact: true }).waitFor();
  await showTab(page, 'Files');
  await page.getByRole('treeitem', { name: /month=2024-01/ }).waitFor();
  await showTab(page, 'Results');

  // It needs the set-up's USE and SET, in each new session.
  await retype(editor(page), "insert into sale partition (month) select 1000, 'x'; select sum(amount) from sale");
  assert.deepEqual(await rowsOf(cell(page)), [['1112']]);
  await page.reload();
  assert.deepEqual(await rowsOf(cell(page)), [['2112']]);
  course.write('sales.csv', '2024-01,1\n');
  await page.reload();
  assert.deepEqual(await rowsOf(cell(page)), [['1001']]);
  await button(page, 'Reset the data').click();
  await page.getByRole('tabpanel').waitFor({ state: 'detached' });
  assert.deepEqual(await rowsOf(cell(page)), [['1001']]);

  fs.rmSync(path.join(course.folder, 'sales.csv'));
  await page.reload();
  await page.getByRole('alert').filter({ hasText: 'Could not read sales.csv: HTTP 404' }).waitFor();
  await retype(editor(page), 'select sum(amount) from shop.sale');
  assert.deepEqual(await rowsOf(cell(page)), [['1001']]);
});

test('files keep their bytes, and go where they are told', async (context) => {
  const html = `${LOADER}<pre id="setup">create table t (b string); load data local inpath '/root/in' into table t</pre>
    <skep-cell setup="#setup" data="/root/in/=gbk.txt?v=1 /root/in/龙%20井=gbk.txt">select hex(b), regexp_extract(input__file__name, '[^/]*$', 0) from t order by 2</skep-cell>`;
  const { page } = await open(context, html, { 'gbk.txt': Buffer.from([0xb2, 0xe8]) });
  assert.deepEqual((await rowsOf(cell(page))).map(([bytes, name]) => [bytes, decodeURI(name)]), [['B2E8', 'gbk.txt'], ['B2E8', '龙 井']]);
});

test("a teacher's mistakes are shown in the element", async (context) => {
  const { page } = await open(context, `${LOADER}<p id="bad">select * from nowhere</p>
    <skep-cell panels="results">select 1</skep-cell>
    <skep-cell warehouse="a" setup="#bad"></skep-cell>
    <skep-cell warehouse="b" data="#absent" lang="zh"></skep-cell>
    <skep-lesson name="99"></skep-lesson>`);
  for (const hasText of ['panels cannot be "results"', /set-up does not work.*Error 10001/s, '无法读取 #absent', /No lesson is named 99.*06-partitions/]) {
    await page.getByRole('alert').filter({ hasText }).waitFor();
  }
});

test('warehouses are shared by name, across pages, and kept as far as `persist` says', async (context) => {
  const make = (attributes) => `<skep-cell ${attributes}>create table if not exists t (n int); insert into t values (1); select count(*) from t</skep-cell>`;
  const html = LOADER + ['warehouse="a" sample', 'warehouse="a"', '', 'warehouse="b" persist="text"', 'warehouse="c" persist="none"'].map(make).join('');
  const { page, course } = await open(context, html, { 'next.html': LOADER + make('warehouse="a"') + make('') });
  const counts = async () => {
    const found = [];
    for (const each of await page.locator('skep-cell').all()) found.push(Number(await rowsOf(each)));
    return found;
  };
  assert.deepEqual(await counts(), [1, 2, 1, 1, 1]);
  await cell(page, 4).getByText('Not saved: memory only').waitFor();
  for (const at of [3, 4]) await retype(editor(cell(page, at)), "show tables; select 7");
  await page.reload();
  assert.deepEqual(await counts(), [3, 4, 2, 7, 1]);
  await retype(editor(cell(page, 3)), 'create table t (n int); select 8');
  assert.deepEqual(await rowsOf(cell(page, 3)), [['8']]);
  await page.goto(`${course.url}next.html`);
  assert.deepEqual(await counts(), [5, 1]);
});

test("an edit stays with its cell when the teacher changes the page", async (context) => {
  const { page, course } = await open(context, `${LOADER}<skep-cell>select 1</skep-cell><skep-cell id="x">select 2</skep-cell>`);
  await retype(editor(cell(page, 0)), 'select 10');
  await retype(editor(cell(page, 1)), 'select 20');
  course.write('index.html', `${LOADER}<skep-cell>select 0</skep-cell><skep-cell>select 1</skep-cell><skep-cell id="x">select 3</skep-cell>`);
  await page.reload();
  await editor(cell(page, 2)).waitFor();
  assert.deepEqual(await editor(page).allTextContents(), ['select 0', 'select 10', 'select 20']);
});

test('text is read as a teacher or a rich-text editor writes it', async (context) => {
  const type = 'map<string, array<struct<a:int, b:date>>>';
  const { page } = await open(context, `${LOADER}
    <skep-cell>\n    create table t (\n      m ${type});\n  </skep-cell>
    <skep-cell><p>select&nbsp;1</p><p>where 1&lt;2<br>limit 1</p></skep-cell>
    <skep-cell><script type="text/hql">select a<b</script></skep-cell>`);
  const expected = [['create table t (', `  m ${type});`], ['select 1', 'where 1<2', 'limit 1'], ['select a<b']];
  for (const [at, lines] of expected.entries()) {
    await editor(cell(page, at)).waitFor();
    assert.deepEqual(await cell(page, at).locator('.cm-line').allTextContents(), lines);
  }
});

test('language and theme follow the page unless they are set', async (context) => {
  const html = `<!doctype html><html lang="zh-CN">${LOADER}<skep-cell></skep-cell><skep-cell lang="en" theme="light"></skep-cell>`;
  const { page } = await open(context, html, {}, { colorScheme: 'dark' });
  await button(cell(page, 0), '运行').waitFor();
  await button(cell(page, 1), 'Run').waitFor();
  assert.equal(await page.locator('[data-theme=light]').count(), 2);
  await page.evaluate(() => (document.body.style.color = 'oklch(0.9 0 0)'));
  await cell(page, 0).locator('[data-theme=dark]').waitFor();
  assert.equal(await cell(page, 1).locator('[data-theme=light]').count(), 1);
  await cell(page, 1).evaluate((element) => (element.lang = 'zh'));
  await button(cell(page, 1), '运行').waitFor();
  assert.equal(await page.locator('html').evaluate((root) => root.cloneNode().outerHTML), '<html lang="zh-CN"></html>');
});

test('styles and keys leak neither in nor out', async (context) => {
  const { page } = await open(context, `${LOADER}<button class="button primary">Outside</button>
    <div style="height: 2000px"></div><skep-cell theme="light" style="width: 800px">select 1</skep-cell>`);
  const styles = (elements) => elements.map((element) => {
    const computed = getComputedStyle(element);
    return Object.fromEntries([...computed].filter((name) => !name.startsWith('--')).map((name) => [name, computed.getPropertyValue(name)]));
  });
  const outside = await page.getByText('Outside').evaluateAll(styles);
  await rowsOf(cell(page));
  assert.deepEqual(await page.getByText('Outside').evaluateAll(styles), outside);
  assert.equal(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length), 0);

  await page.mouse.move(0, 0);
  const parts = page.locator('.cell, .cm-line, [role=gridcell], [role=tab]');
  const inside = await parts.evaluateAll(styles);
  await page.addStyleTag({ content: '* { font: italic 30px/3 serif !important; color: red !important; text-transform: uppercase; letter-spacing: 4px; direction: rtl; --text: red }' });
  assert.deepEqual(await parts.evaluateAll(styles), inside);

  await page.evaluate(() => {
    globalThis.heard = [];
    addEventListener('keydown', (event) => {
      globalThis.heard.push(event.key);
      event.preventDefault();
    });
  });
  await editor(page).focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('select 4/2');
  await page.keyboard.press('ControlOrMeta+Enter');
  await page.getByRole('gridcell', { name: '2.0' }).waitFor();
  await page.getByText('Outside').press('s');
  assert.deepEqual(await page.evaluate(() => globalThis.heard), ['s']);
});

test('<skep-workbench> is the whole app, inside its box', async (context) => {
  const { page, course } = await open(context, `<title>Week 1</title>${snippet('workbench')}`);
  await run(page);
  assert.deepEqual(await gridRows(page), [['12']]);
  assert.ok(Math.abs((await page.locator('.workbench').boundingBox()).height - 700) <= 2);
  assert.equal(await page.getByRole('link', { name: 'Course' }).getAttribute('href'), `${course.url}skep/index.html?lesson=`);
  await run(page, 'drop table teashop.teas');
  await page.reload();
  assert.equal(await editor(page).textContent(), 'drop table teashop.teas');
  await choose(page, 'Workspace', 'Reset everything');
  await button(page, 'Delete everything').click();
  await page.getByRole('tree', { name: 'Tables' }).getByText('teas', { exact: true }).waitFor();
  await run(page);
  assert.deepEqual(await gridRows(page), [['12']]);
  assert.equal(await page.title(), 'Week 1');
});

test('lessons are embedded with their exercises, and events report on them', async (context) => {
  const { page } = await open(context, snippet('lessons') + snippet('listening'), { 'filtering.md': FILTERING });
  const lesson = page.locator('skep-lesson').first();
  await runCell(lesson.locator('.cell').first());
  await page.locator('#latest').filter({ hasText: 'Longjing,48; Assam,21; Keemun,33' }).waitFor();
  await page.evaluate(() => addEventListener('skep-check', (event) => (globalThis.checked = event.detail)));
  const answer = 'select * from tea where price > 30 order by price desc';
  await retype(editor(lesson.locator('.exercise')), answer);
  await button(lesson, 'Check').click();
  await lesson.locator('.verdict.right').waitFor();
  assert.deepEqual(await page.evaluate(() => globalThis.checked), { exercise: 'dear-teas', answer, isRight: true });
  await page.reload();
  await lesson.locator('.solved').waitFor();
  await page.locator('skep-lesson').last().scrollIntoViewIfNeeded();
  await page.getByRole('heading', { name: 'Tables are files' }).waitFor();
});

test('code blocks become cells, and the engine stops when the last is gone', async (context) => {
  const { page } = await open(context, `${snippet('code-blocks')}<pre><code class="language-java">int n;</code></pre>${LOADER}`);
  assert.deepEqual(await rowsOf(cell(page)), [['12']]);
  assert.equal(await page.locator('skep-cell').count(), 1);
  const [coordinator] = await workersNamed(page, 'skep-coordinator');
  await Promise.all([coordinator.waitForEvent('close'), cell(page).evaluate((element) => element.remove())]);
  await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<pre class="hql">select max(id) from teashop.teas</pre>'));
  assert.deepEqual(await rowsOf(cell(page)), [['12']]);
});
