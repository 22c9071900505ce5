// The release site's other forms: the installed app, the single file and the npm package.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ROOT, serve, SITE, useSite } from '../support/browser.mjs';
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

test('after one visit, the page works with its server gone', async (context) => {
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
  await assertRowIsKept(await profile.open(server.url));
});

test('skep.html is at most 4 MB, and runs and saves by itself from file:', async (context) => {
  const file = path.join(scratchFolder(context), 'Hive 课程.html');
  fs.copyFileSync(path.join(SITE, 'skep.html'), file);
  assert.ok(fs.statSync(file).size <= 4_000_000);
  const profile = site.profile(context);
  await saveRow(await profile.open(pathToFileURL(file).href));
  await profile.quit();
  await assertRowIsKept(await profile.open(pathToFileURL(file).href));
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
