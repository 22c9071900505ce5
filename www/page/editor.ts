// CodeMirror, behind the few calls that the page needs. Positions are UTF-16 units throughout.
import { acceptCompletion, autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { Compartment, EditorState, type Extension, StateEffect, StateField } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { hql } from './hql';

interface Completions {
  from: number;
  candidates: { label: string; kind: string; detail: string; help: string }[];
}

type Completer = (text: string, cursor: number) => Promise<Completions | undefined>;

interface Underline {
  from: number;
  to: number;
  message: string;
}

const setUnderlines = StateEffect.define<Underline[]>();

const underlines = StateField.define({
  create: () => Decoration.none,
  update(marks, transaction) {
    const wanted = transaction.effects.find((effect) => effect.is(setUnderlines))?.value as Underline[] | undefined;
    if (!wanted) return marks.map(transaction.changes);
    const { length } = transaction.newDoc;
    const ranges = wanted.flatMap(({ from, to, message }) => {
      // An error at the end of the text has no width, so it takes the character before.
      const end = Math.min(to, length);
      const start = Math.min(from, end - 1);
      const mark = Decoration.mark({ class: 'underline', attributes: { title: message } });
      return start < 0 ? [] : [mark.range(start, end)];
    });
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Highest first; kinds that are not here come last. */
const boosts: Record<string, number> = { column: 3, table: 2, database: 1, keyword: 1 };

function completion(complete: Completer): Extension {
  async function source(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\w./]/)) return null;
    const found = await complete(context.state.doc.toString(), context.pos);
    if (!found || !context.view?.hasFocus) return null;
    const options = found.candidates.map(({ label, kind, detail, help }) => {
      return { label, type: kind, detail, info: help || undefined, boost: boosts[kind] };
    });
    return { from: found.from, options, validFor: /^\w+$/ };
  }
  // Nothing is preselected, so Enter after a whole word still starts a new line.
  return [
    autocompletion({ override: [source], selectOnOpen: false }),
    keymap.of([{ key: 'Tab', run: acceptCompletion }]),
  ];
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  readonly #wording = new Compartment();
  readonly #language = new Compartment();
  #current = { wording: [] as Extension, language: [] as Extension };
  /** The scripts that are not on show, each with its selection and undo history. */
  readonly #shelved = new Map<number, EditorState>();
  #shown?: number;

  /** Without `complete` it edits a data file, whose carriage returns must survive. */
  constructor(
    parent: HTMLElement,
    onChange: (text: string) => void,
    onSubmit: (shift: boolean) => void,
    complete?: Completer,
  ) {
    const submit = (shift: boolean) => () => {
      onSubmit(shift);
      return true;
    };
    this.#extensions = [
      keymap.of([{ key: 'Mod-Enter', run: submit(false), shift: submit(true) }, ...defaultKeymap, ...historyKeymap]),
      complete ? [completion(complete), bracketMatching(), EditorView.lineWrapping] : EditorState.lineSeparator.of('\n'),
      // CodeMirror would insert a dropped file's text, garbled unless it is UTF-8. The workbench takes the file instead.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      history(),
      underlines,
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    ];
    this.#view = new EditorView({ parent });
  }

  /** Shows script `id`. If its text has changed elsewhere, the difference becomes an edit that can be undone. */
  show(id: number, text: string): void {
    const view = this.#view;
    if (id !== this.#shown) {
      if (this.#shown !== undefined) this.#shelved.set(this.#shown, view.state);
      const extensions = [this.#extensions, this.#wording.of([]), this.#language.of([])];
      view.setState(this.#shelved.get(id) ?? EditorState.create({ doc: text, extensions }));
      this.#shown = id;
      this.#configure({});
    }
    const old = view.state.doc.toString();
    if (old === text) return;
    const shorter = Math.min(old.length, text.length);
    let head = 0;
    let tail = 0;
    while (head < shorter && old[head] === text[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    view.dispatch({ changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) } });
  }

  setWording(label: string, hint: string): void {
    const attributes = EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' });
    this.#configure({ wording: [attributes, placeholder(hint)] });
  }

  setKeywords(keywords: string[]): void {
    this.#configure({ language: hql(keywords) });
  }

  underline(wanted: Underline[]): void {
    this.#view.dispatch({ effects: setUnderlines.of(wanted) });
  }

  selection(): { from: number; to: number } {
    const { from, to } = this.#view.state.selection.main;
    return { from, to };
  }

  /** Takes the focus, with the cursor at `position` if one is given. */
  focus(position?: number): void {
    const view = this.#view;
    if (position !== undefined) {
      view.dispatch({ selection: { anchor: Math.min(position, view.state.doc.length) }, scrollIntoView: true });
    }
    view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #configure(changed: { wording?: Extension; language?: Extension }): void {
    const { wording, language } = Object.assign(this.#current, changed);
    this.#view.dispatch({ effects: [this.#wording.reconfigure(wording), this.#language.reconfigure(language)] });
  }
}
