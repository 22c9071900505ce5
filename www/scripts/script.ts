// What the parts of a script's worker share: the scripts, and what is being run just now.
import type { Packed } from './columns';

export interface Script {
  /** What the engine calls it. */
  name: string;
  file: string;
  source: string;
  className?: string;
  /** Those of a TRANSFORM's command. */
  arguments?: string[];
  /** Of the file, among the lines of the worker's whole text. */
  firstLine: number;
  lastLine: number;
}

/** Read by engine/wasm/src/scripts/failure.rs. */
export interface ScriptFailure {
  script: number;
  message: string;
  line?: number;
  method?: string;
  call?: string;
}

/** One method for one batch. The outputs come as columns of no rows, which give their types. */
export type Instance = (method: string, rows: number, inputs: Packed[], outputs: Packed[]) => Packed[];

/** What a file finds around it, besides JavaScript's own objects. */
export interface Surroundings {
  /** For `require`. */
  modules: Record<string, unknown>;
  /** Takes what `console.log` prints. Without it, that goes to the job's log. */
  print?: (text: string) => void;
}

/** Runs a file from the top, and gives its class. */
export type Load = (surroundings: Surroundings) => unknown;

/** Kept up to date for the report of a failure. */
export const current: { script: number; method?: string; arguments?: unknown[] } = { script: -1 };

/** A mistake that Skep has found in a script, rather than one that JavaScript has. */
export class Misuse extends Error {}

const MOST_LOGGED_LINES = 1001;
const LONGEST_LOGGED_LINE = 2000;
let linesLogged = 0;

/** A value as a person would write it. */
export function show(value: unknown, depth = 3): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value !== 'object' || value === null || value instanceof Error || value instanceof RegExp) return String(value);
  if (value instanceof Date) return `Date ${value.toJSON()}`;
  if (value instanceof Promise) return 'a Promise';
  if (depth === 0) return '…';
  const list = <T>(items: T[], each: (item: T) => string) => items.slice(0, 50).map(each).join(', ') + (items.length > 50 ? ', …' : '');
  const inner = (item: unknown) => show(item, depth - 1);
  if (value instanceof Map) return `Map {${list([...value], ([key, item]) => `${inner(key)} => ${inner(item)}`)}}`;
  if (Array.isArray(value) || value instanceof Set || value instanceof Uint8Array) return `[${list([...value], inner)}]`;
  return `{${list(Object.entries(value), ([key, item]) => `${key}: ${inner(item)}`)}}`;
}

/** The line that `console.log(...values)` prints. */
export function format(values: unknown[]): string {
  const plain = (value: unknown) => (typeof value === 'string' ? value : typeof value === 'bigint' ? String(value) : show(value));
  const [first, ...rest] = values;
  if (typeof first !== 'string' || rest.length === 0) return values.map(plain).join(' ');
  const filled = first.replace(/%[sd%]/g, (mark) => (mark === '%%' ? '%' : rest.length > 0 ? plain(rest.shift()) : mark));
  return [filled, ...rest.map(plain)].join(' ');
}

/** Sent at once, so that it is seen even if the script then fails or never ends. */
export function log(file: string, values: unknown[]) {
  if (linesLogged >= MOST_LOGGED_LINES) return;
  for (const line of format(values).split(/\r?\n/, MOST_LOGGED_LINES - linesLogged)) {
    linesLogged++;
    postMessage({ log: `${file}: ${line.slice(0, LONGEST_LOGGED_LINE)}` });
  }
}
