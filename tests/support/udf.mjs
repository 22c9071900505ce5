// What the tests of JavaScript functions share.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import { once } from 'node:events';
import { attempt, hive } from './browser.mjs';

const DATA = new URL('../udf/data/', import.meta.url);

export const write = (page, path, text) => page.evaluate(([file, content]) => skep.writeFile(file, content), [path, text]);

/** Copies tests/udf/data to /root/data. */
export async function writeData(page) {
  for (const name of fs.readdirSync(DATA)) await write(page, `/root/data/${name}`, fs.readFileSync(new URL(name, DATA), 'utf8'));
}

/** Makes `f` of the class F in `source`, which becomes f.js. */
export async function tryToDefine(page, source) {
  await write(page, '/root/f.js', source);
  return attempt(page, "add file f.js; create temporary function f as 'F'");
}

export async function define(page, source) {
  assert.equal((await tryToDefine(page, source)).error, null);
}

/** A function runs, and its error names the line. */
export async function assertScriptsRun(page) {
  await define(page, "class F {\n  static returns = 'int';\n  evaluate(text) {\n    return text.length;\n  }\n}");
  assert.equal(await hive(page, "select f('龙井')"), '2\n');
  assert.match((await attempt(page, 'select f(null)')).error, /f\.js:4: TypeError: .*null/);
  assert.match((await tryToDefine(page, 'class F {\n  evaluate() { return 1 +* 2 }\n}')).error, /f\.js:2: SyntaxError/);
}

/** A script tries each way to storage, and to a server that this test starts. */
export async function assertScriptsAreShutIn(test, page) {
  const reached = [];
  const server = http.createServer((request, response) => {
    reached.push(request.url);
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*', 'Content-Type': 'text/javascript' }).end();
  });
  server.on('upgrade', (request, socket) => reached.push(request.url) && socket.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close().closeAllConnections());
  const address = `127.0.0.1:${server.address().port}`;
  await page.evaluate((url) => fetch(url).then(() => {}), `http://${address}/page`);

  await writeData(page);
  const printed = await hive(page, `add file /root/data/escapes.js; select transform (1) using 'node escapes.js ${address}' as way, outcome`);
  const ways = ['indexedDB', 'caches', 'files', 'locks', 'fetch', 'request', 'importScripts', 'import', 'socket', 'events', 'font', 'nested'];
  assert.equal(printed, `origin\tnull\n${ways.map((way) => `${way}\trefused\n`).join('')}`);
  assert.deepEqual(reached, ['/page']);
}

/** The answer comes from the cancel itself, not from a restart of the engine. */
export async function assertEndlessLoopIsCancelled(page) {
  await hive(page, 'create temporary table kept (n int); insert into kept values (1), (2); create table copy (n int)');
  await define(page, "class F { static returns = 'int'; evaluate(n) { console.log('row', n); while (n === 2); return n; } }");
  // The log of a cancelled statement shows whether it had reached the loop.
  for (let wait = 500; ; wait *= 2) {
    const { error, log } = await page.evaluate(async (millis) => {
      return (await skep.run('insert into copy select f(n) from kept', { signal: AbortSignal.timeout(millis) }))[0];
    }, wait);
    assert.equal(error.message, 'FAILED: Query was cancelled');
    if (log.includes('f.js: row 2\n')) break;
  }
  assert.equal(await hive(page, 'select count(*) from copy; select f(n) from kept where n = 1'), '0\n1\n');
}
