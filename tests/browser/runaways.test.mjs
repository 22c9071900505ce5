// Cancel and the limits, through the JavaScript API in both browsers, and in the workbench.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { attempt, hive, useSite } from '../support/browser.mjs';
import { useFirefox } from '../support/firefox.mjs';
import { ENDLESS, FILES, HEAD_START_MS, INTACT, LARGE, noteCancel, REFUSED, SET_UP } from '../support/runaways.mjs';
import { button, editor, gridRows, openWorkbench, retype, run, settled, showTab, upload } from '../support/workbench.mjs';
import { bomb, manifest, zip } from '../support/zip.mjs';

const BOMB = ['file:/root/bomb'];
/** The cross join, the regexes and the shell loop. */
const MAIN = process.env.SKEP_RUNAWAYS ? ENDLESS : ENDLESS.slice(0, 4);

/** Makes `bytes` the page's global of that name. */
function hand(page, bytes) {
  return page.evaluate((text) => void (globalThis.bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))), Buffer.from(bytes).toString('base64'));
}

async function sessionInUse(site, context) {
  const page = await site.session(context, { storage: 'indexeddb', workers: 2 });
  for (const [name, content] of Object.entries(FILES)) {
    await hand(page, content);
    await page.evaluate((path) => skep.writeFile(path, globalThis.bytes), `/root/${name}`);
  }
  await hive(page, SET_UP);
  await page.evaluate(() => skep.shell('tea=green'));
  return page;
}

async function assertIntact(page) {
  assert.equal(await hive(page, INTACT.hql), INTACT.prints);
  assert.equal((await page.evaluate(() => skep.shell('echo $tea'))).stdout, 'green\n');
}

/** Runs in the page. Without `hql` or `shell`, it imports the global `bytes`. */
async function startAndCancel({ hql, shell }, headStart) {
  const controller = new AbortController();
  const options = { signal: controller.signal };
  const start = () => {
    if (hql) return skep.run(hql, options);
    return shell ? skep.shell(shell, options) : skep.importWorkspace(globalThis.bytes, options);
  };
  const ended = start().catch((error) => error.message);
  const early = await Promise.race([ended, new Promise((resolve) => setTimeout(resolve, headStart, 'running'))]);
  const asked = performance.now();
  controller.abort();
  await ended;
  return { early, milliseconds: performance.now() - asked };
}

async function assertCancelled(test, page, { hql, shell }, headStart = HEAD_START_MS) {
  const { early, milliseconds } = await page.evaluate(`(${startAndCancel})(${JSON.stringify({ hql, shell })}, ${headStart})`);
  assert.equal(early, 'running');
  noteCancel(test, milliseconds);
  await assertIntact(page);
}

function testTheApi(site, endless) {
  test('endless work is cancelled', async (context) => {
    const page = await sessionInUse(site, context);
    for (const work of endless) await context.test(work.name, (inner) => assertCancelled(inner, page, work));
  });

  test('work past a limit is refused', async (context) => {
    const page = await sessionInUse(site, context);
    for (const { name, hql, shell, says } of REFUSED) {
      await context.test(name, async () => {
        const said = hql ? (await attempt(page, hql)).error : (await page.evaluate((line) => skep.shell(line), shell)).stderr;
        assert.match(said, says);
        await assertIntact(page);
      });
    }
  });

  test('large statements work', async (context) => {
    const page = await sessionInUse(site, context);
    for (const { name, hql, prints } of LARGE) await context.test(name, async () => assert.equal(await hive(page, hql), prints));
  });

  test('a zip bomb is refused, or else can be cancelled', async (context) => {
    const page = await sessionInUse(site, context);
    for (const [bytes, says] of [
      [zip(manifest(BOMB), bomb('local/root/bomb', 3072)), /up to 2 GiB/],
      [zip(manifest(Array(200).fill(BOMB[0])), bomb('local/root/bomb', 16)), /up to 2 GiB/],
      [zip(manifest(BOMB), bomb('local/root/bomb', 3072, 1000)), /not a whole Skep workspace/],
      [zip(bomb('skep-workspace.json', 3072)), /list of tables and files is larger than/],
    ]) {
      await hand(page, bytes);
      assert.match(await page.evaluate(() => skep.importWorkspace(globalThis.bytes).catch((error) => error.message)), says);
    }
    await hand(page, zip(manifest(BOMB), bomb('local/root/bomb', 2032)));
    await assertCancelled(context, page, {}, 300);
  });
}

describe('Firefox', () => testTheApi(useFirefox(), MAIN));

describe('Chromium', () => {
  const site = useSite();
  testTheApi(site, ENDLESS);

  test('in the workbench, Cancel and Ctrl+C stop endless work', async (context) => {
    const page = await openWorkbench(site, context);
    await upload(page, 'twice.hql', FILES['twice.hql']);
    await run(page, SET_UP);
    const input = page.getByRole('textbox', { name: 'Terminal input' });
    for (const { name, hql, shell } of MAIN) {
      await context.test(name, async (inner) => {
        if (shell) await showTab(page, 'Terminal');
        await (shell ? input.fill(shell) : retype(editor(page), hql));
        await (shell ? input.press('Enter') : button(page, 'Run').click());
        await button(page, 'Cancel').waitFor();
        await page.waitForTimeout(HEAD_START_MS);
        const pressed = performance.now();
        await (shell ? input.press('Control+c') : button(page, 'Cancel').dispatchEvent('click'));
        await page.waitForFunction(() => !document.querySelector('.progress'));
        noteCancel(inner, performance.now() - pressed);
        await settled(page);
        await run(page, INTACT.hql);
        await showTab(page, 'Results');
        assert.deepEqual(await gridRows(page), [['TEA', '10']]);
      });
    }
  });

  test('the workbench runs and draws a 5 MB INSERT, 5,000 ORs and 500 UNIONs', async (context) => {
    const page = await openWorkbench(site, context);
    page.setDefaultTimeout(120_000);
    await run(page, SET_UP);
    for (const { hql, prints } of LARGE.filter(({ name }) => /^a 5 MB INSERT$|two conditions|of joins/.test(name))) {
      await run(page, hql);
      await showTab(page, 'Plan');
      await page.locator('.card').first().waitFor();
      await showTab(page, 'Results');
      assert.deepEqual(await gridRows(page), [prints.trim().split('\t')]);
    }
  });
});
