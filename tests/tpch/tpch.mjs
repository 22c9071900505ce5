// TPC-H for the tests and benchmarks: its tables, its queries, and generated data under target/tpch.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/browser.mjs';

const MONEY = 'decimal(15,2)';

/** Each table's columns, in types that both Hive and DuckDB know by these names. */
export const TABLES = {
  customer: {
    c_custkey: 'bigint', c_name: 'string', c_address: 'string', c_nationkey: 'int', c_phone: 'string',
    c_acctbal: MONEY, c_mktsegment: 'string', c_comment: 'string',
  },
  lineitem: {
    l_orderkey: 'bigint', l_partkey: 'bigint', l_suppkey: 'bigint', l_linenumber: 'int', l_quantity: MONEY,
    l_extendedprice: MONEY, l_discount: MONEY, l_tax: MONEY, l_returnflag: 'string', l_linestatus: 'string',
    l_shipdate: 'date', l_commitdate: 'date', l_receiptdate: 'date', l_shipinstruct: 'string', l_shipmode: 'string',
    l_comment: 'string',
  },
  nation: { n_nationkey: 'int', n_name: 'string', n_regionkey: 'int', n_comment: 'string' },
  orders: {
    o_orderkey: 'bigint', o_custkey: 'bigint', o_orderstatus: 'string', o_totalprice: MONEY, o_orderdate: 'date',
    o_orderpriority: 'string', o_clerk: 'string', o_shippriority: 'int', o_comment: 'string',
  },
  part: {
    p_partkey: 'bigint', p_name: 'string', p_mfgr: 'string', p_brand: 'string', p_type: 'string', p_size: 'int',
    p_container: 'string', p_retailprice: MONEY, p_comment: 'string',
  },
  partsupp: { ps_partkey: 'bigint', ps_suppkey: 'bigint', ps_availqty: 'int', ps_supplycost: MONEY, ps_comment: 'string' },
  region: { r_regionkey: 'int', r_name: 'string', r_comment: 'string' },
  supplier: {
    s_suppkey: 'bigint', s_name: 'string', s_address: 'string', s_nationkey: 'int', s_phone: 'string',
    s_acctbal: MONEY, s_comment: 'string',
  },
};

/** A folder's queries by name. NAME.sql is for DuckDB, and for Skep too unless there is a NAME.hql. */
export function readQueries(folder) {
  const files = fs.readdirSync(folder).filter((file) => /\.(sql|hql)$/.test(file)).sort();
  const read = (file) => files.includes(file) ? fs.readFileSync(path.join(folder, file), 'utf8').replace(/;\s*$/, '') : undefined;
  const names = files.map((file) => path.parse(file).name);
  return Object.fromEntries(names.map((name) => [name, { sql: read(`${name}.sql`), hql: read(`${name}.hql`) ?? read(`${name}.sql`) }]));
}

export const QUERIES = readQueries(path.join(ROOT, 'tests/tpch/queries'));

/** Generates those of `tables` that are missing, and gives the folder that holds each as TABLE.tbl. */
export function generate(scale, tables) {
  const folder = path.join(ROOT, 'target/tpch', String(scale));
  fs.mkdirSync(folder, { recursive: true });
  for (const table of tables.filter((name) => !fs.existsSync(path.join(folder, `${name}.tbl`)))) {
    const partial = path.join(folder, 'partial');
    const out = fs.openSync(partial, 'w');
    execFileSync('cargo', ['run', '--quiet', '--package', 'skep-tpch', '--', String(scale), table], { cwd: ROOT, stdio: ['ignore', out, 'inherit'] });
    fs.closeSync(out);
    fs.renameSync(partial, path.join(folder, `${table}.tbl`));
  }
  return folder;
}

/** The statements that make `table` from `files` in /root/data, which are text or else Parquet. */
export function loadStatements(table, types = TABLES[table], files = [`${table}.tbl`]) {
  const columns = Object.entries(types).map((column) => column.join(' ')).join(', ');
  const storage = files[0].endsWith('.tbl') ? "row format delimited fields terminated by '|' null defined as ''" : 'stored as parquet';
  return [`create table ${table} (${columns}) ${storage}`, ...files.map((file) => `load data local inpath '/root/data/${file}' into table ${table}`)];
}

/** Uploads a table from the server's /data/ folder to the page's `skep`, and gives the milliseconds that it took. */
export function upload(page, table, types = TABLES[table], files = [`${table}.tbl`]) {
  return page.evaluate(async ([names, statements]) => {
    const blobs = await Promise.all(names.map(async (name) => (await fetch(`/data/${name}`)).blob()));
    const start = performance.now();
    for (const [at, name] of names.entries()) await skep.writeFile(`/root/data/${name}`, blobs[at]);
    const { error } = (await skep.run(statements.join(';'))).at(-1);
    if (error) throw new Error(error.message);
    return performance.now() - start;
  }, [files, loadStatements(table, types, files)]);
}
