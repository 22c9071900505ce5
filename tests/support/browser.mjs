// Serves the built site on loopback and opens it in Chromium. SKEP_SITE names another folder than dist/.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SITE = process.env.SKEP_SITE ?? path.join(ROOT, 'dist');

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.webmanifest': 'application/manifest+json',
  '.wasm': 'application/wasm',
};
const API_PAGE = '<!doctype html><meta charset="utf-8"><script src="skep.js"></script>';
/** Names that both browsers send to loopback. Unlike 127.0.0.1, they are other sites, on plain HTTP: no secure context. */
export const HOSTS = ['course.test', 'skep.test'];
const LAUNCH = {
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: [
    '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync',
    `--host-resolver-rules=${HOSTS.map((host) => `MAP ${host} 127.0.0.1`).join(',')}`,
  ],
};
const CONTEXT = { timezoneId: 'UTC', locale: 'en-US', viewport: { width: 1440, height: 900 } };

/**
 * Serves the site at `/` and each of `folders` at its key, such as `'/data/'`.
 * `api.html`, in any folder, is an empty page that loads the skep.js beside it.
 */
export async function serve(folders = {}, extraHeaders = { 'Access-Control-Allow-Origin': '*' }) {
  const mounts = [...Object.entries(folders), ['/', SITE]];
  const server = http.createServer((request, response) => {
    const name = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const headers = { 'Content-Type': TYPES[path.extname(name)] ?? 'application/octet-stream', ...extraHeaders };
    const [prefix, folder] = mounts.find(([start]) => name.startsWith(start));
    const file = path.join(folder, name.slice(prefix.length));
    if (name.endsWith('/api.html')) response.writeHead(200, headers).end(API_PAGE);
    else if (fs.statSync(file, { throwIfNoEntry: false })?.isFile()) fs.createReadStream(file).pipe(response.writeHead(200, headers));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** The address of `name` on `server`, under one of {@link HOSTS} if that is given. */
export function addressOn(server, name = '', host = '127.0.0.1') {
  return new URL(name, server.url.replace('127.0.0.1', host)).href;
}

/** A browser that keeps its storage on disk, as a user's does. Each kind starts its own `browser`. */
export class StoredProfile {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-profile-'));

  async quit() {
    await this.browser?.close();
    this.browser = null;
  }

  async remove() {
    await this.quit();
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  removedAfter(test) {
    test.after(() => this.remove());
    return this;
  }
}

export class Profile extends StoredProfile {
  /** Opens `url` in a new tab, first starting the browser if it is not running. */
  async open(url) {
    this.browser ??= await chromium.launchPersistentContext(this.folder, { ...LAUNCH, ...CONTEXT });
    const page = await this.browser.newPage();
    await page.goto(url);
    return page;
  }

  /** The ids of this browser's running processes of a type, such as 'renderer'. */
  async processes(type) {
    const devTools = await this.browser.browser().newBrowserCDPSession();
    const { processInfo } = await devTools.send('SystemInfo.getProcessInfo');
    return processInfo.filter((info) => info.type === type).map((info) => info.id);
  }

  /** Gives a function that kills this browser and all its processes at once. */
  async killer() {
    const [leader] = await this.processes('browser');
    return async () => {
      const closed = this.browser.waitForEvent('close');
      process.kill(-leader, 'SIGKILL');
      await closed;
      this.browser = null;
    };
  }
}

/** Starts a server and a browser for the tests of one file, and stops them afterwards. */
export function useSite(folders) {
  let server;
  let browser;
  before(async () => {
    server = await serve(folders);
    browser = await chromium.launch(LAUNCH);
  });
  after(async () => {
    await browser?.close();
    server?.close();
  });

  const site = {
    url: (name, host) => addressOn(server, name, host),

    /** A tab with storage of its own, closed when `test` ends. An uncaught error in the page fails the test. */
    async open(test, name = '', contextOptions = {}) {
      const context = await browser.newContext({ ...CONTEXT, ...contextOptions });
      const errors = [];
      context.on('weberror', (event) => errors.push(event.error()));
      test.after(async () => {
        await context.close();
        if (errors.length > 0) throw errors[0];
      });
      const page = await context.newPage();
      await page.goto(site.url(name));
      return page;
    },

    /** An empty page whose global `skep` is an open session. */
    async session(test, options = { storage: 'memory' }) {
      return openSession(await site.open(test, 'api.html'), options);
    },

    /** A {@link Profile} that is removed when `test` ends. */
    profile: (test) => new Profile().removedAfter(test),
  };
  return site;
}

export async function openSession(page, options) {
  await page.evaluate(async (given) => {
    globalThis.skep = await Skep.open(given);
  }, options);
  return page;
}

/** Runs a script that must succeed in the page's `skep`, and gives what it prints. */
export async function hive(page, script) {
  const { stdout, error } = await attempt(page, script);
  if (error !== null) throw new Error(error);
  return stdout;
}

/** Runs a script in the page's `skep`, and answers as the CLI's `--batch` does. */
export function attempt(page, script) {
  return page.evaluate(async (text) => {
    const results = await skep.run(text);
    const all = (field) => results.map((result) => result[field]).join('');
    return { stdout: all('stdout'), log: all('log'), error: results.at(-1)?.error?.message ?? null };
  }, script);
}

/** The page's live workers of one kind: 'skep-coordinator' or 'skep-task'. */
export async function workersNamed(page, name) {
  const workers = page.workers();
  const names = await Promise.all(workers.map((worker) => worker.evaluate(() => self.name)));
  return workers.filter((_, at) => names[at] === name);
}
