// What web-ui exports (web-ui/src/app.rs and embed/mod.rs), and what it takes. www/build.mjs binds the name to its glue.

declare module 'skep-web-ui' {
  /** What stays the same for as long as an element is shown. */
  export interface Embedder {
    kind: 'cell' | 'workbench' | 'lesson';
    /** Tells the student's text from that of other elements. A lesson's also names the file that is handed in. */
    key: string;
    /** HQL, or a lesson's Markdown. */
    text: string;
    /** What the addresses in a lesson are relative to. */
    base: string;
    /** A workbench with no text or data of the teacher's, which starts as Skep's own page does. */
    isBare: boolean;
    keepsText: boolean;
    tell(news: 'change' | 'reset' | 'result' | 'check', details: object): void;
  }

  /** What may change. `Footing` in web-ui/src/page.rs says what each means. */
  export interface Look {
    isChinese: boolean;
    isDark: boolean;
    panels: string[];
    revision: number;
    round: number;
    isPreparing: boolean;
    trouble: string | undefined;
  }

  export interface TeacherData {
    /** Differs when the rest does. */
    version: string;
    setup: string;
    files: [path: string, bytes: Blob][];
  }

  export class Warehouse {
    constructor(name: string, isLasting: boolean);
    prepare(data: TeacherData, isForced: boolean): Promise<void>;
    show(root: Element, embedder: Embedder, look: Look): Shown;
    close(): void;
  }

  export class Shown {
    update(look: Look): void;
    remove(): void;
  }

  export function showPage(root: Element): void;
  export default function instantiate(options: { module_or_path: Promise<Response> }): Promise<unknown>;
}
