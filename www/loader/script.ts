// skep.js, the classic script: the API, and the custom elements in as little code as will load the rest.
import { defineElements } from './elements';
import { loadEngine } from './engine';
import { open } from './session';
import { base, fetchFile, loadScript, option } from './site';

const files = { wasm: new URL(ENGINE_WASM, base), script: new URL(ENGINE_SCRIPT, base), fetch: fetchFile };

// Each snippet that a teacher pastes brings its own script tag.
if (!globalThis.SkepSite) {
  globalThis.Skep = { open: (options) => open(files, options) };
  globalThis.SkepSite = { base, fetchFile, loadScript, option };
  defineElements(() => loadEngine(files));
}
