// The import wizard, and "Why is this NULL?".
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { useSite } from '../support/browser.mjs';
import { DATA } from '../support/scripts.mjs';
import { button, gridRows, openWorkbench, run, settled, treeItem, upload } from '../support/workbench.mjs';

const site = useSite();

test('the wizard makes a table of a file as a spreadsheet saves it', async (context) => {
  const page = await openWorkbench(site, context);
  const file = '\ufeffTea sales;;\r\n\r\nName;单价;Day\r\n"Long;jing\n<b>new</b>";1.234,50;01/02/2024\r\nAssam;;03/04/2024\r\n;;\r\n';
  await button(page, 'Make a table from a file').click();
  const dialog = page.getByRole('dialog');
  await dialog.locator('input[type=file]').setInputFiles({ name: 'Tea Sales.csv', mimeType: 'text/csv', buffer: Buffer.from(file) });
  await dialog.getByText("'01/02/2024' on line 4 could have the day or the month first").waitFor();
  await dialog.getByLabel('Date order').selectOption('Day first');

  await dialog.getByLabel('Type of column 2').selectOption('int');
  await dialog.getByText("'1.234,50' on line 4 cannot be stored as int").waitFor();
  assert.ok(await button(page, 'Create table').isDisabled());
  await dialog.getByLabel('Type of column 2').selectOption('decimal');
  await dialog.getByLabel('Name of column 2').fill('price');
  await dialog.getByText("price decimal(38,2) COMMENT '单价'").waitFor();
  await button(page, 'Create table').click();
  await dialog.waitFor({ state: 'detached' });

  await run(page, "select name = 'Long\\073jing\\n<b>new</b>', price, date_add(day, 1) from tea_sales");
  assert.deepEqual(await gridRows(page), [['true', '1234.50', '2024-02-02'], ['false', 'NULL', '2024-04-04']]);
});

test('the wizard asks for the encoding of a file that is not UTF-8', async (context) => {
  const page = await openWorkbench(site, context);
  await upload(page, 'gbk.csv', [...Buffer.from('id,name\n1,'), 0xb2, 0xe8]);
  await button(page, 'Make a table from this file').click();
  await page.getByText('Line 2 is not text in this encoding').waitFor();
  await page.getByLabel('Encoding').selectOption('GBK');
  await page.getByRole('cell', { name: '茶' }).waitFor();
});

test('the wizard takes the columns of an ORC file from the file', async (context) => {
  const page = await openWorkbench(site, context);
  await run(page, `
    create table source stored as orc as select 7 as \`order\`, named_struct('from', array('cn')) as origin;
    dfs -get /user/hive/warehouse/source/000000_0 /root/teas.orc`);
  await treeItem(page, 'Files', 'teas.orc').click();
  await button(page, 'Make a table from this file').click();
  await page.getByText('STORED AS ORC;').waitFor();
  await button(page, 'Create table').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await run(page, 'select * from teas');
  assert.deepEqual(await gridRows(page), [['7', '{"from":["cn"]}']]);
});

for (const [file, format, query, rows] of [
  ['from_hive/every_type.parquet', 'PARQUET', 'select s, w, mp from every_type where i = 3', [['茶叶', '1234567890123456789012.5000000000', '{"k":["a"],"j":null}']]],
  ['from_hive/snappy.avro', 'AVRO', 'select s, de, st.x from snappy where i = 70000', [['茶', '12.50', '1']]],
  ['from_arrow/zlib.orc', 'ORC', 'select count(n), max(s) from zlib', [['593', 'key0599']]],
]) {
  test(`the wizard makes a table of ${file}, and names a copy that is cut short`, async (context) => {
    const [page, bytes] = [await openWorkbench(site, context), fs.readFileSync(path.join(DATA, file))];
    const choose = (name, buffer) => page.getByRole('dialog').locator('input[type=file]').setInputFiles({ name, mimeType: '', buffer });
    await button(page, 'Make a table from a file').click();
    await choose(path.basename(file), bytes);
    await page.getByText(`STORED AS ${format};`).waitFor();
    await button(page, 'Create table').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await run(page, query);
    assert.deepEqual(await gridRows(page), rows);

    await button(page, 'Make a table from a file').click();
    await choose('cut', bytes.subarray(0, -30));
    await page.getByRole('dialog').getByText(new RegExp(`Cannot read cut as ${format}`, 'i')).waitFor();
  });
}

test('a NULL shows its line and cause, and the fix works', async (context) => {
  const page = await openWorkbench(site, context);
  await upload(page, 'teas.txt', 'assam\t7\nsencha\t9\n');
  await run(page, "create table t (name string, price int); load data local inpath 'teas.txt' into table t; select * from t order by name desc");
  await page.getByRole('gridcell', { name: 'NULL' }).first().dblclick();
  await button(page, 'Why is this NULL?').click();
  await page.getByRole('group', { name: 'Value' }).getByText("t splits lines at '\\001', but teas.txt seems to use '\\t'").waitFor();
  await button(page, 'teas.txt, line 2').waitFor();
  assert.equal(await page.locator('.why .code').first().textContent(), 'sencha\\t9');

  await button(page, 'Run this fix').click();
  await settled(page);
  await run(page, 'select * from t');
  assert.deepEqual(await gridRows(page), [['assam', '7'], ['sencha', '9']]);
});
