// The page's end of the line to the coordinator, which it replaces if it dies or will not stop.
import { openFrame, type FrameOrder } from '../scripts/frame';
import type { Storage, StorageNews } from './api';
import { type Engine, newCoordinator, NO_WORKER } from './engine';
import { Memory, type MemoryOrder } from './memory';

/** How long a coordinator may take to notice a cancel. */
const PATIENCE_MS = 800;

interface Settings {
  storage: Storage;
  name: string;
  workers: number;
  history: boolean;
}

interface CallOptions<Event> {
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
  transfer?: Transferable[];
}

interface Pending {
  resolve(value: unknown): void;
  reject(reason: unknown): void;
  signal?: AbortSignal;
  onEvent?(event: unknown): void;
}

/** Sent by engine/wasm/src/page.rs, but for `died`, which comes from worker.ts. */
type Notice =
  | { reply: [id: number, value: unknown] }
  | { failure: [id: number, failure: { message: string; cancelled: boolean }] }
  | { event: [id: number, value: unknown] }
  | { cancelling: number }
  | { state: [name: string | number, part: ArrayBuffer | undefined][] }
  | { storage: StorageNews }
  | { memory: MemoryOrder }
  | { frame: FrameOrder }
  | { died: string };

/** The call was lost with its coordinator. The session goes on with another. */
export class Restarted extends Error {}

/**
 * Shares a Web Lock until the function that it gives is called or the tab is gone, so that a coordinator can tell what
 * a closed tab has left from what an open one is using. Plain-HTTP pages have no locks.
 */
function announcePresence(name: string): Promise<(() => void) | undefined> {
  return new Promise((held) => {
    if (!navigator.locks) return held(undefined);
    navigator.locks.request(name, { mode: 'shared' }, () => new Promise<void>(held)).catch(() => held(undefined));
  });
}

export class Connection {
  readonly #memory = new Memory();
  readonly #pending = new Map<number, Pending>();
  #worker: Worker | undefined;
  /** Where the user's scripts run. */
  #frame: Element | undefined;
  #lastId = 0;
  /** All that the next coordinator needs of the session; see engine/wasm/src/keepsake.rs. */
  readonly #state = new Map<string | number, ArrayBuffer>();
  #leave: (() => void) | undefined;
  #deadline: number | undefined;
  #closed = false;

  private constructor(
    private readonly engine: Engine,
    private readonly settings: Settings,
    private readonly onStorage?: (news: StorageNews) => void,
  ) {}

  static async open(engine: Engine, settings: Settings, onStorage?: (news: StorageNews) => void): Promise<Connection> {
    const connection = new Connection(engine, settings, onStorage);
    if (settings.storage === 'indexeddb') connection.#leave = await announcePresence(`skep/${settings.name}`);
    try {
      await connection.call('open');
    } catch (error) {
      connection.#stop(error);
      connection.#leave?.();
      throw error;
    }
    return connection;
  }

  async call<Reply, Event = never>(call: unknown, options: CallOptions<Event> = {}): Promise<Reply> {
    const { signal, onEvent, transfer = [] } = options;
    if (this.#closed) throw new Error('This Skep session is closed');
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    this.#worker ??= this.#start();
    this.#worker.postMessage({ call: [id, call] }, transfer);
    const cancel = () => this.#cancel(id);
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise<Reply>((resolve, reject) => this.#pending.set(id, { resolve, reject, signal, onEvent }));
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.#pending.delete(id);
    }
  }

  /** An idle session first drops its temporary tables. */
  async close() {
    const farewell = this.#worker && this.#pending.size === 0 ? this.call('close') : undefined;
    this.#closed = true;
    try {
      await farewell;
    } finally {
      this.#stop(new Error('This Skep session was closed'));
      this.#leave?.();
    }
  }

  #start(): Worker {
    const worker = this.engine.spare ?? newCoordinator(this.engine.script);
    this.engine.spare = undefined;
    worker.onmessage = (event: MessageEvent<Notice>) => this.#receive(event.data);
    worker.onerror = () => this.#stop(new Error(NO_WORKER));
    const { module, source } = this.engine;
    worker.postMessage({ module, source, role: 'coordinate', ...this.settings, state: this.#state });
    return worker;
  }

  #stop(reason: unknown) {
    this.#clearDeadline();
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#frame?.remove();
    for (const call of this.#pending.values()) call.reject(reason);
  }

  #cancel(id: number) {
    this.#worker?.postMessage({ cancel: id });
    this.#deadline ??= setTimeout(() => this.#stop(new Restarted('Query was cancelled, by restarting the engine')), PATIENCE_MS);
  }

  #clearDeadline() {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
  }

  #receive(notice: Notice) {
    if ('reply' in notice) this.#pending.get(notice.reply[0])?.resolve(notice.reply[1]);
    else if ('event' in notice) this.#pending.get(notice.event[0])?.onEvent?.(notice.event[1]);
    else if ('failure' in notice) {
      const [id, { message, cancelled }] = notice.failure;
      const call = this.#pending.get(id);
      call?.reject(cancelled ? call.signal?.reason : new Error(message));
    } else if ('cancelling' in notice) this.#clearDeadline();
    else if ('storage' in notice) this.onStorage?.(notice.storage);
    else if ('frame' in notice) {
      this.#frame?.remove();
      this.#frame = openFrame(this.engine, notice.frame);
    } else if ('state' in notice) {
      for (const [name, part] of notice.state) {
        if (part) this.#state.set(name, part);
        else this.#state.delete(name);
      }
    } else if ('memory' in notice) {
      const answer = this.#memory.obey(notice.memory);
      if (answer !== undefined) this.#worker?.postMessage({ memory: answer }, answer instanceof ArrayBuffer ? [answer] : []);
    } else this.#stop(new Restarted(`Skep's engine failed and was restarted: ${notice.died}`));
  }
}
