// JavaScript functions as a student meets them: the Files pane, completion, and the lesson.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/browser.mjs';
import { button, choose, editor, gridRows, openWorkbench, retype, run, settled, showTab, upload } from '../support/workbench.mjs';

const site = useSite();

test('a new .js file holds a function that runs as its comment says, and an uploaded one logs', async (context) => {
  const page = await openWorkbench(site, context);
  await choose(page, 'File actions', 'New file');
  await page.getByRole('textbox', { name: 'Name' }).fill('mine.js');
  await page.keyboard.press('Enter');
  const advice = await page.getByRole('textbox', { name: 'File editor' }).getByText(/^\/\/ {3}/).allTextContents();
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await run(page, advice.map((line) => line.slice(2)).join('\n'));
  assert.deepEqual(await gridRows(page), [['TEA!']]);

  await retype(editor(page), 'select ');
  await page.keyboard.type('shou');
  await page.getByRole('option', { name: /shout\s*mine\.js/ }).waitFor();

  await upload(page, 'echo.js', "class Echo { static returns = 'int'; evaluate(n) { console.log('<b>', n); return n; } }");
  await run(page, "create temporary function echo as 'Echo' using file 'echo.js'; select echo(7)");
  await showTab(page, 'Log');
  await page.getByText('echo.js: <b> 7').waitFor();
});

// This stands in for `skep lesson check`, which cannot run scripts.
test("the lesson's cells run, its starters fail and its solutions pass", async (context) => {
  const page = await site.open(context, '?lesson=18-your-own-functions');
  page.setDefaultTimeout(120_000);
  const cells = page.locator('.cell:not(.exercise .cell, .exercise)');
  const firstRows = [['Lin Yue', 'L.Y'], null, ['East', '108.0', '108.0'], ['East', 'Lin', '1'], ['East', '99', '99']];
  for (const [at, row] of firstRows.entries()) {
    await button(cells.nth(at), 'Run').click();
    await cells.nth(at).getByRole('tabpanel').waitFor();
    await settled(page);
    if (row) assert.deepEqual((await gridRows(cells.nth(at)))[0], row);
    else await cells.nth(at).getByText(/shout\.js:6: TypeError/).first().waitFor();
  }
  assert.equal(await cells.count(), firstRows.length);

  const exercises = await page.locator('.exercise').all();
  assert.equal(exercises.length, 3);
  for (const exercise of exercises) {
    await button(exercise, 'Check').click();
    await exercise.locator('.verdict', { hasText: 'The rows differ' }).waitFor();
    await button(exercise, 'Solution').click();
    await retype(editor(exercise), await exercise.locator('pre.aid').textContent());
    await button(exercise, 'Check').click();
    await exercise.locator('.verdict.right').waitFor();
  }
});
