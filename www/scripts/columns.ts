// Hive's columns to JavaScript values and back. The other end is engine/wasm/src/scripts/columns.rs.
import { Misuse, show } from './script';

export interface Packed {
  /** As DESCRIBE prints it. */
  type: string;
  /** Of a struct's members. */
  names: string[];
  /** For each row: -1 for NULL, or else the length of a text, binary value or list. */
  heads: Int32Array;
  /** Little-endian i64 for bigint, f64 for other numbers and booleans, and UTF-8 for all that crosses as text. */
  bytes: Uint8Array<ArrayBuffer>;
  children: Packed[];
}

/** One for each row. */
export type Values = unknown[] | Float64Array;

export interface Writer {
  push(value: unknown): void;
  finish(): Packed;
}

const NULL = -1;
const MOST_BYTES = 256 << 20;
const INTEGER_BITS: Record<string, number> = { tinyint: 8, smallint: 16, int: 32 };
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

const kindOf = (column: Packed) => column.type.split(/[<( ]/, 1)[0] as string;

function byRow(heads: Int32Array, value: (row: number, start: number, end: number) => unknown): unknown[] {
  const values = [];
  for (let row = 0, start = 0; row < heads.length; row++) {
    const length = heads[row] as number;
    values.push(length === NULL ? null : value(row, start, (start += length)));
  }
  return values;
}

export function read(column: Packed): Values {
  const { heads, bytes, names } = column;
  const kind = kindOf(column);
  const children = column.children.map(read);
  const [first = []] = children;
  switch (kind) {
    case 'array':
      return byRow(heads, (_, start, end) => (Array.isArray(first) ? first.slice(start, end) : Array.from(first.subarray(start, end))));
    case 'map': {
      const pairs = (first as { key: unknown; value: unknown }[]).map(({ key, value }) => [key, value] as const);
      return byRow(heads, (_, start, end) => new Map(pairs.slice(start, end)));
    }
    case 'struct':
      return byRow(heads, (row) => {
        const members: Record<string, unknown> = {};
        for (let at = 0; at < names.length; at++) members[names[at] as string] = children[at]?.[row];
        return members;
      });
    case 'uniontype':
      return byRow(heads, (row) => ({ tag: first[row], value: children[1 + (first[row] as number)]?.[row] }));
    case 'binary':
      return byRow(heads, (_, start, end) => bytes.slice(start, end));
    case 'bigint': {
      const halves = new Int32Array(bytes.buffer);
      const exact = new BigInt64Array(bytes.buffer);
      return byRow(heads, (row) => {
        const near = (halves[2 * row + 1] as number) * 2 ** 32 + ((halves[2 * row] as number) >>> 0);
        return Number.isSafeInteger(near) ? near : exact[row];
      });
    }
    case 'void': case 'boolean': case 'tinyint': case 'smallint': case 'int': case 'float': case 'double': {
      const numbers = new Float64Array(bytes.buffer);
      if (kind === 'boolean') return byRow(heads, (row) => numbers[row] === 1);
      return heads.includes(NULL) ? byRow(heads, (row) => numbers[row]) : numbers;
    }
    default: {
      const text = decoder.decode(bytes);
      return byRow(heads, (_, start, end) => text.substring(start, end));
    }
  }
}

/** How one type takes its values. `add` gives the row's head, or nothing if the value is not of the type. */
interface Layout {
  add(value: unknown): number | undefined;
  addNull?(): void;
  bytes?(): Uint8Array<ArrayBuffer>;
}

function numbers(accept: (value: unknown) => boolean, pack: (values: unknown[]) => ArrayBuffer): Layout {
  const values: unknown[] = [];
  return {
    add: (value) => (accept(value) ? (values.push(value), 0) : undefined),
    addNull: () => values.push(0),
    bytes: () => new Uint8Array(pack(values)),
  };
}

function packDoubles(values: unknown[]): ArrayBuffer {
  const packed = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) packed[row] = Number(values[row]);
  return packed.buffer;
}

function packLongs(values: unknown[]): ArrayBuffer {
  const packed = new BigInt64Array(values.length);
  for (let row = 0; row < values.length; row++) packed[row] = BigInt(values[row] as number | bigint);
  return packed.buffer;
}

export function joinBytes(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (joined.set(part, at), at + part.length), 0);
  return joined;
}

function texts(kind: string): Layout {
  const values: string[] = [];
  const convert = (value: unknown) => {
    if (kind === 'decimal') return typeof value === 'bigint' || (typeof value === 'number' && isExact(value)) ? String(value) : value;
    const isTime = value instanceof Date && (kind === 'date' || kind === 'timestamp') && !Number.isNaN(value.getTime());
    return isTime ? value.toISOString().replace('T', ' ').slice(0, kind === 'date' ? 10 : -1) : value;
  };
  return {
    add(value) {
      const text = typeof value === 'string' ? value : convert(value);
      return typeof text === 'string' ? (values.push(text), text.length) : undefined;
    },
    // The byte between two values keeps half a surrogate pair from joining its neighbour.
    addNull: () => values.push(''),
    bytes: () => new TextEncoder().encode(values.join('\n')),
  };
}

/** Past 2^53 a number may have lost digits already. */
const isExact = (value: number) => Math.abs(value) <= Number.MAX_SAFE_INTEGER;
const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const isPlain = (value: unknown): value is Record<string, unknown> => isObject(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));

function layout(column: Packed, children: Writer[]): Layout {
  const kind = kindOf(column);
  const [first] = children as [Writer];
  const addNull = () => children.forEach((child) => child.push(null));
  const addAll = (items: unknown[]) => {
    for (const item of items) first.push(item);
    return items.length;
  };
  switch (kind) {
    case 'array':
      return { add: (value) => (Array.isArray(value) ? addAll(value) : value instanceof Set ? addAll([...value]) : undefined) };
    case 'map':
      return { add: (value) => (value instanceof Map ? addAll([...value]) : isPlain(value) ? addAll(Object.entries(value)) : undefined) };
    case 'struct': {
      const { names } = column;
      const add = (value: unknown) => {
        const isList = Array.isArray(value);
        if (!isObject(value) || (isList ? value.length !== names.length : !names.every((name) => name in value))) return undefined;
        for (let at = 0; at < names.length; at++) children[at]?.push(isList ? value[at] : value[names[at] as string]);
        return 0;
      };
      return { add, addNull };
    }
    case 'uniontype': {
      const add = (value: unknown) => {
        if (!isObject(value) || typeof value.tag !== 'number' || value.tag < 0 || !children[1 + value.tag]) return undefined;
        children.forEach((child, at) => child.push(at === 0 ? value.tag : at - 1 === value.tag ? value.value : null));
        return 0;
      };
      return { add, addNull };
    }
    case 'binary': {
      const parts: Uint8Array[] = [];
      return { add: (value) => (value instanceof Uint8Array ? (parts.push(value.slice()), value.length) : undefined), bytes: () => joinBytes(parts) };
    }
    case 'boolean':
      return numbers((value) => typeof value === 'boolean', packDoubles);
    case 'float': case 'double':
      return numbers((value) => typeof value === 'number', packDoubles);
    case 'tinyint': case 'smallint': case 'int': {
      const limit = 2 ** ((INTEGER_BITS[kind] as number) - 1);
      const isWhole = (value: unknown): value is number | bigint => Number.isInteger(value) || typeof value === 'bigint';
      return numbers((value) => isWhole(value) && value >= -limit && value < limit, packDoubles);
    }
    case 'bigint':
      return numbers((value) => (typeof value === 'bigint' ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value)), packLongs);
    default:
      return texts(kind);
  }
}

/** Values are taken as they come, so a script may reuse one array or object for every row. */
export function writer(column: Packed, spent = { bytes: 0 }): Writer {
  const children = column.children.map((child) => writer(child, spent));
  const { add, addNull, bytes } = layout(column, children);
  const heads: number[] = [];
  return {
    push(value) {
      const head = value === null || value === undefined ? (addNull?.(), NULL) : add(value);
      if (head === undefined) throw new Misuse(`gave ${show(value).slice(0, 200)}, which is not of type ${column.type}`);
      if ((spent.bytes += 16 + head) > MOST_BYTES) throw new Misuse(`gave more than ${MOST_BYTES >> 20} MB for one batch of rows`);
      heads.push(head);
    },
    finish: () => ({ ...column, heads: new Int32Array(heads), bytes: bytes?.() ?? new Uint8Array(), children: children.map((child) => child.finish()) }),
  };
}
