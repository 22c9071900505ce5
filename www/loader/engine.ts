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
  packed: ArrayBuffer;
  /** The worker that compiled it, until a session takes it as its coordinator. */
  spare?: Worker;
}

export const NO_WORKER = "Skep could not start a worker; the page must allow 'worker-src blob:'";

let loading: Promise<Engine> | undefined;

async function download(files: EngineFiles, url: URL): Promise<Response> {
  const response = await files.fetch(url);
  if (!response.ok) throw new Error(`Could not download ${url}: HTTP ${response.status}`);
  return response;
}

/** The wasm comes as Zstandard, a fifth smaller than a server's gzip. A worker unpacks it, so the page does not stall. */
export function compile(worker: Worker, downloading: Promise<ArrayBuffer>): Promise<WebAssembly.Module> {
  const compiling = new Promise<WebAssembly.Module>((resolve, reject) => {
    worker.onerror = () => reject(new Error(NO_WORKER));
    worker.onmessage = ({ data }: MessageEvent<WebAssembly.Module | { died: string }>) =>
      'died' in data ? reject(new Error(`Could not load Skep's engine: ${data.died}`)) : resolve(data);
    downloading.then((packed) => worker.postMessage({ role: 'compile', packed }), reject);
  });
  compiling.catch(() => worker.terminate());
  return compiling;
}

export const newCoordinator = (script: string) => new Worker(script, { name: 'skep-coordinator' });

async function load(files: EngineFiles): Promise<Engine> {
  const downloads = await Promise.all([download(files, files.wasm), download(files, files.script)]);
  const source = new Blob([await downloads[1].text()], { type: 'text/javascript' });
  const script = URL.createObjectURL(source);
  const [spare, packed] = [newCoordinator(script), downloads[0].arrayBuffer()];
  return { module: await compile(spare, packed), script, source, packed: await packed, spare };
}

export function loadEngine(files: EngineFiles): Promise<Engine> {
  loading ??= load(files).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
