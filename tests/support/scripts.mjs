// The script tests, for any engine that answers as `--batch` does.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, parse, withReply } from './transcript.mjs';

const folder = fileURLToPath(new URL('../scripts', import.meta.url));

/** What the scripts find under /root/data. */
export const DATA = path.join(folder, 'data');

export const SCRIPTS = fs.readdirSync(folder, { recursive: true }).filter((file) => !file.startsWith('data') && file.endsWith('.hql')).sort();

/** Gives each statement of a script to `ask`, and fails with all the answers that differ from those recorded. */
export async function replay(name, ask) {
  const [got, want] = [[], []];
  for (const step of parse(fs.readFileSync(path.join(folder, name), 'utf8'))) {
    const answered = withReply(step, await ask(step.sql));
    if (format([answered]) === format([step])) continue;
    got.push(answered);
    want.push(step);
  }
  assert.equal(format(got), format(want));
}
