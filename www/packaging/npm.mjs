// skep.tgz: the JavaScript API as an npm package.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { bundle, source, staged } from './staging.mjs';

export async function packForNpm(engine, define) {
  const { name, description, license } = JSON.parse(fs.readFileSync(source('../package.json'), 'utf8'));
  const [, version] = /^version = "(.*)"/m.exec(fs.readFileSync(source('../Cargo.toml'), 'utf8'));
  const manifest = { name, version, description, license, type: 'module', exports: { types: './skep.d.ts', default: './skep.js' } };

  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-package-'));
  const inPackage = (file) => path.join(folder, file);
  fs.writeFileSync(inPackage('package.json'), JSON.stringify(manifest, null, 2));
  fs.writeFileSync(inPackage('skep.js'), await bundle('loader/module.ts', { define, format: 'esm', minify: false }));
  for (const file of [`${engine}.wasm.zst`, `${engine}.js`, 'skep.d.ts']) fs.copyFileSync(staged(file), inPackage(file));
  fs.copyFileSync(source('../LICENSE'), inPackage('LICENSE'));
  fs.copyFileSync(source('../docs/javascript.md'), inPackage('README.md'));
  execSync('npm pack --silent', { cwd: folder });
  fs.copyFileSync(inPackage(`${name}-${version}.tgz`), staged('skep.tgz'));
  fs.rmSync(folder, { recursive: true });
}
