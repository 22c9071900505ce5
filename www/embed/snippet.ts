// Writes the HTML that "Embed this" offers: what element.ts and frame.ts read.
import { hash } from './hash';

interface Wishes {
  isFrame: boolean;
  isWorkbench: boolean;
  /** Of the script. */
  name: string;
  text: string;
  setup: string;
  files: [path: string, text: string][];
  skepAddress: string;
  pageAddress: string;
}

/** Browsers that can size a frame to its content do; the others keep its `height`. */
const SELF_SIZING = 'min-height: 150px; frame-sizing: content-height; height: if(supports(frame-sizing: content-height): auto; else: 420px)';
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '"': '&quot;', '\r': '&#13;' };
const escape = (text: string, special = /[&<"]/g) => text.replace(special, (character) => ENTITIES[character] ?? '');
/** Markdown would end the HTML at an empty line. */
const content = (text: string) => escape(text, /[&<\r]/g).replace(/\n(?=[ \t]*\n)/g, '&#10;');

export function writeSnippet(wishes: Wishes): string {
  const folder = wishes.skepAddress.trim().replace(/[^/]*\.html$/, '').replace(/([^/])$/, '$1/');
  const hasSample = /\/root\/sample\/|\bteashop\b/i.test(wishes.text + wishes.setup);
  return wishes.isFrame ? frame(wishes, folder, hasSample) : element(wishes, folder, hasSample);
}

function element({ isWorkbench, text, setup, files }: Wishes, folder: string, hasSample: boolean): string {
  const holders: string[] = [];
  const hold = (held: string) => {
    const id = `skep-${hash(held)}`;
    // The browser drops the first line break in a <pre>.
    holders.push(`<pre id="${id}" hidden>${content(`\n${held}`)}</pre>`);
    return `#${id}`;
  };
  const data = files.map(([path, held]) => `${path.replace(/[\s%?#=]/g, encodeURIComponent)}=${hold(held)}`).join(' ');
  const attributes = [hasSample && ' sample', setup && ` setup="${hold(setup)}"`, data && ` data="${escape(data)}"`];
  const tag = isWorkbench ? 'skep-workbench' : 'skep-cell';
  const start = `<${tag}${attributes.filter(Boolean).join('')}>`;
  // Markdown leaves alone what is in a <div>.
  return ['<div>', `<script src="${escape(folder)}skep.js"></script>`, ...holders, start, content(text.trim()), `</${tag}>`, '</div>'].join('\n');
}

function frame({ isWorkbench, name, text, setup, files, pageAddress }: Wishes, folder: string, hasSample: boolean): string {
  // Many scripts are called "Script 1".
  const parameters = new URLSearchParams({ name: `${name} ${hash(text)}` });
  const site = pageAddress.trim().replace(/^(?!https?:\/\/)/i, 'https://');
  if (URL.canParse(site)) parameters.set('origin', new URL(site).origin);
  if (isWorkbench) parameters.set('workbench', '');
  if (hasSample) parameters.set('sample', '');
  if (setup) parameters.set('setup', setup);
  for (const [path, held] of files) parameters.append('file', `${path}\n${held}`);
  parameters.set('hql', text.trim());
  const size = isWorkbench ? 'height="640" style="border: 0"' : `height="420" style="border: 0; ${SELF_SIZING}"`;
  return `<iframe title="${escape(name)}" width="100%" ${size} src="${escape(`${folder}embed.html#${parameters}`)}"></iframe>`;
}
