// TPC-H over text that is in memory on both sides, and is parsed by every query.
import { hive, openSession } from '../support/browser.mjs';
import { upload } from '../tpch/tpch.mjs';
import { DuckDb } from './duckdb.mjs';
import { geometricMean, printHeader, printRow, sample, timeInPage } from './measure.mjs';

/** Hive rounds a decimal quotient, to as few as six places; DuckDB makes it a double. */
function agree(ours, theirs) {
  return ours === theirs || Math.abs(Number(ours) - Number(theirs)) <= 1e-6 + 1e-14 * Math.abs(Number(theirs));
}

function checkRows(name, stdout, expected) {
  const rows = stdout.split('\n').slice(0, -1).map((line) => line.split('\t'));
  if (rows.length !== expected.length) throw new Error(`${name}: Skep gives ${rows.length} rows, and DuckDB ${expected.length}`);
  for (const [at, row] of rows.entries()) {
    if (row.length !== expected[at].length || !row.every((value, column) => agree(value, expected[at][column]))) {
      throw new Error(`${name}, row ${at + 1}: Skep gives ${row.join(' | ')}, and DuckDB ${expected[at].join(' | ')}`);
    }
  }
}

export async function queries({ profile, url, chosenQueries, tables, workers, runs }) {
  const duck = await DuckDb.start(await profile.open(`${url}duckdb/`));
  const page = await openSession(await profile.open(`${url}api.html`), { storage: 'memory', workers });
  await hive(page, 'set skep.cache.columns=false');
  for (const table of tables) {
    await duck.attach(table);
    await upload(page, table);
  }

  printHeader('Query', 'Skep, first run', 'Skep', 'DuckDB-Wasm', 'Skep is faster by');
  const lines = [];
  const print = (name, first, ours, theirs) => printRow(name, first, ours, theirs, `${(theirs / ours).toFixed(1)}x`);
  for (const [name, { hql, sql }] of chosenQueries) {
    try {
      const ours = await sample(runs, () => timeInPage(page, hql));
      checkRows(name, await hive(page, hql), await duck.rows(sql));
      const theirs = await sample(runs, () => duck.time(sql));
      lines.push([ours.first, ours.median, theirs.median]);
      print(name, ...lines.at(-1));
    } catch (error) {
      printRow(name, `failed: ${error.message.split('\n')[0]}`);
      process.exitCode = 1;
    }
  }
  print(`Geometric mean of ${lines.length}`, ...[0, 1, 2].map((column) => geometricMean(lines.map((line) => line[column]))));
}
