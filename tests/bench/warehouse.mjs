// Work that grows with the warehouse, at its usual size and ten times that, through the API, the CLI and the page.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Batch } from '../support/batch.mjs';
import { hive, openSession, Profile, ROOT } from '../support/browser.mjs';
import { choose, editor, ready, retype, treeItem } from '../support/workbench.mjs';
import { elapsed, printHeader, printRow, timeInPage } from './measure.mjs';

const NO_LIMIT = 3_600_000;
const list = (count, item) => Array.from({ length: count }, (_, at) => item(at));

function writeInputs(factor) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-bench-'));
  const megabyte = (at) => list(20_000, (row) => `${at * 20_000 + row},${Math.sin(at + row).toFixed(9)},some words`.padEnd(49)).join('\n');
  for (const name of ['large', 'small']) fs.mkdirSync(path.join(folder, name));
  for (let at = 0; at < 75 * factor; at++) fs.appendFileSync(path.join(folder, 'large/rows'), `${megabyte(at)}\n`);
  for (let at = 0; at < 10_000 * factor; at++) fs.writeFileSync(path.join(folder, `small/${at}`), `${at}\n`);
  return folder;
}

const STATEMENTS = [
  (at) => `insert into log values (${at})`,
  (at) => `create table t${at} (i int)`,
  (at) => `insert into t${at} values (${at})`,
  (at) => `select count(*) from t${at}`,
  (at) => `insert into log select i from t${at}`,
];

/** In order, as each leaves its tables to the next. `host.run` takes a list of statements. Each gives milliseconds. */
const WORK = {
  'Upload and LOAD 75 MB': (host) => host.load('large'),
  'INSERT into 2,000 dynamic partitions': (host, factor) => host.run([
    'set hive.exec.dynamic.partition.mode=nonstrict',
    ...['', '.pernode'].map((key) => `set hive.exec.max.dynamic.partitions${key}=100000`),
    'create table parts (i int) partitioned by (k int)',
    `insert into parts partition (k) select i, i % ${2000 * factor} from (select posexplode(split(space(${20_000 * factor}), ' ')) as (i, s)) n`,
  ]),
  'Upload and LOAD 10,000 small files': (host) => host.load('small'),
  'A script of 5,000 statements': (host, factor) =>
    host.run(['create table log (i int)', ...list(1000 * factor, (at) => STATEMENTS.map((statement) => statement(at))).flat()]),
  'Open that warehouse': (host) => host.reopen(),
  'Scan the partitions, from storage': (host) => host.run(['select sum(i) from parts']),
  'Scan the small files, from storage': (host) => host.run(['select max(line) from small']),
  'Export the workspace (CLI: its three large tables)': (host) => host.export(),
  'DROP the partitions and the small files': (host) => host.run(['drop table parts', 'drop table small']),
};

const loading = (table, from) => [`create table ${table} (line string)`, `load data local inpath '${from}' into table ${table}`];

function apiHost({ url, workers }, inputs) {
  const profile = new Profile();
  let page;
  const run = (statements) => timeInPage(page, statements.join(';'));
  return {
    run,
    async reopen() {
      await profile.quit();
      page = await profile.open(`${url}api.html`);
      return elapsed(async () => hive(await openSession(page, { workers }), 'show databases'));
    },
    async load(name) {
      await page.setContent('<input type="file" webkitdirectory>');
      await page.setInputFiles('input', path.join(inputs, name), { timeout: NO_LIMIT });
      const upload = (input, folder) => Promise.all([...input.files].map((file) => skep.writeFile(`${folder}/${file.name}`, file))).then(() => {});
      return (await elapsed(() => page.$eval('input', upload, name))) + (await run(loading(name, name)));
    },
    export: () => elapsed(() => page.evaluate(async () => (await skep.exportWorkspace()).size)),
    close: () => profile.remove(),
  };
}

function cliHost(_, inputs) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-bench-'));
  let cli;
  const run = (statements) => elapsed(async () => {
    for (const sql of statements) {
      const { error } = await cli.ask({ sql });
      if (error) throw new Error(error);
    }
  });
  return {
    run,
    reopen() {
      cli?.close();
      cli = new Batch(process.env.SKEP ?? path.join(ROOT, 'target/release/skep'), ['--home', home]);
      return run(['show databases']);
    },
    load(name) {
      fs.cpSync(path.join(inputs, name), path.join(cli.root, 'root', name), { recursive: true });
      return run(loading(name, name));
    },
    export: () => run(['large', 'parts', 'small'].map((table) => `export table ${table} to 'file:///root/exported/${table}'`)),
    close() {
      cli.close();
      fs.rmSync(home, { recursive: true });
    },
  };
}

function pageHost({ url }, inputs) {
  const profile = new Profile();
  let page;
  /** Until the progress bar has gone. */
  const busy = (start) => elapsed(async () => {
    await start();
    await page.locator('.progress').waitFor({ state: 'detached' });
    const [failure] = await page.getByRole('alert').allTextContents();
    if (failure) throw new Error(failure);
  });
  async function run(statements) {
    await retype(editor(page), statements.join(';\n'));
    return busy(() => page.locator('.scripts .primary').click());
  }
  return {
    run,
    async reopen() {
      await profile.quit();
      page = await profile.open('about:blank');
      page.setDefaultTimeout(NO_LIMIT);
      return elapsed(async () => {
        await page.goto(url);
        await ready(page);
        await page.locator('.files [role=treeitem]').first().waitFor();
      });
    },
    async load(name) {
      await run([`dfs -mkdir file:///root/${name}`]);
      await treeItem(page, 'Files', name).last().click();
      const files = fs.readdirSync(path.join(inputs, name)).map((file) => path.join(inputs, name, file));
      // The clock starts at the input's event, as Playwright takes long to hand so many files over.
      const input = page.locator('.files input[type=file]');
      await input.evaluate((element) => element.addEventListener('input', () => (globalThis.chosen = performance.now())));
      await busy(() => input.setInputFiles(files));
      return (await page.evaluate(() => performance.now() - globalThis.chosen)) + (await run(loading(name, name)));
    },
    export: () => elapsed(() => Promise.all([page.waitForEvent('download'), choose(page, 'Workspace', 'Export workspace')])),
    close: () => profile.remove(),
  };
}

const HOSTS = { API: apiHost, CLI: cliHost, Page: pageHost };

/** One run of each, as the warehouse that they build is part of the work. */
export async function warehouse(bench, hosts, factors) {
  const [times, work] = [new Map(), Object.keys(WORK)];
  for (const factor of factors) {
    const inputs = writeInputs(factor);
    for (const name of hosts) {
      const host = HOSTS[name](bench, inputs);
      try {
        await host.reopen();
        for (const title of work) {
          const time = await WORK[title](host, factor);
          times.set([title, name, factor].join(), time);
          // The table is minutes away.
          console.error(`${name}, ${factor}x: ${title}: ${time.toFixed(0)} ms`);
        }
      } finally {
        await host.close();
      }
    }
    fs.rmSync(inputs, { recursive: true });
  }
  const columns = hosts.flatMap((name) => factors.map((factor) => [name, factor]));
  printHeader('Work', ...columns.map(([name, factor]) => (factor === 1 ? name : `${name}, ${factor}x`)));
  for (const title of work) printRow(title, ...columns.map((column) => times.get([title, ...column].join())));
}
