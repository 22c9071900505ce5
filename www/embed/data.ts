// Gathers the teacher's set-up scripts and data files, and lessons.
import type { TeacherData } from 'skep-web-ui';
import { loadCourse } from '../page/course';
import { sampleFiles } from '../page/sample';
import { attribute, isChinese, kindOf, textOf, words } from './attributes';
import { hash } from './hash';

const DATA_FOLDER = '/root/data/';
const SAMPLE_SETUP = 'SOURCE /root/sample/setup.hql';

/** What the elements of one warehouse ask for together, in the order of the page. */
export interface Sources {
  hasSample: boolean;
  setups: string[];
  files: string[];
}

export function sourcesOf(elements: Element[]): Sources {
  const all = (name: string) => [...new Set(elements.flatMap((element) => words(element, name)))];
  const hasSample = elements.some((element) => attribute(element, 'sample') !== null || isBare(element));
  return { hasSample, setups: all('setup'), files: all('data') };
}

export function isBare(element: Element): boolean {
  return kindOf(element) === 'workbench' && !textOf(element) && !attribute(element, 'setup') && !attribute(element, 'data');
}

/** `source` is an address, or `#ID` for the text of an element. `asker` chooses the language of a failure. */
async function read(source: string, asker: Element): Promise<Blob> {
  const failure = (english: string, chinese: string) =>
    new Error(isChinese(asker) ? `无法读取 ${source}：${chinese}` : `Could not read ${source}: ${english}`);
  if (source.startsWith('#')) {
    const holder = document.getElementById(decodeURIComponent(source.slice(1)));
    if (!holder) throw failure('no element has that id', '没有这个 id 的元素');
    // Data in a <pre> is taken as it stands: its spaces and empty lines may be what the lesson is about.
    return new Blob([holder instanceof HTMLPreElement ? holder.textContent : `${textOf(holder)}\n`]);
  }
  // Asking the server each time is what lets a teacher's change show at once. An iframe's address may come from anyone,
  // so it gets nothing that only the user may read.
  const options: RequestInit = { cache: 'no-cache', credentials: SkepSite.option('anonymous') === null ? 'same-origin' : 'omit' };
  const response = await fetch(source, options).catch(() => {
    throw failure(
      "the network is down, or the page may not read it. Put it on the page's own site, or inside the page",
      '网络不通，或本页面无权读取它。请把它放在本页面所在的网站上，或直接写在页面里',
    );
  });
  if (!response.ok) throw failure(`HTTP ${response.status}`, `HTTP ${response.status}`);
  return response.blob();
}

async function readFile(entry: string, asker: Element): Promise<[string, Blob]> {
  const [, path = DATA_FOLDER, source = entry] = /^(\/[^?#=]*)=(.+)/.exec(entry) ?? [];
  const name = source.replace(/^#|\?.*/g, '').replace(/.*\//, '');
  return [decodeURIComponent(path.endsWith('/') ? path + name : path), await read(source, asker)];
}

export async function gather(sources: Sources, asker: Element): Promise<TeacherData> {
  const [scripts, files] = await Promise.all([
    Promise.all(sources.setups.map(async (source) => (await read(source, asker)).text())),
    Promise.all(sources.files.map((entry) => readFile(entry, asker))),
  ]);
  const setup = [...(sources.hasSample ? [SAMPLE_SETUP] : []), ...scripts].join('\n;\n');
  let version = hash(setup);
  for (const [path, bytes] of files) version = hash(version + path + hash(new Uint8Array(await bytes.arrayBuffer())));
  if (sources.hasSample) files.unshift(...sampleFiles().map(([path, text]): [string, Blob] => [path, new Blob([text])]));
  return { version, setup, files };
}

export async function readLesson(element: Element): Promise<Record<'key' | 'text' | 'base', string>> {
  const [src, name] = [element.getAttribute('src'), element.getAttribute('name')];
  const [lessons, file] = await Promise.all([loadCourse(), src && read(src, element)]);
  if (src && file) {
    const url = new URL(src, document.baseURI);
    return { key: decodeURIComponent(url.pathname.replace(/.*\/|\.md$/g, '')), text: await file.text(), base: url.href };
  }
  const text = name ? lessons.find((lesson) => lesson.name === name)?.markdown : textOf(element);
  if (text !== undefined) return { key: name ?? (element.id || 'lesson'), text, base: document.baseURI };
  const names = lessons.map((lesson) => lesson.name).join(', ');
  throw new Error(isChinese(element) ? `没有名为 ${name} 的课。可选：${names}` : `No lesson is named ${name}. There are: ${names}`);
}
