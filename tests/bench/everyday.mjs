// What a student does all day: opening the page, small statements and uploads. Each is saved to disk.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Batch } from '../support/batch.mjs';
import { hive, openSession, ROOT } from '../support/browser.mjs';
import { loadStatements, QUERIES, upload } from '../tpch/tpch.mjs';
import { CURRENT, DuckDb, prepareDuckDb } from './duckdb.mjs';
import { elapsed, printHeader, printRow, sample, timeInPage } from './measure.mjs';

const TWENTY_ROWS = Array.from({ length: 20 }, (_, id) => `(${id}, 'row ${id}')`).join(', ');
const SET_UP = [
  ...['a', 'b', 'log'].map((table) => `create table ${table} (id int, name string)`),
  ...['a', 'b'].map((table) => `insert into ${table} values ${TWENTY_ROWS}`),
];
const SMALL = {
  'SHOW TABLES': 'show tables',
  'INSERT of one row': "insert into log values (1, 'one')",
  'Join of two 20-row tables': 'select a.name, b.name from a join b on a.id = b.id',
  'GROUP BY and ORDER BY on 20 rows': 'select id % 3 k, count(*) n from a group by id % 3 order by n, k',
};
const SMALL_RUNS = 21;

/** Both hosts go through the same steps. `host` has open(), close(), time(sql) and upload(). */
async function measure(host, runs) {
  const times = new Map();
  await host.open();
  for (const sql of SET_UP) await host.time(sql);
  for (const [name, sql] of Object.entries(SMALL)) times.set(name, (await sample(SMALL_RUNS, () => host.time(sql))).median);
  times.set('Upload and LOAD lineitem', await host.upload());
  await host.close();
  times.set('Open that warehouse again', await host.open());
  const { first, median } = await sample(runs, () => host.time(QUERIES.q06.hql));
  times.set('Q6, read from storage', first).set('Q6, again', median);
  await host.close();
  return times;
}

function browserHost({ profile, url, workers }) {
  let page;
  return {
    async open() {
      page = await profile.open(`${url}api.html`);
      return elapsed(async () => hive(await openSession(page, { name: 'bench', workers }), 'show tables'));
    },
    close: () => profile.quit(),
    time: (sql) => timeInPage(page, sql),
    upload: () => upload(page, 'lineitem'),
  };
}

function cliHost({ data }, home) {
  let cli;
  const time = (sql) => elapsed(async () => {
    const { error } = await cli.ask({ sql });
    if (error) throw new Error(error);
  });
  return {
    open() {
      cli = new Batch(process.env.SKEP ?? path.join(ROOT, 'target/release/skep'), ['--home', home]);
      return time('show tables');
    },
    close: () => cli.close(),
    time,
    async upload() {
      fs.cpSync(path.join(data, 'lineitem.tbl'), path.join(cli.root, 'root/data/lineitem.tbl'));
      const [create, load] = loadStatements('lineitem');
      return (await time(create)) + (await time(load));
    },
  };
}

/** A browser goes on starting for a while after it shows its first tab. */
const SETTLING_MS = 3000;

/** From navigation, in a browser that has nothing cached and has been open for `idleMs`. */
async function firstVisit(profile, url, untilResult, idleMs) {
  await profile.remove();
  const page = await profile.open('about:blank');
  await sleep(idleMs);
  return elapsed(async () => {
    await page.goto(url);
    await untilResult(page);
  });
}

export async function everyday(bench) {
  const { profile, url, runs } = bench;
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-bench-'));
  const api = await measure(browserHost(bench), runs);
  const cli = await measure(cliHost(bench, home), runs).finally(() => fs.rmSync(home, { recursive: true }));
  printHeader('Work', 'JavaScript API, IndexedDB', 'CLI');
  for (const [name, time] of api) printRow(name, time, cli.get(name));

  await prepareDuckDb(CURRENT);
  printHeader('Navigation to first result', 'Browser just started', 'Browser idle');
  const visits = [
    ['The workbench, with its sample data and a click on Run', '', async (page) => {
      await page.getByRole('button', { name: /^Run/ }).first().click();
      // This looks at every frame, where a locator would back off to twice a second.
      await page.waitForFunction(() => document.querySelector('[role=grid]'));
    }],
    ['skep.js, `select 1`', 'api.html', async (page) => hive(await openSession(page, {}), 'select 1')],
    ['DuckDB-Wasm, `select 1`', `duckdb/${CURRENT}/`, async (page) => (await DuckDb.start(page)).time('select 1')],
  ];
  for (const [name, address, untilResult] of visits) {
    const median = async (idleMs) => (await sample(runs, () => firstVisit(profile, url + address, untilResult, idleMs))).median;
    printRow(name, await median(0), await median(SETTLING_MS));
  }
}
