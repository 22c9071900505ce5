// The start of every worker. The build puts wasm-bindgen's glue before it, and the rest is in engine/wasm.
import { ZSTDDecoder } from 'zstddec';
import { holdScripts, reportScriptFailure } from '../scripts/runtime';
import type { Script } from '../scripts/script';
import { supervise, type SupervisorGreeting } from '../scripts/supervisor';

interface Greeting {
  module: WebAssembly.Module;
  role: 'coordinate' | 'work';
  /** Only for a task worker inside the frame. */
  scripts?: Script[];
  port?: MessagePort;
}

declare const wasm_bindgen: Record<Greeting['role'], (greeting: Greeting) => void> & {
  initSync(options: { module: WebAssembly.Module }): void;
};

/** After a panic or a trap the instance cannot be trusted. Whoever started this worker starts another. */
function die(event: Event, cause: unknown) {
  event.preventDefault();
  if (reportScriptFailure(cause, (event as ErrorEvent).lineno)) return;
  postMessage({ died: cause instanceof Error ? cause.message : String(cause) });
  close();
}

async function start(greeting: Greeting | SupervisorGreeting | { role: 'compile'; packed: ArrayBuffer }) {
  if (greeting.role === 'compile') {
    const decoder = new ZSTDDecoder();
    await decoder.init();
    postMessage(await WebAssembly.compile(decoder.decode(new Uint8Array(greeting.packed)) as Uint8Array<ArrayBuffer>));
    awaitGreeting();
  } else if (greeting.role === 'supervise') {
    await supervise(greeting);
  } else {
    if (greeting.scripts && greeting.port) holdScripts(greeting.scripts, greeting.port);
    wasm_bindgen.initSync({ module: greeting.module });
    wasm_bindgen[greeting.role](greeting);
  }
}

function awaitGreeting() {
  addEventListener('message', ({ data }) => start(data), { once: true });
}

addEventListener('error', (event) => die(event, event.error ?? event.message));
addEventListener('unhandledrejection', (event) => die(event, event.reason));
awaitGreeting();
