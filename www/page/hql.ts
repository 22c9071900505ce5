// HQL highlighting. The engine supplies the keywords, so that there is one list of them.
import { LanguageSupport, StreamLanguage, type StringStream, syntaxHighlighting } from '@codemirror/language';
import { tagHighlighter, tags } from '@lezer/highlight';

/** The quote of a string that is still open at the end of a line. */
type State = { quote: string };

function stringBody(stream: StringStream, state: State): string {
  for (let next = stream.next(); next; next = stream.next()) {
    if (next === '\\') stream.next();
    if (next === state.quote) {
      state.quote = '';
      break;
    }
  }
  return 'string';
}

function token(stream: StringStream, state: State, keywords: Set<string>): string | null {
  if (state.quote) return stringBody(stream, state);
  if (stream.match(/^--.*/)) return 'comment';
  if (stream.match(/^(\$\{[^}]*\}|\/\*\+.*?\*\/)/)) return 'meta';
  if (stream.match(/^(\.[a-z_]\w*|`[^`]*`)/i)) return null;
  if (stream.match(/^\d+(\.\d*)?(e[+-]?\d+)?(bd|[ysld])?\b/i)) return 'number';
  if (stream.match(/^\w+/)) {
    if (keywords.has(stream.current().toLowerCase())) return 'keyword';
    return stream.peek() === '(' ? 'macroName' : null;
  }
  const next = stream.next();
  // A backtick that its line does not close opens the code of a COMPILE.
  if (next !== "'" && next !== '"' && next !== '`') return null;
  state.quote = next;
  return stringBody(stream, state);
}

const classes = tagHighlighter([
  { tag: tags.keyword, class: 'hql-keyword' },
  { tag: tags.macroName, class: 'hql-function' },
  { tag: tags.string, class: 'hql-string' },
  { tag: [tags.number, tags.meta], class: 'hql-number' },
  { tag: tags.comment, class: 'hql-comment' },
]);

export function hql(keywords: string[]): LanguageSupport {
  const known = new Set(keywords);
  const language = StreamLanguage.define<State>({
    startState: () => ({ quote: '' }),
    token: (stream, state) => token(stream, state, known),
    languageData: { commentTokens: { line: '--' } },
  });
  return new LanguageSupport(language, syntaxHighlighting(classes));
}
