// The page's end of `skep serve --connect`, which answers the engine's requests from a HiveServer2 (engine/bridge).

/** A frame is one byte of these, its length, and a message. Any other kind only shows that the bridge is alive. */
const EVENT = 1;
const ANSWER = 2;
const TOKEN = 'skep.token';

interface Options {
  signal?: AbortSignal;
  onEvent?: (event: Uint8Array) => void;
}

/** The address of the HiveServer2, if a bridge served this page. */
export function connectedServer(): string | undefined {
  return document.querySelector<HTMLMetaElement>('meta[name="skep-server"]')?.content;
}

/** It comes in the link's fragment, and leaves the address bar at once so that it is not copied or bookmarked. */
function token(): string {
  const given = /^#token=(\w+)$/.exec(location.hash)?.[1];
  if (given) {
    sessionStorage.setItem(TOKEN, given);
    history.replaceState(null, '', location.pathname);
  }
  return sessionStorage.getItem(TOKEN) ?? '';
}

function post(path: string, body?: Uint8Array<ArrayBuffer>): Promise<Response> {
  return fetch(`/bridge/${path}`, { method: 'POST', body, headers: { Authorization: `Bearer ${token()}` } });
}

/** Gives a function that reads exactly so many bytes. */
function reading(body: ReadableStream<Uint8Array>): (length: number) => Promise<Uint8Array> {
  const reader = body.getReader();
  let rest: Uint8Array = new Uint8Array();
  return async (length) => {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length; ) {
      if (rest.length === 0) {
        const { done, value } = await reader.read();
        if (done) throw new Error('the answer was cut short');
        rest = value;
      }
      const part = rest.subarray(0, length - filled);
      bytes.set(part, filled);
      filled += part.length;
      rest = rest.subarray(part.length);
    }
    return bytes;
  };
}

async function request(message: Uint8Array<ArrayBuffer>, { signal, onEvent }: Options): Promise<Uint8Array> {
  const response = await post('request', message);
  // Aborting the fetch would lose the events that say how the statement ended.
  const cancel = () => void post(`cancel/${response.headers.get('Skep-Request')}`).catch(() => {});
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  try {
    const read = reading(response.body!);
    for (;;) {
      const head = new DataView((await read(5)).buffer);
      const content = await read(head.getUint32(1));
      if (head.getUint8(0) === ANSWER) return content;
      if (head.getUint8(0) === EVENT) onEvent?.(content);
    }
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}

/** Stands in for an open session of the engine. */
export function openBridge() {
  const lost = () => Promise.reject(new DOMException('skep serve is not answering', 'NetworkError'));
  return { request: (message: Uint8Array<ArrayBuffer>, options: Options) => request(message, options).catch(lost) };
}
