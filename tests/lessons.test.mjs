// The built-in course, and the teacher's commands on the example in docs/lessons.md.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const program = process.env.SKEP ?? path.join(root, 'target/debug/skep');
const lesson = (...args) => spawnSync(program, ['lesson', ...args], { encoding: 'utf8' });

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-lesson-'));
after(() => fs.rmSync(scratch, { recursive: true }));
function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(scratch, name)), { recursive: true });
  fs.writeFileSync(path.join(scratch, name), text);
  return path.join(scratch, name);
}

const [, example] = fs.readFileSync(path.join(root, 'docs/lessons.md'), 'utf8').match(/^````markdown\n(.*?)^````$/ms);

for (const name of fs.readdirSync(path.join(root, 'www/lessons')).filter((file) => file.endsWith('.md'))) {
  test(`the cells and solutions of ${name} work`, () => {
    const { stdout, status } = lesson('check', path.join(root, 'www/lessons', name));
    // tests/browser/udf-workbench.test.mjs runs the lesson that the command line cannot.
    const needsBrowser = /not checked: 5 cell\(s\) and 3 of 3 exercise\(s\), whose JavaScript needs the browser/;
    assert.match(stdout, name.endsWith('your-own-functions.md') ? needsBrowser : /ok, [1-9]\d* exercise/);
    assert.equal(status, 0);
  });
}

test('check accepts the example as Notepad saves it, and names what is wrong with others', () => {
  const check = (text) => lesson('check', write('lesson.md', text));
  assert.equal(check(`\ufeff${example.replaceAll('\n', '\r\n')}`).status, 0);
  assert.match(check(example.replace('rows in order', 'rows in any order')).stdout, /Line \d+: `rows in any order` is not a check/);
  assert.match(check(example.replace('order by price desc', 'order by cost')).stdout, /solution of dear-teas does not work:\nFAILED/);
  assert.match(check(`${example}\n\`\`\`hql fails\nselect 1;\n\`\`\`\n`).stdout, /marked `fails`, and succeeds/);
  assert.equal(check(`${example}\n\`\`\`hql solutoin\n\`\`\`\n`).status, 1);
});

test('publish leaves out the solutions, checks and variants, and nothing else', () => {
  const { stdout } = lesson('publish', write('lesson.md', example));
  assert.equal(stdout, example.replace(/^```(hql solution|hql variant|check)\n.*?^```\n/gms, ''));
  assert.doesNotMatch(stdout, /price desc/);
});

test('grade marks each file, with answers kept apart and off the real disk', () => {
  const handIn = (file, student, answer) => write(`in/${file}`, JSON.stringify({ student, answers: answer ? { 'dear-teas': answer } : {} }));
  const outside = path.join(scratch, 'outside');
  handIn('1.json', '=1+1', `drop table tea; insert overwrite local directory '${outside}' select 1; select * from tea`);
  handIn('2.json', '学生二', 'select name, cast(price as double) from tea where not price <= 30 order by 2 desc');
  handIn('3.json', 'c', 'select name, price from tea where price > 30 order by price');
  handIn('4.json', 'd', "select stack(2, 'Longjing', 48, 'Keemun', 33)");
  handIn('5.json', 'e');
  write('in/6.docx', 'PK');
  assert.deepEqual(lesson('grade', write('lesson.md', example), path.join(scratch, 'in')).stdout.split('\r\n'), [
    '\ufefffile,student,dear-teas,total,remarks',
    "1.json,'=1+1,0,0,dear-teas: FAILED: SemanticException [Error 10001]: Line 1:14 Table not found 'tea'",
    '2.json,学生二,1,1,""',
    '3.json,c,0,0,"dear-teas: The rows are right, but not their order, from row 1."',
    '4.json,d,0,0,"dear-teas: Right on this data, but not on other data. The rows differ: 1 missing, 0 extra."',
    '5.json,e,0,0,""',
    "6.docx,\"\",0,0,Not a file that Skep's Hand in button saved",
    '',
  ]);
  assert.equal(fs.existsSync(outside), false);
});

test('grade gives no mark to an answer in JavaScript, rather than 0', () => {
  const answer = "compile `console.log('Longjing')` as javascript named a.js; select transform (1) using 'node a.js'";
  write('scripted/1.json', JSON.stringify({ student: 'a', answers: { 'dear-teas': answer } }));
  const [, row] = lesson('grade', write('lesson.md', example), path.join(scratch, 'scripted')).stdout.split('\r\n');
  assert.equal(row, '1.json,a,"",0,"dear-teas: Not marked, as JavaScript needs the browser"');
});
