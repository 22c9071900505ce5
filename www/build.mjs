// Trunk's post-build hook: bundles the TypeScript into the site that Trunk has staged.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';

const minify = process.env.TRUNK_PROFILE === 'release';
const source = (name) => fileURLToPath(new URL(name, import.meta.url));
const staged = (name) => path.join(process.env.TRUNK_STAGING_DIR, name);
const hash = (...contents) => contents.reduce((sum, content) => sum.update(content), createHash('sha256')).digest('hex').slice(0, 16);

async function bundle(entry, options) {
  const settings = { bundle: true, format: 'iife', target: 'es2022', minify, write: false };
  return (await build({ entryPoints: [source(entry)], ...settings, ...options })).outputFiles[0].text;
}

function take(name) {
  const content = fs.readFileSync(staged(name));
  fs.rmSync(staged(name));
  return content;
}

/** Makes a worker script of the engine's glue. Trunk does not name a worker's files for their content, so this does. */
async function publishEngine() {
  const wasm = take('skep-wasm_bg.wasm');
  const glue = await transform(take('skep-wasm.js').toString(), { minify });
  const script = glue.code + (await bundle('loader/worker.ts'));
  const name = `skep-engine-${hash(wasm, script)}`;
  fs.writeFileSync(staged(`${name}.wasm`), wasm);
  fs.writeFileSync(staged(`${name}.js`), script);
  return name;
}

/** Writes a script under its lasting name, and makes the page ask for this version of it. */
function publishScript(name, script) {
  fs.writeFileSync(staged(name), script);
  const page = fs.readFileSync(staged('index.html'), 'utf8');
  fs.writeFileSync(staged('index.html'), page.replace(`src="${name}"`, `src="${name}?${hash(script)}"`));
}

publishScript('skep.js', await bundle('loader/index.ts', { define: { ENGINE_NAME: JSON.stringify(await publishEngine()) } }));
publishScript('page.js', await bundle('page/main.ts'));
fs.copyFileSync(source('loader/api.d.ts'), staged('skep.d.ts'));
