// Turns the bytes of a result into text, and the JSON of engine/wasm/src/rows.rs into values.
import type { Result, Value } from './api';

export interface SentResult extends Omit<Result, 'rows' | 'stdout'> {
  rows: [json: ArrayBuffer, hasObjects: boolean][];
  stdout: ArrayBuffer[];
}

const REVIVERS = {
  bigint: BigInt,
  number: Number,
  bytes: (bytes: number[]) => new Uint8Array(bytes),
  map: (entries: [Value, Value][]) => new Map(entries),
  // Unlike assignment, this makes a plain property even of `__proto__`.
  object: Object.fromEntries,
};

function revive(_key: string, value: unknown): unknown {
  if (value?.constructor !== Object) return value;
  const [[kind, content]] = Object.entries(value) as [[keyof typeof REVIVERS, never]];
  return REVIVERS[kind](content);
}

const text = (bytes: ArrayBuffer) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

/** The rows are made when they are first read, as many callers want only the text. */
export function readResult({ rows: batches, stdout, ...rest }: SentResult): Result {
  let rows: Value[][] | undefined;
  return {
    ...rest,
    stdout: stdout.map(text).join(''),
    get rows() {
      rows ??= batches.splice(0).flatMap(([json, hasObjects]) => JSON.parse(text(json), hasObjects ? revive : undefined) as Value[][]);
      return rows;
    },
    set rows(others) {
      rows = others;
    },
  };
}
