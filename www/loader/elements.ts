// The custom elements, which show their text as it is until they come near the screen. Then www/embed takes over.
import { loadPage, option } from './site';

const CODE_BLOCKS = 'pre.hql,pre:has(>.language-hql),.language-hql pre,.highlight-hql pre';
const STYLE = `:host{display:block;margin:1em 0}:host([hidden]){display:none}:host(skep-workbench){height:640px}
#waiting{display:block;padding:1em;border:1px solid #8886;border-radius:8px;font:13px/1.6 monospace;white-space:pre-wrap}`;

export function defineElements(warmUp: () => Promise<unknown>): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  const near = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && (entry.target as SkepElement).start()),
    { rootMargin: '400px' },
  );

  class SkepElement extends HTMLElement {
    #life = new AbortController();
    readonly #waiting = Object.assign(document.createElement('slot'), { id: 'waiting' });

    constructor() {
      super();
      this.attachShadow({ mode: 'open' }).adoptedStyleSheets = [sheet];
    }

    connectedCallback() {
      this.#life = new AbortController();
      this.shadowRoot?.replaceChildren(this.#waiting);
      near.observe(this);
    }

    disconnectedCallback() {
      near.unobserve(this);
      this.#life.abort();
    }

    start() {
      const { signal } = this.#life;
      near.unobserve(this);
      // Its failure is reported when a session is opened.
      warmUp().catch(() => {});
      loadPage()
        .then(() => SkepPage?.embed(this, signal))
        .catch((error: Error) => this.#waiting.before(Object.assign(document.createElement('p'), { role: 'alert', textContent: `Skep: ${error.message}` })));
    }
  }
  for (const kind of ['cell', 'workbench', 'lesson']) customElements.define(`skep-${kind}`, class extends SkepElement {});

  const blocks = option('code-blocks');
  if (typeof blocks === 'string') convertCodeBlocks(blocks || CODE_BLOCKS);
  addEventListener('message', ({ data, source }) => {
    if (data?.type !== 'skep-height') return;
    for (const frame of document.querySelectorAll('iframe')) if (frame.contentWindow === source) frame.style.height = `${Number(data.height)}px`;
  });
}

/** Many sites swap their content without a new page, so this goes on looking. */
function convertCodeBlocks(selector: string): void {
  const convert = () => {
    if (document.readyState === 'loading') return;
    for (const block of document.querySelectorAll(selector)) {
      if (block.closest('skep-cell')) continue;
      const { textContent } = block.querySelector('code') ?? block;
      block.replaceWith(Object.assign(document.createElement('skep-cell'), { textContent }, block.id && { id: block.id }));
    }
  };
  new MutationObserver(convert).observe(document, { childList: true, subtree: true });
  document.addEventListener('DOMContentLoaded', convert);
  convert();
}
