// skep.js, the classic script.
import { open } from './session';

const base = (document.currentScript as HTMLScriptElement | null)?.src || document.baseURI;
const files = { wasm: new URL(ENGINE_WASM, base), script: new URL(ENGINE_SCRIPT, base) };

globalThis.Skep = { open: (options) => open(files, options) };
