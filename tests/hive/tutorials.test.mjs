// The course's scripts give the same rows and errors through real Beeline and `skep hiveserver2` as in the page.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { useSite } from '../support/browser.mjs';
import { beeline } from '../support/hive.mjs';
import { scratch, startServer } from '../support/hiveserver2.mjs';
import { maskTimes, parse } from '../support/transcript.mjs';

const FOLDER = fileURLToPath(new URL('tutorials', import.meta.url));
const DATA = fs.readdirSync(`${FOLDER}/data`, { recursive: true }).filter((name) => fs.statSync(`${FOLDER}/data/${name}`).isFile());
const site = useSite();

/** Takes out what only the two consoles do differently: padding, the NULL of a listing, and Java's `.0`. */
function rows(text) {
  const cell = (value) => value.trim().replace(/(?<=\d\d:\d\d:\d\d)\.0$/, '');
  const row = (line) => line.split('\t').map(cell).join('\t').replace(/(\t(NULL)?)+$/, '');
  return maskTimes(text).replace(/\b\d{13}\b/g, 'MILLIS').split('\n').map(row);
}

/** Hive's line, less what only the `hive` command puts before it. */
const failure = (line) => maskTimes(line).replace(/^(Query returned non-zero code: 1, cause: |Failed with exception )/, '');

async function inPage(t, script) {
  const page = await site.session(t);
  const files = DATA.map((name) => [name, [...fs.readFileSync(`${FOLDER}/data/${name}`)]]);
  // To Beeline a line that begins with # is a comment, this header has no meaning, and MSCK has no result set.
  const statements = parse(script.replace(/^#.*\n/gm, '')).map(({ sql }) => sql.replace(/(?<=hive\.cli\.print\.header=)true/, 'false'));
  const results = await page.evaluate(
    async ([data, list]) => {
      for (const [name, bytes] of data) await skep.writeFile(`/root/data/${name}`, new Uint8Array(bytes));
      const all = [];
      for (const sql of list) all.push(...(await skep.run(sql)).map(({ stdout, error }) => ({ sql, stdout, error })));
      return all;
    },
    [files, statements],
  );
  return {
    rows: rows(results.map(({ sql, stdout }) => (/^msck/i.test(sql) ? '' : stdout)).join('')),
    errors: results.flatMap(({ error }) => (error ? failure(error.message.split('\n')[0]) : [])),
  };
}

async function inBeeline(t, script, transport) {
  const root = scratch(t);
  const folder = path.join(root, 'root');
  fs.cpSync(`${FOLDER}/data`, `${folder}/data`, { recursive: true });
  fs.writeFileSync(`${folder}/script.hql`, script);
  const urls = await startServer(t, ['--memory', '--local-root', root]);
  const flags = ['--force=true', '--silent=true', '--showHeader=false', '--outputformat=tsv2'];
  const { stdout, stderr } = await beeline(['-u', urls[transport], '-n', 'root', ...flags, '-f', 'script.hql'], { folder });
  const errors = [...stderr.matchAll(/Error: (?:Error while \w+ statement: )?(.*?)(?: \(state=\w*,code=\d+\))?$/gm)];
  return { rows: rows(stdout), errors: errors.map(([, line]) => maskTimes(line)) };
}

fs.readdirSync(FOLDER).filter((name) => name.endsWith('.hql')).forEach((name, number) => {
  const transport = ['plain', 'nosasl', 'http'][number % 3];
  test(`${name}, ${transport}`, async (t) => {
    const script = fs.readFileSync(`${FOLDER}/${name}`, 'utf8');
    const [page, real] = await Promise.all([inPage(t, script), inBeeline(t, script, transport)]);
    assert.ok(page.rows.length > 10);
    assert.deepEqual(real, page);
  });
});

test('a page cannot open a session, whatever kind of request it makes', async (t) => {
  const { port } = new URL((await startServer(t)).plain.replace('jdbc:hive2', 'http'));
  const page = await site.open(t, 'api.html');
  const statuses = [];
  page.on('response', (response) => statuses.push(response.status()));
  const outcomes = await page.evaluate(async (url) => {
    const body = new Uint8Array([0x80, 1, 0, 1, 0, 0, 0, 11, ...new TextEncoder().encode('OpenSession'), 0, 0, 0, 1, 12, 0, 1, 8, 0, 1, 0, 0, 0, 9, 0, 0]);
    const post = (mode) => fetch(url, { method: 'POST', mode, body, headers: { 'Content-Type': 'application/x-thrift' } });
    return (await Promise.allSettled([post('cors'), post('no-cors')])).map(({ status }) => status);
  }, `http://127.0.0.1:${port}/cliservice`);
  assert.deepEqual([outcomes, statuses], [['rejected', 'fulfilled'], [403]]);
});
