// Looks at and changes the default warehouse's IndexedDB database from outside the engine, in either browser.
import assert from 'node:assert/strict';
import { openSession } from './browser.mjs';

/** A second tab that shares `page`'s storage, at the same address. */
export async function anotherTab(page) {
  const tab = await (page.context?.() ?? page.browserContext()).newPage();
  await tab.goto(page.url());
  return tab;
}

export const anotherSession = async (page, options = {}) => openSession(await anotherTab(page), options);

/** Everything in the database: its version, and each object store's `[key, value]` pairs. Blocks are in base64. */
export function dump(page, withBlocks = true) {
  return page.evaluate((wantsBlocks) => new Promise((resolve) => {
    indexedDB.open('skep/default').onsuccess = ({ target: { result: database } }) => {
      const names = [...database.objectStoreNames];
      const transaction = database.transaction(names);
      const requests = names.map((name) => transaction.objectStore(name)).map((store) =>
        [store.name, store.getAllKeys(), store.name === 'blocks' && !wantsBlocks ? null : store.getAll()]);
      transaction.oncomplete = () => {
        const plain = (value) => (value instanceof ArrayBuffer ? btoa(Array.from(new Uint8Array(value), (byte) => String.fromCharCode(byte)).join('')) : value);
        const pairs = (keys, values) => keys.result.map((key, at) => [key, values && plain(values.result[at])]);
        resolve({ version: database.version, stores: Object.fromEntries(requests.map(([name, keys, values]) => [name, pairs(keys, values)])) });
        database.close();
      };
    };
  }), withBlocks);
}

/** Puts what {@link dump} gave into the database, making it if need be. A value of null deletes its key. */
export function restore(page, dumped) {
  return page.evaluate(({ version, stores }) => new Promise((resolve) => {
    const request = indexedDB.open('skep/default', version);
    const missing = () => Object.keys(stores).filter((name) => !request.result.objectStoreNames.contains(name));
    request.onupgradeneeded = () => missing().forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => {
      const transaction = request.result.transaction(Object.keys(stores), 'readwrite');
      for (const [name, pairs] of Object.entries(stores)) {
        for (const [key, value] of pairs) {
          const store = transaction.objectStore(name);
          if (value === null) store.delete(key);
          else store.put(name === 'blocks' ? Uint8Array.from(atob(value), (byte) => byte.charCodeAt(0)).buffer : value, key);
        }
      }
      transaction.oncomplete = () => resolve(request.result.close());
    };
  }), dumped);
}

/** The ids of the stored blocks that no stored record names. */
export async function unheldBlocks(page) {
  const { records, blocks } = (await dump(page, false)).stores;
  const named = records.flatMap(([, json]) => [...json.matchAll(/"writer":(\d+),"number":(\d+)/g)]);
  const held = new Set(named.map(([, writer, number]) => `${BigInt(writer).toString(16).padStart(16, '0')}-${number}`));
  return blocks.map(([id]) => id).filter((id) => !held.has(id));
}

export const shell = (page, line) => page.evaluate((text) => skep.shell(text), line);

/** Checks that fsck finds the warehouse healthy, and that the database has no block but those of files and of Undo. */
export async function assertSound(page, message) {
  const { stdout, status } = await shell(page, 'hdfs fsck /');
  const figure = (name) => Number(stdout.match(`${name}:\t(\\d+)`)[1]);
  const found = [status, figure('Orphan blocks'), (await unheldBlocks(page)).length];
  assert.deepEqual(found, [0, 0, figure('Blocks kept for Undo')], `${message ?? ''}\n${stdout}`);
}
