// Skep's own files, from the folder that skep.js came from, whichever page it is in.

/** Filled in by www/build.mjs. */
declare const PAGE_SCRIPT: string;

const tag = document.currentScript as HTMLScriptElement | null;
export const base = new URL(tag?.src || document.baseURI);

/** An option for the whole page: `data-NAME` on the script tag or, where a site cannot write that, `skep.js?NAME`. */
export const option = (name: string) => tag?.getAttribute(`data-${name}`) ?? (tag && base.searchParams.get(name));

let lent: Promise<Record<string, Blob>> | undefined;

/**
 * A page may not read another origin's files unless their server says so, and never those on a disk. It may frame
 * them, though, and skep.html holds them all: www/offline/unpack.ts hands them over.
 */
function borrow(): Promise<Record<string, Blob>> {
  return new Promise((resolve, reject) => {
    const frame = document.createElement('iframe');
    const channel = new MessageChannel();
    const timer = () => setTimeout(() => reject(new Error(`Could not download Skep from ${base}`)), 20_000);
    channel.port1.onmessage = ({ data }) => {
      resolve(data);
      frame.remove();
    };
    frame.onload = () => {
      frame.contentWindow?.postMessage('lend', '*', [channel.port2]);
      timer();
    };
    frame.style.display = 'none';
    frame.src = new URL(`skep.html?${PAGE_SCRIPT}#lend`, base).href;
    document.documentElement.append(frame);
  });
}

export async function fetchFile(url: URL): Promise<Response> {
  try {
    if (!lent) return await fetch(url);
  } catch (error) {
    if (origin !== 'null' && origin === url.origin && url.protocol !== 'file:') throw error;
  }
  lent ??= borrow();
  const file = await lent.catch((error: unknown) => {
    lent = undefined;
    throw error;
  });
  const found = file[url.pathname.replace(/.*\//, '')];
  return new Response(found, { status: found ? 200 : 404 });
}

export function loadScript(name: string): Promise<unknown> {
  return new Promise((onload, reject) => {
    const src = new URL(name, base).href;
    const onerror = () => reject(new Error(`Could not download ${src}`));
    document.head.append(Object.assign(document.createElement('script'), { src, charset: 'utf-8', onload, onerror }));
  });
}

let page: Promise<unknown> | undefined;

/** Defines `SkepPage`: the editor, and all that draws. */
export async function loadPage(): Promise<void> {
  if (globalThis.SkepPage) return;
  page ??= loadScript(PAGE_SCRIPT).finally(() => (page = undefined));
  await page;
}
