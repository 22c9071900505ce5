// The main paths, in Firefox.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hive, openSession } from '../support/browser.mjs';
import { useFirefox } from '../support/firefox.mjs';

const site = useFirefox();

test('the API saves a table on plain HTTP, and finds it after a reload', async (context) => {
  const page = await openSession(await site.open(context, site.url('api.html', 'course.test')), {});
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await hive(page, "create table kept (tea string); insert into kept values ('龙井'), ('Assam')");
  await page.reload();
  await openSession(page, {});
  assert.equal(await hive(page, 'select max(tea), count(*) from kept'), '龙井\t2\n');
});
