// What browser.mjs gives for Chromium, for Firefox. Playwright drives only its own build of it, so tabs are Puppeteer's.
import { once } from 'node:events';
import { after, before } from 'node:test';
import { launch } from 'puppeteer-core';
import { addressOn, HOSTS, openSession, serve, StoredProfile } from './browser.mjs';

const PATIENCE_MS = 120_000;

/** WebDriver watches every worker, as a debugger does. While one does, about one `new Worker` in 200 inside a worker never returns. */
async function stopWatchingWorkers({ connection }) {
  const { result } = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const watcher = 'chrome://remote/content/shared/js-process-actors/WebDriverWorkerListenerActor.sys.mjs';
  const expression = `ChromeUtils.importESModule('${watcher}').unregisterWebDriverWorkerListenerActor()`;
  await connection.send('script.evaluate', { expression, target: { context: result.contexts[0].context }, awaitPromise: false });
}

async function start(userDataDir, preferences) {
  const browser = await launch({
    browser: 'firefox',
    args: ['--remote-allow-system-access'],
    executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
    env: { ...process.env, TZ: 'UTC' },
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: { 'network.dns.localDomains': HOSTS.join(','), 'network.proxy.type': 0, ...preferences },
    timeout: PATIENCE_MS,
    userDataDir,
  });
  // Older versions have no such watcher.
  await stopWatchingWorkers(browser).catch(() => {});
  return browser;
}

async function openTab(context, url, onError = () => {}) {
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', onError);
  await page.goto(url);
  return page;
}

/** `preferences` are those of about:config. */
export class FirefoxProfile extends StoredProfile {
  constructor(preferences = {}) {
    super();
    this.preferences = preferences;
  }

  /** Opens `url` in a new tab, first starting the browser if it is not running. */
  async open(url) {
    this.browser ??= await start(this.folder, this.preferences);
    return openTab(this.browser, url);
  }

  /** Gives a function that kills this browser and all its processes at once. */
  async killer() {
    const leader = this.browser.process();
    return async () => {
      const exited = once(leader, 'exit');
      process.kill(-leader.pid, 'SIGKILL');
      await exited;
      this.browser = null;
    };
  }
}

/** Starts a server for the tests of one file, and stops it afterwards. */
export function useFirefox(folders) {
  let server;
  before(async () => {
    server = await serve(folders);
  });
  after(() => server?.close());

  const site = {
    url: (name, host) => addressOn(server, name, host),

    /** A tab with storage of its own, closed when `test` ends. An uncaught error in the page fails the test. */
    async open(test, name = '') {
      // A browser for each, as opening a tab can hang once a context has been closed.
      const browser = await start();
      const errors = [];
      test.after(async () => {
        await browser.close();
        if (errors.length > 0) throw errors[0];
      });
      // Firefox reports a refused fetch as an error even when the page has caught it.
      return openTab(browser, site.url(name), (error) => error.message.startsWith('Cross-Origin Request Blocked') || errors.push(error));
    },

    /** An empty page whose global `skep` is an open session. */
    async session(test, options = { storage: 'memory' }) {
      return openSession(await site.open(test, 'api.html'), options);
    },

    /** A {@link FirefoxProfile} that is removed when `test` ends. */
    profile: (test, preferences) => new FirefoxProfile(preferences).removedAfter(test),
  };
  return site;
}
