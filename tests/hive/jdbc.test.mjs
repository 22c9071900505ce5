// Hive's own JDBC driver, and PyHive, get from `skep hiveserver2` what they get from a real HiveServer2.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { openHive, PASSWORD } from '../support/hive.mjs';
import { jdbcProgram, scratch, startServer } from '../support/hiveserver2.mjs';

let hive;
before(async () => (hive = await openHive()));
after(() => hive?.close());

test('a JDBC program sees the same, in every transport', async (t) => {
  const tour = await jdbcProgram(t, 'Tour');
  const real = await tour(hive.urls.plain, '');
  assert.match(real, /Integer\[1\] String\[龙井\] BigDecimal\[12\.50\]/);
  const urls = await startServer(t, ['--memory'], { SKEP_PASSWORD: PASSWORD });
  for (const url of Object.values(urls)) {
    assert.equal(await tour(url, PASSWORD), real, url);
    await assert.rejects(tour(url, 'wrong'), /Error validating the login|HTTP Response code: 401/);
  }
});

test('twenty JDBC clients lose nothing, and statements can be stopped', async (t) => {
  const crowd = await jdbcProgram(t, 'Crowd');
  const said = await crowd(...Object.values(await startServer(t, ['--home', scratch(t)])));
  assert.equal(said, `200 rows, 200 distinct\n${'Query was cancelled; Query timed out after 1 seconds\n'.repeat(3)}`);
});

test('the calls that PyHive replays in CI are what real Hive answers', async () => {
  const [replay, calls] = ['replay.py', 'calls.txt'].map((name) => fileURLToPath(new URL(`../hiveserver2/${name}`, import.meta.url)));
  const { stdout } = await promisify(execFile)(process.env.PYHIVE, [replay, hive.urls.plain, calls]);
  assert.equal(stdout, fs.readFileSync(calls, 'utf8'));
});
