// The npm package's entry. Bundlers recognise this form of URL, and copy the files.
import type { Api } from './api';
import { open } from './session';

const files = { wasm: new URL(ENGINE_WASM, import.meta.url), script: new URL(ENGINE_SCRIPT, import.meta.url), fetch: (url: URL) => fetch(url) };

export const Skep: Api = { open: (options) => open(files, options) };
