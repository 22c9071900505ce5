// Ctrl-C and the limits, in the native program at a terminal. `script`, of util-linux, provides the terminal.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { ENDLESS, FILES, HEAD_START_MS, INTACT, LARGE, noteCancel, REFUSED, SET_UP } from './support/runaways.mjs';

const PROGRAM = process.env.SKEP ?? fileURLToPath(new URL('../target/debug/skep', import.meta.url));
const root = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-runaways-'));
const write = (name, content) => fs.writeFileSync(path.join(root, 'root', name), content);
let terminal;
let screen = '';

/** Gives what is shown before the next prompt. */
async function prompted() {
  while (!screen.endsWith('hive> ')) await once(terminal.stdout, 'data');
  return screen.slice(0, -'hive> '.length).replaceAll('\r', '');
}

/** A terminal takes only short lines, so the work goes through a file. */
function start({ hql, shell }) {
  write('work', hql ?? shell);
  screen = '';
  terminal.stdin.write(hql ? 'source work;\n' : '!sh work;\n');
}

async function run(work) {
  start(work);
  return (await prompted()).replace(/^.*\n/, '');
}

before(async () => {
  fs.mkdirSync(path.join(root, 'root'));
  for (const [name, content] of Object.entries(FILES)) write(name, content);
  const env = { ...process.env, PROGRAM, ROOT: root, TERM: 'dumb', SHELL: '/bin/sh' };
  terminal = spawn('script', ['-qfc', 'exec "$PROGRAM" --memory --local-root "$ROOT" -S', '/dev/null'], { env });
  terminal.stdout.setEncoding('utf8').on('data', (text) => (screen += text));
  await prompted();
  await run({ hql: SET_UP });
});

after(() => {
  terminal.kill();
  fs.rmSync(root, { recursive: true });
});

for (const work of ENDLESS) {
  test(`Ctrl-C stops ${work.name}`, async (context) => {
    start(work);
    await sleep(HEAD_START_MS);
    const pressed = performance.now();
    terminal.stdin.write('\x03');
    assert.match(await prompted(), /\^C\n$/);
    noteCancel(context, performance.now() - pressed);
    assert.equal(await run(INTACT), INTACT.prints);
  });
}

for (const work of REFUSED) {
  test(`${work.name} is refused`, async () => {
    assert.match(await run(work), work.says);
    assert.equal(await run(INTACT), INTACT.prints);
  });
}

// An unoptimised build takes a minute over them all, and the browsers try the rest.
for (const work of LARGE.filter(({ name }) => process.env.SKEP_RUNAWAYS || /ORs of one|UNION ALLs|additions/.test(name))) {
  test(`${work.name} works`, async () => assert.equal(await run(work), work.prints));
}
