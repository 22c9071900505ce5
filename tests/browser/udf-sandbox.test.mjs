// Where scripts run: shut off from storage and the network, stoppable, and in every kind of page and browser.
// hosting.test.mjs runs one under a site's own Content-Security-Policy.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { attempt, hive, openSession, SITE, useSite } from '../support/browser.mjs';
import { useFirefox } from '../support/firefox.mjs';
import { assertEndlessLoopIsCancelled, assertScriptsAreShutIn, assertScriptsRun, define } from '../support/udf.mjs';

const chromium = useSite();
const browsers = { Chromium: chromium, Firefox: useFirefox() };

/** A new frame of `page`, with these properties. */
async function frameIn(page, properties) {
  await page.evaluate((given) => new Promise((loaded) => {
    document.documentElement.append(Object.assign(document.createElement('iframe'), given, { onload: () => loaded() }));
  }), properties);
  return page.mainFrame().childFrames().at(-1);
}

for (const [name, site] of Object.entries(browsers)) {
  test(`${name}: scripts run with Skep on another site, and in a sandboxed frame`, async (context) => {
    const page = await site.open(context, site.url('api.html', 'course.test'));
    const srcdoc = `<script src="${site.url('skep.js', 'skep.test')}"></script>`;
    for (const properties of [{ srcdoc }, { src: site.url('api.html', 'skep.test'), sandbox: 'allow-scripts' }]) {
      await assertScriptsRun(await openSession(await frameIn(page, properties), { storage: 'memory' }));
    }
  });

  test(`${name}: scripts reach neither storage nor the network, and an endless loop is cancelled`, async (context) => {
    const page = await site.session(context, { storage: 'indexeddb' });
    await assertScriptsRun(page);
    await assertEndlessLoopIsCancelled(page);
    // Firefox reports each refused request as an error of the page.
    page.removeAllListeners('pageerror');
    await assertScriptsAreShutIn(context, page);
    await page.evaluate(() => skep.close());
    assert.equal(await page.evaluate(() => document.querySelectorAll('iframe').length), 0);
  });

  test(`${name}: scripts run from file:`, async (context) => {
    const page = await site.profile(context).open(pathToFileURL(path.join(SITE, 'skep.html')).href);
    await page.waitForFunction(() => globalThis.Skep);
    await assertScriptsRun(await openSession(page, { storage: 'memory' }));
  });
}

test('a frame that has gone silent fails the statement, and is replaced', async (context) => {
  const page = await chromium.session(context);
  await define(page, "class F { static returns = 'int'; evaluate() { return 1; } }");
  await page.evaluate(() => document.querySelector('iframe').remove());
  assert.match((await attempt(page, 'select f()')).error, /^FAILED: The frame that runs scripts failed: it does not answer\n.*Content-Security-Policy/);
  assert.equal(await hive(page, 'select f()'), '1\n');
});

test("a script that speaks for its task gets no other table's blocks, and overwrites none", async (context) => {
  const page = await chromium.session(context);
  await hive(page, "create table secret (s string); insert into secret values ('kept'); create table t (s string)");
  // The first task's Want of block 0 of writer 1, its Output of that block, and no message at all.
  await define(page, `class F {
    static returns = 'string';
    evaluate(...bytes) { postMessage([new Uint8Array(bytes).buffer, new ArrayBuffer(4)]); return 'a'; }
  }`);
  for (const bytes of ['1, 0, 1, 1, 0', '1, 1, 1, 0, 1', '255']) {
    assert.match((await attempt(page, `insert into t select f(${bytes})`)).error, /A script sent a message that it may not/);
  }
  assert.equal(await hive(page, 'select * from secret; select count(*) from t'), 'kept\n0\n');
});

test('the buffers that reach a script hold nothing of earlier statements', async (context) => {
  const page = await chromium.session(context, { storage: 'memory', workers: 1 });
  await define(page, `const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data');
  Object.defineProperty(MessageEvent.prototype, 'data', { get() {
    const data = get.call(this);
    if (data?.[1]?.byteLength > 100000) self.seen = new TextDecoder().decode(data[1]).includes('secret') ? 'a secret' : 'its own rows';
    return data;
  } });
  class F { static returns = 'string'; evaluate() { return self.seen ?? 'nothing'; } }`);
  const rows = (word, count) => `select concat(repeat('${word}', 30), i) s, i from (select posexplode(split(space(${count}), ' ')) as (i, v)) n`;
  // Each reducer's rows fit in a buffer of the first query, and the later reducers find the script listening.
  await hive(page, `set mapreduce.job.reduces=5; select max(s) from (${rows('secret', 7500)} distribute by i) t`);
  const seen = await hive(page, `select f(s) from (${rows('public', 5000)} distribute by i) t`);
  assert.deepEqual(new Set(seen.trim().split('\n')), new Set(['nothing', 'its own rows']));
});

test('nothing that a script leaves behind meets the next statement', async (context) => {
  const page = await chromium.session(context);
  await define(page, "class F { static returns = 'int'; evaluate() { return (self.calls = (self.calls ?? 0) + 1); } }");
  assert.equal(await hive(page, 'select f(); select f()'), '1\n1\n');
});
