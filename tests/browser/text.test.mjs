// Text stays text: in the page, on the clipboard and in paths. And scripts and lessons open however they were saved.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hive, useSite } from '../support/browser.mjs';
import { useFirefox } from '../support/firefox.mjs';
import { AS_GBK, SAVED_FORMS } from '../support/saved.mjs';
import { button, editor, gridRows, openWorkbench, retype, run, settled, showTab, treeItem, upload } from '../support/workbench.mjs';
import { entry, manifest, zip } from '../support/zip.mjs';

const site = useSite();
const firefox = useFirefox();
/** It closes an attribute, and then opens an element. It has no slash or colon, so it can be a file's name too. */
const MARKUP = '"><img class=x-bad src=x onerror=alert(1)>';
const TABLE = `create table t (name string comment '${MARKUP}', tags map<string,string>) comment '${MARKUP}'
    partitioned by (p string) tblproperties ('${MARKUP}' = '${MARKUP}');
  insert into t partition (p = '${MARKUP}') select '${MARKUP}', map('${MARKUP}', '${MARKUP}');`;
const QUERY = `select name as \`${MARKUP}\`, count(*) n, max(tags['${MARKUP}']) from t where name <> 'x${MARKUP}' group by name;`;

/** Runs in the page. From then on, its global `injected` tells whether the markup ever became an element. */
function watch() {
  globalThis.injected = false;
  const look = () => (globalThis.injected ||= document.querySelector('.x-bad') !== null);
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
}

test('markup is shown as it is, in every panel', async (context) => {
  const page = await openWorkbench(site, context);
  await page.evaluate(watch);
  const shown = (place) => page.locator(place).getByText(MARKUP).first().waitFor({ state: 'attached' });
  await run(page, TABLE);
  await showTab(page, 'Changes');
  await shown('.output');
  await run(page, QUERY);
  await showTab(page, 'Results');
  assert.deepEqual(await gridRows(page), [[MARKUP, '1', MARKUP]]);
  await page.getByRole('gridcell').first().dblclick();
  await page.keyboard.press('Escape');
  await button(page, 'Chart').click();
  await page.getByRole('img', { name: MARKUP }).waitFor();
  for (const tab of ['Plan', 'Log']) {
    await showTab(page, tab);
    await shown('.output');
  }
  await treeItem(page, 'Tables', 't').click();
  await shown('.list');
  for (const section of ['Sample', 'Partitions', 'Properties', 'DDL']) {
    await button(page, section).click();
    await page.locator('.output').getByText('><img class').first().waitFor();
  }

  await run(page, `select \`${MARKUP}\` from t;`);
  await page.locator('.output').getByText(`Invalid table alias or column reference '${MARKUP}'`).first().waitFor();
  await retype(editor(page), 'select * from t where na');
  await page.keyboard.press('Control+Space');
  await page.getByRole('option', { name: 'name string', exact: true }).waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Escape');

  await showTab(page, 'Terminal');
  await page.getByRole('textbox', { name: 'Terminal input' }).fill(`mkdir '${MARKUP}'; cd '${MARKUP}'; echo -e '\\e]8;;x\\a${MARKUP}'; '${MARKUP}'`);
  await page.keyboard.press('Enter');
  await page.getByRole('log').getByText(`${MARKUP}: command not found`).waitFor();
  await shown('.terminal .input');

  await upload(page, `${MARKUP}.csv`, `id,a${MARKUP}\n1,b${MARKUP}\n`);
  await shown('.raw');
  await button(page, 'Make a table from this file').click();
  await shown('dialog td');
  await button(page, 'Create table').click();
  await shown('.list');
  assert.equal(await page.evaluate(() => globalThis.injected), false);
});

test('markup in a cell, a name and an error stays text in Firefox', async (context) => {
  const page = await firefox.open(context);
  await page.waitForSelector('.storage.saving');
  await page.evaluate(watch);
  for (const [script, place] of [[TABLE + QUERY, '[role=gridcell]'], [`select \`${MARKUP}\`;`, '.output']]) {
    await page.$eval('.scripts input[type=file]', (input, text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([`\ufeff${text}\r\n`], `${text.length}.hql`));
      input.files = transfer.files;
      input.dispatchEvent(new Event('change', { bubbles: true }));
    }, script);
    await page.waitForFunction((name) => document.querySelector('.script-tabs [aria-current]').textContent.includes(name), {}, `${script.length}`);
    await page.click('.scripts .primary');
    const wanted = place === '.output' ? `reference '${MARKUP}'` : MARKUP;
    await page.waitForFunction((selector, text) => document.querySelector(selector)?.textContent.includes(text), {}, place, wanted);
  }
  assert.equal(await page.evaluate(() => globalThis.injected), false);
});

test('no copied cell becomes a formula, or several cells', async (context) => {
  const page = await openWorkbench(site, context, { permissions: ['clipboard-read', 'clipboard-write'] });
  await run(page, String.raw`select '=1+1', 'a\t@b', ' ＋1', -5, cast(null as int)`);
  await gridRows(page);
  await page.getByRole('gridcell').first().click();
  await page.getByRole('gridcell').last().click({ modifiers: ['Shift'] });
  await page.keyboard.press('Control+c');
  await page.getByText('Copied').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `'=1+1\t"a\t@b"\t' ＋1\t-5\tNULL`);
});

test('no path in an archive leads out of its folder, on the way in or out', async (context) => {
  const page = await site.session(context);
  const bytes = zip(manifest(['file:/root/../../../etc/a', 'file:/root/..\\..\\C:b']), entry('local/etc/a', 'a'), entry('local/root/..%5C..%5CC%3Ab', 'b'), entry('../../c', 'c'));
  const exported = await page.evaluate(async (given) => {
    await skep.importWorkspace(Uint8Array.from(given));
    return [...new Uint8Array(await (await skep.exportWorkspace()).arrayBuffer())];
  }, [...bytes]);
  assert.equal(await hive(page, '!cat /etc/a /root/.?\\\\*; !test ! -e /c'), 'ab');
  const names = Buffer.from(exported).toString('latin1').split('PK\x01\x02').slice(1).map((record) => record.slice(42, 42 + record.charCodeAt(24)));
  assert.deepEqual(names.filter((name) => !name.startsWith('local/opt/')), ['local/etc/a', 'local/root/..%5C..%5CC%3Ab', 'skep-workspace.json']);
});

test('a damaged share link is reported, or its text is offered as it is', async (context) => {
  const page = await openWorkbench(site, context);
  const sound = encodeURIComponent(`select '茶${MARKUP}';`);
  for (let length = 1; length <= sound.length; length += 3) {
    await page.evaluate((script) => void (location.hash = `script=${script}`), sound.slice(0, length));
    const text = await page.evaluate((script) => Promise.resolve(script).then(decodeURIComponent).catch(() => null), sound.slice(0, length));
    if (text === null) {
      await page.getByText('This link was cut short or damaged').waitFor();
    } else {
      assert.equal(await page.getByRole('dialog').getByRole('textbox').inputValue(), text);
      await page.keyboard.press('Escape');
      await page.locator('dialog').waitFor({ state: 'detached' });
    }
    await page.waitForFunction(() => location.hash === '');
  }
  await run(page, 'select 1');
  assert.deepEqual(await gridRows(page), [['1']]);
});

test('a script opens in the editor however it was saved, and GBK is named', async (context) => {
  const page = await openWorkbench(site, context);
  const open = (name, buffer) => page.locator('.scripts input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer });
  for (const [form, save] of Object.entries(SAVED_FORMS)) {
    await open(`${form}.hql`, save(`-- 茶\nselect '茶', '${form}', length('a\nb');\n`));
    await button(page, form).waitFor();
    await run(page);
    assert.deepEqual(await gridRows(page), [['茶', form, '3']]);
  }
  await open('gbk.hql', AS_GBK('select 1;\n-- 茶\n'));
  await page.getByText('Line 2 of gbk.hql is not UTF-8').waitFor();

  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(bytes)], 'dropped.sql'));
    return transfer;
  }, [...SAVED_FORMS['UTF-16LE']("select '井'")]);
  await editor(page).dispatchEvent('drop', { dataTransfer });
  await button(page, 'dropped.sql').waitFor();
  assert.equal(await editor(page).innerText(), "select '井'");
});

test('a lesson opens from UTF-16, and GBK is named', async (context) => {
  const page = await openWorkbench(site, context);
  await page.getByRole('link', { name: 'Course' }).click();
  const open = (buffer) => page.locator('.own-file input').setInputFiles({ name: 'teas.md', mimeType: 'text/markdown', buffer });
  await open(AS_GBK('# 茶\n'));
  await page.getByText('Line 1 of teas.md is not UTF-8').waitFor();
  await open(SAVED_FORMS['UTF-16LE']('# 茶\n'));
  await page.getByRole('heading', { name: '茶' }).first().waitFor();
  await settled(page);
});
