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

/** Has DuckDB write those that the data set lacks. */
async function makeParquet(bench) {
  for (const [table, columns] of bench.tables) {
    const file = path.join(bench.data, `${table}.parquet`);
    if (fs.existsSync(file)) continue;
    const duck = await DuckDb.open(bench, WITH_PARQUET);
    await duck.addText('view', table, columns);
    await duck.saveParquet(table, file);
    await duck.page.close();
  }
}

async function duckOverParquet(bench) {
  await makeParquet(bench);
  const duck = await DuckDb.open(bench, WITH_PARQUET);
  for (const [table] of bench.tables) {
    await duck.register(`${table}.parquet`);
    await duck.time(`create view ${table} as select * from read_parquet('${table}.parquet')`);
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
      for (const [table, columns] of bench.tables) await upload(page, table, columns, 'parquet');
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
