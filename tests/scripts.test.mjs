// Runs every script test on the CLI. SKEP names another binary than the debug build.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Batch } from './support/batch.mjs';
import { format, parse, withReply } from './support/transcript.mjs';

const folder = fileURLToPath(new URL('scripts', import.meta.url));
const program = process.env.SKEP ?? fileURLToPath(new URL('../target/debug/skep', import.meta.url));

for (const name of fs.readdirSync(folder, { recursive: true }).filter((file) => !file.startsWith('data') && file.endsWith('.hql')).sort()) {
  test(name, async (context) => {
    const skep = new Batch(program, ['--memory']);
    context.after(() => skep.close());
    skep.copyData(path.join(folder, 'data'));
    const [got, want] = [[], []];
    for (const step of parse(fs.readFileSync(path.join(folder, name), 'utf8'))) {
      const answered = withReply(step, await skep.ask({ sql: step.sql }));
      if (format([answered]) === format([step])) continue;
      got.push(answered);
      want.push(step);
    }
    assert.equal(format(got), format(want));
  });
}
