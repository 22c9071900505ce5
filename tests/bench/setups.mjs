// The ways of holding the tables that queries are timed over. Each has a function for Skep's page, and one for DuckDB.
import fs from 'node:fs';
import path from 'node:path';
import { hive } from '../support/browser.mjs';
import { upload } from '../tpch/tpch.mjs';
import { CURRENT, DuckDb, WITH_PARQUET } from './duckdb.mjs';

const NO_CACHE = 'set skep.cache.columns=false';

export async function loadText({ tables }, page) {
  for (const [table, columns] of tables) await upload(page, table, columns);
}

async function duckOverText(bench, kind) {
  const duck = await DuckDb.open(bench, CURRENT);
  for (const [table, columns] of bench.tables) await duck.addText(kind, table, columns);
  return duck;
}

/** Five of DuckDB's row groups. Its time to write a file in memory grows with the square of the size. */
const ROWS_PER_FILE = 614_400;

const parquetFiles = ({ data }, table) => fs.readdirSync(data).filter((file) => file.startsWith(`${table}.`) && file.endsWith('.parquet')).sort();

/** Has DuckDB write the tables that the data set lacks as Parquet. */
async function makeParquet(bench) {
  for (const [table, columns] of bench.tables.filter(([name]) => !parquetFiles(bench, name).includes(`${name}.0.parquet`))) {
    const duck = await DuckDb.open(bench, WITH_PARQUET);
    await duck.addText('table', table, columns);
    const [[rows]] = await duck.rows(`select count(*) from ${table}`);
    // The first comes last, and so says that all are there.
    for (let part = Math.ceil(rows / ROWS_PER_FILE) - 1; part >= 0; part--) {
      const range = `rowid between ${part * ROWS_PER_FILE} and ${(part + 1) * ROWS_PER_FILE - 1}`;
      await duck.saveParquet(`select * from ${table} where ${range}`, path.join(bench.data, `${table}.${part}.parquet`));
    }
    await duck.page.close();
  }
}

async function duckOverParquet(bench) {
  await makeParquet(bench);
  const duck = await DuckDb.open(bench, WITH_PARQUET);
  for (const [table] of bench.tables) {
    const files = parquetFiles(bench, table);
    for (const file of files) await duck.register(file);
    await duck.time(`create view ${table} as select * from read_parquet([${files.map((file) => `'${file}'`)}])`);
  }
  return duck;
}

export const SETUPS = {
  text: {
    title: 'Text, parsed by every query',
    duck: (bench) => duckOverText(bench, 'view'),
    async skep(bench, page) {
      await hive(page, NO_CACHE);
      await loadText(bench, page);
    },
  },
  parquet: {
    title: 'Parquet, the same files on both sides',
    duck: duckOverParquet,
    async skep(bench, page) {
      await makeParquet(bench);
      await hive(page, NO_CACHE);
      for (const [table, columns] of bench.tables) await upload(page, table, columns, parquetFiles(bench, table));
    },
  },
  orc: {
    title: 'ORC that Skep wrote, against DuckDB on Parquet',
    duck: duckOverParquet,
    async skep(bench, page) {
      await hive(page, NO_CACHE);
      for (const [table, columns] of bench.tables) {
        await upload(page, table, columns);
        await hive(page, `create table copied stored as orc as select * from ${table}; drop table ${table}; alter table copied rename to ${table}`);
        await page.evaluate((name) => skep.shell(`rm /root/data/${name}.tbl`), table);
      }
    },
  },
  repeated: {
    title: "Text with the column cache, against DuckDB's loaded tables",
    duck: (bench) => duckOverText(bench, 'table'),
    skep: loadText,
  },
};
