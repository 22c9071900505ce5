// Starts skep.html. A page on `file:` may fetch nothing, so `fetch` is answered from the files packed into it.

interface Packed {
  /** Gzipped, in base64. */
  files: Record<string, string>;
  scripts: string[];
  /** The workbench's own two files. */
  glue: string;
  wasm: string;
}

const element = document.getElementById('packed');
const { files, scripts, glue, wasm } = JSON.parse(element?.textContent ?? '') as Packed;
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

for (const name of scripts) await load(name);
await (await load(glue)).default({ module_or_path: unpack(wasm) });

export {};
