// Starts `skep hiveserver2` on a free port of loopback, and runs the JDBC programs of tests/hive/jdbc.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { fileURLToPath } from 'node:url';
import { client } from './hive.mjs';

export const PROGRAM = process.env.SKEP ?? fileURLToPath(new URL('../../target/debug/skep', import.meta.url));
const URL_OPTIONS = { plain: '', nosasl: ';auth=noSasl', http: ';transportMode=http;httpPath=cliservice' };

/** A folder that is removed when `test` ends. */
export function scratch(test) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-server-'));
  test.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives JDBC URLs by transport, for a server that stops when `test` ends. */
export async function startServer(test, flags = ['--memory'], env = {}) {
  const args = ['hiveserver2', '-S', '--hiveconf', 'hive.server2.thrift.port=0', ...flags];
  const server = spawn(PROGRAM, args, { stdio: ['ignore', 'pipe', 'inherit'], env });
  test.after(() => server.kill());
  const [line] = await once(readline.createInterface({ input: server.stdout }), 'line');
  const url = line.split(' ').at(-1);
  return Object.fromEntries(Object.entries(URL_OPTIONS).map(([name, options]) => [name, `${url}/default${options}`]));
}

/** Compiles a program, and gives a function that runs it and returns what it printed. */
export async function jdbcProgram(test, name) {
  const folder = scratch(test);
  fs.copyFileSync(new URL(`../hive/jdbc/${name}.java`, import.meta.url), path.join(folder, `${name}.java`));
  const succeed = async (program, args) => {
    const { status, stdout, stderr } = await client(program, args, { folder });
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  };
  await succeed('javac', ['-proc:none', '-encoding', 'UTF-8', '-cp', '/hive/jars/*', `${name}.java`]);
  return (...args) => succeed('hive-java', [name, ...args]);
}
