// Loads the course when a lesson is opened, and turns a lesson's prose into HTML.

/** Filled in by www/build.mjs. */
declare const COURSE_SCRIPT: string;

export async function loadCourse(): Promise<{ name: string; markdown: string }[]> {
  if (!globalThis.SkepCourse) await SkepSite.loadScript(COURSE_SCRIPT);
  return SkepCourse?.lessons ?? [];
}

/** `base` is the address of an embedded lesson. A picture from any other site becomes a link, so that none is contacted. */
export function markdownToHtml(markdown: string, base = document.baseURI): string {
  const template = document.createElement('template');
  template.innerHTML = SkepCourse?.toHtml(markdown) ?? '';
  const resolve = (address: string | null) => (address && URL.canParse(address, base) ? new URL(address, base) : undefined);
  for (const picture of template.content.querySelectorAll('img')) {
    const url = resolve(picture.getAttribute('src'));
    if (url?.host === new URL(base).host) picture.src = url.href;
    else picture.replaceWith(Object.assign(document.createElement('a'), { href: url ?? '', textContent: picture.alt || (url?.href ?? '') }));
  }
  for (const link of template.content.querySelectorAll('a')) {
    const url = resolve(link.getAttribute('href'));
    if (url) Object.assign(link, { href: url, target: '_blank', rel: 'noreferrer' });
    else link.replaceWith(...link.childNodes);
  }
  return template.innerHTML;
}
