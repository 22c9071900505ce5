// Starts the native program's servers for a test: `skep serve`, and `skep hiveserver2` for it to connect to.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { relay } from '../hive/server/relay.mjs';
import { SITE } from './browser.mjs';

export const PROGRAM = process.env.SKEP ?? fileURLToPath(new URL('../../target/debug/skep', import.meta.url));

/** Resolves once the program has printed something like `pattern`, which is then `found`. */
async function start(args, pattern, env = {}) {
  const child = spawn(PROGRAM, args, { stdio: ['ignore', 'pipe', 'pipe'], env: { ...process.env, ...env } });
  const ended = once(child, 'close');
  let said = '';
  const found = await new Promise((resolve, reject) => {
    const hear = (chunk) => {
      said += chunk;
      if (pattern.test(said)) resolve(pattern.exec(said)[1]);
    };
    for (const stream of [child.stdout, child.stderr]) stream.on('data', hear);
    ended.then(() => reject(new Error(said)), reject);
  });
  const stop = (signal = 'SIGINT') => child.kill(signal) && ended;
  return { found, said: () => said, stop };
}

/** Gives the `link` that it prints, all that it has `said`, and `stop`. Rejects with its words if it does not start. */
export async function startServe(test, args) {
  const served = await start(['serve', '--port', '0', '--site', SITE, ...args], /(http:\S+)\n/);
  test.after(() => served.stop());
  return { ...served, link: served.found };
}

/** Skep's own HiveServer2 with a password, behind a relay whose connections can be `cut`. */
export async function openOwnServer(password) {
  const args = ['hiveserver2', '--memory', '--hiveconf', 'hive.server2.thrift.port=0'];
  const server = await start(args, /jdbc:hive2:\/\/127\.0\.0\.1:(\d+)\D/, { SKEP_PASSWORD: password });
  const line = relay({ host: '127.0.0.1', port: Number(server.found) }).listen(0, '127.0.0.1');
  await once(line, 'listening');
  return {
    urls: { password: `jdbc:hive2://127.0.0.1:${line.address().port}/default` },
    cut: line.cut,
    close() {
      line.close();
      line.cut();
      return server.stop('SIGKILL');
    },
  };
}
