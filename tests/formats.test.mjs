// What scripts recorded from Hive cannot hold: files of several blocks, and files that are newer than Hive 3.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Batch } from './support/batch.mjs';
import { DATA } from './support/scripts.mjs';

const skep = new Batch(process.env.SKEP ?? fileURLToPath(new URL('../target/debug/skep', import.meta.url)), ['--memory']);
after(() => skep.close());

/** What the last statement prints. */
async function run(...statements) {
  let reply;
  for (const sql of statements) {
    reply = await skep.ask({ sql });
    assert.equal(reply.error, null);
  }
  return reply.stdout;
}

const lines = (rows) => rows.map((row) => `${row.join('\t')}\n`).join('');
const IDS = Array.from({ length: 6000 }, (_, id) => id);
/** Makes 21 MB, of which the first 4,096 rows are a Parquet row group that is large enough to be shared. */
const WIDE_ROWS = "select id, concat(id, repeat('x', 3500)) as filling from ids";

before(async () => {
  skep.copyData(DATA);
  fs.writeFileSync(path.join(skep.root, 'root/ids'), IDS.join('\n'));
  await run('create table ids (id int)', "load data local inpath '/root/ids' into table ids", 'set orc.compress=NONE');
  await run('set hive.support.concurrency=true', 'set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager');
});

for (const format of ['orc', 'parquet', 'avro', 'sequencefile', 'rcfile']) {
  test(`a large ${format} file gives each row once, in order`, async () => {
    const found = await run(`create table large stored as ${format} as ${WIDE_ROWS}`, 'select id, substr(filling, 1, 5) from large');
    await run('drop table large');
    assert.equal(found, lines(IDS.map((id) => [id, `${id}xxxx`.slice(0, 5)])));
  });
}

test('a transactional scan skips stripes, and the other rows keep their ids', async () => {
  await run(`create table converted stored as orc as ${WIDE_ROWS}`, "alter table converted set tblproperties ('transactional'='true')");
  await run(`create table born stored as orc tblproperties ('transactional'='true') as ${WIDE_ROWS}`);
  for (const table of ['converted', 'born']) {
    await run(`delete from ${table} where id in (7, 5998)`);
    const query = `select id, row__id.rowid from ${table} where id > 5996`;
    assert.equal(await run(query), lines([[5997, 5997], [5999, 5999]]));
    assert.match(await run(`explain analyze ${query}`), /stripes or row groups skipped: [1-9]/);
    assert.equal(await run(`select count(*), sum(id) from ${table}`), lines([[5998, 5999 * 3000 - 7 - 5998]]));
  }
});

for (const file of ['zstd.orc', 'zstd.parquet', 'small_pages.parquet']) {
  test(`pyarrow's ${file} is read, and a map keeps the last value of a repeated key`, async () => {
    const found = await run(
      'drop table if exists newer',
      `create table newer (n int, d double, m decimal(9,2), s string, p map<string,int>) stored as ${path.extname(file).slice(1)}`,
      `load data local inpath '/root/data/from_arrow/newer/${file}' into table newer`,
      'select n, cast(d * 4 as int), m, s, p from newer',
    );
    const row = (at) => [at % 9 === 0 ? 'NULL' : at, at, ((at - 300) / 100).toFixed(2), `k${at % 50}`, `{"a":${at % 5},"b":2}`];
    assert.equal(found, lines(IDS.slice(0, 700).map(row)));
  });
}
