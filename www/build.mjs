// Trunk's post-build hook: bundles the TypeScript into the site that Trunk has staged.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const site = process.env.TRUNK_STAGING_DIR;

function bundle(entry, output, options) {
  return build({
    entryPoints: [fileURLToPath(new URL(entry, import.meta.url))],
    outfile: path.join(site, output),
    bundle: true,
    format: 'iife',
    target: 'es2022',
    minify: process.env.TRUNK_PROFILE === 'release',
    ...options,
  });
}

await bundle('page/main.ts', 'page.js');
