// Writing orders in each format, from its text. DuckDB's time to write a file in memory grows with the square of the size.
import { hive } from '../support/browser.mjs';
import { TABLES } from '../tpch/tpch.mjs';
import { DuckDb, WITH_PARQUET } from './duckdb.mjs';
import { printHeader, printRow, sample, timeInPage } from './measure.mjs';
import { openInMemory } from './queries.mjs';
import { SETUPS } from './setups.mjs';

/** Each with DuckDB's options for the same, if it has them. */
const FORMATS = {
  textfile: 'format csv',
  parquet: "format parquet, compression 'uncompressed'",
  orc: null,
  avro: null,
  sequencefile: null,
  rcfile: null,
};

export async function writers(bench) {
  const duck = bench.isAlone ? undefined : await DuckDb.open(bench, WITH_PARQUET);
  await duck?.addText('view', 'orders', TABLES.orders);
  const page = await openInMemory(bench);
  await SETUPS.text.skep({ ...bench, tables: [['orders', TABLES.orders]] }, page);
  printHeader('Writing orders as', 'Skep', 'DuckDB-Wasm');
  for (const [format, options] of Object.entries(FORMATS)) {
    const ours = await sample(bench.runs, async () => {
      await hive(page, 'drop table if exists written');
      return timeInPage(page, `create table written stored as ${format} as select * from orders`);
    });
    const theirs = duck && options && (await sample(bench.runs, () => duck.time(`copy orders to 'written' (${options})`).finally(() => duck.drop('written'))));
    printRow(format, ours.median, theirs?.median ?? '');
  }
}
