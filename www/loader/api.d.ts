// The types of skep.js. docs/javascript.md is the manual.

export type Storage = 'memory' | 'indexeddb';

export interface OpenOptions {
  /** `'indexeddb'` by default. */
  storage?: Storage;
  /** Which of this origin's warehouses to open; `'default'` by default. */
  name?: string;
  /** The most task workers to start; by default one for each core, up to 8. */
  workers?: number;
  /** Keep the latest deleted data, for the workbench's Undo. Off by default. */
  history?: boolean;
  /** Hears what happens to a warehouse in IndexedDB. */
  onStorage?: (news: StorageNews) => void;
}

/**
 * `'changed'`: another session may have changed the warehouse. `'full'`, `'failing'`: writes have begun to be refused.
 * `'saved'`: they work again. `'cleared'`: the browser has deleted the warehouse.
 */
export type StorageNews = 'changed' | 'full' | 'failing' | 'saved' | 'cleared';

export interface ExportOptions extends Cancellable {
  /** Any text to keep in the file, such as the scripts of an editor. */
  scripts?: string;
}

export interface Cancellable {
  signal?: AbortSignal;
}

export interface WriteOptions extends Cancellable {
  onProgress?: (bytesWritten: number) => void;
}

export interface RequestOptions extends Cancellable {
  onEvent?: (event: Uint8Array) => void;
}

/** Decimals, dates, timestamps and intervals are strings. An integer is a `bigint` only if a `number` would round it. */
export type Value =
  | null
  | boolean
  | number
  | bigint
  | string
  | Uint8Array
  | Value[]
  | Map<Value, Value>
  | { [field: string]: Value };

export interface Failure {
  /** Hive's `FAILED:` line, where it has one, then the place and a hint. */
  message: string;
  /** Hive's error code, such as 10001. */
  code?: number;
  cancelled: boolean;
}

export interface Result {
  columns: { name: string; type: string }[];
  rows: Value[][];
  /** What `hive -S` prints. */
  stdout: string;
  /** What `hive` prints on standard error. */
  log: string;
  error: Failure | null;
}

export interface ShellResult {
  stdout: string;
  stderr: string;
  status: number;
}

/** One Hive session. Calls take their turns in the order in which they were made. */
export interface Session {
  readonly storage: Storage;
  /** One result for each statement, up to and including the first that fails or is cancelled. */
  run(script: string, options?: Cancellable): Promise<Result[]>;
  shell(commandLine: string, options?: Cancellable): Promise<ShellResult>;
  /** Creates or replaces a file, and makes its parents. `path` is on the local disk unless it begins with `hdfs:`. */
  writeFile(path: string, data: Uint8Array | Blob | string, options?: WriteOptions): Promise<void>;
  readFile(path: string): Promise<Uint8Array>;
  /** The metastore, HDFS and the local disk, as a zip. */
  exportWorkspace(options?: ExportOptions): Promise<Blob>;
  /** Replaces all of those, in one commit. Resolves to the `scripts` that were exported. */
  importWorkspace(zip: Uint8Array | Blob, options?: Cancellable): Promise<string | undefined>;
  /** The workbench's channel. The bytes are messages of the `protocol` crate, which change between versions. */
  request(request: Uint8Array, options?: RequestOptions): Promise<Uint8Array>;
  /** Stops the workers. Calls that have not finished are rejected. */
  close(): Promise<void>;
}

export interface Api {
  open(options?: OpenOptions): Promise<Session>;
}

/** From the npm package. */
export const Skep: Api;

declare global {
  /** From skep.js. */
  var Skep: Api;
}
