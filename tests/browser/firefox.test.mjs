// The main paths, in Firefox.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { hive, openSession, SITE } from '../support/browser.mjs';
import { courseSite, FILTERING, SALES, snippet } from '../support/course.mjs';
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

/** Waits for `selector`, inside an element's shadow root too, whose changes Puppeteer's own waiting misses. */
function find(frame, selector) {
  const query = (wanted) => (document.querySelector('skep-cell, skep-lesson')?.shadowRoot ?? document).querySelector(wanted);
  return frame.waitForFunction(query, { polling: 100 }, selector);
}

const textOf = async (frame, selector) => (await find(frame, selector)).evaluate((element) => element.textContent);

/** Presses the first Run, and gives the first value of the result. */
async function firstValue(frame) {
  await (await find(frame, '.primary:enabled')).click();
  return textOf(frame, '[role=grid]:not(:has(.waiting)) [role=gridcell]');
}

test("a cell from another origin, with no headers, takes typing and keeps it from the page's shortcuts", async (context) => {
  const shortcuts = '<script>addEventListener("keydown", (event) => event.preventDefault())</script>';
  const html = snippet('own-data').replace('skep/skep.js', 'https://skep.example.edu/skep.js') + shortcuts;
  const page = await site.open(context, (await courseSite(context, { 'index.html': html, ...SALES })).url);
  assert.equal(await firstValue(page), '12');
  await (await find(page, '.cm-content')).click({ offset: { x: 900, y: 15 } });
  await page.keyboard.type(' select 6 * 7');
  await page.reload();
  assert.equal(await firstValue(page), '42');
});

test("a framed lesson runs under the guide's policy, and reports its rows and height", async (context) => {
  const files = { 'index.html': `<script src="skep/skep.js"></script>${snippet('frame-pointing')}`, 'filtering.md': FILTERING };
  const course = await courseSite(context, files, { 'Content-Security-Policy': `frame-src http:; ${snippet('policy').replaceAll('\n', ' ')}` });
  const page = await site.open(context, course.url);
  await page.evaluate(() => addEventListener('message', ({ data }) => (globalThis.rows ??= data.rows)));
  assert.equal(await firstValue(page.frames()[1]), 'Longjing');
  await page.waitForFunction(() => globalThis.rows?.length === 3 && document.querySelector('iframe').clientHeight > 600);
});

test('a sandboxed frame runs in memory, and says so', async (context) => {
  const course = await courseSite(context, { 'index.html': snippet('frame-carrying').replace('<iframe', '<iframe sandbox="allow-scripts"') });
  const frame = (await site.open(context, course.url)).frames()[1];
  assert.equal(await firstValue(frame), '12');
  assert.match(await textOf(frame, '.storage'), /memory only/);
});

test('skep.html runs from file:', async (context) => {
  const page = await site.open(context, pathToFileURL(path.join(SITE, 'skep.html')).href);
  assert.equal(await firstValue(page), 'Longjing');
});
