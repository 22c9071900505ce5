// Brings an element to life, in a shadow root that neither the page's styles nor its shortcuts reach.
import type { Embedder, Look } from 'skep-web-ui';
import { loadStyles, loadUi } from '../page/ui';
import { chosen, fellows, isChinese, kindOf, panels, textOf } from './attributes';
import { isBare, readLesson } from './data';
import { Group } from './group';

/** Sites bind single keys, such as `s` for search, and see only the element, not the editor inside it. */
const KEPT_INSIDE = ['keydown', 'keypress', 'keyup', 'beforeinput', 'input', 'copy', 'cut', 'paste'];

const parsed = new Promise((resolve) => (document.readyState === 'loading' ? document.addEventListener('DOMContentLoaded', resolve) : resolve(0)));

/** `life` ends when the element leaves the page. */
export async function embed(element: HTMLElement, life: AbortSignal): Promise<void> {
  const kind = kindOf(element);
  const lesson = parsed.then(() => (kind === 'lesson' ? readLesson(element) : undefined));
  const [sheet, content] = await Promise.all([loadStyles(), lesson, loadUi()]);
  const shadow = element.shadowRoot;
  if (life.aborted || !shadow) return;

  const root = Object.assign(document.createElement('div'), { className: `embedded embedded-${kind}` });
  const probe = Object.assign(document.createElement('i'), { className: 'page-colour' });
  const style = () => {
    const [theme = 'auto'] = chosen(element, 'theme');
    return { isChinese: isChinese(element), isDark: theme === 'auto' ? isLight(probe) : theme === 'dark', panels: panels(element) };
  };
  // A wrong attribute is refused here, while the element still shows its text.
  style();
  const group = Group.of(element);
  const look = (): Look => ({ ...style(), ...group.status });
  const tell: Embedder['tell'] = (news, detail) => {
    if (news === 'change') group.changed();
    else if (news === 'reset') group.prepare(element, true);
    else element.dispatchEvent(new CustomEvent(`skep-${news}`, { detail, bubbles: true }));
  };

  for (const type of KEPT_INSIDE) root.addEventListener(type, (event) => event.stopPropagation());
  if (!shadow.adoptedStyleSheets.includes(sheet)) shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, sheet];
  shadow.replaceChildren(probe, root);
  group.prepare(element, false);
  const given = content ?? { key: keyOf(element), text: textOf(element), base: document.baseURI };
  const shown = group.warehouse.show(root, { kind, ...given, isBare: isBare(element), keepsText: group.keepsText, tell }, look());
  const redraw = () => shown.update(look());
  life.addEventListener('abort', () => shown.remove());
  group.join(redraw, life);
  follow(element, redraw, life);
}

/** By its text unless it has an id, so that a student's edit stays with its cell when the teacher adds another above. */
function keyOf(element: Element): string {
  if (element.id) return `#${element.id}`;
  const mark = (other: Element) => (kindOf(other) === 'cell' ? textOf(other) : '');
  const own = mark(element);
  const twins = fellows(element).filter((other) => other.localName === element.localName && mark(other) === own);
  return `${twins.indexOf(element)} ${own}`;
}

/** Light text means a dark page. The style sheet gives `probe` the page's colour as `color(srgb R G B)`. */
function isLight(probe: Element): boolean {
  const [red = 0, green = 0, blue = 0] = getComputedStyle(probe).color.match(/[\d.]+/g)?.map(Number) ?? [];
  return red + green + blue > 1.8;
}

/** Sites switch their theme and language by an attribute of the root or the body, or leave it to the system. */
function follow(element: Element, redraw: () => void, life: AbortSignal): void {
  const observer = new MutationObserver(redraw);
  for (const watched of [document.documentElement, document.body, element]) observer.observe(watched, { attributes: true });
  life.addEventListener('abort', () => observer.disconnect());
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw, { signal: life });
  addEventListener('transitionend', ({ target }) => target === document.body && redraw(), { signal: life });
}
