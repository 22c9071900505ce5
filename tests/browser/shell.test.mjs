// Course work at the shell, through `skep.shell`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hive, useSite } from '../support/browser.mjs';

const site = useSite();
const TEAS = "create table teas (name string, price int) row format delimited fields terminated by ','";

const shell = (page, line) => page.evaluate((text) => skep.shell(text), line);

async function succeed(page, line) {
  const { stdout, stderr, status } = await shell(page, line);
  assert.equal(status, 0, stderr);
  return stdout;
}

test('a here-document, hadoop fs -put and a query', async (context) => {
  const page = await site.session(context);
  await hive(page, TEAS);
  await succeed(page, 'cat > teas.csv <<EOF\n龙井,30\nassam,12\nEOF');
  await succeed(page, 'hadoop fs -put teas.csv /user/hive/warehouse/teas');
  assert.match(await succeed(page, 'hdfs dfs -ls /user/hive/warehouse/teas'), /^Found 1 items\n-rw-r--r-- .* 19 .*\/teas\/teas\.csv\n$/);
  assert.equal(await hive(page, 'select name from teas where price > 20'), '龙井\n');
});

test('hive -e sends rows to a file, and its log to standard error', async (context) => {
  const page = await site.session(context);
  await hive(page, `${TEAS}; insert into teas values ('assam', 12), ('sencha', 20)`);
  const { stdout, stderr, status } = await shell(page, "hive -e 'select * from teas' > /root/out.tsv");
  assert.deepEqual([stdout, status], ['', 0]);
  assert.match(stderr, /^OK\nTime taken: .* Fetched: 2 row\(s\)$/m);
  assert.equal(await page.evaluate(async () => new TextDecoder().decode(await skep.readFile('out.tsv'))), 'assam\t12\nsencha\t20\n');
  assert.equal((await shell(page, "hive -S -e 'select * from coffees'")).status, 10001 % 256);
});

test('a Beeline session', async (context) => {
  const page = await site.session(context);
  const stdout = await succeed(page, [
    'beeline -u jdbc:hive2://localhost:10000 -n root <<EOF',
    `${TEAS};`,
    "insert into teas values ('assam', 12);",
    'select * from teas;',
    '!quit',
    'EOF',
  ].join('\n'));
  const table = [
    '+------------+-------------+',
    '| teas.name  | teas.price  |',
    '+------------+-------------+',
    '| assam      | 12          |',
    '+------------+-------------+',
  ];
  assert.ok(stdout.includes(table.join('\n')), stdout);
});

test('a dated load script, run with sh', async (context) => {
  const page = await site.session(context);
  await hive(page, 'create table visits (url string) partitioned by (day string)');
  await page.evaluate((script) => skep.writeFile('/root/load.sh', script), [
    '#!/bin/bash',
    'if [ -n "$1" ]; then day=$1; else day=$(date -d "-1 day" +%F); fi',
    'echo "/page/$day" > /tmp/visits.$day.log',
    `hive -S -e "load data local inpath '/tmp/visits.$day.log' into table visits partition (day = '$day')"`,
  ].join('\n'));
  const yesterday = () => new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
  const before = yesterday();
  await succeed(page, 'sh load.sh 2020-06-14 && sh load.sh');
  const rows = await hive(page, 'select * from visits order by day');
  const expected = [before, yesterday()].map((day) => `/page/2020-06-14\t2020-06-14\n/page/${day}\t${day}\n`);
  assert.ok(expected.includes(rows), rows);
});

test('the directory and variables carry over, and an unknown command is not found', async (context) => {
  const page = await site.session(context);
  await succeed(page, 'mkdir -p /opt/datas && cd /opt/datas; tea=assam');
  assert.equal(await succeed(page, 'echo $tea; pwd'), 'assam\n/opt/datas\n');
  const { stderr, status } = await shell(page, 'python3');
  assert.match(stderr, /python3: command not found/);
  assert.equal(status, 127);
  assert.equal(await hive(page, '!echo from hive'), 'from hive\n');
});

test('an endless loop can be cancelled, and the shell keeps its state', async (context) => {
  const page = await site.session(context);
  const { status } = await page.evaluate(() => skep.shell('tea=assam; while true; do :; done', { signal: AbortSignal.timeout(200) }));
  assert.equal(status, 130);
  assert.equal(await succeed(page, 'echo $tea'), 'assam\n');
});
