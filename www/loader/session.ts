// The JavaScript API.
import type { Cancellable, OpenOptions, Result, Session, ShellResult, WriteOptions } from './api';
import { Connection, Restarted } from './connection';
import { type EngineFiles, loadEngine } from './engine';
import { readResult, type SentResult } from './rows';

const MOST_DEFAULT_WORKERS = 8;
const MOST_WORKERS = 64;

function expectString(name: string, value: unknown): string {
  if (typeof value !== 'string') throw new TypeError(`${name} must be a string`);
  return value;
}

/** Something that can go to the coordinator without being copied again, or taken from the caller. */
function sendable(data: unknown): Blob | ArrayBuffer {
  if (data instanceof Blob) return data;
  if (typeof data === 'string') return new TextEncoder().encode(data).buffer;
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice().buffer;
  throw new TypeError('data must be a Uint8Array, a Blob or a string');
}

async function run(connection: Connection, script: string, { signal }: Cancellable = {}): Promise<Result[]> {
  const results: Result[] = [];
  const call = { run: { script: expectString('script', script) } };
  const onEvent = (result: SentResult) => results.push(readResult(result));
  try {
    await connection.call(call, { signal, onEvent });
  } catch (error) {
    if (!(error instanceof Restarted) && !(signal?.aborted && error === signal.reason)) throw error;
    const message = `FAILED: ${error instanceof Restarted ? error.message : 'Query was cancelled'}`;
    const failure = { message, cancelled: signal?.aborted ?? false };
    results.push({ columns: [], rows: [], stdout: '', log: `${message}\n`, error: failure });
  }
  return results;
}

async function writeFile(connection: Connection, path: string, content: unknown, options: WriteOptions = {}) {
  const data = sendable(content);
  const transfer = data instanceof Blob ? [] : [data];
  const call = { writeFile: { path: expectString('path', path), data } };
  await connection.call(call, { signal: options.signal, onEvent: options.onProgress, transfer });
}

/** A site's first use of IndexedDB is slow, and can go on while the engine loads. The coordinator reports any failure. */
async function wakeStorage() {
  const request = indexedDB.open('skep:never-created');
  request.onupgradeneeded = () => request.transaction?.abort();
  request.onerror = (event) => event.preventDefault();
}

export async function open(files: EngineFiles, options: OpenOptions = {}): Promise<Session> {
  const cores = Math.min(navigator.hardwareConcurrency, MOST_DEFAULT_WORKERS);
  const { storage = 'indexeddb', name = 'default', workers = cores, history = false, onStorage } = options;
  if (storage !== 'indexeddb' && storage !== 'memory') throw new TypeError("storage must be 'indexeddb' or 'memory'");
  if (!Number.isInteger(workers) || workers < 1 || workers > MOST_WORKERS) {
    throw new RangeError(`workers must be a whole number from 1 to ${MOST_WORKERS}`);
  }
  const settings = { storage, name: expectString('name', name), workers, history: Boolean(history) };
  if (storage === 'indexeddb') wakeStorage().catch(() => {});
  const connection = await Connection.open(await loadEngine(files), settings, onStorage);
  return {
    storage,
    run: (script, given) => run(connection, script, given),
    shell: async (line, given) => connection.call<ShellResult>({ shell: { line: expectString('commandLine', line) } }, given),
    writeFile: (path, data, given) => writeFile(connection, path, data, given),
    readFile: async (path) => connection.call<Uint8Array>({ readFile: { path: expectString('path', path) } }),
    exportWorkspace: async ({ scripts, signal } = {}) =>
      connection.call<Blob>({ exportWorkspace: { scripts: scripts === undefined ? scripts : expectString('scripts', scripts) } }, { signal }),
    importWorkspace: async (zip, given) => connection.call({ importWorkspace: { data: sendable(zip) } }, given),
    request: (bytes, given) => connection.call<Uint8Array, Uint8Array>({ request: { bytes } }, given),
    close: () => connection.close(),
  };
}
