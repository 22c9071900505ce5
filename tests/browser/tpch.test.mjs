// TPC-H Q1 and Q6 over 74 MB of text, against answers worked out here in whole numbers.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { hive, openSession, useSite, workersNamed } from '../support/browser.mjs';
import { generate, QUERIES, upload } from '../tpch/tpch.mjs';

const data = generate(0.1, ['lineitem']);
const site = useSite({ '/data/': data });

const decimal = (unscaled, scale) => String(unscaled).padStart(scale + 1, '0').replace(new RegExp(`(?=\\d{${scale}}$)`), '.');
/** Rounded half up. */
const average = (cents, count, scale) => decimal((2n * cents * 10n ** BigInt(scale - 2) + count) / (2n * count), scale);

function expectedOutput() {
  const groups = new Map();
  let revenue = 0n;
  for (const line of fs.readFileSync(path.join(data, 'lineitem.tbl'), 'latin1').trimEnd().split('\n')) {
    const fields = line.split('|');
    const [quantity, price, discount, tax] = fields.slice(4, 8).map((text) => BigInt(Math.round(text * 100)));
    const [flag, status, shipped] = fields.slice(8);
    if (shipped.startsWith('1994') && discount >= 5n && discount <= 7n && quantity < 2400n) revenue += price * discount;
    if (shipped > '1998-09-02') continue;
    const terms = [quantity, price, price * (100n - discount), price * (100n - discount) * (100n + tax), discount, 1n];
    const key = `${flag}\t${status}`;
    groups.set(key, terms.map((term, at) => term + (groups.get(key)?.[at] ?? 0n)));
  }
  const q01 = [...groups.keys()].sort().map((key) => {
    const [quantity, price, discounted, charge, discount, count] = groups.get(key);
    const sums = [decimal(quantity, 2), decimal(price, 2), decimal(discounted, 4), decimal(charge, 6)];
    // These are the scales that Hive prints: an average has more places where the query also has the sum.
    const averages = [average(quantity, count, 25), average(price, count, 25), average(discount, count, 15)];
    return `${[key, ...sums, ...averages, count].join('\t')}\n`;
  });
  return { q01: q01.join(''), q06: `${decimal(revenue, 4)}\n` };
}

test('Q1 and Q6 are right on two workers, and again after the browser restarts', async (context) => {
  const expected = expectedOutput();
  const profile = site.profile(context);
  const open = async () => openSession(await profile.open(site.url('api.html')), { workers: 2 });
  const check = async (page) => {
    assert.deepEqual({ q01: await hive(page, QUERIES.q01.hql), q06: await hive(page, QUERIES.q06.hql) }, expected);
    // A second worker is started only to be given a task.
    assert.equal((await workersNamed(page, 'skep-task')).length, 2);
  };

  const page = await open();
  await upload(page, 'lineitem');
  await check(page);
  await profile.quit();
  await check(await open());
});
