// DuckDB-Wasm in its default single-threaded bundle, reading the same files as Skep.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../support/browser.mjs';

export const DUCKDB_FOLDER = path.join(ROOT, 'target/bench/duckdb');
export const CURRENT = '1.32.0';
/** The last with Parquet built in. Later ones download it from their makers' site. */
export const WITH_PARQUET = '1.28.0';

/** Lays out a site, at /duckdb/VERSION/, whose page has the global `duckdb`. */
export async function prepareDuckDb(version) {
  const site = path.join(DUCKDB_FOLDER, version);
  if (fs.existsSync(path.join(site, 'index.html'))) return;
  execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--prefix', site, `@duckdb/duckdb-wasm@${version}`], { stdio: 'inherit' });
  const from = path.join(site, 'node_modules/@duckdb/duckdb-wasm/dist');
  const outfile = path.join(site, 'duckdb.js');
  await build({ entryPoints: [path.join(from, 'duckdb-browser.mjs')], outfile, bundle: true, minify: true, globalName: 'duckdb', logLevel: 'error' });
  for (const file of ['duckdb-eh.wasm', 'duckdb-browser-eh.worker.js']) fs.copyFileSync(path.join(from, file), path.join(site, file));
  fs.writeFileSync(path.join(site, 'index.html'), '<!doctype html><script src="duckdb.js"></script>');
}

export class DuckDb {
  static async open({ profile, url }, version) {
    await prepareDuckDb(version);
    const duck = await DuckDb.start(await profile.open(`${url}duckdb/${version}/`));
    await duck.time("set default_null_order = 'nulls_first_on_asc_last_on_desc'");
    return duck;
  }

  /** `page` is at a site that {@link prepareDuckDb} laid out. */
  static async start(page) {
    await page.evaluate(async () => {
      const { AsyncDuckDB, VoidLogger } = globalThis.duckdb;
      globalThis.database = new AsyncDuckDB(new VoidLogger(), new Worker('duckdb-browser-eh.worker.js'));
      await globalThis.database.instantiate(new URL('duckdb-eh.wasm', location.href).href);
      globalThis.connection = await globalThis.database.connect();
    });
    return Object.assign(new DuckDb(), { page });
  }

  /** Puts the bytes of a file of the data set in DuckDB's memory. */
  register(file) {
    return this.page.evaluate(async (name) => {
      const bytes = await (await fetch(`/data/${name}`)).arrayBuffer();
      await globalThis.database.registerFileBuffer(name, new Uint8Array(bytes));
    }, file);
  }

  drop(file) {
    return this.page.evaluate((name) => globalThis.database.dropFile(name), file);
  }

  /** Makes a 'view' that parses the table's text with the types given, or loads it into a 'table'. */
  async addText(kind, table, types) {
    await this.register(`${table}.tbl`);
    const columns = Object.entries(types).map(([name, type]) => `'${name}': '${type}'`).join(', ');
    const options = `delim = '|', quote = '', header = false, auto_detect = false, columns = {${columns}}`;
    await this.time(`create ${kind} ${table} as select * from read_csv('${table}.tbl', ${options})`);
    if (kind === 'table') await this.drop(`${table}.tbl`);
  }

  /** Saves a query's rows as Parquet, with DuckDB's defaults. */
  async saveParquet(query, file) {
    await this.time(`copy (${query}) to 'saved.parquet'`);
    const download = this.page.waitForEvent('download', { timeout: 0 });
    await this.page.evaluate(async () => {
      const href = URL.createObjectURL(new Blob([await globalThis.database.copyFileToBuffer('saved.parquet')]));
      Object.assign(document.createElement('a'), { href, download: 'saved.parquet' }).click();
    });
    await (await download).saveAs(file);
    await this.drop('saved.parquet');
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
