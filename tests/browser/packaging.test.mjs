// The release site's other forms: the installed app, the single file and the npm package.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ROOT, serve, SITE, useSite } from '../support/browser.mjs';
import { runCell } from '../support/course.mjs';
import { gridRows, ready, run } from '../support/workbench.mjs';

const site = useSite();

function scratchFolder(context) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-packaging-'));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

async function saveRow(page) {
  await ready(page);
  await run(page, "create table kept (tea string); insert into kept values ('龙井')");
}

async function assertRowIsKept(page) {
  await ready(page);
  await run(page, 'select max(tea) from kept');
  assert.deepEqual(await gridRows(page), [['龙井']]);
}

async function assertCourseWorks(page) {
  page.setDefaultTimeout(120_000);
  await page.getByRole('link', { name: 'Course' }).click();
  await page.getByRole('link', { name: 'Tables are files' }).click();
  await runCell(page.locator('.cell').first());
  await page.getByRole('button', { name: 'Check' }).first().click();
  await page.locator('.verdict.wrong').waitFor();
}

test('after one visit, the page and the course work with their server gone', async (context) => {
  const server = await serve();
  context.after(() => server.close());
  const profile = site.profile(context);
  const page = await profile.open(server.url);
  await saveRow(page);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const devTools = await page.context().newCDPSession(page);
  assert.deepEqual((await devTools.send('Page.getInstallabilityErrors')).installabilityErrors, []);
  await profile.quit();
  server.close();
  const offline = await profile.open(server.url);
  await assertRowIsKept(offline);
  await assertCourseWorks(offline);
});

test('an update replaces the kept version only once all of it has arrived', async (context) => {
  const folder = scratchFolder(context);
  fs.cpSync(SITE, folder, { recursive: true });
  const server = await serve({ '/app/': folder });
  context.after(() => server.close());
  const page = await site.profile(context).open(`${server.url}app/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 120_000 });

  const edit = (name, change) => fs.writeFileSync(path.join(folder, name), change(fs.readFileSync(path.join(folder, name), 'utf8')));
  const styles = fs.readdirSync(folder).find((name) => name.startsWith('styles-'));
  const newStyles = 'styles-0123456789abcdef.css';
  for (const name of ['index.html', 'service-worker.js']) edit(name, (text) => text.replace(styles, newStyles));
  edit('service-worker.js', (text) => text.replace(/"[0-9a-f]{16}"/, '"next"'));
  const update = () => page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (!['activated', 'redundant'].includes(installing.state)) await new Promise((resolve) => (installing.onstatechange = resolve));
    const kept = await (await caches.match('index.html')).text();
    const name = /styles-\w+\.css/.exec(kept)[0];
    return [name, Boolean(await caches.match(name))];
  });
  assert.deepEqual(await update(), [styles, true]);
  fs.renameSync(path.join(folder, styles), path.join(folder, newStyles));
  assert.deepEqual(await update(), [newStyles, true]);
  assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
});

test('skep.html is at most 4 MB, and runs and saves by itself from file:', async (context) => {
  const file = path.join(scratchFolder(context), 'Hive 课程.html');
  fs.copyFileSync(path.join(SITE, 'skep.html'), file);
  assert.ok(fs.statSync(file).size <= 4_000_000);
  const profile = site.profile(context);
  await saveRow(await profile.open(pathToFileURL(file).href));
  await profile.quit();
  const page = await profile.open('about:blank');
  const requested = new Set();
  page.context().on('request', (request) => requested.add(request.url().replace(/\?.*/, '')));
  await page.goto(pathToFileURL(file).href);
  await assertRowIsKept(page);
  await assertCourseWorks(page);
  assert.deepEqual([...requested].filter((url) => !/^(blob|data):/.test(url)), [pathToFileURL(file).href]);
});

test('the npm package has types, and runs a query in a Vite project', async (context) => {
  const project = scratchFolder(context);
  const inProject = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: 'utf8' });
  const tool = (name) => path.join(ROOT, 'node_modules/.bin', name);
  fs.writeFileSync(path.join(project, 'package.json'), '{ "type": "module" }');
  fs.writeFileSync(path.join(project, 'index.html'), '<script type="module" src="main.ts"></script>');
  fs.writeFileSync(path.join(project, 'main.ts'), `
    import { type Result, Skep } from 'skep';
    const results: Result[] = await (await Skep.open({ storage: 'memory' })).run('select 6 * 7');
    document.title = 'The answer is ' + results[0].rows[0][0];`);
  inProject('npm', 'install', '--offline', '--no-audit', path.join(SITE, 'skep.tgz'));
  inProject(tool('tsc'), '--strict', '--noEmit', '--module', 'preserve', '--target', 'es2022', 'main.ts');
  inProject(tool('vite'), 'build', '--base', './');

  const server = await serve({ '/app/': path.join(project, 'dist') });
  context.after(() => server.close());
  const page = await site.open(context, `${server.url}app/`);
  await page.waitForFunction(() => document.title);
  assert.equal(await page.title(), 'The answer is 42');
});
