// Keeps one whole version of the site, and serves it when the network fails. Online, the newest version always loads.

/** Filled in by www/packaging/offline.mjs. */
declare const FILES: string[];
declare const VERSION: string;

/** As much of a service worker's scope as is used here; TypeScript's own types for it clash with the DOM's. */
declare const self: {
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
  addEventListener(type: 'install' | 'activate', listener: (event: { waitUntil(work: Promise<unknown>): void }) => void): void;
  addEventListener(type: 'fetch', listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void): void;
};

const folder = new URL('.', location.href).href;
/** One origin may hold several copies of the site. */
const prefix = `skep ${folder} `;
const cacheName = prefix + VERSION;
const isNamedForContent = (name: string) => /[-?][0-9a-f]{12,16}([._]|$)/.test(name);

/** `addAll` keeps all or nothing, so a deployment that changes halfway leaves the version before. */
async function install() {
  const requests = FILES.map((name) => new Request(name, { cache: isNamedForContent(name) ? 'default' : 'no-cache' }));
  await (await caches.open(cacheName)).addAll(requests);
  await self.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request, name: string): Promise<Response> {
  const kept = await caches.match(name, { cacheName, ignoreVary: true });
  if (!kept) return fetch(request);
  return isNamedForContent(name) ? kept : fetch(request).catch(() => kept);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  const path = (origin + pathname).replace(folder, '') || 'index.html';
  const name = event.request.mode === 'navigate' ? path : path + search;
  if (event.request.method === 'GET' && FILES.includes(name)) event.respondWith(answer(event.request, name));
});

export {};
