// `skep serve`: connected to Skep's own HiveServer2, guarded against other sites, and as the plain sandbox.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import os from 'node:os';
import { test } from 'node:test';
import { openOwnServer, startServe } from '../support/bridge.mjs';
import { connectedTests } from '../support/connected.mjs';
import { PASSWORD } from '../support/hive.mjs';
import { gridRows, openWorkbench, run } from '../support/workbench.mjs';

const numbers = (alias) => `(select posexplode(split(space(5000), ' '))) ${alias}`;
const { site, connect } = connectedTests(
  () => openOwnServer(PASSWORD),
  `select sum(hash(a.pos, b.pos, c.pos)) from ${numbers('a')} cross join ${numbers('b')} cross join ${numbers('c')}`,
);

test('only its own page, with the token, can drive the bridge', async (context) => {
  const { page, served } = await connect(context);
  const { origin, port, hash } = new URL(served.link);
  const own = { origin, authorization: `Bearer ${hash.replace('#token=', '')}` };
  const status = async (method, path, headers) => {
    const [response] = await once(http.request({ host: '127.0.0.1', port, method, path, headers }).end(), 'response');
    return response.resume().statusCode;
  };
  const post = (headers) => status('POST', '/bridge/cancel/0', headers);
  assert.equal(await post(own), 200);
  assert.equal(await post({ ...own, authorization: 'Bearer 0' }), 401);
  assert.equal(await post({ origin }), 401);
  assert.equal(await post({ authorization: own.authorization }), 403);
  assert.equal(await post({ ...own, origin: new URL(site.url()).origin }), 403);
  assert.equal(await post({ ...own, host: `rebound.test:${port}`, origin: `http://rebound.test:${port}` }), 403);
  assert.equal(await status('GET', '/', { host: `rebound.test:${port}` }), 403);
  assert.equal(await status('OPTIONS', '/bridge/request', own), 405);
  assert.equal(await status('POST', '/bridge/request', own), 400);
  assert.equal(await status('GET', '/../Cargo.toml'), 404);

  const other = await site.open(context, 'api.html');
  const refused = other.waitForEvent('console', (message) => /frame-ancestors|X-Frame-Options|Cross-Origin/i.test(message.text()));
  await other.evaluate((src) => document.body.append(Object.assign(document.createElement('iframe'), { src })), served.link);
  await refused;

  const stranger = await site.open(context, origin);
  await stranger.getByText('Open the whole link that skep serve printed').waitFor();

  await served.stop();
  await run(page, 'select 1;');
  assert.match(await page.locator('.toast').textContent(), /skep serve is not answering.*Start it again/);
});

test('without --connect it serves the sandbox', async (context) => {
  const page = await openWorkbench(site, context, {}, (await startServe(context, [])).link);
  await run(page, 'select 1 + 1;');
  assert.deepEqual(await gridRows(page), [['2']]);
});

test('what it cannot do is said at the terminal', async (context) => {
  const refusal = (...args) => startServe(context, args).then(assert.fail, (error) => error.message);
  assert.match(await refusal('--site', os.tmpdir()), /does not hold Skep's site[^]*cargo xtask site/);
  assert.match(await refusal('--connect', 'jdbc:hive2://127.0.0.1/;ssl=true'), /cannot connect with TLS/);
  assert.doesNotMatch(await refusal('--connect', 'jdbc:hive2://127.0.0.1', 'stray-secret'), /stray-secret/);
});
