// Talks to a program that speaks the --batch protocol: the skep CLI, or real Hive behind a wrapper.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';

export class Batch {
  /** Starts `program` with a scratch folder as its local disk. */
  constructor(program, args = []) {
    this.root = fs.mkdtempSync(path.join(os.tmpdir(), 'skep-batch-'));
    fs.mkdirSync(path.join(this.root, 'root'));
    this.child = spawn(program, [...args, '--batch', '--local-root', this.root], {
      stdio: ['pipe', 'pipe', 'inherit'],
      env: { ...process.env, TZ: 'UTC' },
    });
    this.replies = readline.createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
  }

  /** Makes the files of `folder` the program's /root/data. */
  copyData(folder) {
    fs.cpSync(folder, path.join(this.root, 'root/data'), { recursive: true });
  }

  async ask(request) {
    this.child.stdin.write(`${JSON.stringify(request)}\n`);
    const { value, done } = await this.replies.next();
    if (done) throw new Error(`the program ended during ${JSON.stringify(request)}`);
    return JSON.parse(value);
  }

  close() {
    this.child.kill();
    fs.rmSync(this.root, { recursive: true, force: true });
  }
}
