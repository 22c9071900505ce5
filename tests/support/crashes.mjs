// Kills a part of the browser at a seeded moment in a statement, and compares what is left with a model.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { hive, openSession, workersNamed } from './browser.mjs';
import { assertSound, shell, unheldBlocks } from './stored.mjs';

/** Enough that a statement stores blocks before it commits. */
const ROWS = 20_000;
const SETTINGS = `set hive.exec.dynamic.partition.mode=nonstrict; set hive.support.concurrency=true;
  set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager`;
const SET_UP = `
  create table numbers (id int); load data local inpath '/root/numbers' into table numbers;
  create table source as select id, 1 n, repeat(md5(cast(id % 9 as string)), 4) pad from numbers;
  insert overwrite local directory '/root/rows' select * from source;
  create table t like source;
  create table p (id int, n int, pad string) partitioned by (k int);
  create table a (id int, n int) stored as orc tblproperties ('transactional' = 'true');
  create table c (id int) partitioned by (k int);
  insert into c partition (k) select id, id % 20 from numbers;
  export table c to '/export'`;
const START = { t: [0, 0], p: {}, a: {}, c: ROWS, upload: 0 };

const range = (from, count) => Array.from({ length: count }, (_, at) => from + at);

/** For each kind: the call with the number `n` in it, and what it makes of the model. `needs` names a kind to run first. */
export const KINDS = {
  LOAD: {
    call: () => ({ sql: "load data local inpath '/root/rows' into table t" }),
    after: ({ t: [rows, sum] }) => ({ t: [rows + ROWS, sum + ROWS] }),
  },
  'INSERT OVERWRITE': {
    call: (n) => ({ sql: `insert overwrite table t select id, ${n}, pad from source` }),
    after: (_, n) => ({ t: [ROWS, ROWS * n] }),
  },
  'Dynamic partitions': {
    call: (n) => ({ sql: `insert overwrite table p partition (k) select id, ${n}, pad, id % 20 + ${n % 7} from source` }),
    after: ({ p }, n) => ({ p: { ...p, ...Object.fromEntries(range(n % 7, 20).map((k) => [k, n * (ROWS / 20)])) } }),
  },
  MERGE: {
    call: (n) => ({
      sql: `merge into a using (select id + ${n % 50} id from source where id <= 100) s on a.id = s.id
        when matched and a.id % 3 = 0 then delete when matched then update set n = ${n}
        when not matched then insert values (s.id, ${n})`,
    }),
    after({ a }, n) {
      const merged = { ...a, ...Object.fromEntries(range(1 + (n % 50), 100).map((id) => [id, id in a && id % 3 === 0 ? null : n])) };
      return { a: Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null)) };
    },
  },
  DROP: { needs: ({ c }) => c === null && 'IMPORT', call: () => ({ sql: 'drop table c' }), after: () => ({ c: null }) },
  IMPORT: { needs: ({ c }) => c !== null && 'DROP', call: () => ({ sql: "import table c from '/export'" }), after: () => ({ c: ROWS }) },
  'Workspace import': { needs: () => 'INSERT OVERWRITE', call: (_, zip) => ({ zip }), after: () => START },
  Upload: { call: (n) => ({ upload: 9e6 + n }), after: (_, n) => ({ upload: 9e6 + n }) },
};

/** What the warehouse holds, in the model's terms. Every block is read. */
async function observe(page) {
  const rows = async (sql) => (await hive(page, sql)).split('\n').filter(Boolean).map((line) => line.split('\t').map(Number));
  const hasCopy = (await hive(page, "show tables 'c'")) !== '';
  const hasDirectory = (await shell(page, 'hadoop fs -test -d /user/hive/warehouse/c')).status === 0;
  assert.equal(hasDirectory, hasCopy);
  return {
    t: (await rows('select count(pad), coalesce(sum(n), 0) from t'))[0],
    p: Object.fromEntries(await rows('select k, sum(n) from p group by k')),
    a: Object.fromEntries(await rows('select id, sum(n) from a group by id')),
    c: hasCopy ? (await rows('select count(id) from c'))[0][0] : null,
    upload: await page.evaluate(async () => (await skep.readFile('/root/upload')).length),
  };
}

/** Runs in the page. Starts a call, whose end is written to the console with its time, or with its error. */
function begin({ sql, zip, upload, killAfter }) {
  const data = zip ? Uint8Array.from(atob(zip), (byte) => byte.charCodeAt(0)) : new Blob([new Uint8Array(upload ?? 0)]);
  const run = async () => {
    const [{ error }] = await skep.run(sql);
    if (error) throw new Error(error.message);
  };
  const start = performance.now();
  const call = sql ? run() : zip ? skep.importWorkspace(data) : skep.writeFile('/root/upload', data);
  globalThis.ending = call.then(() => ({ time: performance.now() - start }), (error) => ({ error: error.message }));
  globalThis.ending.then((ending) => console.log(JSON.stringify(ending)));
  if (killAfter === undefined) return;
  // As when it runs out of memory: it stops wherever it is, and the page hears that it has died.
  globalThis.killed = new Promise((resolve) => setTimeout(resolve, killAfter)).then(() => {
    globalThis.coordinator.terminate();
    globalThis.coordinator.onmessage({ data: { died: 'killed' } });
  });
}

function watchCoordinators() {
  globalThis.Worker = class extends Worker {
    constructor(script, options) {
      super(script, options);
      if (options?.name === 'skep-coordinator') globalThis.coordinator = this;
    }
  };
}

/** Each starts `call` and kills something after `delay`. The first two leave the page alive. */
export const KILLERS = {
  async 'Task worker'({ page }, call, delay) {
    const workers = await workersNamed(page, 'skep-task');
    await page.evaluate(begin, call);
    await sleep(delay);
    const die = () => void setTimeout(() => dispatchEvent(new ErrorEvent('error', { message: 'killed' })));
    await Promise.all(workers.flatMap((worker) => [worker.waitForEvent('close'), worker.evaluate(die).catch(() => {})]));
  },
  async Coordinator({ page }, call, delay) {
    await page.evaluate(begin, { ...call, killAfter: delay });
    await page.evaluate(() => globalThis.killed);
  },
  async 'Tab closed'({ page }, call, delay) {
    await page.evaluate(begin, call);
    await sleep(delay);
    await page.close();
  },
  async "Tab's process"({ page, profile }, call, delay) {
    const renderers = await profile.processes('renderer');
    await page.evaluate(begin, call);
    await sleep(delay);
    const crashed = page.waitForEvent('crash');
    for (const id of renderers) process.kill(id, 'SIGKILL');
    await crashed;
    // Until the browser has seen them all go, it may give a dead one to the next tab.
    while ((await profile.processes('renderer')).some((id) => renderers.includes(id))) await sleep(20);
    await page.close();
  },
  async Browser({ page, profile }, call, delay) {
    const kill = await profile.killer();
    await page.evaluate(begin, call);
    await sleep(delay);
    await kill();
  },
};
const SPARING_THE_PAGE = ['Task worker', 'Coordinator'];

function seeded(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

class Victim {
  model = START;
  calls = 0;
  /** How long each kind last took when it was left alone. */
  times = {};

  constructor(profile, url) {
    Object.assign(this, { profile, url });
  }

  async setUp() {
    await this.open();
    await this.page.evaluate((text) => Promise.all([skep.writeFile('/root/numbers', text), skep.writeFile('/root/upload', '')]), range(1, ROWS).join('\n'));
    await hive(this.page, SET_UP);
    this.zip = await this.page.evaluate(async () =>
      btoa(Array.from(new Uint8Array(await (await skep.exportWorkspace()).arrayBuffer()), (byte) => String.fromCharCode(byte)).join('')));
  }

  /** Gives how many blocks were left behind before this. */
  async open() {
    this.page = await this.profile.open(this.url);
    this.page.on('console', (message) => (this.ending = message.text().startsWith('{') ? JSON.parse(message.text()) : this.ending));
    const left = this.zip ? (await unheldBlocks(this.page)).length : 0;
    await this.page.evaluate(watchCoordinators);
    await hive(await openSession(this.page, { workers: 1, history: this.calls % 2 === 1 }), SETTINGS);
    return left;
  }

  /** The next call of a kind, and the model after it. */
  async next(name) {
    const { needs, call, after } = KINDS[name];
    const first = needs?.(this.model);
    if (first) await this.complete(first);
    const n = ++this.calls;
    return [call(n, this.zip), { ...this.model, ...after(this.model, n) }];
  }

  async complete(name) {
    const [call, model] = await this.next(name);
    await this.page.evaluate(begin, call);
    const { time, error } = await this.page.evaluate(() => globalThis.ending);
    assert.equal(error, undefined);
    [this.model, this.times[name]] = [model, time];
  }

  /** Gives what became of the statement: 'absent', 'whole' though never acknowledged, or 'acknowledged'. */
  async kill(killer, name, share) {
    const [call, after] = await this.next(name);
    // The console's news of earlier calls comes before this answer.
    await this.page.evaluate(() => {});
    this.ending = undefined;
    await KILLERS[killer](this, call, share * this.times[name]);
    const sparesPage = SPARING_THE_PAGE.includes(killer);
    const ending = sparesPage ? await this.page.evaluate(() => globalThis.ending) : this.ending;
    const left = sparesPage ? 0 : await this.open();

    const [found, place] = [await observe(this.page), `${killer} in ${name}, call ${this.calls}: ${JSON.stringify(ending)}`];
    const isAcknowledged = ending?.time !== undefined;
    const isAbsent = !isAcknowledged && isDeepStrictEqual(found, this.model);
    if (!isAbsent) assert.deepEqual(found, after, place);
    await assertSound(this.page, place);
    this.model = found;
    return { killer, kind: name, left, outcome: isAbsent ? 'absent' : isAcknowledged ? 'acknowledged' : 'whole' };
  }
}

/** Makes `count` kills, going through every pair of a killer and a kind, and tells what became of each. */
export async function crashes({ profile, url, killers, count, seed }) {
  const [victim, random, kinds, kills] = [new Victim(profile, url), seeded(seed), Object.keys(KINDS), []];
  await victim.setUp();
  for (const kind of kinds) await victim.complete(kind);
  // A kill takes its own time to land, so each pair's moments are drawn from a span that follows where the commit falls.
  const spans = {};
  for (let number = 0; number < count; number++) {
    const [killer, kind] = [killers[number % killers.length], kinds[(number + seed) % kinds.length]];
    const span = (spans[killer + kind] ??= 1);
    kills.push(await victim.kill(killer, kind, random() * span));
    spans[killer + kind] *= { absent: 1.25, whole: 1, acknowledged: 0.5 }[kills.at(-1).outcome];
  }
  return kills;
}

/** A Markdown table of the outcomes, by `field`. */
export function tally(kills, field) {
  const row = (name) => {
    const own = kills.filter((kill) => kill[field] === name);
    const counts = ['absent', 'whole', 'acknowledged'].map((outcome) => own.filter((kill) => kill.outcome === outcome).length);
    return `| ${[name, own.length, ...counts].join(' | ')} |`;
  };
  return ['| | Kills | Absent | Whole, unacknowledged | Acknowledged |', ...[...new Set(kills.map((kill) => kill[field]))].map(row)].join('\n');
}
