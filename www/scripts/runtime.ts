// A script's worker, beyond what any task worker does: gives the engine its scripts, and reports their failures.
//
// Nothing here is trusted, as the user's code shares these globals. The frame and the coordinator set the limits.
import { declaringNothing, openFunction } from './functions';
import { Exit, openProgram } from './program';
import { current, format, type Instance, type Load, log, Misuse, type Script, type ScriptFailure, show, type Surroundings } from './script';

/** Made by supervisor.ts. */
declare const skepFiles: ((globals: object) => unknown)[];

let scripts: Script[] = [];

/** The innermost place in any script, as its position in `scripts` and a line of its file. */
function locate(thrown: unknown, reportedLine = 0): { script: number; line?: number } {
  const stack = thrown instanceof Error ? (thrown.stack ?? '') : '';
  const lines = [...stack.matchAll(/blob:\S*:(\d+):\d+\)?$/gm)].map(([, line]) => Number(line));
  for (const line of [...lines, reportedLine]) {
    const script = scripts.findIndex(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);
    if (script >= 0) return { script, line: line - (scripts[script] as Script).firstLine + 1 };
  }
  return { script: current.script };
}

/** Says whether a script is to blame. If so the coordinator ends this worker, since the exception has torn through the engine. */
export function reportScriptFailure(thrown: unknown, reportedLine?: number): boolean {
  if (thrown instanceof Exit) return true;
  const { script, line } = locate(thrown, reportedLine);
  if (script < 0) return false;
  const { method, arguments: values } = current;
  const subject = thrown instanceof Misuse && /^(gave|forwarded) /.test(thrown.message) ? `${method}() ` : '';
  const message = thrown instanceof Misuse ? subject + thrown.message : thrown instanceof Error ? String(thrown) : `threw ${show(thrown)}`;
  const call = values?.length ? `${method}(${values.map((value) => show(value).slice(0, 200)).join(', ')})` : undefined;
  const failure: ScriptFailure = { script, line, method, call, message: message.slice(0, 2000) };
  postMessage({ failure });
  return true;
}

function refuseTimer(): never {
  throw new Misuse('a script cannot wait for a timer');
}

function globalsFor({ file }: Script, { modules, print }: Surroundings) {
  const require = (name: string) => {
    const bare = name.replace(/^node:/, '');
    if (Object.hasOwn(modules, bare)) return modules[bare];
    throw new Misuse(`cannot require('${name}'): the modules here are ${Object.keys(modules).join(', ') || 'for TRANSFORM only'}`);
  };
  const error = (...values: unknown[]) => log(file, values);
  const out = print ? (...values: unknown[]) => print(`${format(values)}\n`) : error;
  const module = { exports: {} };
  return {
    require: Object.assign(require, { main: print && module }),
    module,
    exports: module.exports,
    process: modules.process,
    console: { log: out, info: out, debug: out, warn: error, error },
    setTimeout: refuseTimer,
    setInterval: refuseTimer,
  };
}

/** The engine calls this, and then its result. The file runs again for each instance, so no task sees another's variables. */
function openScript(name: string): Instance {
  const at = scripts.findIndex((script) => script.name === name);
  const script = scripts[at] as Script;
  const load: Load = (surroundings) => skepFiles[at]?.(globalsFor(script, surroundings));
  let instance: Instance | undefined;
  return (method, ...batch) => {
    Object.assign(current, { script: at, method, arguments: undefined });
    instance ??= script.arguments ? openProgram(script, load) : script.className ? openFunction(script, load) : declaringNothing;
    const outputs = instance(method, ...batch);
    // A program may go on between calls.
    Object.assign(current, { script: script.arguments ? at : -1, arguments: undefined });
    return outputs;
  };
}

/** From now on this worker's messages go by `port`, as the frame that started it is not who it works for. */
export function holdScripts(given: Script[], port: MessagePort) {
  scripts = given;
  port.onmessage = ({ data }) => dispatchEvent(new MessageEvent('message', { data }));
  Object.assign(globalThis, { skepOpenScript: openScript, postMessage: port.postMessage.bind(port) });
}
