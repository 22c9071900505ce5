// A TRANSFORM's program, with the little of Node.js that reads standard input and prints, so that it runs on a cluster too.
// The caller is engine/executor/src/operators/user_program.rs.
import { joinBytes, type Packed } from './columns';
import { type Instance, type Load, log, Misuse, type Script } from './script';

const MOST_BYTES = 256 << 20;

type Listener = (text: string) => void;

/** Thrown by `process.exit(0)`, to unwind the program. */
export class Exit extends Error {}

/** Standard input as a program sees it, in pieces or in lines: as events, or with `for await`. */
class Stream {
  readonly #listeners: Record<string, Listener[]> = {};
  #hasEnded = false;

  constructor(readonly piece: 'data' | 'line') {}

  on(event: string, listener: Listener) {
    (this.#listeners[event] ??= []).push(listener);
    return this;
  }

  once(event: string, listener: Listener) {
    let isDue = true;
    return this.on(event, (text) => isDue && ((isDue = false), listener(text)));
  }

  setEncoding() {
    return this;
  }

  resume() {
    return this;
  }

  emit(event: string, text = '') {
    if (!this.#hasEnded) for (const listener of this.#listeners[event] ?? []) listener(text);
  }

  close() {
    const listeners = this.#hasEnded ? [] : [...(this.#listeners.end ?? []), ...(this.#listeners.close ?? [])];
    this.#hasEnded = true;
    for (const listener of listeners) listener('');
  }

  [Symbol.asyncIterator](): AsyncIterator<string> {
    let waiting: string[] = [];
    let next = 0;
    let wake: (() => void) | undefined;
    this.on(this.piece, (text) => waiting.push(text) === 1 && wake?.()).on('close', () => wake?.());
    return {
      next: async () => {
        if (next === waiting.length && !this.#hasEnded) {
          [waiting, next] = [[], 0];
          await new Promise<void>((resolve) => (wake = resolve));
        }
        return next < waiting.length ? { value: waiting[next++] as string } : { done: true, value: undefined };
      },
    };
  }
}

function checkStatus(status: number) {
  if (status) throw new Misuse(`exited with status ${status}`);
}

class Program {
  readonly stdin = new Stream('data');
  readonly process = { exitCode: 0 };
  readonly readers: Stream[] = [];
  /** All of the input, for a program that asks for it at once. */
  whole: string | undefined;
  hasExited = false;
  #printed = '';

  constructor(readonly script: Script) {}

  readonly print = (text: unknown) => {
    if (!this.hasExited) this.#printed += String(text);
    if (this.#printed.length > MOST_BYTES) throw new Misuse(`printed more than ${MOST_BYTES >> 20} MB for one batch of rows`);
    return true;
  };

  start(load: Load) {
    const { file, arguments: given = [] } = this.script;
    const exit = (status = this.process.exitCode) => {
      checkStatus(status);
      this.hasExited = true;
      throw new Exit();
    };
    const stderr = { write: (text: unknown) => log(file, [String(text).replace(/\n$/, '')]) };
    Object.assign(this.process, { argv: ['node', file, ...given], env: {}, stdin: this.stdin, stdout: { write: this.print }, stderr, exit });
    const readFileSync = (path: unknown) => {
      if (path !== 0 && path !== '/dev/stdin') throw new Misuse(`cannot read ${String(path)}: a script can read only its standard input`);
      return this.whole;
    };
    const createInterface = () => this.readers[this.readers.push(new Stream('line')) - 1];
    load({ modules: { process: this.process, fs: { readFileSync }, readline: { createInterface } }, print: this.print });
  }

  /** `text` is whole lines. */
  feed(text: string) {
    this.stdin.emit('data', text);
    if (this.readers.length === 0) return;
    const lines = text.split(/\r\n|\r|\n/);
    if (lines.at(-1) === '') lines.pop();
    for (const line of lines) for (const reader of this.readers) reader.emit('line', line);
  }

  /** Unless that is all, a line that is not finished waits for its end. */
  takePrinted(isAll: boolean): string {
    const end = isAll ? this.#printed.length : this.#printed.lastIndexOf('\n') + 1;
    const lines = this.#printed.slice(0, end);
    this.#printed = this.#printed.slice(end);
    return lines;
  }

  run(work: () => void) {
    try {
      if (!this.hasExited) work();
    } catch (error) {
      if (!(error instanceof Exit)) throw error;
    }
  }
}

export function openProgram(script: Script, load: Load): Instance {
  const program = new Program(script);
  const decode = (bytes: Uint8Array) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  // Such a program cannot start until the input has ended.
  const held: Uint8Array[] | undefined = /\breadFileSync\s*\(/.test(script.source) ? [] : undefined;
  let heldBytes = 0;
  let stage: 'reading' | 'settling' | 'ended' = 'reading';
  if (!held) program.run(() => program.start(load));

  function input(bytes: Uint8Array) {
    if (!held) return program.run(() => program.feed(decode(bytes)));
    if ((heldBytes += bytes.length) > MOST_BYTES) throw new Misuse(`cannot take over ${MOST_BYTES >> 20} MB with readFileSync; use readline`);
    held.push(bytes);
  }

  function end() {
    stage = 'settling';
    program.run(() => {
      if (held) {
        program.whole = decode(joinBytes(held));
        program.start(load);
        program.feed(program.whole);
      }
      for (const stream of [...program.readers, program.stdin]) stream.close();
    });
    // By the first timer its promises have settled, and by the second any rejection has been reported.
    setTimeout(() => setTimeout(() => (stage = 'ended')));
  }

  return (method, _rows, inputs) => {
    const [column] = inputs as [Packed];
    if (method === 'input') input(column.bytes);
    else if (stage === 'reading') end();
    else if (stage === 'ended' && !program.hasExited) checkStatus(program.process.exitCode);
    const bytes = new TextEncoder().encode(stage === 'settling' ? '' : program.takePrinted(stage === 'ended'));
    return [{ ...column, heads: Int32Array.of(stage === 'settling' ? -1 : bytes.length), bytes }];
  };
}
