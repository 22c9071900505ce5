// Trunk's post-build hook: bundles the TypeScript into the site that Trunk has staged.
import fs from 'node:fs';
import zstd from '@bokuweb/zstd-wasm';
import { transform } from 'esbuild';
import { packForNpm } from './packaging/npm.mjs';
import { makeInstallable, makeSingleFile } from './packaging/offline.mjs';
import { addToHead, bundle, editPage, hash, isRelease, source, staged } from './packaging/staging.mjs';

function take(name) {
  const content = fs.readFileSync(staged(name));
  fs.rmSync(staged(name));
  return content;
}

/** Makes a worker script of the engine's glue. Trunk does not name a worker's files for their content, so this does. */
async function publishEngine() {
  const wasm = take('skep-wasm_bg.wasm');
  const glue = await transform(take('skep-wasm.js').toString(), { minify: isRelease });
  const script = glue.code + (await bundle('loader/worker.ts'));
  const name = `skep-engine-${hash(wasm, script)}`;
  await zstd.init();
  fs.writeFileSync(staged(`${name}.wasm.zst`), zstd.compress(wasm, isRelease ? 19 : 1));
  fs.writeFileSync(staged(`${name}.js`), script);
  return name;
}

/** The lessons and their Markdown renderer, which the workbench itself does not load. */
async function publishCourse() {
  const lesson = (file) => ({ name: file.replace(/\.md$/, ''), markdown: fs.readFileSync(source(`lessons/${file}`), 'utf8') });
  const lessons = fs.readdirSync(source('lessons')).filter((file) => file.endsWith('.md')).toSorted().map(lesson);
  const script = await bundle('course/main.ts', { format: 'esm', charset: 'utf8', define: { LESSONS: JSON.stringify(lessons) } });
  const name = `course-${hash(script)}.js`;
  fs.writeFileSync(staged(name), script);
  return name;
}

/** Writes a script under its lasting name, and makes the page ask for this version of it. */
function publishScript(name, script) {
  fs.writeFileSync(staged(name), script);
  editPage((page) => page.replace(`src="${name}"`, `src="${name}?${hash(script)}"`));
}

const engine = await publishEngine();
const define = { ENGINE_WASM: JSON.stringify(`./${engine}.wasm.zst`), ENGINE_SCRIPT: JSON.stringify(`./${engine}.js`) };
// Otherwise the engine would not start to download until the page's own wasm had run.
addToHead(...['wasm.zst', 'js'].map((type) => `<link rel="preload" href="${engine}.${type}" as="fetch" crossorigin>`));
publishScript('skep.js', await bundle('loader/script.ts', { define }));
publishScript('page.js', await bundle('page/main.ts', { define: { COURSE_FILE: JSON.stringify(await publishCourse()) } }));
fs.copyFileSync(source('loader/api.d.ts'), staged('skep.d.ts'));

if (isRelease) {
  const singleFile = await makeSingleFile();
  await makeInstallable();
  fs.writeFileSync(staged('skep.html'), singleFile);
  await packForNpm(engine, define);
}
