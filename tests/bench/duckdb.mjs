// DuckDB-Wasm in its default single-threaded bundle, reading the same text as Skep.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../support/browser.mjs';
import { TABLES } from '../tpch/tpch.mjs';

export const DUCKDB_FOLDER = path.join(ROOT, 'target/bench/duckdb');

/** Lays out a site whose page has the global `duckdb`. */
export async function prepareDuckDb() {
  const from = path.join(ROOT, 'node_modules/@duckdb/duckdb-wasm/dist');
  const outfile = path.join(DUCKDB_FOLDER, 'duckdb.js');
  await build({ entryPoints: [path.join(from, 'duckdb-browser.mjs')], outfile, bundle: true, minify: true, globalName: 'duckdb', logLevel: 'error' });
  for (const file of ['duckdb-eh.wasm', 'duckdb-browser-eh.worker.js']) fs.copyFileSync(path.join(from, file), path.join(DUCKDB_FOLDER, file));
  fs.writeFileSync(path.join(DUCKDB_FOLDER, 'index.html'), '<!doctype html><script src="duckdb.js"></script>');
}

export class DuckDb {
  /** `page` is at the site that {@link prepareDuckDb} laid out. */
  static async start(page) {
    await page.evaluate(async () => {
      const { AsyncDuckDB, VoidLogger } = globalThis.duckdb;
      globalThis.database = new AsyncDuckDB(new VoidLogger(), new Worker('duckdb-browser-eh.worker.js'));
      await globalThis.database.instantiate(new URL('duckdb-eh.wasm', location.href).href);
      globalThis.connection = await globalThis.database.connect();
    });
    return Object.assign(new DuckDb(), { page });
  }

  /** Puts the table's bytes in DuckDB's memory, behind a view that parses them with the types given. */
  async attach(table) {
    await this.page.evaluate(async (file) => {
      const bytes = await (await fetch(`/tpch/${file}`)).arrayBuffer();
      await globalThis.database.registerFileBuffer(file, new Uint8Array(bytes));
    }, `${table}.tbl`);
    const columns = Object.entries(TABLES[table]).map(([name, type]) => `'${name}': '${type}'`).join(', ');
    const options = `delim = '|', quote = '', header = false, auto_detect = false, columns = {${columns}}`;
    await this.time(`create view ${table} as select * from read_csv('${table}.tbl', ${options})`);
  }

  time(sql) {
    return this.page.evaluate(async (text) => {
      const start = performance.now();
      await globalThis.connection.query(text);
      return performance.now() - start;
    }, sql);
  }

  /** The rows, with each value as text. */
  rows(sql) {
    return this.page.evaluate(async (text) => {
      const table = await globalThis.connection.query(`select columns(*)::varchar from (${text})`);
      return table.toArray().map((row) => row.toArray().map((value) => value ?? 'NULL'));
    }, sql);
  }
}
