// The trees of tables and files, the details of each, and the Changes panel.
import assert from 'node:assert/strict';
import test from 'node:test';
import { gzipSync } from 'node:zlib';
import { useSite } from '../support/browser.mjs';
import {
  button, choose, downloaded, gridRows, openWorkbench, retype, run, settled, showTab, treeItem, upload,
} from '../support/workbench.mjs';

const site = useSite();
const file = (page, name) => treeItem(page, 'Files', name);

async function giveName(page, name) {
  await page.getByRole('textbox', { name: 'Name' }).fill(name);
  await page.keyboard.press('Enter');
}

test('a query lights the partitions that it read, and greys the others', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page);
  await file(page, 'month=2024-06').getByText('read').waitFor();
  assert.deepEqual(await page.locator('.tree .pruned .name').allInnerTexts(), ['month=2024-01', 'month=2024-02', 'month=2024-03']);
  await file(page, 'teas').click();
  await upload(page, 'later.tsv', '');
  assert.match(await file(page, 'later.tsv').innerText(), /^later\.tsv\s+0 B$/);
});

test('a filter on the bucketing column lights one bucket', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page, `CREATE TABLE b (id INT) CLUSTERED BY (id) INTO 3 BUCKETS;
    INSERT INTO b SELECT explode(array(3, 4, 5));
    SELECT id FROM b WHERE id = 4;`);
  await file(page, '000001_0').getByText('read').waitFor();
  assert.deepEqual(await page.locator('.tree .pruned .name').allInnerTexts(), ['000000_0', '000002_0']);
});

test('a table shows its schema, sample, partitions, buckets, properties and DDL', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page, `CREATE TABLE marks (id INT COMMENT '<b>学号</b>') PARTITIONED BY (term INT) CLUSTERED BY (id) INTO 2 BUCKETS;
    INSERT INTO marks PARTITION (term = 1) SELECT explode(array(1, 3, 20));`);
  await treeItem(page, 'Tables', 'marks').click();
  const lines = async (heading) => {
    await page.getByRole('columnheader', { name: heading }).waitFor();
    return (await page.locator('.list tbody tr').allInnerTexts()).map((line) => line.split(/\s+/).join(' ').trim());
  };
  assert.deepEqual(await lines('Comment'), ['id int <b>学号</b>', 'termpartition int']);
  await button(page, 'Sample').click();
  assert.deepEqual(await gridRows(page), [['20', '1'], ['3', '1'], ['1', '1']]);
  await button(page, 'Partitions').click();
  assert.deepEqual(await lines('Location'), ['term=1 7 B 2 /user/hive/warehouse/marks/term=1']);
  await button(page, 'Buckets').click();
  assert.deepEqual(await page.locator('.meter').allInnerTexts(), ['3 B', '4 B']);
  await button(page, 'Properties').click();
  await page.getByText('bucketing_version').waitFor();
  await button(page, 'DDL').click();
  await page.getByText('INTO 2 BUCKETS', { exact: false }).last().waitFor();
  await button(page, 'Query').click();
  await run(page);
  assert.equal((await gridRows(page)).length, 3);
});

test('ten thousand partitions are listed a page at a time, and can be searched', async (t) => {
  const page = await openWorkbench(site, t);
  const partitions = Array.from({ length: 10_000 }, (_, day) => `PARTITION (day = ${day})`).join(' ');
  await upload(page, 'days.hql', `CREATE TABLE days (n INT) PARTITIONED BY (day INT);\nALTER TABLE days ADD ${partitions};`);
  await run(page, 'SOURCE days.hql;');
  await file(page, 'days').click();
  await file(page, '9,900 more…').click();
  await file(page, '9,800 more…').waitFor();
  await treeItem(page, 'Tables', 'days').click();
  await button(page, 'Partitions').click();
  await button(page, 'Next').click();
  await page.getByText('101–200 / 10,000 partitions').waitFor();
  await page.getByRole('searchbox', { name: 'Find a partition' }).fill('9876');
  await page.getByRole('cell', { name: '/user/hive/warehouse/days/day=9876' }).waitFor();
});

test('an upload is shown with its separators spelled out, and downloads unchanged', async (t) => {
  const page = await openWorkbench(site, t);
  const bytes = Buffer.concat([Buffer.from('茶\x01<i>\t1\r\n'), Buffer.from([0xb2, 0xe8, 10])]);
  await upload(page, 'raw 数据.txt', bytes);
  await page.getByText('1 block').waitFor();
  assert.deepEqual(await page.locator('.raw .line').allInnerTexts(), ['茶\\001<i>\\t1\\r', 'B2E8']);
  assert.deepEqual(await downloaded(page, () => button(page, 'Download').click()), bytes);
  await button(page, 'Edit').click();
  await page.getByText('This file cannot be edited here').waitFor();
});

test('ORC and gzip files are decoded, and a damaged one is named', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page, "CREATE TABLE packed STORED AS ORC AS SELECT 7 AS n, '茶' AS word;\nSELECT count(n) FROM packed;");
  await file(page, '000000_0').click();
  await page.getByText('ORC · ZLIB · 1 row').waitFor();
  assert.deepEqual(await gridRows(page), [['7', '茶']]);
  await button(page, 'Layout').click();
  await page.getByRole('row', { name: /^word string \d+ B$/ }).waitFor();

  await upload(page, 'lines.gz', gzipSync('one\ntwo\n'));
  await button(page, 'First rows').click();
  await page.getByText('8 B when decompressed').waitFor();
  assert.deepEqual(await page.locator('.raw .line').allInnerTexts(), ['one', 'two']);
  await upload(page, 'cut.orc', 'ORC and no more');
  await page.getByRole('alert').getByText('cut.orc').waitFor();
});

for (const [format, summary, size] of [['PARQUET', 'UNCOMPRESSED', ' \\d+ B'], ['RCFILE', 'NONE', ' 3 B'], ['AVRO', 'NONE', ''], ['SEQUENCEFILE', 'NONE', '']]) {
  test(`the viewer shows the rows and the layout of ${format}`, async (t) => {
    const page = await openWorkbench(site, t);
    await run(page, `CREATE TABLE packed STORED AS ${format} AS SELECT 7 AS n, '茶' AS word;\nSELECT count(n) FROM packed;`);
    await file(page, '000000_0').click();
    await page.getByText(`${format} · ${summary} · 1 row`).waitFor();
    assert.deepEqual(await gridRows(page), [['7', '茶']]);
    await button(page, 'Layout').click();
    await page.getByRole('row', { name: new RegExp(`^word string${size}$`) }).waitFor();
    await page.getByRole('row', { name: /^0 \d+ 1 [1-9]\d* B$/ }).waitFor();
  });
}

test('a file dropped on the directory of a table is in the next query', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page, 'CREATE TABLE drops (word STRING);');
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(['one\ntwo\n'], 'words.txt'));
    return data;
  });
  await file(page, 'drops').dispatchEvent('drop', { dataTransfer });
  await page.getByText('1 split').waitFor();
  await run(page, 'SELECT * FROM drops;');
  assert.deepEqual(await gridRows(page), [['one'], ['two']]);
});

test('files are created, edited, renamed and deleted', async (t) => {
  const page = await openWorkbench(site, t);
  await choose(page, 'File actions', 'New directory');
  await giveName(page, 'sample');
  await page.getByRole('dialog').getByText('/root/sample already exists').waitFor();
  await giveName(page, 'notes');
  await file(page, 'notes').click();
  await choose(page, 'File actions', 'New file');
  await giveName(page, 'a.txt');
  await retype(page.getByRole('textbox', { name: 'File editor' }), '第一行\nsecond');
  await page.keyboard.press('Escape');
  await button(page, 'Save').click();
  await file(page, 'a.txt').click();
  await page.locator('.raw').getByText('第一行').waitFor();

  await button(page, 'Rename').click();
  await giveName(page, 'b.txt');
  await file(page, 'b.txt').getByText('16 B').waitFor();
  await file(page, 'notes').click();
  await choose(page, 'File actions', 'Delete notes');
  await button(page, 'Delete').click();
  await file(page, 'notes').waitFor({ state: 'detached' });
});

test('a directory that the metastore lacks is flagged, and repaired with one click', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page, `CREATE TABLE logs (line STRING) PARTITIONED BY (day INT);
    dfs -mkdir /user/hive/warehouse/logs/day=1;
    SELECT * FROM logs;`);
  await file(page, 'day=1').getByText('not in metastore').waitFor();
  await button(page, 'MSCK REPAIR').click();
  await button(page, 'MSCK REPAIR').waitFor({ state: 'detached' });
  await settled(page);
  await run(page, 'SHOW PARTITIONS logs;');
  assert.deepEqual(await gridRows(page), [['day=1']]);
});

test('Changes lists what each statement did, and Undo brings a dropped table back', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page, 'CREATE TABLE a AS SELECT 5 AS n;\nALTER TABLE a RENAME TO b;\nDROP TABLE b;');
  await showTab(page, 'Changes');
  const [drop, rename] = await page.getByRole('article').all();
  assert.match(await drop.innerText(), /deleted\s+table\s+default\.b[^]*deleted\s+file\s+\/user\/hive\/warehouse\/b\/000000_0\s+2 B/);
  assert.match(await rename.innerText(), /moved\s+table\s+default\.a → default\.b/);
  await button(page, 'Undo this and 1 later').click();
  await rename.getByText('undone').waitFor();
  await run(page, 'SELECT n FROM a;');
  await showTab(page, 'Results');
  assert.deepEqual(await gridRows(page), [['5']]);
});

test('a LOAD that looks misread says so above the rows', async (t) => {
  const page = await openWorkbench(site, t);
  await run(page, `CREATE TABLE teas (id INT, name STRING);
    LOAD DATA LOCAL INPATH 'sample/teas.tsv' INTO TABLE teas;
    SELECT * FROM teas;`);
  assert.match(await page.getByRole('note').innerText(), /teas\.tsv seems to use '\\t'/);
});
