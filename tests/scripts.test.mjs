// Runs every script test on the CLI. SKEP names another binary than the debug build.
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Batch } from './support/batch.mjs';
import { DATA, replay, SCRIPTS } from './support/scripts.mjs';

const program = process.env.SKEP ?? fileURLToPath(new URL('../target/debug/skep', import.meta.url));

for (const name of SCRIPTS) {
  test(name, async (context) => {
    const skep = new Batch(program, ['--memory']);
    context.after(() => skep.close());
    skep.copyData(DATA);
    await replay(name, (sql) => skep.ask({ sql }));
  });
}
