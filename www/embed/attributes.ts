// Reads what a teacher has written in and on an element. docs/embedding.md lists the attributes.
import type { Embedder } from 'skep-web-ui';

export const ELEMENTS = 'skep-cell, skep-workbench, skep-lesson';

const CHOICES = {
  panels: ['result', 'plan', 'changes', 'tree', 'partitions', 'log'],
  theme: ['auto', 'light', 'dark'],
  persist: ['all', 'text', 'none'],
};
const USUAL_PANELS = ['result', 'plan', 'changes', 'tree', 'log'];

export const kindOf = (element: Element) => element.localName.replace('skep-', '') as Embedder['kind'];

/** The element's own, or else the one on the script tag. */
export const attribute = (element: Element, name: string) => element.getAttribute(name) ?? SkepSite.option(name);

export const words = (element: Element, name: string) => attribute(element, name)?.match(/\S+/g) ?? [];

export function isChinese(element: Element): boolean {
  const tag = attribute(element, 'lang') ?? element.closest('[lang]')?.getAttribute('lang');
  return /^zh/i.test(tag || navigator.language);
}

export function chosen(element: Element, name: keyof typeof CHOICES): string[] {
  const given = attribute(element, name)?.toLowerCase().match(/[^\s,]+/g) ?? [];
  const [unknown, known] = [given.find((word) => !CHOICES[name].includes(word)), CHOICES[name].join(', ')];
  if (unknown === undefined) return [...new Set(given)];
  throw new Error(isChinese(element) ? `${name} 不能是“${unknown}”。可选：${known}` : `${name} cannot be "${unknown}". There are: ${known}`);
}

export function panels(element: Element): string[] {
  const given = chosen(element, 'panels');
  return given.length > 0 ? given : USUAL_PANELS;
}

/** Without the indentation that its lines share, or the blank lines around them. */
export function textOf(element: Element): string {
  const lines = source(element).replace(/^\s*\n/, '').replace(/\n\s*$/, '').split('\n');
  const indents = lines.filter((line) => line.trim()).map((line) => line.search(/[^ \t]/));
  const shared = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  return lines.map((line) => line.slice(shared)).join('\n');
}

/** The browser has taken `array<string>` for a tag, and an editor of rich text has made lines into paragraphs. */
function source(node: Node): string {
  if (node instanceof Text) return node.data.replaceAll('\u00a0', ' ');
  const inside = [...node.childNodes].map(source).join('');
  if (node instanceof HTMLUnknownElement) return `<${[node.localName, ...node.getAttributeNames()].join(' ')}>${inside}`;
  return /^(BR|P|DIV)$/.test(node.nodeName) ? `${inside}\n` : inside;
}

/** Elements with the same answer share an engine and a warehouse. */
export function warehouseOf(element: Element): string {
  const page = `page ${location.pathname.replace(/index\.html$/, '')}`;
  const name = attribute(element, 'warehouse');
  if (kindOf(element) !== 'lesson') return name ? `named ${name}` : page;
  const src = element.getAttribute('src');
  const lesson = element.getAttribute('warehouse') || (src ? new URL(src, document.baseURI).href : element.getAttribute('name'));
  return `lesson ${lesson || `${page} ${element.id || [...document.querySelectorAll('skep-lesson')].indexOf(element)}`}`;
}

/** All those in the page, near the screen or not, that share a warehouse with `element`. */
export function fellows(element: Element): Element[] {
  const warehouse = warehouseOf(element);
  const others = [...document.querySelectorAll(ELEMENTS)].filter((other) => warehouseOf(other) === warehouse);
  return others.includes(element) ? others : [...others, element];
}
