// Kills the engine at seeded moments while it writes. SKEP_CRASHES asks for more than the quick few.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hive, openSession, useSite } from '../support/browser.mjs';

const CRASHES = Number(process.env.SKEP_CRASHES ?? 8);
const site = useSite();

/** Each statement, and the sum of `i` in `t`, in `p` and in `c` after it, given the sums before it. */
const STEPS = [
  ["load data local inpath '/root/numbers' into table t", ([t, p, c]) => [t + 5050, p, c]],
  ['insert overwrite table p partition (k) select i, i % 7 from t', ([t, , c]) => [t, t, c]],
  ['create table c as select * from t', ([t, p]) => [t, p, t]],
  ['insert overwrite table t select i + 1 from (select distinct i from t where i <= 100) few', ([, p, c]) => [5150, p, c]],
  ['drop table c', ([t, p]) => [t, p, null]],
];

const after = (count) => Array.from({ length: count }).reduce((sums, _, at) => STEPS[at % STEPS.length][1](sums), [0, 0, null]);

async function sums(page) {
  const sum = async (table) => Number(await hive(page, `select coalesce(sum(i), 0) from ${table}`));
  return [await sum('t'), await sum('p'), (await hive(page, "show tables 'c'")) === '' ? null : await sum('c')];
}

/** Runs statements from number `first` on for ever, and reports the number of each that has been acknowledged. */
function keepWriting({ statements, first }) {
  (async () => {
    await skep.run('set hive.exec.dynamic.partition.mode=nonstrict');
    for (let at = first; ; at++) {
      const [{ error }] = await skep.run(statements[at % statements.length]);
      await globalThis.acknowledge(at, error);
    }
  })();
}

test('a crash loses no acknowledged statement and halves none', async (context) => {
  const profile = site.profile(context);
  const open = async () => openSession(await profile.open(site.url('api.html')), {});
  let page = await open();
  await page.evaluate(() => skep.writeFile('/root/numbers', Array.from({ length: 100 }, (_, at) => `${at + 1}\n`).join('')));
  await hive(page, 'create table t (i int); create table p (i int) partitioned by (k int)');

  let done = 0;
  for (let crash = 0; crash < CRASHES; crash++) {
    const errors = [];
    await new Promise((started) => {
      const acknowledge = (at, error) => {
        done = at + 1;
        if (error) errors.push(error);
        started();
      };
      page.exposeFunction('acknowledge', acknowledge).then(() => page.evaluate(keepWriting, { statements: STEPS.map(([sql]) => sql), first: done }));
    });
    await new Promise((resolve) => setTimeout(resolve, (crash * 37) % 120));
    // Closing a tab ends its workers wherever they are. Page.crash kills its process, and never answers.
    if (crash % 2 === 1) {
      const devTools = await page.context().newCDPSession(page);
      await Promise.all([page.waitForEvent('crash'), void devTools.send('Page.crash').catch(() => {})]);
    }
    await page.close();
    assert.deepEqual(errors, []);

    page = await open();
    const found = await sums(page);
    // The statement that was under way may have committed unacknowledged.
    if (JSON.stringify(found) !== JSON.stringify(after(done))) done += 1;
    assert.deepEqual(found, after(done), `crash ${crash}`);
    assert.equal((await page.evaluate(() => skep.shell('hdfs fsck /'))).status, 0);
  }
});
