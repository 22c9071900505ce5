// The site as Trunk has staged it, and the sources in www/.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

export const isRelease = process.env.TRUNK_PROFILE === 'release';
export const source = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
export const staged = (name) => path.join(process.env.TRUNK_STAGING_DIR, name);

export function stagedFiles() {
  const names = fs.readdirSync(staged(''), { recursive: true }).filter((name) => fs.statSync(staged(name)).isFile());
  return names.map((name) => name.replaceAll(path.sep, '/')).sort();
}

export const named = (pattern) => stagedFiles().find((name) => pattern.test(name));

export function hash(...contents) {
  return contents.reduce((sum, content) => sum.update(content), createHash('sha256')).digest('hex').slice(0, 16);
}

export async function bundle(entry, options) {
  const settings = { bundle: true, format: 'iife', target: 'es2022', minify: isRelease, write: false };
  return (await build({ entryPoints: [source(entry)], ...settings, ...options })).outputFiles[0].text;
}

export const readPage = () => fs.readFileSync(staged('index.html'), 'utf8');

export function editPage(edit) {
  fs.writeFileSync(staged('index.html'), edit(readPage()));
}

export function addToHead(...tags) {
  editPage((page) => page.replace('</title>', () => `</title>${tags.join('')}`));
}
