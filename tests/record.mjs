// Records what real Hive prints into script tests: node tests/record.mjs HIVE SCRIPT...
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Batch } from './support/batch.mjs';
import { format, maskTimes, parse, withReply } from './support/transcript.mjs';

const [program, ...scripts] = process.argv.slice(2);
for (const script of scripts) {
  const hive = new Batch(program);
  hive.copyData(fileURLToPath(new URL('scripts/data', import.meta.url)));
  const steps = [];
  for (const step of parse(fs.readFileSync(script, 'utf8'))) {
    const { stdout, error } = await hive.ask({ sql: step.sql });
    steps.push(withReply(step, { stdout: maskTimes(stdout), error }));
  }
  fs.writeFileSync(script, format(steps));
  hive.close();
}
