// A million rows through each kind of JavaScript function, beside the built-in that does the same.
import { hive } from '../support/browser.mjs';
import { printHeader, printRow, sample, timeInPage } from './measure.mjs';
import { openInMemory } from './queries.mjs';

const FILES = {
  'functions.js': `
    class Next { static returns = 'int'; evaluate(n) { return n + 1; } }
    class Upper { static returns = 'string'; evaluate(text) { return text.toUpperCase(); } }
    class Total {
      static returns = 'bigint';
      total = 0;
      iterate(n) { this.total += n; }
      terminatePartial() { return this.total; }
      merge(total) { this.total += total; }
      terminate() { return this.total; }
    }
    class Words { static columns = { word: 'string' }; process(text) { for (const word of text.split(' ')) this.forward(word); } }`,
  'upper.js': "require('readline').createInterface({ input: process.stdin }).on('line', (line) => console.log(line.toUpperCase()));",
};

const SETUP = `
  create table numbers as select posexplode(split(space(999), ' ')) as (n, blank);
  create table million as select a.n * 1000 + b.n as n, concat('tea ', a.n, '-', b.n) as s from numbers a cross join numbers b;
  add files functions.js upper.js;
  ${['Next', 'Upper', 'Total', 'Words'].map((name) => `create temporary function my_${name} as '${name}';`).join('')}`;

/** Each with the script's form and the built-in one. */
const WORK = {
  'UDF on one row': [(f) => `select ${f}('tea')`, 'my_upper', 'upper'],
  'UDF on ints': [(call) => `select max(${call}) from million`, 'my_next(n)', 'n + 1'],
  'UDF on strings': [(f) => `select max(${f}(s)) from million`, 'my_upper', 'upper'],
  'UDAF, 1,000 groups': [(f) => `select n % 1000, ${f}(n) from million group by n % 1000`, 'my_total', 'sum'],
  'UDTF, two rows from each': [(call) => `select max(w) from million lateral view ${call} v as w`, 'my_words(s)', "explode(split(s, ' '))"],
  TRANSFORM: [(command) => `select max(u) from (select transform (s) using '${command}' as u from million) t`, 'node upper.js', 'tr a-z A-Z'],
};

export async function functions(bench) {
  const page = await openInMemory(bench);
  for (const file of Object.entries(FILES)) await page.evaluate(([name, text]) => skep.writeFile(name, text), file);
  await hive(page, SETUP);
  printHeader('Work', 'JavaScript', 'Built in');
  for (const [name, [query, ...forms]] of Object.entries(WORK)) {
    const times = [];
    for (const form of forms) times.push((await sample(bench.runs, () => timeInPage(page, query(form)))).median);
    printRow(name, ...times);
  }
}
