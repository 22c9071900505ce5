// Where embedded Skep works: other origins, a disk, a sandbox, a strict policy, and a real MkDocs Material site.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { SITE, useSite } from '../support/browser.mjs';
import { courseSite, FILTERING, LOADER, manual, rowsOf, runCell, SALES, snippet, visit } from '../support/course.mjs';
import { button, editor, gridRows, ready, retype, run, showTab } from '../support/workbench.mjs';

const site = useSite();
const cell = (page, at = 0) => page.locator('skep-cell').nth(at);
const POLICY = snippet('policy').replaceAll('\n', ' ');
const fromAfar = (html) => html.replace('skep/skep.js', 'https://skep.example.edu/skep.js');

for (const [name, headers] of Object.entries({ 'no headers': {}, 'CORS': { 'Access-Control-Allow-Origin': '*' } })) {
  test(`from another origin, with ${name}`, async (context) => {
    const course = await courseSite(context, { 'index.html': fromAfar(snippet('own-data')), ...SALES }, headers);
    const page = await visit(site, context, course.url);
    assert.deepEqual(await rowsOf(cell(page)), [['12']]);
    assert.equal(page.requested.filter((url) => url.includes('skep.html')).length, name === 'CORS' ? 0 : 1);
    assert.equal(await page.locator('iframe').count(), 0);
  });
}

test('from a disk', async (context) => {
  const course = await courseSite(context, { 'index.html': snippet('inline-data') });
  fs.symlinkSync(SITE, path.join(course.folder, 'skep'));
  const page = await visit(site, context, pathToFileURL(path.join(course.folder, 'index.html')).href);
  assert.deepEqual(await rowsOf(cell(page)), [['48']]);
  await retype(editor(page), "insert into tea values ('Puer', 60); select count(*) from tea");
  await runCell(cell(page));
  await page.reload();
  assert.deepEqual(await rowsOf(cell(page)), [['4']]);
});

test('in a sandboxed frame, which says that it saves nothing', async (context) => {
  const course = await courseSite(context, { 'index.html': snippet('frame-carrying').replace('<iframe', '<iframe sandbox="allow-scripts"') });
  const frame = (await visit(site, context, course.url)).frameLocator('iframe');
  assert.deepEqual(await rowsOf(cell(frame)), [['12']]);
  await frame.getByText('Not saved: memory only').waitFor();
});

/** Opens `name` under `policy`, and fails the test if anything is refused. */
async function underPolicy(context, policy, name, files) {
  const course = await courseSite(context, files, { 'Content-Security-Policy': policy });
  const page = await visit(site, context, 'about:blank');
  const refusals = [];
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && refusals.push(message.text()));
  context.after(() => assert.deepEqual(refusals, []));
  await page.goto(course.url + name);
  return page;
}

test("under the guide's content security policy", async (context) => {
  const files = { 'index.html': `${snippet('own-data')}<skep-lesson src="filtering.md"></skep-lesson><skep-workbench></skep-workbench>`, 'filtering.md': FILTERING, ...SALES };
  const page = await underPolicy(context, POLICY, '', files);
  assert.deepEqual(await rowsOf(cell(page)), [['12']]);
  await showTab(cell(page), 'Partitions');
  await page.locator('.meter').first().waitFor();
  assert.equal((await rowsOf(page.locator('skep-lesson .cell').first())).length, 3);
  const workbench = page.locator('skep-workbench');
  await workbench.scrollIntoViewIfNeeded();
  await run(workbench);
  await button(workbench, 'Chart').click();
  await workbench.locator('.bar').first().waitFor();
  await showTab(workbench, 'Plan');
  await workbench.locator('.card').first().waitFor();
  await page.goto(new URL('skep/embed.html#hql=select 5', page.url()).href);
  assert.deepEqual(await rowsOf(cell(page)), [['5']]);
});

test('a JavaScript function of the set-up runs at each visit, under that policy with its hash', async (context) => {
  const [hash] = /'sha256-.*?'/.exec(manual('udf.md'));
  const page = await underPolicy(context, POLICY.replace('script-src', `script-src ${hash}`), '', {
    'index.html': `${LOADER}<skep-cell data="shout.js" setup="setup.hql">select shout('tea')</skep-cell>`,
    'shout.js': "class Shout { static parameters = ['string']; static returns = 'string'; evaluate(text) { return text.toUpperCase(); } }",
    'setup.hql': "add file /root/data/shout.js; create temporary function shout as 'Shout'",
  });
  assert.deepEqual(await rowsOf(cell(page)), [['TEA']]);
  await page.reload();
  assert.deepEqual(await rowsOf(cell(page)), [['TEA']]);
});

test("Skep's own page and its course, under that policy with the guide's additions", async (context) => {
  const page = await underPolicy(context, `style-src 'self' 'unsafe-inline'; manifest-src 'self'; ${POLICY.replace('worker-src', "worker-src 'self'")}`, 'skep/', {});
  await ready(page);
  await run(page);
  assert.equal((await gridRows(page)).length, 12);
  await page.goto(`${page.url()}?lesson=01-what-hive-is`);
  await runCell(page.locator('.cell').first());
});

test('in MkDocs Material, with its shortcuts, its palette and its instant navigation', async (context) => {
  const course = await courseSite(context, {});
  const project = path.join(course.folder, 'project');
  const fence = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n\n`;
  const files = {
    'mkdocs.yml': `site_name: Hive\nsite_url: ${course.url}site/\nnav: [index.md, joins.md]\n${snippet('mkdocs.yml')}
theme:
  name: material
  font: false
  features: [navigation.instant, content.code.copy]
  palette:
    - { scheme: default, toggle: { icon: material/weather-night, name: Lights off } }
    - { scheme: slate, toggle: { icon: material/weather-sunny, name: Lights on } }`,
    'docs/index.md': `# Tables\n\n${fence('hql', 'create table t (a array<int>);')}${fence('hql', 'desc t;')}${fence('sh', 'ls')}`,
    'docs/joins.md': `# Joins\n\n${fence('hql', 'create table u (n int); show tables;')}`,
  };
  fs.mkdirSync(path.join(project, 'docs'), { recursive: true });
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(project, name), text);
  fs.cpSync(SITE, path.join(project, 'docs/skep'), { recursive: true });
  execFileSync(process.env.MKDOCS ?? 'mkdocs', ['build', '--quiet', '--strict', '--site-dir', path.join(course.folder, 'site')], { cwd: project, stdio: 'pipe' });

  const page = await visit(site, context, `${course.url}site/`);
  await runCell(cell(page, 0));
  assert.deepEqual((await rowsOf(cell(page, 1)))[0].slice(0, 2).map((value) => value.trim()), ['a', 'array<int>']);
  assert.equal(await page.locator('skep-cell').count(), 2);
  // Each of s, f, n, p, the slash, the comma and the full stop is a shortcut there.
  await retype(editor(cell(page, 1)), '');
  await page.keyboard.type("select 'snfp', 1/2.0");
  assert.deepEqual(await rowsOf(cell(page, 1)), [['snfp', '0.5']]);
  await page.getByTitle('Lights off').click();
  await cell(page, 0).locator('[data-theme=dark]').waitFor();

  await page.evaluate(() => (globalThis.isSamePage = true));
  await page.getByRole('link', { name: 'Joins' }).first().click();
  await page.getByRole('heading', { name: 'Joins' }).waitFor();
  assert.deepEqual(await rowsOf(cell(page)), [['u']]);
  assert.ok(await page.evaluate(() => globalThis.isSamePage));
});
