// Real Hive 3.1.3 for the tests in tests/hive: a HiveServer2, Beeline and the JDBC driver. `cargo xtask hive` installs it.
//
// Hive deletes and overwrites whatever it is told to, so every JVM runs under bubblewrap. It sees the system's programs
// and nothing else of the machine, and can write only to one scratch folder, which is its /root.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { PORTS, relay } from '../hive/server/relay.mjs';

export const PASSWORD = 'open-sesame';
const SOURCES = fileURLToPath(new URL('../hive/server', import.meta.url));
const URL_OPTIONS = { plain: '', http: ';transportMode=http;httpPath=cliservice', nosasl: ';auth=noSasl', password: '' };

function sandbox(folder, sources = SOURCES) {
  const installed = process.env.SKEP_HIVE;
  if (!installed) throw new Error('SKEP_HIVE is not set. Run these tests with `cargo xtask hive`.');
  const system = ['/usr', '/bin', '/lib', '/lib64', '/etc/alternatives', '/etc/hosts', '/etc/nsswitch.conf', '/etc/passwd', '/etc/group'];
  const variables = { PATH: '/server/bin:/hive/jdk/bin:/usr/bin:/bin', HOME: '/root', HADOOP_HOME: '/server', LC_ALL: 'C.UTF-8' };
  return [
    system.flatMap((place) => ['--ro-bind-try', place, place]),
    ['--ro-bind', installed, '/hive', '--ro-bind', sources, '/server'],
    ['--ro-bind', process.execPath, '/node', '--dev', '/dev', '--proc', '/proc', '--tmpfs', '/tmp'],
    ['--bind', folder, '/root', '--chdir', '/root', '--unshare-all', '--uid', '0', '--gid', '0', '--cap-drop', 'ALL'],
    ['--hostname', 'localhost', '--die-with-parent', '--new-session', '--clearenv'],
    Object.entries(variables).flatMap((pair) => ['--setenv', ...pair]),
  ].flat();
}

const scratchFolder = () => fs.mkdtempSync(path.join(os.tmpdir(), 'skep-hive-'));

/**
 * Runs `beeline`, `javac` or `hive-java` (Java with Hive's class path) where it can reach this machine's loopback.
 * `folder` is its /root and its current directory.
 */
export async function client(program, args, { input = '', folder } = {}) {
  const root = folder ?? scratchFolder();
  const answer = await new Promise((resolve) => {
    const command = [...sandbox(root), '--share-net', program, ...args];
    const finish = (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr });
    execFile('bwrap', command, { maxBuffer: Infinity }, finish).stdin.end(input);
  });
  if (!folder) fs.rmSync(root, { recursive: true, force: true });
  return answer;
}

export const beeline = (args, options) => client('beeline', args, options);

/** Starts an empty Hive with a network of its own. Gives its scratch folder, and a function that stops it. */
export async function startHive() {
  const folder = scratchFolder();
  // A copy, so that a server which is kept running survives a checkout.
  const sources = path.join(folder, 'server');
  fs.cpSync(SOURCES, sources, { recursive: true });
  const child = spawn('bwrap', [...sandbox(folder, sources), '/node', '/server/node.mjs'], { stdio: ['ignore', 'pipe', 'pipe'] });
  const stop = () => {
    child.kill();
    fs.rmSync(folder, { recursive: true, force: true });
  };
  let said = '';
  child.stderr.on('data', (chunk) => (said = (said + chunk).slice(-10_000)));
  const lines = readline.createInterface({ input: child.stdout });
  await new Promise((resolve, reject) => {
    lines.on('line', (line) => line === 'ready' && resolve());
    child.on('error', reject).on('close', () => reject(new Error(`HiveServer2 did not start:\n${said}`)));
  }).catch((error) => {
    stop();
    throw error;
  });
  return { folder, stop };
}

/** Brings to loopback the Hive whose folder `SKEP_HIVE_SERVER` names, or else a new one. */
export async function openHive() {
  const running = process.env.SKEP_HIVE_SERVER;
  const { folder, stop } = running ? { folder: running } : await startHive();
  const socket = (name) => ({ path: path.join(folder, 'sockets', name) });
  const relays = Object.keys(PORTS).map((name) => [name, relay(socket(name)).listen(0, '127.0.0.1')]);
  await Promise.all(relays.map(([, server]) => once(server, 'listening')));
  const cut = () => relays.forEach(([, server]) => server.cut());
  return {
    /** The server's /root. */
    folder,
    /** JDBC URLs by transport: `plain`, `nosasl`, `http`, and `password`, which admits `root` with {@link PASSWORD}. */
    urls: Object.fromEntries(
      relays.map(([name, server]) => [name, `jdbc:hive2://127.0.0.1:${server.address().port}/default${URL_OPTIONS[name]}`]),
    ),
    /** Runs a command line beside the server, with `hadoop fs` and `beeline`. HiveServer2 is at localhost:10000 there. */
    shell: (command) => json(net.connect(socket('shell')).end(command)),
    cut,
    close() {
      relays.forEach(([, server]) => server.close());
      cut();
      stop?.();
    },
  };
}
