// Random well-typed expressions. A template names its operands' families in braces.

/** For each column: its type, its family, and the text of values that it may hold. */
export const COLUMNS = {
  ti: ['tinyint', 'int', ['0', '1', '-1', '7', '127', '-128']],
  i: ['int', 'int', ['0', '1', '2', '3', '-7', '100', '46341', '2147483647']],
  bi: ['bigint', 'long', ['0', '1', '2', '-3', '4294967296', '9007199254740993']],
  d: ['double', 'double', ['0', '1', '-2.5', '0.125', '1048576.5', '3']],
  m: ['decimal(7,2)', 'decimal', ['0', '1', '2.5', '-0.05', '99999.99', '12.34']],
  w: ['decimal(24,6)', 'decimal', ['0', '1', '-0.000001', '123456789012345.678', '2.5']],
  s: ['string', 'text', ['', 'a', 'tea', 'Tea ', '12', '1.5', '2024-02-29', '绿茶', 'a,b,,c']],
  v: ['varchar(5)', 'text', ['a', 'tea', ' 7', 'oolong']],
  c: ['char(4)', 'char', ['a', 'tea', '12']],
  f: ['boolean', 'boolean', []],
  dt: ['date', 'date', ['2024-02-29', '2023-12-31', '1970-01-01', '1999-07-04']],
  ts: ['timestamp', 'timestamp', ['2024-02-29 00:00:00', '2023-12-31 23:59:59.5', '1969-12-31 12:00:00']],
};

const CONSTANTS = {
  int: ['0', '1', '2', '3', '10', '(-4)', '5Y'],
  long: ['1L', '3000000000'],
  double: ['0.5D', '2e0'],
  decimal: ['1.5', '0.01', '100BD'],
  text: ["'a'", "'tea'", "''", "'12'"],
  char: ["cast('a' as char(4))"],
  boolean: ['true', 'false'],
  date: ["date '2024-01-31'"],
  timestamp: ["timestamp '2024-01-31 08:30:00'"],
};

/** Families that a template may name besides the columns' own. */
const UNIONS = {
  exact: ['int', 'long', 'decimal'],
  number: ['int', 'long', 'decimal', 'double'],
  moment: ['date', 'timestamp'],
  any: Object.keys(CONSTANTS),
};

const EVERY_FAMILY = ['if({boolean}, {same}, {same})', 'coalesce({same}, {same})', 'case when {boolean} then {same} end'];

const TEMPLATES = {
  int: [
    '({int} + {int})', '({int} * {int})', '({int} % {int})', '(-{int})', '({int} & {int})', 'pmod({int}, 7)', 'length({text})',
    'instr({text}, {text})', 'cast({text} as int)', 'cast({boolean} as int)', 'cast({long} as smallint)', 'month({moment})',
    'datediff({date}, {date})', 'weekofyear({date})', 'hash({int}, {text})', "size(split({text}, ','))", 'greatest({int}, {int})',
    'case {int} when 1 then {int} when 2 then 20 else {int} end',
  ],
  long: ['({long} + {int})', '({long} * {long})', '({long} div 3)', '({long} % {int})', 'floor({double})', 'cast({int} as bigint)'],
  double: ['({double} + {number})', '({int} / {int})', '({double} * {number})', '({text} + {int})', 'abs({double})', 'round({double}, 1)'],
  decimal: [
    '({decimal} + {exact})', '({decimal} - {decimal})', '({decimal} * {exact})', '({decimal} / {exact})', '({decimal} % {exact})',
    'round({decimal}, 1)', 'ceil({decimal})', 'abs({decimal})', 'cast({number} as decimal(6,1))', 'coalesce({decimal}, {int})',
  ],
  text: [
    'concat({text}, {text})', "concat_ws('-', {text}, {text})", 'substr({text}, 2)', 'substr({text}, -2, 1)', 'upper({text})', 'trim({text})',
    'reverse({text})', "lpad({text}, 5, '*')", "regexp_replace({text}, '[ae]', '_')", 'cast({any} as string)', 'cast({number} as varchar(3))',
    "date_format({moment}, 'yyyy/MM/dd')", 'last_day({date})', 'nvl({text}, {int})',
  ],
  char: ['cast({text} as char(3))'],
  boolean: [
    '({number} < {number})', '({number} = {number})', '({int} <=> {int})', '({text} >= {text})', '({char} = {char})', '({text} < {int})',
    '({moment} <= {moment})', '({boolean} and {boolean})', '({boolean} or {boolean})', '(not {boolean})', '(({any}) is null)',
    '({int} in (1, 2, 7))', "({text} not in ('a', 'tea'))", '({number} between {int} and {number})', "({text} like '%a%')",
  ],
  date: ['date_add({date}, 31)', 'to_date({timestamp})', 'cast({text} as date)'],
  timestamp: ['cast({date} as timestamp)', '({timestamp} + interval 90 minutes)'],
};

/** An expression of `family` over the tables called `aliases`, at most `depth` calls deep. */
export function expression(random, aliases, family, depth) {
  if (family in UNIONS) return expression(random, aliases, random.pick(...UNIONS[family]), depth);
  if (depth === 0) return random.below(5) === 0 ? random.pick(...CONSTANTS[family]) : column(random, aliases, family);
  const operand = (_, wanted) => expression(random, aliases, wanted === 'same' ? family : wanted, random.below(depth));
  return random.pick(...TEMPLATES[family], ...EVERY_FAMILY).replaceAll(/\{(\w+)\}/g, operand);
}

export function column(random, aliases, family) {
  const names = Object.keys(COLUMNS).filter((name) => (UNIONS[family] ?? [family]).includes(COLUMNS[name][1]));
  return `${random.pick(...aliases)}.${random.pick(...names)}`;
}
