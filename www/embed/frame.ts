// embed.html: one element, as its address describes it, for sites that allow an iframe but no script.
import { hash } from './hash';

const PASSED_ON = ['lang', 'theme', 'panels', 'persist', 'sample'];

const given = new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);
const isChinese = /^zh/i.test(given.get('lang') ?? navigator.language);

/** The one site that may hear from this frame. */
function listeningOrigin(): string | null {
  const address = given.get('origin');
  if (address === null) return null;
  if (/^https?:\/\/[^*]+$/i.test(address) && URL.canParse(address)) return new URL(address).origin;
  throw new Error(isChinese ? 'origin 必须是一个网站，例如 https://example.edu' : 'origin must be one site, such as https://example.edu');
}

/** Puts `text` in the page, and gives the name by which an attribute refers to it. */
function hold(text: string): string {
  const id = `held-${document.body.children.length}`;
  document.body.append(Object.assign(document.createElement('pre'), { id, hidden: true, textContent: text }));
  return `#${id}`;
}

function makeElement(origin: string | null): HTMLElement {
  const [src, builtIn, markdown] = ['src', 'lesson', 'markdown'].map((name) => given.get(name));
  const kind = (src ?? builtIn ?? markdown) !== null ? 'lesson' : given.has('workbench') ? 'workbench' : 'cell';
  const element = document.createElement(`skep-${kind}`);
  const text = markdown ?? given.get('hql') ?? '';
  const files = given.getAll('file').map((file) => {
    const [, path = '', content = ''] = /^(.*)\n?([^]*)/.exec(file) ?? [];
    return `${path.replace(/^(?!\/)/, '/root/data/').replace(/[^/]+/g, encodeURIComponent)}=${hold(content)}`;
  });
  const name = given.get('name') ?? src ?? builtIn ?? markdown?.match(/^# .*/m)?.[0] ?? hash(text);
  const attributes = {
    ...Object.fromEntries(PASSED_ON.map((attribute) => [attribute, given.get(attribute)])),
    id: given.get('name'),
    src,
    name: builtIn,
    setup: given.getAll('setup').map(hold).join(' '),
    data: files.join(' '),
    // With the origin in it, no site hears of work that was done under another.
    warehouse: `frame ${origin ?? ''} ${name}`,
  };
  for (const [attribute, value] of Object.entries(attributes)) if (typeof value === 'string') element.setAttribute(attribute, value);
  element.textContent = text;
  Object.assign(element.style, { margin: 0, height: kind === 'workbench' ? '100vh' : '' });
  return element;
}

function start(): void {
  const origin = listeningOrigin();
  const element = makeElement(origin);
  const post = (message: object) => origin && window !== parent && parent.postMessage(message, origin);
  document.querySelector('main')?.append(element);
  for (const type of ['skep-result', 'skep-check']) {
    element.addEventListener(type, (event) => post({ type, name: given.get('name'), ...(event as CustomEvent<object>).detail }));
  }
  // A workbench fills whatever frame it is given.
  if (element.localName === 'skep-workbench') return;
  const requestResize = () => window !== parent && (window as { requestResize?(): void }).requestResize?.();
  new ResizeObserver(() => {
    // Some learning platforms know this subject, and browsers with `frame-sizing` need no message.
    post({ type: 'skep-height', subject: 'lti.frameResize', height: Math.ceil(document.body.getBoundingClientRect().height) });
    requestResize();
  }).observe(document.body);
  // Chromium may measure a frame before it has been laid out, and find nothing.
  addEventListener('resize', requestResize);
}

document.documentElement.lang = isChinese ? 'zh-Hans' : 'en';
// That leaves room for completions, and no browser's `frame-sizing` goes lower.
Object.assign(document.body.style, { margin: 0, minHeight: '150px' });
addEventListener('hashchange', () => location.reload());
try {
  start();
} catch (error) {
  document.querySelector('main')?.append(Object.assign(document.createElement('p'), { role: 'alert', textContent: `Skep: ${(error as Error).message}` }));
}
