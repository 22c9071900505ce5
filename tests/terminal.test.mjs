// Types each transcript in tests/terminal into Skep's shell, and runs each script there. docs/shell.md has the format.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { matches } from './support/transcript.mjs';

const FOLDER = fileURLToPath(new URL('terminal', import.meta.url));
const PROGRAM = process.env.SKEP ?? fileURLToPath(new URL('../target/debug/skep', import.meta.url));
const PROMPT = /^(?:\[\w+@localhost [^\]]*\][#$]|[. ]*>|hive(?: \(\w+\))?>|beeline>|0: jdbc\S*>|Enter \w+ for \S+:)(?: |$)(.*)/;

/** A local disk of the test's own. */
function disk(context) {
  const root = mkdtempSync(join(tmpdir(), 'skep-terminal-'));
  context.after(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'root'));
  return root;
}

/** Standard output and standard error together, as a terminal shows them. */
function screen(root, args, input) {
  const file = openSync(join(root, 'screen'), 'w');
  spawnSync(PROGRAM, ['--memory', '--local-root', root, ...args], { input, stdio: ['pipe', file, file] });
  closeSync(file);
  return readFileSync(join(root, 'screen'), 'utf8');
}

for (const name of readdirSync(FOLDER).filter((file) => file.endsWith('.txt'))) {
  test(name, (context) => {
    const recorded = readFileSync(join(FOLDER, name), 'utf8').split('\n');
    const typed = recorded.flatMap((line) => PROMPT.exec(line)?.[1] ?? []);
    const shown = screen(disk(context), ['sh', '-i'], `${typed.join('\n')}\n`).split('\n').map((line) => line.trimEnd());
    assert.deepEqual(shown.map((line, at) => (matches(recorded[at] ?? '', line) ? recorded[at] : line)), recorded);
  });
}

for (const name of readdirSync(FOLDER).filter((file) => file.endsWith('.sh'))) {
  test(name, (context) => {
    const root = disk(context);
    writeFileSync(join(root, 'root', name), readFileSync(join(FOLDER, name)));
    assert.equal(screen(root, ['sh', name], ''), readFileSync(join(FOLDER, name.replace(/sh$/, 'out')), 'utf8'));
  });
}

test('skep is the hive command', (context) => {
  const place = ['--memory', '--local-root', disk(context)];
  const skep = (args, input = '') => spawnSync(PROGRAM, [...place, ...args], { input, encoding: 'utf8' });
  assert.equal(skep(['-hivevar', 'n=2', '-S', '-e', `select \${n} + 1`]).stdout, '3\n');
  assert.equal(skep(['-e', 'select * from absent']).status, 10001 % 256);
  assert.equal(skep(['-S'], "select 'a;b'; selec;\nselect\n2").stdout, 'a;b\n2\n');
  assert.match(skep(['-e', '!uname']).stderr, /uname: command not found/);
});

test('Ctrl-C ends an endless loop', { skip: process.platform === 'win32' }, async (context) => {
  const skep = spawn(PROGRAM, ['--memory', '--local-root', disk(context), 'sh', '-c', 'echo on; while :; do :; done']);
  await once(skep.stdout, 'data');
  skep.kill('SIGINT');
  assert.deepEqual(await once(skep, 'exit'), [130, null]);
});
