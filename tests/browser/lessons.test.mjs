// The course page: cells, exercises, progress and homework.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/browser.mjs';
import { button, downloaded, editor, gridRows, retype, settled } from '../support/workbench.mjs';

const site = useSite();
const block = (kind, text) => `\`\`\`${kind}\n${text}\n\`\`\``;
const SOLUTION = 'select name from tea where price > 30;';

const lesson = ({ teas = 'Longjing,48\nAssam,21', solution = block('hql solution', SOLUTION) } = {}) =>
  [
    '<!-- en -->\n# Filtering\n\n<img src=x onerror="window.pwned=1"> [link](javascript:alert(1))\n<!-- zh -->\n# 筛选',
    block('file /root/teas.txt', teas),
    block('hql setup', "create table tea(name string, price int) row format delimited fields terminated by ',';\nload data local inpath '/root/teas.txt' into table tea;"),
    block('hql variant', "insert into tea values ('Puer', 60);"),
    block('hql', 'select count(*) from tea;'),
    block('hql', "insert into tea values ('Sencha', 30);"),
    block('hql exercise dear', 'select name from tea;'),
    block('hint', 'Use `WHERE`.'),
    solution,
  ].join('\n\n');

const cell = (page, at) => page.locator('.cell').nth(at);

/** Opens a teacher's file from the index, in a new tab or again in `page`. */
async function open(context, markdown, page) {
  page ??= await site.open(context);
  page.setDefaultTimeout(60_000);
  await page.getByRole('link', { name: 'Course' }).click();
  await page.locator('.own-file input').setInputFiles({ name: 'teas.md', mimeType: 'text/markdown', buffer: Buffer.from(markdown) });
  await page.getByRole('heading', { name: 'Filtering' }).waitFor();
  return page;
}

async function runCell(page, at) {
  await button(cell(page, at), 'Run').click();
  await cell(page, at).getByRole('tabpanel').waitFor();
  await settled(page);
}

async function count(page) {
  await runCell(page, 0);
  return (await gridRows(cell(page, 0)))[0][0];
}

async function check(page, answer, verdict) {
  await retype(editor(cell(page, 2)), answer);
  await button(page, 'Check').click();
  await page.locator('.verdict').filter({ hasText: verdict }).waitFor();
}

test('cells share a warehouse that lasts, apart from the workbench', async (context) => {
  const page = await open(context, lesson());
  await runCell(page, 1);
  assert.equal(await count(page), '3');
  await page.reload();
  assert.equal(await count(page), '3');
  await button(page, 'Reset the data').click();
  assert.equal(await count(page), '2');
  await page.getByRole('link', { name: 'Workbench' }).click();
  await page.locator('.storage.saving').waitFor();
  assert.equal(await page.evaluate(async () => (await (await Skep.open()).run('show tables'))[0].stdout), '');
});

test('a wrong answer shows its rows, and progress outlasts a reload', async (context) => {
  const page = await open(context, lesson());
  await check(page, 'select name from tea;', 'Given, but not expected');
  assert.deepEqual(await page.locator('.verdict td').allTextContents(), ['Assam']);
  await check(page, "select 'Longjing';", 'not on other data');
  await button(page, 'Hint').click();
  await page.locator('.aid code', { hasText: 'WHERE' }).waitFor();
  await check(page, SOLUTION, 'That is right');
  await page.reload();
  await page.locator('.exercise .solved').waitFor();
  assert.equal(await editor(cell(page, 2)).textContent(), SOLUTION);
  await page.getByRole('link', { name: 'Course' }).click();
  await page.getByRole('link', { name: /Filtering.*1 of 1 solved/ }).waitFor();
});

test("new data resets the warehouse and keeps the student's text", async (context) => {
  const page = await open(context, lesson());
  await retype(editor(cell(page, 0)), 'select sum(price) from tea;');
  assert.equal(await count(page), '69');
  await open(context, lesson({ teas: 'Keemun,33' }), page);
  assert.equal(await count(page), '33');
  await button(cell(page, 0), 'Reset').click();
  assert.equal(await count(page), '1');
});

test('homework has no Check, and is handed in as one file', async (context) => {
  const page = await open(context, lesson({ solution: '' }));
  await retype(editor(cell(page, 2)), SOLUTION);
  assert.equal(await button(page, 'Check').count(), 0);
  await page.getByLabel('Your name').fill('李雷');
  const file = await downloaded(page, () => button(page, 'Hand in').click());
  assert.deepEqual(JSON.parse(file), { student: '李雷', answers: { dear: SOLUTION } });
});

test('prose is never markup, and follows the language', async (context) => {
  const page = await open(context, lesson());
  assert.equal(await page.locator('.prose img, .prose a[href^=javascript]').count(), 0);
  assert.match(await page.locator('.prose').first().textContent(), /<img src=x/);
  await button(page, '中文').click();
  await page.getByRole('heading', { name: '筛选' }).waitFor();
});

test('the built-in course opens from the workbench, and its solutions pass', async (context) => {
  const page = await site.open(context);
  page.setDefaultTimeout(60_000);
  await page.getByRole('link', { name: 'Course' }).click();
  await page.locator('.lessons a').first().click();
  const exercise = page.locator('.exercise').first();
  await button(exercise, 'Solution').click();
  await retype(editor(exercise), await exercise.locator('pre.aid').textContent());
  await button(exercise, 'Check').click();
  await exercise.locator('.verdict.right').waitFor();
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await page.waitForURL(/lesson=02-/);
});
