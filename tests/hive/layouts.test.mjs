// The shell's `beeline` prints what real Beeline prints, and ends with the same status. Both use Skep's engine.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { beeline } from '../support/hive.mjs';
import { PROGRAM, scratch, startServer } from '../support/hiveserver2.mjs';

const FILES = {
  'setup.hql': `create table tea (id int comment 'the key', name string) partitioned by (day date);
insert into tea partition (day='2024-06-01') values (1, '龙井'), (2, null);
create view menu as select name from tea;`,
  'values.hql': `select * from tea;
select * from tea where false;
select 'a,b|c' x, 'q"<&>' y, 'l1\\nl2' z, null n, '' e, repeat('w', 60) wide, cast('a' as char(3)) c, array(1) a, '茶' \`中\`;
select cast(id / 1e7 as decimal(12,9)) m, cast(1 - id as decimal(9,7)) z, cast(-id / 1e6 as decimal(9,6)) p, cast(id * 1.1 as float) f,
  id * 1e10 d, cast(day as timestamp) t, day, unhex('41') b, interval '1' day i, id = 1 is_one from tea;`,
  'listings.hql': `describe tea;
show columns in tea;
show partitions tea;
set hive.exec.parallel;
# A comment; no statement
set a=b;
dfs -mkdir /a;
msck repair table tea;
select logged_in_user();
source one.hql;
!tables
!columns tea
!describe menu`,
  'long.hql': "select pos * pos * pos n from (select posexplode(split(space(2100), ' '))) t;",
  'one.hql': 'select 1;',
  'fails.hql': 'select 1;\nselect * from absent;\nselect 2;',
};
const FORMATS = ['table', 'vertical', 'csv2', 'tsv2', 'dsv', 'csv', 'tsv', 'xmlattr', 'xmlelements', 'json'];
const RUNS = [
  ...FORMATS.map((format) => [`--outputformat=${format}`, '-f', 'values.hql']),
  ['--showHeader=false', '--nullemptystring=true', '--maxColumnWidth=4', '-f', 'values.hql'],
  ['--outputformat=dsv', '--delimiterForDSV=;', '--showHeader=false', '-f', 'values.hql'],
  ['--headerInterval=1', '-f', 'values.hql'],
  ['-f', 'listings.hql'],
  ['-f', 'long.hql'],
  ['-f', 'fails.hql'],
  ['--force=true', '-f', 'fails.hql'],
  ['-f', 'absent.hql'],
  ['-e', 'selec', '-e', 'select 1; selec; select 2', '-e', 'select 3', '-e', 'quit'],
];

for (const flags of RUNS) {
  test(flags.join(' '), async (t) => {
    const [root, home] = [scratch(t), scratch(t)];
    const folder = `${root}/root`;
    fs.mkdirSync(folder);
    for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(`${folder}/${name}`, `${text}\n`);
    const skep = (args) => spawnSync(PROGRAM, ['--home', home, '--local-root', root, ...args], { encoding: 'utf8' });
    assert.equal(skep(['-S', '-f', 'setup.hql']).status, 0);
    const args = ['-u', (await startServer(t, ['--home', home])).plain, '-n', 'root', '--silent=true', ...flags];
    const real = await beeline(args, { folder });
    skep(['hadoop', 'fs', '-rm', '-r', '-f', '/a']);
    const own = skep(['beeline', ...args]);
    assert.equal(real.status !== 0, /^-f (fails|absent)|^-e/.test(flags.join(' ')), real.stderr);
    assert.deepEqual([own.stdout, own.status], [real.stdout, real.status]);
  });
}
