// Filled in by www/build.mjs: the engine's files, relative to the loader.
declare const ENGINE_WASM: string;
declare const ENGINE_SCRIPT: string;
