// `cargo xtask bench`. docs/performance.md describes the flags and the method.
import os from 'node:os';
import { parseArgs } from 'node:util';
import { Profile, serve } from '../support/browser.mjs';
import { generate, QUERIES, readQueries, TABLES } from '../tpch/tpch.mjs';
import { DUCKDB_FOLDER, prepareDuckDb } from './duckdb.mjs';
import { everyday } from './everyday.mjs';
import { queries } from './queries.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    scale: { type: 'string', default: '0.1' },
    queries: { type: 'string' },
    only: { type: 'string', default: '' },
    runs: { type: 'string', default: '5' },
    workers: { type: 'string' },
  },
});
const parts = { queries, everyday };
const chosen = positionals.length > 0 ? positionals : Object.keys(parts);
const unknown = chosen.find((name) => !Object.hasOwn(parts, name));
if (unknown) throw new Error(`no part is named ${unknown}; there are: ${Object.keys(parts).join(', ')}`);

const all = flags.queries ? readQueries(flags.queries) : QUERIES;
const chosenQueries = Object.entries(all).filter(([name]) => new RegExp(flags.only).test(name));
if (chosenQueries.length === 0) throw new Error(`no query matches ${flags.only}`);
const tables = Object.keys(TABLES).filter((table) => chosenQueries.some(([, { hql }]) => new RegExp(`\\b${table}\\b`).test(hql)));
const data = generate(flags.scale, [...tables, 'lineitem']);
await prepareDuckDb();

const server = await serve({ '/tpch/': data, '/duckdb/': DUCKDB_FOLDER });
const workers = flags.workers && Number(flags.workers);
console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores; TPC-H scale ${flags.scale}; medians of ${flags.runs} runs`);
try {
  for (const part of chosen) {
    const profile = new Profile();
    await parts[part]({ profile, url: server.url, data, chosenQueries, tables, workers, runs: Number(flags.runs) }).finally(() => profile.remove());
  }
} finally {
  server.close();
}
