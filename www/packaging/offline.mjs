// The two ways to run with no network: as an installed app, and as one file.
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { addToHead, bundle, hash, named, readPage, staged, stagedFiles } from './staging.mjs';

const loadedFiles = () => stagedFiles().filter((name) => !name.endsWith('.d.ts'));

export async function makeInstallable() {
  const icons = [{ src: named(/^icon.*\.svg$/), sizes: 'any', type: 'image/svg+xml' }];
  const manifest = { name: 'Skep', description: 'Apache Hive 3.1.3 in a browser tab', start_url: './', display: 'standalone', icons };
  fs.writeFileSync(staged('skep.webmanifest'), JSON.stringify(manifest));
  fs.writeFileSync(staged('install.js'), await bundle('offline/install.ts'));
  addToHead('<link rel="manifest" href="skep.webmanifest">', '<script src="install.js" defer></script>');

  const files = loadedFiles();
  const version = hash(...files.map((name) => fs.readFileSync(staged(name))));
  const asRequested = (name) => name + (readPage().split(`src="${name}`)[1]?.match(/^\?\w+/)?.[0] ?? '');
  const define = { FILES: JSON.stringify(files.map(asRequested)), VERSION: JSON.stringify(version) };
  fs.writeFileSync(staged('service-worker.js'), await bundle('offline/service-worker.ts', { define }));
}

/** The page, with every other file of the site inside it. */
export async function makeSingleFile() {
  const packed = (name) => [name, gzipSync(fs.readFileSync(staged(name)), { level: 9 }).toString('base64')];
  const files = Object.fromEntries(loadedFiles().filter((name) => !/\.html$|^frame-/.test(name)).map(packed));
  const contents = { files, scripts: ['skep.js', named(/^course-/), named(/^page-/)] };
  const styles = fs.readFileSync(staged(named(/^styles-/)), 'utf8');
  const icon = fs.readFileSync(staged(named(/^icon.*\.svg$/)), 'base64');
  const tail = [
    `<script type="application/json" id="packed">${JSON.stringify(contents)}</script>`,
    `<script type="module">${await bundle('offline/unpack.ts', { format: 'esm' })}</script>`,
  ];
  return readPage()
    .replace(/<script.*?<\/script>|<link [^>]*>/gs, '')
    .replace('</title>', () => `</title><link rel="icon" href="data:image/svg+xml;base64,${icon}"><style>${styles}</style>`)
    .replace('</body>', () => `${tail.join('')}</body>`);
}
