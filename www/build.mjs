// Trunk's post-build hook: bundles the TypeScript into the site that Trunk has staged.
import fs from 'node:fs';
import zstd from '@bokuweb/zstd-wasm';
import { transform } from 'esbuild';
import { packForNpm } from './packaging/npm.mjs';
import { makeInstallable, makeSingleFile } from './packaging/offline.mjs';
import { addToHead, bundle, editPage, hash, isRelease, named, source, staged } from './packaging/staging.mjs';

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

/** Writes a file under a name that says its content. */
function publish(stem, type, content) {
  const name = `${stem}-${hash(content)}.${type}`;
  fs.writeFileSync(staged(name), content);
  return name;
}

/** The lessons and their Markdown renderer, which the workbench itself does not load. */
async function publishCourse() {
  const lesson = (file) => ({ name: file.replace(/\.md$/, ''), markdown: fs.readFileSync(source(`lessons/${file}`), 'utf8') });
  const lessons = fs.readdirSync(source('lessons')).filter((file) => file.endsWith('.md')).toSorted().map(lesson);
  return publish('course', 'js', await bundle('course/main.ts', { charset: 'utf8', define: { LESSONS: JSON.stringify(lessons) } }));
}

/** The editor and web-ui's glue, as one script. */
async function publishPage(files) {
  const glue = staged(named(/^skep-web-ui.*\.js$/));
  const define = { ...literals(files), 'import.meta.url': 'document.baseURI' };
  const script = await bundle('page/main.ts', { define, alias: { 'skep-web-ui': glue } });
  fs.rmSync(glue);
  return publish('page', 'js', script);
}

const literals = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]));

const engine = await publishEngine();
const define = literals({ ENGINE_WASM: `./${engine}.wasm.zst`, ENGINE_SCRIPT: `./${engine}.js` });
const [ui, styles] = [named(/^skep-web-ui.*\.wasm$/), publish('styles', 'css', await bundle('styles/main.css'))];
const page = await publishPage({ UI_WASM: ui, STYLE_SHEET: styles, COURSE_SCRIPT: await publishCourse() });
// Otherwise none of these would start to download until the one before it had run.
addToHead(...[ui, `${engine}.wasm.zst`, `${engine}.js`].map((name) => `<link rel="preload" href="${name}" as="fetch" crossorigin>`));
addToHead(`<link rel="stylesheet" href="${styles}">`);

// Teachers' pages name skep.js, so its name lasts. Skep's own pages ask for this version of it.
const loader = await bundle('loader/script.ts', { define: { ...define, ...literals({ PAGE_SCRIPT: page }) } });
const withLoader = (html) => html.replace('src="skep.js"', `src="skep.js?${hash(loader)}"`);
fs.writeFileSync(staged('skep.js'), loader);
editPage((html) => withLoader(html).replace(/<link data-trunk rel="rust"[^>]*>/, `<script src="${page}" defer></script>`));
const frame = publish('frame', 'js', await bundle('embed/frame.ts'));
fs.writeFileSync(staged('embed.html'), withLoader(fs.readFileSync(source('embed.html'), 'utf8')).replace('frame.js', frame));
fs.copyFileSync(source('loader/api.d.ts'), staged('skep.d.ts'));

if (isRelease) {
  const singleFile = await makeSingleFile();
  await makeInstallable();
  fs.writeFileSync(staged('skep.html'), singleFile);
  await packForNpm(engine, define);
}
