// Cancel, and workers that panic or hang. Each time, the session must go on.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hive, useSite, workersNamed } from '../support/browser.mjs';
import { shell } from '../support/stored.mjs';
import { button, gridRows, openWorkbench, run, showTab, treeItem } from '../support/workbench.mjs';

const site = useSite();
/** Over a hundred billion rows: it ends only if it is stopped. */
const ENDLESS = 'select count(*) from n a, n b, n c where a.i + b.i + c.i < 0';

async function sessionInUse(context, storage = 'memory') {
  const page = await site.session(context, { storage, workers: 2 });
  await page.evaluate(() => skep.writeFile('/root/n.txt', Array.from({ length: 5000 }, (_, i) => `${i}\n`).join('')));
  await hive(page, `
    create database work; use work; set hivevar:least=4990;
    create table n (i int); load data local inpath '/root/n.txt' into table n`);
  await assertGoesOn(page);
  return page;
}

async function assertGoesOn(page) {
  assert.equal(await hive(page, 'select count(i) from n where i >= ${least}'), '10\n');
}

/** Starts a script and lets it get going. `stop` aborts it, and both it and `ended` give the errors of its results. */
async function start(page, script) {
  await page.evaluate(async (text) => {
    globalThis.controller = new AbortController();
    globalThis.running = skep.run(text, { signal: globalThis.controller.signal });
    await new Promise((resolve) => setTimeout(resolve, 300));
  }, script);
  const ended = () => page.evaluate(async () => (await globalThis.running).map((result) => result.error));
  return { ended, stop: () => page.evaluate(() => globalThis.controller.abort()).then(ended) };
}

/** Hands the worker a message that it cannot read, which is a real panic in its Rust. */
async function panic(worker) {
  const garbage = () => void setTimeout(() => dispatchEvent(new MessageEvent('message', { data: [Uint8Array.of(255).buffer] })));
  await Promise.all([worker.waitForEvent('close'), worker.evaluate(garbage).catch(() => {})]);
}

/** Makes the worker spin from its next message on. */
function hang(worker) {
  return worker.evaluate(() => addEventListener('message', () => {
    for (;;);
  }));
}

test('cancel stops a statement, changes nothing, and keeps the workers', async (context) => {
  const page = await sessionInUse(context);
  const workers = page.workers();
  const { stop } = await start(page, `select 1; insert overwrite table n ${ENDLESS}; drop table n`);
  const [first, second, ...rest] = await stop();
  assert.deepEqual([first, second.message, second.cancelled, rest], [null, 'FAILED: Query was cancelled', true, []]);
  await assertGoesOn(page);
  assert.ok(workers.every((worker) => page.workers().includes(worker)));
});

test('cancel stops a long script of statements that run no job', async (context) => {
  const page = await sessionInUse(context);
  const errors = await (await start(page, 'use work;'.repeat(200_000))).stop();
  assert.ok(errors.length < 200_000);
  assert.equal(errors.at(-1).message, 'FAILED: Query was cancelled');
});

test('a call that is cancelled before its turn never runs', async (context) => {
  const page = await sessionInUse(context);
  const { stop } = await start(page, ENDLESS);
  const cancelled = await page.evaluate(async () => {
    const waiting = await skep.run('drop table n', { signal: AbortSignal.timeout(20) });
    const late = await skep.run('drop table n', { signal: AbortSignal.abort() });
    return [...waiting, ...late].map((result) => result.error.cancelled);
  });
  assert.deepEqual(cancelled, [true, true]);
  await stop();
  await assertGoesOn(page);
});

test('a task worker that will not stop is replaced', async (context) => {
  const page = await sessionInUse(context);
  await Promise.all((await workersNamed(page, 'skep-task')).map(hang));
  const [error] = await (await start(page, ENDLESS)).stop();
  assert.equal(error.cancelled, true);
  await assertGoesOn(page);
});

test('a task worker that panics while idle is replaced', async (context) => {
  const page = await sessionInUse(context);
  await Promise.all((await workersNamed(page, 'skep-task')).map(panic));
  await assertGoesOn(page);
});

test('a task whose worker panics is tried once more, and then fails its statement', async (context) => {
  const page = await sessionInUse(context);
  const [worker] = await workersNamed(page, 'skep-task');
  const { ended } = await start(page, ENDLESS);
  const [replacement] = await Promise.all([page.waitForEvent('worker'), panic(worker)]);
  await replacement.evaluate(() => new Promise((resolve) => setTimeout(resolve, 300)));
  await panic(replacement);
  const [error] = await ended();
  assert.match(error.message, /^FAILED: Execution Error, return code 2 .* worker failed twice: panicked at/);
  await assertGoesOn(page);
});

for (const storage of ['memory', 'indexeddb']) {
  test(`a coordinator that panics is replaced, in ${storage}`, async (context) => {
    const page = await sessionInUse(context, storage);
    const [coordinator] = await workersNamed(page, 'skep-coordinator');
    const { ended } = await start(page, `insert overwrite table n ${ENDLESS}`);
    await panic(coordinator);
    const [error] = await ended();
    assert.match(error.message, /^FAILED: Skep's engine failed and was restarted: panicked at/);
    await assertGoesOn(page);
  });

  test(`a coordinator that will not stop is replaced, in ${storage}`, async (context) => {
    const page = await sessionInUse(context, storage);
    await hang((await workersNamed(page, 'skep-coordinator'))[0]);
    const errors = await (await start(page, ENDLESS)).stop();
    assert.equal(errors.at(-1).cancelled, true);
    await assertGoesOn(page);
  });
}

test('a replaced coordinator has the temporary tables, the macros and the shell of the one before', async (context) => {
  const page = await sessionInUse(context, 'indexeddb');
  await shell(page, 'cd /tmp; tea=assam; brew() { cat <<END; }\n$1 $tea in $PWD\nEND');
  await hive(page, 'create temporary table draft as select 4 n; create temporary macro twice(x int) 2 * x');
  await panic((await workersNamed(page, 'skep-coordinator'))[0]);
  // The page may not have heard of the death yet.
  await page.evaluate(() => skep.run('select 1'));
  assert.equal(await hive(page, 'select twice(n) from draft'), '8\n');
  assert.equal((await shell(page, 'brew hot')).stdout, 'hot assam in /tmp\n');
});

test('in the workbench, Undo and the hive in the terminal outlast the coordinator', async (context) => {
  const page = await openWorkbench(site, context);
  const type = async (line) => {
    await page.getByRole('textbox', { name: 'Terminal input' }).fill(line);
    await page.keyboard.press('Enter');
    await page.locator('.terminal [aria-busy=false]').waitFor();
  };
  await showTab(page, 'Terminal');
  await type('hive -S');
  await type('create temporary table mine as select 6 * 7; set hivevar:unit=cups;');
  await run(page, 'create table kept as select 7; drop table kept;');
  await panic((await workersNamed(page, 'skep-coordinator'))[0]);

  await showTab(page, 'Changes');
  await button(page, 'Undo').click();
  await treeItem(page, 'Tables', 'kept').waitFor();
  await run(page, 'select * from kept;');
  await showTab(page, 'Results');
  assert.deepEqual(await gridRows(page), [['7']]);
  await showTab(page, 'Terminal');
  await type("select concat(`_c0`, ' ${unit}') from mine;");
  await page.locator('.terminal').getByText('42 cups').waitFor();
});
