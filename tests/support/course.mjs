// A teacher's site, on a server that sends no special headers, and the snippets of the teacher's guide.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { addressOn, HOSTS, ROOT, serve, SITE } from './browser.mjs';
import { button, gridRows, settled } from './workbench.mjs';

export const manual = (name) => fs.readFileSync(path.join(ROOT, 'docs', name), 'utf8');

/** The block of docs/embedding.md that has `name` after its language. */
export function snippet(name) {
  const blocks = [...manual('embedding.md').matchAll(/^```\w+ (\S+)\n(.*?)^```$/gms)];
  return blocks.find((block) => block[1] === name)?.[2] ?? assert.fail(`The guide has no snippet ${name}`);
}

/** The lesson that docs/lessons.md opens with. */
export const FILTERING = /^````markdown\n(.*?)^````$/ms.exec(manual('lessons.md'))[1];
export const SALES = { 'sales.csv': '2024-01,5\n2024-01,7\n2024-02,100\n', 'setup.hql': snippet('setup.hql') };
export const LOADER = '<script src="skep/skep.js"></script>';

/**
 * Serves `files` at http://course.test/hive/, with Skep in the folder `skep` beside them. The same is at skep.test, which is
 * another origin, and the guide's example addresses are made to mean these two.
 */
export async function courseSite(test, files, headers = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-course-'));
  const server = await serve({ '/hive/skep/lessons/': folder, '/hive/skep/': SITE, '/hive/': folder }, headers);
  test.after(() => {
    server.close();
    fs.rmSync(folder, { recursive: true });
  });
  const [origin, skepOrigin] = HOSTS.map((host) => new URL(addressOn(server, '', host)).origin);
  const course = {
    folder,
    origin,
    url: `${origin}/hive/`,
    skepUrl: `${skepOrigin}/hive/skep/`,
    write(name, content) {
      const real = (text) =>
        text.replaceAll('https://skep.example.edu/', course.skepUrl).replaceAll('https://skep.example.edu', skepOrigin).replaceAll('https://course.example.edu', origin);
      const page = (text) => (text.startsWith('<!doctype') ? text : `<!doctype html><meta charset="utf-8">${text}`);
      fs.writeFileSync(path.join(folder, name), name.endsWith('.html') ? page(real(content)) : content);
    },
  };
  for (const [name, content] of Object.entries(files)) course.write(name, content);
  return course;
}

/** Opens `url` in Chromium. The test fails if the tab asks anything of a third party. */
export async function visit(site, test, url, options) {
  const page = await site.open(test, 'about:blank', options);
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  const isForeign = (address) => /^(http|ws)/.test(address) && ![...HOSTS, '127.0.0.1'].includes(new URL(address).hostname);
  test.after(() => assert.deepEqual(requests.filter(isForeign), []));
  page.context().setDefaultTimeout(120_000);
  await page.goto(url);
  return Object.assign(page, { requested: requests });
}

/** Runs a cell, once it can be, and waits for the end. `cell` is its element, or anything else that holds just one. */
export async function runCell(cell) {
  await cell.scrollIntoViewIfNeeded();
  await button(cell, 'Run').click();
  await cell.getByRole('tabpanel').waitFor();
  await settled(cell);
}

export async function rowsOf(cell) {
  await runCell(cell);
  return gridRows(cell);
}
