// The iframe form, "Embed this", and what links and embedding pages can reach.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/browser.mjs';
import { courseSite, FILTERING, LOADER, rowsOf, runCell, snippet, visit } from '../support/course.mjs';
import { button, choose, editor, gridRows, ready, retype, run, upload } from '../support/workbench.mjs';

const site = useSite();
const cell = (page) => page.locator('skep-cell');
const RECORDER = '<script>heard = []; addEventListener("message", ({ data }) => heard.push(data))</script>';
const heard = (page) => page.evaluate(() => globalThis.heard);
/** On the page's own site, since these tabs, like private windows, give another site's frames no storage. */
const framing = (parameters) => `<iframe width="800" height="400" src="skep/embed.html#${new URLSearchParams(parameters)}"></iframe>`;
const MARKUP = '</pre></script></skep-cell><img src=x onerror="window.ran=1"><script>window.ran=1</script>';

async function open(context, html, files = {}) {
  const course = await courseSite(context, { 'index.html': html, ...files });
  const page = await visit(site, context, course.url);
  return { course, page, frame: page.frameLocator('iframe') };
}

/** Waits until the frame is as high as its content, and gives that height. */
async function fitted(page) {
  const frame = page.frames()[1];
  await frame.waitForFunction(() => Math.abs(innerHeight - document.body.offsetHeight) <= 1);
  return frame.evaluate(() => innerHeight);
}

test('a frame that carries its cell sizes itself on a page with no script', async (context) => {
  const { page, frame } = await open(context, snippet('frame-carrying'));
  await editor(frame).waitFor();
  const before = await fitted(page);
  assert.deepEqual(await rowsOf(cell(frame)), [['12']]);
  assert.ok((await fitted(page)) > before + 100);
});

test('a frame that points to a lesson reports its height, rows and checks', async (context) => {
  const { page, frame } = await open(context, LOADER + RECORDER + snippet('frame-pointing') + snippet('listening'), { 'filtering.md': FILTERING });
  await runCell(frame.locator('.cell').first());
  await page.locator('#latest').filter({ hasText: 'Longjing,48' }).waitFor();
  await button(frame, 'Check').click();
  await page.waitForFunction(() => globalThis.heard.some(({ type }) => type === 'skep-check'));
  const height = await fitted(page);
  const last = async (wanted) => (await heard(page)).findLast(({ type }) => type === wanted);
  assert.deepEqual(await last('skep-height'), { type: 'skep-height', subject: 'lti.frameResize', height });
  assert.deepEqual(await last('skep-check'), { type: 'skep-check', name: null, exercise: 'dear-teas', answer: 'select name, price from tea;', isRight: false });
  const { columns, rowCount, error } = await last('skep-result');
  assert.deepEqual([columns.map(({ type }) => type), rowCount, error], [['string', 'int'], 3, null]);
});

test('only the named origin hears from a frame, and never of work done under another', async (context) => {
  const { page, frame, course } = await open(context, RECORDER);
  const show = async (origin) => {
    course.write('index.html', RECORDER + framing({ name: 'n', hql: 'select 1', ...origin }));
    await page.reload();
  };
  for (const origin of [{}, { origin: new URL(course.skepUrl).origin }]) {
    await show(origin);
    assert.deepEqual(await rowsOf(cell(frame)), [['1']]);
    await retype(editor(frame), "select 'private'");
    await runCell(cell(frame));
    // Messages arrive in order, so any of Skep's would be here before this one.
    await page.frames()[1].evaluate(() => parent.postMessage('last', '*'));
    await page.waitForFunction(() => globalThis.heard.includes('last'));
    assert.deepEqual(await heard(page), ['last']);
  }
  await show({ origin: '*' });
  await frame.getByRole('alert').filter({ hasText: 'origin must be one site' }).waitFor();
  await show({ origin: course.origin });
  assert.deepEqual(await rowsOf(cell(frame)), [['1']]);
  await retype(editor(frame), 'select * from nowhere');
  await runCell(cell(frame));
  await page.waitForFunction(() => globalThis.heard.some(({ error }) => error?.includes('Error 10001')));
  await show({});
  assert.deepEqual(await rowsOf(cell(frame)), [['private']]);
});

test("a carried lesson's new data resets its warehouse, and keeps the student's text", async (context) => {
  const { page, frame, course } = await open(context, framing({ markdown: FILTERING }));
  const first = frame.locator('.cell').first();
  await retype(editor(first), 'select sum(price) from tea');
  assert.deepEqual(await rowsOf(first), [['102']]);
  course.write('index.html', framing({ markdown: FILTERING.replace('Assam,21', 'Assam,1') }));
  await page.reload();
  assert.deepEqual(await rowsOf(first), [['82']]);
});

test('"Embed this" writes both snippets, with the set-up and the files, whatever they hold', async (context) => {
  const course = await courseSite(context, {});
  const page = await visit(site, context, course.skepUrl);
  await ready(page);
  await upload(page, '茶 #1=.txt', `\n  ${MARKUP} &amp; 100%\n`);
  await upload(page, 'gbk.txt', [0xb2, 0xe8]);
  await retype(editor(page), "create table t (line string);\n\nload data local inpath '/root/茶 #1=.txt' into table t;\n-- load data local inpath 'gbk.txt'");
  await button(page, 'New script').click();
  await retype(editor(page), `select line, 1+1 from t where 1<length('${MARKUP}')`);
  await choose(page, 'Workspace', 'Embed this');
  await page.getByLabel('Set-up script').selectOption({ label: 'Welcome' });
  await page.getByText('Left out: /root/gbk.txt.').waitFor();
  const written = async (mark) => {
    await page.waitForFunction((wanted) => document.querySelector('.snippet').value.includes(wanted), mark);
    return page.getByLabel('HTML', { exact: true }).inputValue();
  };
  course.write('script.html', await written('data='));
  await page.locator('dialog select').first().selectOption({ index: 1 });
  await page.getByLabel('Your course site').fill(course.url);
  course.write('frame.html', RECORDER + (await written('origin=')));
  await page.locator('dialog select').nth(1).selectOption({ index: 1 });
  course.write('workbench.html', await written('workbench='));

  const rows = [['', '2'], [`  ${MARKUP} &amp; 100%`, '2']];
  await page.goto(`${course.url}script.html`);
  assert.deepEqual(await rowsOf(cell(page)), rows);
  assert.equal(await page.evaluate(() => globalThis.ran), undefined);
  await page.goto(`${course.url}frame.html`);
  await runCell(cell(page.frameLocator('iframe')));
  await page.waitForFunction(() => globalThis.heard.some(({ rows: found }) => found));
  assert.deepEqual((await heard(page)).find((message) => message.rows).rows, rows);
  await page.goto(`${course.url}workbench.html`);
  await run(page.frameLocator('iframe'));
  assert.deepEqual(await gridRows(page.frameLocator('iframe')), rows);
});

test("no frame, element or link opens the user's own workspace, even on Skep's origin", async (context) => {
  const script = 'create table if not exists visitor (n int); show tables';
  const query = encodeURIComponent(script);
  const course = await courseSite(context, {
    'element.html': `${LOADER}<skep-workbench warehouse="default">${script}</skep-workbench>`,
    'frame.html': `<iframe width="1200" height="700" src="skep/embed.html#workbench&name=default&hql=${query}"></iframe>`,
    'page.html': `<iframe width="1200" height="700" src="skep/index.html#script=${query}"></iframe>`,
  });
  const page = await visit(site, context, `${course.url}skep/`);
  await ready(page);
  await run(page, 'create table homework (n int)');
  const scripts = () => page.evaluate(() => JSON.parse(localStorage.getItem('skep.workbench')));
  const before = await scripts();

  for (const name of ['element', 'frame', 'page']) {
    await page.goto(`${course.url}${name}.html`);
    const workbench = name === 'element' ? page : page.frameLocator('iframe');
    if (name === 'page') await button(workbench, 'Open in the editor').click();
    await editor(workbench).filter({ hasText: 'visitor' }).waitFor();
    await run(workbench);
    assert.deepEqual(await gridRows(workbench), [['visitor']], name);
    assert.doesNotMatch(await workbench.locator('.workbench').textContent(), /homework/);
  }
  await page.goto(`${course.url}skep/#script=${encodeURIComponent(MARKUP)}`);
  assert.equal(await page.getByRole('dialog').getByRole('textbox').inputValue(), MARKUP);
  await button(page, 'Cancel').click();
  assert.deepEqual(await scripts(), before);
  await run(page, 'show tables');
  assert.deepEqual(await gridRows(page), [['homework']]);
  assert.equal(await page.evaluate(() => globalThis.ran), undefined);
});

test('markup in a lesson never runs, and its pictures reach no other site', async (context) => {
  const fence = (kind, text) => `\`\`\`${kind}\n${text}\n\`\`\``;
  const markdown = [
    `# ${MARKUP}`,
    '[script](javascript:window.ran=1) <javascript:window.ran=1> [notes](notes.html) ![own](tea.svg) ![foreign](https://skep.example.edu/tea.svg)',
    fence('file /root/<b>.txt', MARKUP),
    fence('hql exercise <img/src=x/onerror=window.ran=1>', `select '${MARKUP}'`),
    fence('hint', MARKUP),
    fence('hql solution', `select 1 -- ${MARKUP}`),
  ].join('\n\n');
  const course = await courseSite(context, { 'index.html': `${LOADER}<skep-lesson src="skep/lessons/a.md"></skep-lesson>`, 'tea.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>' });
  course.write('a.md', markdown.replace('https://skep.example.edu/', course.skepUrl));
  const page = await visit(site, context, course.url);
  for (const name of ['Hint', 'Solution', 'Check']) await button(page, name).click();
  await page.locator('.verdict td', { hasText: MARKUP }).waitFor();
  assert.equal(await page.getByRole('heading').textContent(), MARKUP);
  const lessons = `${course.url}skep/lessons/`;
  assert.deepEqual(await page.locator('img').evaluateAll((all) => all.map(({ src }) => src)), [`${lessons}tea.svg`]);
  assert.deepEqual(await page.locator('a').evaluateAll((all) => all.map(({ href }) => href)), [`${lessons}notes.html`, `${course.skepUrl}tea.svg`]);
  assert.deepEqual(page.requested.filter((url) => url.startsWith(course.skepUrl)), []);
  assert.equal(await page.evaluate(() => globalThis.ran), undefined);
});

test("a frame's address cannot borrow the user's cookies", async (context) => {
  const course = await courseSite(context, { 'filtering.md': FILTERING });
  const page = await visit(site, context, 'about:blank');
  await page.context().addCookies([{ name: 'session', value: 'secret', url: course.skepUrl }]);
  const [request] = await Promise.all([page.waitForRequest(/^[^#]*filtering\.md$/), page.goto(`${course.skepUrl}embed.html#src=lessons/filtering.md`)]);
  await page.getByRole('heading', { name: 'Filtering' }).waitFor();
  assert.equal((await request.allHeaders()).cookie, undefined);
});
