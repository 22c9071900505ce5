// The JavaScript API, as docs/javascript.md describes it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hive, openSession, serve, SITE, useSite, workersNamed } from '../support/browser.mjs';

const site = useSite({ '/courses/hive/': SITE });

test('run gives one result for each statement, up to the first that fails', async (context) => {
  const page = await site.session(context);
  const results = await page.evaluate(() => skep.run(`
    create table teas (name string, price int);
    insert into teas values ('龙井', 30), ('assam', null);
    select name, price from teas order by name;
    select * from coffees;
    drop table teas`));

  assert.deepEqual(results.map((result) => result.error?.code), [undefined, undefined, undefined, 10001]);
  const [, , selected, failed] = results;
  assert.deepEqual(selected.columns, [{ name: 'name', type: 'string' }, { name: 'price', type: 'int' }]);
  assert.deepEqual(selected.rows, [['assam', null], ['龙井', 30]]);
  assert.equal(selected.stdout, 'assam\tNULL\n龙井\t30\n');
  assert.equal(selected.error, null);
  assert.match(selected.log, /^OK\nTime taken: [\d.]+ seconds, Fetched: 2 row\(s\)$/m);
  assert.match(failed.error.message, /^FAILED: SemanticException \[Error 10001\]: Line 1:14 Table not found 'coffees'\n/);
  assert.equal(await hive(page, 'show tables'), 'teas\n');
});

test('a result is plain data, with a byte order mark kept and bad bytes replaced', async (context) => {
  const page = await site.session(context);
  const [copy, isSame, replaced] = await page.evaluate(async () => {
    const [result] = await skep.run("select cast(unhex('EFBBBF41E8') as string)");
    return [structuredClone(result), result.rows === result.rows.valueOf(), Object.assign(result, { rows: [] }).rows];
  });
  assert.deepEqual([copy.stdout, copy.rows, isSame, replaced], ['\uFEFFA\uFFFD\n', [['\uFEFFA\uFFFD']], true, []]);
});

test('values lose no digits', async (context) => {
  const page = await site.session(context);
  const row = await page.evaluate(async () => {
    const [{ rows, error }] = await skep.run(`select true, 9007199254740991, 9007199254740993, cast(1.1 as float), 0.1D,
      12345678901234567890.123456789BD, date '2024-02-29', timestamp '2024-02-29 01:02:03.123456789',
      unhex('00FF'), array(1, null), named_struct('a', 'x', 'b', array(2.50BD)), map(2, 'two', 1, 'one')`);
    if (error) throw new Error(error.message);
    return rows[0].map((value) => (value instanceof Map ? { entries: [...value] } : value));
  });
  assert.deepEqual(row, [
    true, 9007199254740991, 9007199254740993n, 1.1, 0.1,
    '12345678901234567890.123456789', '2024-02-29', '2024-02-29 01:02:03.123456789',
    Uint8Array.of(0, 255), [1, null], { a: 'x', b: ['2.5'] }, { entries: [[2, 'two'], [1, 'one']] },
  ]);
});

for (const storage of ['memory', 'indexeddb']) {
  test(`files come back as they were written, in ${storage}`, async (context) => {
    const page = await site.session(context, { storage });
    const outcome = await page.evaluate(async () => {
      const large = Uint8Array.from({ length: 9_000_000 }, (_, at) => (at * at) % 251);
      const progress = [];
      await skep.writeFile('/root/a/b/text', '茶\n');
      await skep.writeFile('empty', '');
      await skep.writeFile('hdfs:///in/part', large.subarray(1, 4));
      await skep.writeFile('/root/bytes', large);
      await skep.writeFile('/root/blob', new Blob([large]), { onProgress: (bytes) => progress.push(bytes) });
      const read = async (path) => [...(await skep.readFile(path))];
      const isLarge = (bytes) => bytes.length === 9_000_000 && bytes.every((byte, at) => byte === large[at]);
      return {
        small: [await read('a/b/text'), await read('/root/empty'), await read('hdfs://localhost:9000/in/part')],
        large: [isLarge(await skep.readFile('/root/bytes')), isLarge(await skep.readFile('/root/blob'))],
        progress,
      };
    });
    assert.deepEqual(outcome, {
      small: [[0xe8, 0x8c, 0xb6, 10], [], [1, 4, 9]],
      large: [true, true],
      progress: [4 << 20, 8 << 20, 9_000_000],
    });
  });
}

test("the browser's character tables read and write as Java's do", async (context) => {
  const page = await site.session(context);
  const sql = "select hex(encode('a龙井', 'GBK')), decode(unhex('C1FABEAE'), 'gb2312'), hex(encode('🐝', 'GB18030'))";
  assert.equal(await hive(page, sql), '61C1FABEAE\t龙井\t9439CC33\n');
});

test('small uploads that share a commit still fail one by one', async (context) => {
  const page = await site.session(context, {});
  const found = await page.evaluate(async () => {
    const paths = Array.from({ length: 600 }, (_, at) => (at === 550 ? '/root/many/0/below a file' : `/root/many/${at}`));
    const endings = await Promise.allSettled(paths.map((path, at) => skep.writeFile(path, at % 2 ? new Blob(['1\n']) : '1\n')));
    return [endings.flatMap(({ status }, at) => (status === 'rejected' ? [at] : [])), (await skep.shell('cat /root/many/* | wc -l')).stdout];
  });
  assert.deepEqual(found, [[550], '599\n']);
});

test('calls take their turns in order', async (context) => {
  const page = await site.session(context);
  const stdout = await page.evaluate(async () => {
    const calls = [
      skep.writeFile('/root/n.txt', '1\n2\n'),
      skep.run("create table n (i int); load data local inpath '/root/n.txt' into table n"),
      skep.run('insert into n values (4)'),
      skep.run('select sum(i) from n'),
    ];
    return (await Promise.all(calls)).at(-1)[0].stdout;
  });
  assert.equal(stdout, '7\n');
});

test('mistakes are rejected with their cause, and the session goes on', async (context) => {
  const page = await site.session(context);
  const messages = await page.evaluate(() => Promise.all([
    Skep.open({ storage: 'disk' }),
    Skep.open({ workers: 0 }),
    skep.run(),
    skep.writeFile('/root/x', 7),
    skep.writeFile('/root', 'x'),
    skep.readFile('/root/missing'),
  ].map((call) => call.then(() => 'resolved', (error) => error.message))));

  const expected = [/storage must be/, /workers must be/, /script must be/, /data must be/, /not a file/, /missing does not exist/];
  for (const [at, pattern] of expected.entries()) assert.match(messages[at], pattern);
  assert.equal(await hive(page, 'select 1'), '1\n');
});

test('sessions in memory share nothing', async (context) => {
  const page = await site.session(context);
  await hive(page, 'create table mine (i int)');
  assert.equal(await hive(await openSession(page, { storage: 'memory' }), 'show tables'), '');
});

test('close stops every worker and refuses further calls', async (context) => {
  const page = await site.session(context);
  await hive(page, 'select count(*) from (select 1) one');
  const workers = [...(await workersNamed(page, 'skep-coordinator')), ...(await workersNamed(page, 'skep-task'))];
  assert.equal(workers.length, 2);
  await Promise.all([...workers.map((worker) => worker.waitForEvent('close')), page.evaluate(() => skep.close())]);
  await assert.rejects(hive(page, 'select 1'), /session is closed/);
});

test('skep.js works under a sub-path', async (context) => {
  const page = await site.open(context, 'courses/hive/api.html');
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  assert.equal(await hive(await openSession(page, {}), 'select 6 * 7'), '42\n');
  assert.deepEqual(requested.filter((url) => !url.startsWith('blob:') && !url.startsWith(site.url('courses/hive/'))), []);
});

test('skep.js works from another origin', async (context) => {
  const elsewhere = await serve();
  context.after(() => elsewhere.close());
  // Shown as text, so the page has not run it.
  const page = await site.open(context, 'skep.js');
  await page.addScriptTag({ url: `${elsewhere.url}skep.js` });
  assert.equal(await hive(await openSession(page, {}), 'select 6 * 7'), '42\n');
});

test('a sandboxed frame is refused IndexedDB, and works in memory', async (context) => {
  const page = await site.open(context, 'api.html');
  await page.setContent('<iframe sandbox="allow-scripts" src="api.html"></iframe>');
  const frame = page.frames()[1];
  await assert.rejects(openSession(frame, {}), /storage failed: SecurityError/);
  assert.equal(await hive(await openSession(frame, { storage: 'memory' }), 'select 6 * 7'), '42\n');
});
