// Has Skep, real Hive and pyarrow read one another's files: node tests/interop/run.mjs SKEP HIVE [REGEX]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Batch } from '../support/batch.mjs';
import { HIVE_CANNOT, MATRIX } from './matrix.mjs';
import { COLUMNS, TEXT } from './sample.mjs';

const [skepProgram, hiveProgram, only = ''] = process.argv.slice(2);
const WAREHOUSE = '/user/hive/warehouse';
const declare = (columns) => columns.map(([name, type]) => `${name} ${type}`).join(', ');

class Engine extends Batch {
  local(...names) {
    return path.join(this.root, 'root', ...names);
  }

  /** What the last statement prints. */
  async run(...statements) {
    let reply;
    for (const sql of statements) {
      reply = await this.ask({ sql });
      if (reply.error !== null) throw new Error(/Caused by: (?!.*HiveException).*/.exec(reply.log)?.[0] ?? reply.error.split('\n')[0]);
    }
    return reply.stdout;
  }

  async prepare() {
    fs.writeFileSync(this.local('sample.txt'), TEXT);
    // Hive's vectorized jobs lose items of nested values.
    await this.run('set hive.vectorized.execution.enabled=false', 'set hive.stats.autogather=false', `create table sample (${declare(COLUMNS)})`, "load data local inpath '/root/sample.txt' into table sample");
  }

  create({ clause }, columns) {
    return this.run('drop table if exists t', `create table t (${declare(columns)}) ${clause}`);
  }

  /** Gives the path of a copy of the file. */
  async write(cell, columns) {
    await this.create(cell, columns);
    fs.rmSync(this.local('t'), { recursive: true, force: true });
    await this.run(
      ...Object.entries(cell.settings).map(([key, value]) => `set ${key}=${value}`),
      `insert into t select ${columns.map(([name]) => name)} from sample`,
      `dfs -get ${WAREHOUSE}/t /root/t`,
    );
    return this.local('t', fs.readdirSync(this.local('t')).find((name) => !name.startsWith('.')));
  }

  /** As the only file of the table. */
  read(file) {
    fs.rmSync(this.local('given'), { recursive: true, force: true });
    fs.cpSync(file, this.local('given', path.basename(file)));
    return this.run('truncate table t', `dfs -put /root/given/${path.basename(file)} ${WAREHOUSE}/t`, 'select * from t');
  }
}

const [skep, hive] = [new Engine(skepProgram, ['--memory']), new Engine(hiveProgram)];

async function verdict(expected, read) {
  const [wanted, found] = [expected, await read()].map((text) => text.split('\n'));
  const at = wanted.findIndex((line, number) => line !== found[number]);
  if (at >= 0 || found.length !== wanted.length) throw new Error(`row ${at + 1} is\n${found[at]}\nand not\n${wanted[at]}`);
}

async function check(label, work) {
  const problem = await work().then(() => undefined, (error) => error.message);
  console.log(`${problem ? 'FAILED' : 'ok    '} ${label}${problem ? `: ${problem}` : ''}`);
  if (problem) process.exitCode = 1;
}

/** pyarrow must find the same values in both files, and Skep the same again in each copy that pyarrow writes. */
async function throughArrow(cell, files, expected) {
  const [script, folder] = [fileURLToPath(new URL('rewrite.py', import.meta.url)), skep.local('arrow')];
  fs.rmSync(folder, { recursive: true, force: true });
  execFileSync(process.env.PYTHON ?? 'python3', [script, folder, ...files], { stdio: ['ignore', 'inherit', 'inherit'] });
  // In Arrow a union is never NULL itself. It is the last column, where the format has it.
  const copied = cell.without ? expected : expected.replaceAll(/\tNULL$/gm, '\t{0:null}');
  for (const copy of fs.readdirSync(folder)) {
    await check(`${cell.name}: Skep reads pyarrow's copy, ${copy}`, () => verdict(copied, () => skep.read(path.join(folder, copy))));
  }
}

await Promise.all([skep.prepare(), hive.prepare()]);
for (const cell of MATRIX.filter(({ name }) => new RegExp(only).test(name))) {
  const columns = COLUMNS.filter(([name]) => !cell.without?.includes(name));
  const files = [await skep.write(cell, columns)];
  const expected = await skep.run('select * from t');
  if (!HIVE_CANNOT.write.includes(cell.name)) {
    await check(`${cell.name}: Skep reads Hive's file`, async () => {
      files.push(await hive.write(cell, columns));
      await verdict(expected, () => skep.read(files[1]));
    });
  }
  if (!HIVE_CANNOT.read.includes(cell.name)) {
    await check(`${cell.name}: Hive reads Skep's file`, async () => {
      await hive.create(cell, columns);
      await verdict(expected, () => hive.read(files[0]));
    });
  }
  if (/^(orc|parquet)/.test(cell.name)) await check(`${cell.name}: pyarrow reads both alike`, () => throughArrow(cell, files, expected));
}
skep.close();
hive.close();
