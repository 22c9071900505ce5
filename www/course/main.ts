// The built-in lessons and the renderer of their prose: a script of its own, loaded by www/page/course.ts.
import { micromark } from 'micromark';
import { gfmTable, gfmTableHtml } from 'micromark-extension-gfm-table';

declare const LESSONS: { name: string; markdown: string }[];

export const course = {
  lessons: LESSONS,
  /** HTML in the source comes out as text, and a link to a script loses its address. */
  toHtml: (markdown: string) => micromark(markdown, { extensions: [gfmTable()], htmlExtensions: [gfmTableHtml()] }),
};
globalThis.SkepCourse = course;
