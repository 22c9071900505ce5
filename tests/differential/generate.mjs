// Prints a script of random tables and queries, for tests/record.mjs to put to real Hive: node generate.mjs SEED [QUERIES]
import { column, COLUMNS, expression } from './expressions.mjs';
import { Random } from './random.mjs';

const [seed, count = 40] = process.argv.slice(2).map(Number);
const random = new Random(seed);
const of = (aliases, family, depth = 2) => expression(random, aliases, family, depth);
const key = (family) => [column(random, ['a'], family), column(random, ['b'], family)];
const keyFamily = () => random.pick('int', 'exact', 'text', 'date');

function table(name, rows) {
  const columns = Object.entries(COLUMNS);
  const cell = ([, [type, , values]]) => {
    if (random.below(6) === 0) return 'null';
    return type === 'boolean' ? random.pick('true', 'false') : `'${random.pick(...values)}'`;
  };
  return [
    `create table ${name} (id int, ${columns.map(([field, [type]]) => `${field} ${type}`).join(', ')});`,
    `insert into ${name} values\n${random.times(rows, (id) => `(${id}, ${columns.map(cell).join(', ')})`).join(',\n')};`,
  ];
}

function aggregate(aliases) {
  const [any, exact] = [column(random, aliases, 'any'), column(random, aliases, 'exact')];
  return random.pick('count(*)', `count(${any})`, `count(distinct ${any})`, `min(${any})`, `max(${any})`, `sum(${exact})`);
}

const QUERIES = {
  expressions: () => `select a.id, ${random.times(5, () => of(['a'], 'any', 3)).join(', ')} from a where a.id % 2 = ${random.below(2)}`,
  filter: () => `select a.id from a where ${of(['a'], 'boolean', 3)}`,
  grouping() {
    const group = column(random, ['a'], 'any');
    const having = random.pick('', ` having count(${column(random, ['a'], 'any')}) > 1`);
    return `select ${group}, ${aggregate(['a'])}, ${aggregate(['a'])} from a group by ${group}${having}`;
  },
  join() {
    const kind = random.pick('join', 'left join', 'right join', 'full join');
    const on = key(keyFamily()).join(random.pick(' = ', ' = ', ' <=> ')) + random.pick('', ` and ${of(['a', 'b'], 'boolean', 1)}`);
    return `select a.id, b.id from a ${kind} b on ${on}${random.pick('', ` where ${of(['a', 'b'], 'boolean')}`)}`;
  },
  subquery() {
    const [outer, inner] = key(keyFamily());
    const from = `from b where ${random.pick(key(keyFamily()).join(' = '), of(['b'], 'boolean', 1))}`;
    const test = random.pick(`${outer} in (select ${inner}`, `${outer} not in (select ${inner}`, 'not exists (select 1', `${outer} < (select max(${inner})`);
    return `select a.id from a where ${test} ${from})`;
  },
  window() {
    const partition = random.pick('', `partition by ${column(random, ['a'], 'boolean')} `);
    const order = `${partition}order by ${column(random, ['a'], random.pick('number', 'moment'))}${random.pick('', ' desc', ' desc nulls first')}`;
    const frame = random.pick('rows between 1 preceding and 2 following', 'rows 2 preceding', 'rows between current row and unbounded following');
    const value = column(random, ['a'], 'exact');
    const ranking = `${random.pick('rank()', 'dense_rank()', 'cume_dist()', `sum(${value})`)} over (${order})`;
    return `select a.id, ${ranking}, ${random.pick('sum', 'min', 'count', 'last_value')}(${value}) over (${order}, a.id ${frame}) from a`;
  },
  sets() {
    const [left, right] = key(random.pick('int', 'text', 'date'));
    return `select ${left} from a ${random.pick('union', 'union all', 'intersect', 'except', 'except all')} select ${right} from b`;
  },
};

const kinds = [...Object.values(QUERIES), QUERIES.expressions, QUERIES.expressions, QUERIES.filter];
const lines = [
  `-- Made by tests/differential/generate.mjs from seed ${seed}. Hive's vectorized code disagrees with its own rules on overflow.`,
  'set hive.vectorized.execution.enabled=false;',
  ...table('a', 10),
  ...table('b', 6),
  ...random.times(count, (at) => `-- unordered\n${kinds[at % kinds.length]()};`),
];
console.log(lines.join('\n'));
