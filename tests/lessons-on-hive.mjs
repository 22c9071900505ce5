// Runs lessons on Skep and on real Hive, and prints where they differ: node tests/lessons-on-hive.mjs SKEP HIVE LESSON...
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Batch } from './support/batch.mjs';

const [skep, hive, ...lessons] = process.argv.slice(2);

/** What each statement prints, in order if it asks for one. EXPLAIN and the sizes of binary files differ by design. */
async function run(engine, files, script) {
  for (const [file, text] of files) {
    fs.mkdirSync(path.dirname(path.join(engine.root, file)), { recursive: true });
    fs.writeFileSync(path.join(engine.root, file), text);
  }
  const answers = [];
  for (const sql of script.split(/;\s*(?:\n|$)/).filter(Boolean)) {
    const { stdout, error } = await engine.ask({ sql });
    const lines = /^(explain|dfs -du)/.test(sql) ? [] : stdout.replace(/\d{10,}/g, 'N').split('\n');
    answers.push([sql, error === null ? (/(order|sort|cluster) by [^)]*$/.test(sql) ? lines : lines.sort()).join('\n') : 'fails']);
  }
  engine.close();
  return answers;
}

for (const lesson of lessons) {
  const { files, setup, parts } = JSON.parse(execFileSync(skep, ['lesson', 'json', lesson], { encoding: 'utf8' }));
  const cells = parts.flatMap((part) => part.Cell?.hql ?? []);
  const solutions = parts.flatMap((part) => part.Exercise?.solution ?? []);
  const script = [setup.trim(), ...cells, ...solutions].join('\n');
  if (/\bas javascript named\b|\badd files? .*\.js\b/i.test(script)) {
    console.log(`${lesson}: not compared, as neither Hive nor the command line runs its JavaScript functions`);
    continue;
  }
  const [ours, theirs] = await Promise.all([run(new Batch(skep, ['--memory']), files, script), run(new Batch(hive), files, script)]);
  const differences = ours.map(([sql, answer], at) => [sql, answer, theirs[at][1]]).filter(([, a, b]) => a !== b);
  console.log(`${lesson}: ${ours.length - differences.length} of ${ours.length} statements agree`);
  for (const [sql, answer, expected] of differences) console.log(`${sql}\nSkep:\n${answer}\nHive:\n${expected}`);
  if (differences.length > 0) process.exitCode = 1;
}
