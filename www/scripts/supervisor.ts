// Inside the frame: has it start and end task workers that also hold the user's scripts, and relays their messages.
// It runs none of the user's code, so it can always answer. The other end is engine/wasm/src/scripts/sandbox.rs.
import { compile } from '../loader/engine';
import type { Script, ScriptFailure } from './script';

export interface SupervisorGreeting {
  role: 'supervise';
  source: Blob;
  packed: ArrayBuffer;
  port: MessagePort;
}

interface Order {
  port: MessagePort;
  cacheBytes: number;
  scripts: Omit<Script, 'firstLine' | 'lastLine'>[];
}

interface LoadFailure {
  lineno?: number;
  message?: string;
}

const countLines = (text: string) => text.split(/\r\n|[\r\n\u2028\u2029]/).length;
const buffersOf = (data: unknown) => (Array.isArray(data) ? data.filter((part) => part instanceof ArrayBuffer) : []);

/** Each file becomes a function after the engine's own code. That needs no `eval`, which a page's policy may forbid. */
function assemble(engine: string, given: Order['scripts']): { text: string; scripts: Script[] } {
  let text = `${engine}\n;self.skepFiles=[];`;
  const scripts = given.map((script) => {
    const firstLine = countLines(text) + 1;
    const result = script.className ? `typeof ${script.className}=='function'?${script.className}:null` : 'null';
    const source = script.source.replace(/^\ufeff?#!/, '//');
    text += `\nskepFiles.push(({require,module,exports,process,console,setTimeout,setInterval})=>(()=>{${source}\n;return ${result}})());`;
    return { ...script, firstLine, lastLine: firstLine + countLines(source.trimEnd()) - 1 };
  });
  return { text, scripts };
}

/** Firefox does not say why a worker's text did not parse. This asks it again, unless the page's policy forbids that. */
function findSyntaxError(text: string): LoadFailure {
  const HEADER_LINES = 2;
  try {
    Function(text);
  } catch (error) {
    if (error instanceof SyntaxError && 'lineNumber' in error) return { lineno: Number(error.lineNumber) - HEADER_LINES, message: String(error) };
  }
  return {};
}

function syntaxFailure({ lineno = 0, message = 'SyntaxError: the file does not parse' }: LoadFailure, scripts: Script[]): ScriptFailure {
  const script = scripts.findLastIndex(({ firstLine }) => firstLine <= lineno);
  if (script < 0) return { script: scripts.length - 1, message };
  const { firstLine, lastLine } = scripts[script] as Script;
  const words = lineno > lastLine ? 'SyntaxError: the brackets do not match up by the end of the file' : message.replace(/^Uncaught /, '');
  return { script, line: Math.min(lineno, lastLine) - firstLine + 1, message: words };
}

/** What to do if a worker's text does not parse, by the id that the frame knows it by. Once it runs, it speaks for itself. */
const onLoadFailure = new Map<number, (report: LoadFailure) => void>();
let lastId = 0;

function startWorker(engine: string, module: WebAssembly.Module, { port, cacheBytes, scripts: given }: Order) {
  const { text, scripts } = assemble(engine, given);
  const id = ++lastId;
  const { port1: worker, port2 } = new MessageChannel();
  const source = new Blob([text], { type: 'text/javascript' });
  postMessage({ id, source, role: 'work', module, cacheBytes, scripts, port: port2 }, { transfer: [port2] });
  onLoadFailure.set(id, (report) => port.postMessage({ failure: syntaxFailure(report.lineno ? report : findSyntaxError(text), scripts) }));
  worker.onmessage = ({ data }) => port.postMessage(data, buffersOf(data));
  port.onmessage = ({ data }) => {
    if (data !== 'terminate') return worker.postMessage(data, buffersOf(data));
    port.onmessage = null;
    postMessage({ id });
    onLoadFailure.delete(id);
    worker.close();
    port.close();
  };
}

export async function supervise({ source, packed, port }: SupervisorGreeting) {
  const compiler = new Worker(URL.createObjectURL(source));
  const loading = Promise.all([source.text(), compile(compiler, Promise.resolve(packed)).finally(() => compiler.terminate())]);
  addEventListener('message', ({ data }) => onLoadFailure.get(data.id)?.(data));
  addEventListener('error', (event) => port.postMessage({ died: event.message }));
  addEventListener('unhandledrejection', (event) => port.postMessage({ died: String(event.reason) }));
  port.onmessage = ({ data }: MessageEvent<Order | 'ping'>) => {
    if (data === 'ping') port.postMessage('pong');
    else void loading.then(([engine, module]) => startWorker(engine, module, data));
  };
}
