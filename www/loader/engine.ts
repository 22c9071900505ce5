// Downloads and compiles the engine, once for each page.

/** The engine's two files are named for their content, so a cached one never meets the wrong partner. */
declare const ENGINE_NAME: string;

export interface Engine {
  module: WebAssembly.Module;
  /** A blob URL: only classic blob workers start from another origin, from `file:` and in sandboxed frames. */
  script: string;
}

const base = (document.currentScript as HTMLScriptElement | null)?.src || document.baseURI;
let loading: Promise<Engine> | undefined;

async function download(extension: string): Promise<Response> {
  const url = new URL(`${ENGINE_NAME}.${extension}`, base);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not download ${url}: HTTP ${response.status}`);
  return response;
}

async function compile(): Promise<WebAssembly.Module> {
  const response = await download('wasm');
  // Streaming is quicker and fills the browser's code cache, but not every server sends the type that it demands.
  return response.headers.get('Content-Type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

async function load(): Promise<Engine> {
  const [module, source] = await Promise.all([compile(), download('js').then((response) => response.text())]);
  return { module, script: URL.createObjectURL(new Blob([source], { type: 'text/javascript' })) };
}

export function loadEngine(): Promise<Engine> {
  loading ??= load().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
