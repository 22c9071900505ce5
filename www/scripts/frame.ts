// The page's part in running the user's scripts: a hidden frame with no origin. Removing it ends its workers.
import type { Engine } from '../loader/engine';

/** From engine/wasm/src/scripts/sandbox.rs, which talks to the frame's supervisor on `port`. */
export interface FrameOrder {
  port: MessagePort;
  srcdoc: string;
}

export function openFrame({ source, packed }: Engine, { port, srcdoc }: FrameOrder): Element | undefined {
  if (!globalThis.document) return void port.postMessage({ died: 'scripts need a page' });
  const frame = document.createElement('iframe');
  frame.sandbox.add('allow-scripts');
  frame.style.setProperty('display', 'none', 'important');
  frame.srcdoc = srcdoc;
  frame.onload = () => {
    frame.onload = null;
    frame.contentWindow?.postMessage({ id: 0, role: 'supervise', source, packed, port }, '*', [port]);
  };
  // Outside the body, which some sites replace.
  return document.documentElement.appendChild(frame);
}
