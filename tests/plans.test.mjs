// What scripts recorded from Hive cannot hold: plans, the job log, and tables large enough to be planned for speed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Batch } from './support/batch.mjs';

const skep = new Batch(process.env.SKEP ?? fileURLToPath(new URL('../target/debug/skep', import.meta.url)), ['--memory']);
after(() => skep.close());

/** Runs `sql` with only the given settings changed. */
async function ask(sql, ...settings) {
  for (const command of ['reset', ...settings.map((setting) => `set ${setting}`)]) {
    assert.equal((await skep.ask({ sql: command })).error, null);
  }
  return skep.ask({ sql });
}

async function rows(sql, ...settings) {
  const { stdout, error } = await ask(sql, ...settings);
  assert.equal(error, null);
  return stdout;
}

let state = 7;
const random = (below) => (state = (state * 48271) % 2147483647) % below;
const sometimesNull = (value) => (random(20) === 0 ? '\\N' : value);
const SALES = Array.from({ length: 40_000 }, (_, id) => [id, sometimesNull(random(2000)), random(50), random(100), 'x'.repeat(20)]);

before(async () => {
  const tables = {
    'sale(id int, item int, shop int, amount int, note string)': SALES,
    'item(id int, kind string)': Array.from({ length: 2000 }, (_, id) => [sometimesNull(id), `kind${random(30)}`]),
    'shop(id int, city string)': Array.from({ length: 50 }, (_, id) => [id, `city${random(7)}`]),
  };
  for (const [definition, data] of Object.entries(tables)) {
    const name = definition.split('(')[0];
    fs.writeFileSync(path.join(skep.root, 'root', name), data.map((row) => `${row.join('\x01')}\n`).join(''));
    await rows(`create table ${definition}`);
    await rows(`load data local inpath '${name}' into table ${name}`);
  }
  await rows('create table bucketed(id int) clustered by (id) sorted by (id) into 4 buckets');
  await rows('insert into bucketed select id from shop');
});

const TOTALS = 'with totals as (select item, shop, sum(amount) total from sale group by item, shop)';
const QUERIES = [
  "select city, sum(amount) from shop, item, sale where sale.item = item.id and shop.id = shop and kind = 'kind3' group by city",
  "select count(*) from sale s join item i on s.item = i.id where kind = 'kind1' and amount < 9 or kind = 'kind2' and amount > 90",
  "select i.id, total from item i left join (select item, sum(amount) total from sale group by item) s on s.item = i.id where kind = 'kind4'",
  "select i.id from item i where kind = 'kind5' and not exists (select 1 from sale s where s.item = i.id and amount > 95)",
  "select count(*), sum(amount) from sale s join shop p on s.shop = p.id where s.item in (select id from item where kind = 'kind6')",
  'select count(*), count(s.id), count(i.id) from sale s full join item i on s.item = i.id and amount > 97',
  'select sum(place * id) from (select id, rank() over (partition by item order by amount) place from sale) ranked',
  'select count(*), max(n) from (select item, shop, count(distinct amount) n from sale group by item, shop) counted',
  `${TOTALS} select * from totals where total = (select max(total) from totals)`,
  `${TOTALS} select count(*), sum(a.total) from totals a where total > (select 2 * avg(total) from totals b where a.shop = b.shop)`,
  `${TOTALS} select count(*), sum(a.total - b.total * a.shop) from totals a left join totals b on a.item = b.item and a.shop = b.shop + 1`,
  `${TOTALS}, best as (select shop, max(total) top from totals group by shop) select count(*), sum(a.top), sum(total) from best a, best b, totals t where a.top > b.top and t.shop = b.shop and t.total = a.shop`,
  'select * from (select shop, sum(amount) a from sale group by shop) x join (select shop, sum(id) b from sale group by shop) y on x.shop = y.shop',
  "select count(*), sum(amount) from sale s left join item i on s.item = i.id and kind < 'kind2' join shop p on i.id = p.id",
  'select count(*), count(i.id), count(s.id) from sale s full join item i on s.item = i.id and amount > 97 right join shop p on p.id = i.id',
  "select count(*), count(i.id) from sale s left join item i on s.item = i.id and kind < 'kind2' join shop p on coalesce(i.id, 1) = p.id",
  "select count(*), count(i.id), sum(amount) from sale s left join item i on s.item = i.id and kind < 'kind2' join shop p on s.shop = p.id where city = 'city3'",
  "select count(*), count(i.id), count(j.id) from sale s left join item i on s.item = i.id left join item j on j.id = i.id + amount join shop p on s.shop = p.id and (i.id is null or p.id > 9) where city = 'city3'",
];
const SETTINGS = [
  ['skep.optimizer.disabled.rules=order-joins,filter-by-join-keys,prune-columns,share-aggregates', 'hive.optimize.ppd=false', 'skep.cache.columns=false'],
  ['hive.auto.convert.join=false', 'skep.block.size=100000', 'mapreduce.input.fileinputformat.split.maxsize=300000'],
  ['hive.auto.convert.join=false', 'hive.optimize.skewjoin=true', 'hive.skewjoin.key=25', 'hive.groupby.skewindata=true'],
];

for (const query of QUERIES) {
  test(`any plan gives the same rows: ${query.slice(0, 70)}`, async () => {
    const sorted = async (...settings) => (await rows(query, ...settings)).trim().split('\n').sort();
    const expected = await sorted();
    assert.match(expected[0], /\d/);
    for (const settings of SETTINGS) assert.deepEqual(await sorted(...settings), expected, settings.join());
  });
}

test('a large aggregation that is named twice runs once, unless it is random', async () => {
  const scans = async (sum) => {
    const plan = await rows(`explain ${TOTALS.replace('amount', sum)} select * from totals where total = (select max(total) from totals)`);
    return plan.match(/alias: sale$/gm).length;
  };
  assert.deepEqual([await scans('amount'), await scans('amount * rand()')], [1, 2]);
});

test('the DISTINCT values of a large table are spread over tasks', async () => {
  const distinct = (...columns) => new Set(SALES.map((row) => columns.map((at) => row[at]).join()).filter((key) => !key.includes('N')));
  const total = (values) => [...values].reduce((sum, value) => sum + Number(value), 0);
  const query = `select count(distinct item), count(*), sum(distinct item), count(distinct item, shop), count(distinct note),
    count(distinct 1), max(note), sum(amount), count(item), max(distinct shop) from sale`;
  const expected = [distinct(1).size, SALES.length, total(distinct(1)), distinct(1, 2).size, 1, 1, SALES[0][4],
    total(SALES.map((row) => row[3])), SALES.filter((row) => row[1] !== '\\N').length, 49];
  for (const settings of [[], ['skep.block.size=100000'], ['mapreduce.job.reduces=3'], ['hive.map.aggr=false']]) {
    assert.equal(await rows(query, ...settings), `${expected.join('\t')}\n`);
    assert.equal(await rows(`${query} where id < 0`, ...settings), '0\t0\tNULL\t0\t0\t0\tNULL\tNULL\t0\tNULL\n');
  }
  const jobs = async (...query) => (await rows(...query)).match(/^ {4}Map Reduce$/gm).length;
  const two = 'explain select count(distinct id), count(distinct id + 1) from';
  assert.equal(await jobs(`${two} sale`), 2);
  assert.equal(await jobs(`${two} sale`, 'hive.optimize.countdistinct=false'), 1);
  assert.equal(await jobs(`${two} shop`), 1);
  assert.equal(await jobs('explain select count(distinct id) from sale'), 1);
});

test('jobs that run at once are logged one after another, and one that fails stops the rest', async () => {
  const sides = ['item', 'shop', 'amount', 'id'].map((key) => `select count(*) n from sale group by ${key}`);
  const { stdout, log } = await ask(`select sum(n) from (${sides.join(' union all ')}) counts`);
  assert.equal(stdout, `${4 * SALES.length}\n`);
  const stages = [...log.matchAll(/Launching Job (\d)|Stage-(\d) map/g)].map(([, job, stage]) => job ?? stage);
  assert.deepEqual(stages, stages.toSorted());
  assert.equal(new Set(stages).size, 5);

  const endless = 'select count(*) from sale a, sale b, shop c where a.id + b.id + c.id < 0';
  const { error } = await ask(`select count(assert_true(id < 0)) from sale union all ${endless}`);
  assert.match(error, /ASSERT_TRUE/);
});

test('cached pieces are skipped only if no row of theirs is wanted', async () => {
  await rows("create table late as select id + 39000 id from shop union all select null");
  const queries = [
    'select count(*), sum(amount) from sale where id between 20000 and 20100',
    'select count(*), sum(amount) from sale where 39990 < id and item >= 0',
    'select count(*), sum(amount) from sale where id < 5 or id > 39990',
    'select count(*), sum(amount) from sale s join late l on s.id = l.id',
    'select count(*), sum(amount) from sale s join late l on s.id + 20000 = l.id',
    'select count(*), sum(amount) from sale s join late l on s.item <=> l.id',
    'select count(*), sum(amount) from sale s join late l on s.id = l.id and l.id < 0',
    'select count(*), count(l.id) from sale s left join late l on s.id = l.id join shop p on s.shop = p.id',
    'select count(*), sum(amount) from sale s where id in (select id from late)',
    'select count(*), sum(amount) from sale s where not exists (select 1 from late l where l.id = s.id)',
    'select count(*), sum(n) from (select id, row_number() over (order by id) n from sale) s join late l on s.id = l.id',
    'select count(*), sum(amount) from (select id, amount from sale order by id limit 39010) s join late l on s.id = l.id',
  ];
  for (const query of queries) {
    const expected = await rows(query, 'skep.cache.columns=false', 'hive.auto.convert.join=false');
    for (let run = 0; run < 4; run++) assert.equal(await rows(query, 'skep.block.size=100000'), expected, query);
  }
});

test('percentile counts close values and sorts scattered ones alike', async () => {
  const amounts = SALES.map((row) => row[3]).sort((a, b) => a - b);
  const median = (amounts[19_999] + amounts[20_000]) / 2;
  const query = 'select percentile(amount - 50, 0.5) + 50, percentile(amount * 1000000L, 0.5) / 1000000 from sale';
  assert.deepEqual((await rows(query, 'skep.block.size=100000')).split('\t').map(Number), [median, median]);
});

test('cached columns are not read under another schema', async () => {
  const sum = (column) => `${SALES.reduce((total, row) => total + row[column], 0)}\n`;
  await rows("create external table again(a int, b int, c int) location '/user/hive/warehouse/sale'");
  assert.equal(await rows('select sum(c) from again'), sum(2));
  assert.equal(await rows('select sum(c) from again'), sum(2));
  await rows("alter table again set serdeproperties ('field.delim'=',')");
  assert.equal(await rows('select sum(c) from again'), 'NULL\n');
});

test('the settings that courses teach change the plan', async () => {
  const join = 'explain select count(*) from item i join shop s on i.id = s.id';
  assert.match(await rows(join), /Map Join Operator/);
  assert.doesNotMatch(await rows(join, 'hive.auto.convert.join=false'), /Map Join Operator/);
  assert.doesNotMatch(await rows(join, 'hive.mapjoin.smalltable.filesize=10'), /Map Join Operator/);
  assert.match(await rows(join), /mode: hash/);
  assert.match(await rows(join, 'hive.map.aggr=false'), /mode: complete/);
  assert.doesNotMatch(await rows('explain select * from shop where id > 3'), /Map Reduce/);
  assert.match(await rows('explain select * from shop where id > 3', 'hive.fetch.task.conversion=minimal'), /Map Reduce/);
});

test('buckets are pruned and merged', async () => {
  assert.match(await rows('explain select * from bucketed where id in (1, 5)'), /Num files: 1 /);
  assert.match(await rows('explain select * from bucketed a join bucketed b on a.id = b.id'), /Sorted Merge Bucket Map Join/);
});

test('a filter skips the ORC stripes that cannot match', async () => {
  await rows('create table columnar stored as orc as select * from sale where id < 1000');
  await rows('insert into columnar select * from sale where id >= 39000');
  assert.match(await rows('explain analyze select * from columnar where id > 39990'), /out: 1000, stripes or row groups skipped: 1/);
});

test('the log has the true numbers of jobs, mappers, reducers and bytes', async () => {
  const bytes = fs.statSync(path.join(skep.root, 'root/sale')).size;
  const splitSize = `mapreduce.input.fileinputformat.split.maxsize=${Math.ceil(bytes / 3)}`;
  const { log } = await ask('select shop, count(*) n from sale group by shop order by n', 'mapreduce.job.reduces=2', splitSize);
  assert.match(log, /^Total jobs = 2$/m);
  assert.match(log, /^Number of reduce tasks not specified. Defaulting to jobconf value of: 2$/m);
  assert.match(log, /Stage-1 map = 100%, {2}reduce = 100%$/m);
  assert.match(log, new RegExp(`^Stage-Stage-1: Map: 3 {2}Reduce: 2 {3}HDFS Read: ${bytes} `, 'm'));
  assert.match(log, /^OK\nTime taken: [\d.]+ seconds, Fetched: 50 row\(s\)$/m);
});

const OUTGROWING = {
  result: 'select a.note from sale a cross join sale b',
  sort: 'select max(id) from (select id from sale order by note limit 200000) sorted',
  join: 'select count(*) from sale a join sale b on a.note = b.note',
  grouping: 'select max(n) from (select count(*) n from sale group by id, note) groups',
  collection: 'select size(collect_list(a.id)) from sale a cross join shop b',
  window: 'select max(place) from (select row_number() over () place from sale) numbered',
};

for (const [name, sql] of Object.entries(OUTGROWING)) {
  test(`a ${name} that outgrows its memory fails, and the session goes on`, async () => {
    const { error } = await ask(sql, 'skep.memory.limit=2500000');
    assert.match(error, /need more than 2500000 bytes of memory/);
    assert.equal(await rows('select count(*) from shop'), '50\n');
  });
}

test('rows that share one long value are refused before each gets a copy of it', async () => {
  const long = "(select repeat(cast(rand() as string), 100000) text) one lateral view explode(split(space(9999), ' ')) many as blank";
  assert.match((await ask(`select text from ${long}`, 'skep.memory.limit=50000000')).error, /need more than/);
});

test('a count that stale statistics would get wrong is right, with a notice', async () => {
  await rows('create table counted as select * from shop');
  await rows('dfs -put /root/shop /user/hive/warehouse/counted');
  const { stdout, log } = await ask('select count(*) from counted');
  assert.equal(stdout, '100\n');
  assert.match(log, /Hive would answer 50/);
});
