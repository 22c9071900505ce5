// What a second worker gains on scans and aggregations of text.
import { printHeader, printRow, sample, timeInPage } from './measure.mjs';
import { openInMemory } from './queries.mjs';
import { SETUPS } from './setups.mjs';
import { QUERIES, TABLES } from '../tpch/tpch.mjs';

const WORK = {
  'Scan and filter (Q6)': QUERIES.q06.hql,
  'Aggregation into 4 groups (Q1)': QUERIES.q01.hql,
  'Aggregation by order': 'select max(total) from (select sum(l_quantity) total from lineitem group by l_orderkey) orders',
};

export async function scaling(bench) {
  const times = new Map(Object.keys(WORK).map((name) => [name, []]));
  for (const workers of [1, 2]) {
    const page = await openInMemory(bench, { workers });
    await SETUPS.text.skep({ ...bench, tables: [['lineitem', TABLES.lineitem]] }, page);
    // The browser's optimising compiler would take a core from the first runs.
    for (const hql of Object.values(WORK)) await sample(bench.runs, () => timeInPage(page, hql));
    for (const [name, hql] of Object.entries(WORK)) times.get(name).push((await sample(bench.runs, () => timeInPage(page, hql))).median);
    await page.close();
  }
  printHeader('Work', 'One worker', 'Two workers', 'Gain');
  for (const [name, [one, two]] of times) printRow(name, one, two, `${(one / two).toFixed(2)}x`);
}
