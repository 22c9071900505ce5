// Turns the JSON of engine/wasm/src/rows.rs into values.
import type { Value } from './api';

export type RowsText = [json: string, hasObjects: boolean][];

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

export function parseRows(batches: RowsText): Value[][] {
  return batches.flatMap(([json, hasObjects]) => JSON.parse(json, hasObjects ? revive : undefined) as Value[][]);
}
