// Times queries in Skep and in DuckDB, with the tables in memory on both sides, and checks that their values agree.
import { hive, openSession } from '../support/browser.mjs';
import { geometricMean, printHeader, printRow, sample, timeInPage } from './measure.mjs';

/** Hive rounds a decimal quotient, to as few as six places; DuckDB makes it a double. */
function agree(ours, theirs) {
  return ours === theirs || Math.abs(Number(ours) - Number(theirs)) <= 1e-6 + 1e-12 * Math.abs(Number(theirs));
}

function checkRows(stdout, expected) {
  const rows = stdout.split('\n').slice(0, -1).map((line) => line.split('\t'));
  if (rows.length !== expected.length) throw new Error(`Skep gives ${rows.length} rows, and DuckDB ${expected.length}`);
  for (const [at, row] of rows.entries()) {
    if (row.length !== expected[at].length || !row.every((value, column) => agree(value, expected[at][column]))) {
      throw new Error(`in row ${at + 1} Skep gives ${row.join(', ')}, and DuckDB ${expected[at].join(', ')}`);
    }
  }
}

export async function openInMemory({ profile, url, workers }, options = {}) {
  return openSession(await profile.open(`${url}api.html`), { storage: 'memory', workers, ...options });
}

/** `setup` is one of setups.mjs. */
export async function compare(bench, setup) {
  const duck = bench.isAlone ? undefined : await setup.duck(bench);
  const page = await openInMemory(bench);
  await setup.skep(bench, page);

  printHeader(setup.title, 'Skep, first run', 'Skep', 'DuckDB-Wasm', 'Skep is faster by');
  const lines = [];
  const print = (name, first, ours, theirs) => printRow(name, first, ours, ...(theirs ? [theirs, `${(theirs / ours).toFixed(1)}x`] : ['', '']));
  for (const [name, { hql, sql }] of bench.queries) {
    try {
      const ours = await sample(bench.runs, () => timeInPage(page, hql));
      const theirs = duck && sql && (await sample(bench.runs, () => duck.time(sql)));
      print(name, ours.first, ours.median, theirs?.median);
      if (theirs || !duck) lines.push([ours.first, ours.median, theirs?.median]);
      if (theirs) checkRows(await hive(page, hql), await duck.rows(sql));
    } catch (error) {
      printRow(name, `failed: ${error.message.split('\n')[0]}`);
      process.exitCode = 1;
    }
  }
  print(`Geometric mean of ${lines.length}`, ...[0, 1, 2].map((column) => geometricMean(lines.map((line) => line[column]))));
}
