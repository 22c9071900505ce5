// The editor's help while typing: underlines, fixes and completion.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/browser.mjs';
import { button, editor, gridRows, openWorkbench, retype, run } from '../support/workbench.mjs';

const site = useSite();
const TEA = "create table tea (name string, price int, origin struct<town:string>); insert into tea (name, price) values ('龙井', 30);";

const underline = (page) => page.locator('.cm-content .underline');

async function withTea(context) {
  const page = await openWorkbench(site, context);
  await run(page, TEA);
  return page;
}

/** Types a script, and waits for exactly this text to be underlined. */
async function underlines(page, script, text) {
  await retype(editor(page), script);
  await underline(page).filter({ hasText: text }).first().waitFor();
  assert.equal((await underline(page).allTextContents()).join(''), text);
}

test('mistakes are underlined in the right place after Chinese text', async (context) => {
  const page = await withTea(context);
  await underlines(page, "select '茶🍵', user from tea;", ',');
  await underlines(page, "-- 价格\nselect '茶🍵', prise from tea;", 'prise');
});

test('a name is not called wrong if the script makes it first', async (context) => {
  const page = await withTea(context);
  const script = [
    'create table cup (size int); select size from cup;',
    'alter table tea add columns (year int); select year from tea;',
    'select * from saucer;',
    'create database shop; use shop; select * from shelf;',
  ];
  await underlines(page, script.join('\n'), 'saucer');
});

test('one click fixes a near miss, full-width punctuation and a pasted prompt', async (context) => {
  const page = await withTea(context);
  await retype(editor(page), 'select name, prise from tea;');
  await button(page, 'Change to price').click();
  await run(page);
  assert.deepEqual(await gridRows(page), [['龙井', '30']]);
  for (const script of ['select name，price from tea where name = ‘龙井’；', 'hive> select name, price\n    > from tea;']) {
    await retype(editor(page), script);
    await page.locator('.problem button:not(.quiet):enabled').click();
    await underline(page).first().waitFor({ state: 'detached' });
    await run(page);
    assert.deepEqual(await gridRows(page), [['龙井', '30']]);
  }
});

test('completion offers tables, struct fields, functions and settings', async (context) => {
  const page = await withTea(context);
  const offers = [
    ['select * from ', 'te', 'tea'],
    ['from tea t select t.origin.', 'to', 'town'],
    ['select ', 'regexp_ex', 'regexp_extract'],
    ['set ', 'hive.cli.print.h', 'hive.cli.print.header'],
  ];
  for (const [before, typed, offered] of offers) {
    await retype(editor(page), before);
    await page.keyboard.type(typed);
    await page.getByRole('option').getByText(offered, { exact: true }).first().waitFor();
  }
});
