// Starts skep.html. A page on `file:` may fetch nothing, so `fetch` is answered from the files packed into it.

interface Packed {
  /** Gzipped, in base64. */
  files: Record<string, string>;
  scripts: string[];
}

const element = document.getElementById('packed');
const { files, scripts } = JSON.parse(element?.textContent ?? '') as Packed;
element?.remove();

const folder = new URL('.', location.href).pathname;
const fetchElsewhere = fetch;

async function unpack(name: string): Promise<Response> {
  const packed = await fetchElsewhere(`data:application/gzip;base64,${files[name]}`);
  const type = name.endsWith('.wasm') ? 'application/wasm' : name.endsWith('.js') ? 'text/javascript' : 'text/plain';
  return new Response(packed.body?.pipeThrough(new DecompressionStream('gzip')), { headers: { 'Content-Type': type } });
}

async function load(name: string) {
  return import(URL.createObjectURL(await (await unpack(name)).blob()));
}

globalThis.fetch = (input, options) => {
  const { protocol, host, pathname } = new URL(input instanceof Request ? input.url : input, location.href);
  const name = pathname.slice(folder.length);
  const isBeside = protocol === location.protocol && host === location.host && pathname.startsWith(folder);
  return isBeside && Object.hasOwn(files, name) ? unpack(name) : fetchElsewhere(input, options);
};

/** For www/loader/site.ts, in a page that may not fetch Skep's files. They are public, so whoever asks may have them. */
async function lend({ ports: [port] }: MessageEvent) {
  const entry = async (name: string) => [name, await (await unpack(name)).blob()];
  port?.postMessage(Object.fromEntries(await Promise.all(Object.keys(files).map(entry))));
}

if (location.hash === '#lend') addEventListener('message', lend);
else for (const name of scripts) await load(name);

export {};
