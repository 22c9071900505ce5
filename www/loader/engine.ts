// Downloads and compiles the engine, once for each page.

/** They are named for their content, so a cached one never meets the wrong partner. */
export interface EngineFiles {
  wasm: URL;
  script: URL;
  fetch(url: URL): Promise<Response>;
}

export interface Engine {
  module: WebAssembly.Module;
  /** A blob URL: only classic blob workers start from another origin, from `file:` and in sandboxed frames. */
  script: string;
  /** What that URL holds. On `file:` a worker may not use the page's URL, so the coordinator makes its own. */
  source: Blob;
  /** The download. A module cannot be posted to another origin, so the frame that runs scripts compiles its own. */
  packed: Blob;
}

export const NO_WORKER = "Skep could not start a worker; the page must allow 'worker-src blob:'";

let loading: Promise<Engine> | undefined;

async function download(files: EngineFiles, url: URL): Promise<Response> {
  const response = await files.fetch(url);
  if (!response.ok) throw new Error(`Could not download ${url}: HTTP ${response.status}`);
  return response;
}

/** The wasm comes as Zstandard, a fifth smaller than a server's gzip. A worker unpacks it, so the page does not stall. */
export async function compile(script: string, downloading: Promise<ArrayBuffer>): Promise<WebAssembly.Module> {
  const worker = new Worker(script);
  try {
    return await new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error(NO_WORKER));
      worker.onmessage = ({ data }: MessageEvent<WebAssembly.Module | { died: string }>) =>
        'died' in data ? reject(new Error(`Could not load Skep's engine: ${data.died}`)) : resolve(data);
      downloading.then((packed) => worker.postMessage({ role: 'compile', packed }, [packed]), reject);
    });
  } finally {
    worker.terminate();
  }
}

async function load(files: EngineFiles): Promise<Engine> {
  const downloads = await Promise.all([download(files, files.wasm), download(files, files.script)]);
  const source = new Blob([await downloads[1].text()], { type: 'text/javascript' });
  const script = URL.createObjectURL(source);
  const [packed, module] = await Promise.all([downloads[0].clone().blob(), compile(script, downloads[0].arrayBuffer())]);
  return { module, script, source, packed };
}

export function loadEngine(files: EngineFiles): Promise<Engine> {
  loading ??= load(files).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
