// Runs every script test through skep.js, on IndexedDB.
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { attempt, useSite } from '../support/browser.mjs';
import { DATA, replay, SCRIPTS } from '../support/scripts.mjs';

const site = useSite();
const files = fs.readdirSync(DATA, { recursive: true })
  .filter((name) => fs.statSync(path.join(DATA, name)).isFile())
  .map((name) => [name, fs.readFileSync(path.join(DATA, name), 'base64')]);

for (const name of SCRIPTS) {
  test(name, async (context) => {
    const page = await site.session(context, { storage: 'indexeddb' });
    await page.evaluate(async (encoded) => {
      for (const [file, base64] of encoded) {
        await skep.writeFile(`/root/data/${file}`, Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
      }
    }, files);
    await replay(name, (sql) => attempt(page, sql));
  });
}
