// Inside the frame: starts task workers that also hold the user's scripts, relays their messages, and ends them.
// It runs none of the user's code, so it can always answer. The other end is engine/wasm/src/scripts/sandbox.rs.
import { compile } from '../loader/engine';
import type { Script, ScriptFailure } from './script';

export interface SupervisorGreeting {
  role: 'supervise';
  source: Blob;
  packed: Blob;
  port: MessagePort;
}

interface Order {
  port: MessagePort;
  cacheBytes: number;
  scripts: Omit<Script, 'firstLine' | 'lastLine'>[];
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
function findSyntaxError(text: string): { lineno?: number; message?: string } {
  const HEADER_LINES = 2;
  try {
    Function(text);
  } catch (error) {
    if (error instanceof SyntaxError && 'lineNumber' in error) return { lineno: Number(error.lineNumber) - HEADER_LINES, message: String(error) };
  }
  return {};
}

function syntaxFailure({ lineno = 0, message = 'SyntaxError: the file does not parse' }, scripts: Script[]): ScriptFailure {
  const script = scripts.findLastIndex(({ firstLine }) => firstLine <= lineno);
  if (script < 0) return { script: scripts.length - 1, message };
  const { firstLine, lastLine } = scripts[script] as Script;
  const words = lineno > lastLine ? 'SyntaxError: the brackets do not match up by the end of the file' : message.replace(/^Uncaught /, '');
  return { script, line: Math.min(lineno, lastLine) - firstLine + 1, message: words };
}

function startWorker(engine: string, module: WebAssembly.Module, { port, cacheBytes, scripts: given }: Order) {
  const { text, scripts } = assemble(engine, given);
  const url = URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
  const worker = new Worker(url, { name: 'skep-script' });
  worker.postMessage({ role: 'work', module, cacheBytes, scripts });
  worker.onmessage = ({ data }) => port.postMessage(data, buffersOf(data));
  // Once it runs, it reports its own failures.
  worker.onerror = (event) => {
    event.preventDefault();
    port.postMessage({ failure: syntaxFailure(event.lineno ? event : findSyntaxError(text), scripts) });
  };
  port.onmessage = ({ data }) => {
    if (data !== 'terminate') return worker.postMessage(data, buffersOf(data));
    worker.terminate();
    port.close();
    URL.revokeObjectURL(url);
  };
}

export async function supervise({ source, packed, port }: SupervisorGreeting) {
  const loading = Promise.all([source.text(), compile(URL.createObjectURL(source), packed.arrayBuffer())]);
  loading.catch((error: unknown) => port.postMessage({ died: String(error) }));
  port.onmessage = ({ data }: MessageEvent<Order | 'ping'>) => {
    if (data === 'ping') port.postMessage('pong');
    else void loading.then(([engine, module]) => startWorker(engine, module, data));
  };
}
