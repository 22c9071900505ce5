// A seeded table of every type, as delimited text. Its values come in stretches that call for each of the encodings.
import { Random } from '../differential/random.mjs';

const random = new Random(8);
const digits = (most) => random.times(1 + random.below(most), () => random.below(10)).join('');
const signed = (text) => (random.below(3) === 0 ? `-${text}` : text);
const word = (most) => random.times(1 + random.below(most), () => random.pick(...'abc茶é,"N')).join('');
const padded = (count, from = 0) => String(from + random.below(count)).padStart(2, '0');
const date = () => `${1890 + random.below(300)}-${padded(12, 1)}-${padded(28, 1)}`;
const orNull = (make) => (random.below(6) === 0 ? '\\N' : make());
const some = (make, separator) => random.times(2 + random.below(3), make).join(separator);

/** Constant, rising, small with a few outliers, and then anything. */
function integer(row, most) {
  const stretches = [() => 7, () => row % 100, () => (random.below(40) === 0 ? digits(most) : random.below(9)), () => signed(digits(most))];
  return stretches[Math.floor(row / 600) % stretches.length]();
}

export const COLUMNS = [
  ['b', 'boolean', () => random.below(2) === 0],
  ['t', 'tinyint', (row) => integer(row, 2)],
  ['h', 'smallint', (row) => integer(row, 4)],
  ['i', 'int', (row) => integer(row, 9)],
  ['l', 'bigint', (row) => integer(row, 18)],
  ['f', 'float', () => signed(random.below(4000) / 8)],
  ['d', 'double', () => random.pick('0.0', '-0.0', 'NaN', 'Infinity', signed(`${digits(6)}.${digits(4)}`))],
  ['m', 'decimal(9,2)', () => signed(`${digits(7)}.${digits(2)}`)],
  ['n', 'decimal(18,4)', () => signed(`${digits(14)}.${digits(4)}`)],
  ['w', 'decimal(38,10)', () => signed(`${digits(28)}.${digits(10)}`)],
  ['s', 'string', () => word(30)],
  ['k', 'string', () => random.pick('', 'green', 'black', '乌龙')],
  ['v', 'varchar(8)', () => word(8)],
  ['c', 'char(4)', () => word(4)],
  ['bi', 'binary', () => Buffer.from(`?${word(6)}`).toString('base64')],
  ['da', 'date', date],
  ['ts', 'timestamp', () => `${date()} ${padded(24)}:${padded(60)}:${padded(60)}.${digits(9)}`],
  ['ar', 'array<int>', () => some(() => orNull(() => digits(3)), '\x02')],
  ['mp', 'map<string,array<string>>', () => `${word(3)}\x03${some(() => word(3), '\x04')}`],
  ['st', 'struct<x:int,y:array<struct<z:double>>>', () => `${orNull(() => digits(3))}\x02${some(() => digits(2), '\x03')}`],
  ['u', 'uniontype<int,string>', () => (random.below(2) === 0 ? `0\x02${digits(5)}` : `1\x02${word(5)}`)],
];

/** NULLs begin only after the first 2,400 rows. */
export const TEXT = random.times(3000, (row) => {
  return `${COLUMNS.map(([, , make]) => (row < 2400 ? make(row) : orNull(() => make(row)))).join('\x01')}\n`;
}).join('');
