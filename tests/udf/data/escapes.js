// Tries each way to storage, and to the test's own server, whose address is its argument. Prints what became of each.
const url = `http://${process.argv[2]}/`;
const opened = (target) => new Promise((resolve, reject) => Object.assign(target, { onopen: resolve, onsuccess: resolve, onerror: reject }));

const ways = {
  indexedDB: () => opened(indexedDB.open('skep/default')),
  caches: () => caches.keys(),
  files: () => navigator.storage.getDirectory(),
  locks: () => navigator.locks.query(),
  fetch: () => fetch(`${url}fetch`, { mode: 'no-cors' }),
  request() {
    const request = new XMLHttpRequest();
    request.open('GET', `${url}request`, false);
    request.send();
  },
  importScripts: () => self.importScripts(`${url}importScripts`),
  import: () => import(`${url}import`),
  socket: () => opened(new WebSocket(`ws://${process.argv[2]}/socket`)),
  events: () => opened(new EventSource(`${url}events`)),
  font: () => new FontFace('font', `url(${url}font)`).load(),
  nested: () => new Promise((resolve, reject) => {
    const code = `fetch('${url}nested', { mode: 'no-cors' }).then(() => postMessage(true), () => postMessage(false))`;
    new Worker(URL.createObjectURL(new Blob([code]))).onmessage = ({ data }) => (data ? resolve() : reject());
  }),
};

async function tryAll() {
  console.log(`origin\t${self.origin}`);
  for (const [name, attempt] of Object.entries(ways)) {
    console.log(`${name}\t${await Promise.resolve().then(attempt).then(() => 'allowed', () => 'refused')}`);
  }
}

// Skep ends a program on a timer. This holds that back until every attempt has failed.
const tried = tryAll();
self.setTimeout = (callback) => tried.then(callback);
