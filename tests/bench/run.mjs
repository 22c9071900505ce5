// `cargo xtask bench`. docs/performance.md describes the flags and the method.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Profile, serve } from '../support/browser.mjs';
import { generate, QUERIES, readQueries, TABLES } from '../tpch/tpch.mjs';
import { DUCKDB_FOLDER } from './duckdb.mjs';
import { everyday } from './everyday.mjs';
import { functions } from './functions.mjs';
import { compare } from './queries.mjs';
import { scaling } from './scaling.mjs';
import { SETUPS } from './setups.mjs';
import { stored } from './stored.mjs';
import { warehouse } from './warehouse.mjs';
import { writers } from './writers.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    scale: { type: 'string', default: '0.1' },
    data: { type: 'string' },
    queries: { type: 'string' },
    only: { type: 'string', default: '' },
    runs: { type: 'string', default: '5' },
    workers: { type: 'string' },
    factors: { type: 'string', default: '1,10' },
    hosts: { type: 'string', default: 'API,CLI,Page' },
    alone: { type: 'boolean', default: false },
  },
});
const comparisons = Object.entries(SETUPS).map(([name, setup]) => [name, (bench) => compare(bench, setup)]);
const parts = { ...Object.fromEntries(comparisons), stored, scaling, writers, everyday, functions };
parts.warehouse = (bench) => warehouse(bench, flags.hosts.split(','), flags.factors.split(',').map(Number));
const chosen = positionals.length > 0 ? positionals : Object.keys(parts);
const unknown = chosen.find((name) => !Object.hasOwn(parts, name));
if (unknown) throw new Error(`no part is named ${unknown}; there are: ${Object.keys(parts).join(', ')}`);

const queries = Object.entries(flags.queries ? readQueries(flags.queries) : QUERIES).filter(([name]) => new RegExp(flags.only).test(name));
if (queries.length === 0) throw new Error(`no query matches ${flags.only}`);
const schema = flags.data ? JSON.parse(fs.readFileSync(path.join(flags.data, 'tables.json'), 'utf8')) : TABLES;
const tables = Object.entries(schema).filter(([table]) => queries.some(([, { hql }]) => new RegExp(`\\b${table}\\b`).test(hql)));
const data = flags.data ?? generate(flags.scale, [...tables.map(([table]) => table), 'lineitem', 'orders']);

const server = await serve({ '/data/': data, '/duckdb/': DUCKDB_FOLDER });
const bench = { url: server.url, data, queries, tables, workers: flags.workers && Number(flags.workers), runs: Number(flags.runs), isAlone: flags.alone };
console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores; ${flags.data ?? `TPC-H scale ${flags.scale}`}; medians of ${flags.runs} runs`);
try {
  for (const part of chosen) {
    const profile = new Profile();
    await parts[part]({ ...bench, profile }).finally(() => profile.remove());
  }
} finally {
  server.close();
}
