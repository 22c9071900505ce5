// Loads the wasm and the style sheet of web-ui, each once.
import instantiate from 'skep-web-ui';

/** Filled in by www/build.mjs. */
declare const UI_WASM: string;
declare const STYLE_SHEET: string;

async function fetchOwn(name: string): Promise<Response> {
  const response = await SkepSite.fetchFile(new URL(name, SkepSite.base));
  if (!response.ok) throw new Error(`Could not download ${name}: HTTP ${response.status}`);
  return response;
}

/** A failure is forgotten, so that the next element tries again. */
function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

export const loadUi = once(() => instantiate({ module_or_path: fetchOwn(UI_WASM) }));

/** For shadow roots. A sheet made this way needs nothing of the page's content security policy. */
export const loadStyles = once(async () => new CSSStyleSheet().replace(await (await fetchOwn(STYLE_SHEET)).text()));
