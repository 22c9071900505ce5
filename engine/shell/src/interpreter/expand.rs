//! Words to arguments: braces, `~`, substitutions, splitting and globs.

use std::pin::Pin;

use skep_error::Error;
use skep_hdfs::{Pattern, Uri};

use super::{Flow, Interpreter, Stop};
use crate::syntax::{Part, Piece, Word};

/// The most words that one command, or one `{1..n}`, may expand to.
const MAX_FIELDS: usize = 1_000_000;
pub(super) const MAX_WORD_BYTES: usize = 64 << 20;

/// One argument in the making.
#[derive(Clone, Default)]
pub(crate) struct Field {
    pub text: String,
    /// The offsets of the wildcards and brackets that stood outside quotes.
    wildcards: Vec<usize>,
    /// Whether it counts even if it is empty, as `""` does.
    is_kept: bool,
}

impl Field {
    fn push(&mut self, text: &str, quoted: bool) -> Flow<()> {
        if self.text.len() + text.len() > MAX_WORD_BYTES {
            return Err(Stop::Abort(Error::command("a word or variable holds at most 64 MiB")));
        }
        if !quoted {
            self.wildcards.extend(text.match_indices(['*', '?', '[', ']']).map(|(at, _)| self.text.len() + at));
        }
        self.text += text;
        self.is_kept |= quoted || !text.is_empty();
        Ok(())
    }

    /// The text from an offset on, as one of Hadoop's globs.
    fn pattern(&self, from: usize) -> String {
        escaped(&self.text[from..], &|at| self.wildcards.binary_search(&(from + at)).is_ok())
    }

    /// Tells whether a text matches this as a pattern.
    pub fn matcher(&self) -> impl Fn(&str) -> bool {
        let pattern = (!self.is_literal()).then(|| Pattern::new(&self.pattern(0)).ok()).flatten();
        move |text| pattern.as_ref().map_or(text == self.text, |pattern| pattern.matches(text))
    }

    pub fn is_literal(&self) -> bool {
        self.wildcards.is_empty()
    }
}

fn escaped(text: &str, is_wildcard: &dyn Fn(usize) -> bool) -> String {
    let escape = |(at, letter): (usize, char)| {
        ("*?[]{}\\".contains(letter) && !is_wildcard(at)).then_some('\\').into_iter().chain([letter])
    };
    text.char_indices().flat_map(escape).collect()
}

fn too_many() -> Stop {
    Stop::Abort(Error::command(format!(
        "a command has at most {MAX_FIELDS} words, of {} MiB in all",
        MAX_WORD_BYTES >> 20
    )))
}

/// The bytes that the words of a command, and of those that it runs inside, have taken so far.
struct Spent(usize);

impl Spent {
    fn add(&mut self, bytes: usize, times: usize) -> Flow<()> {
        self.0 = self.0.saturating_add(bytes.saturating_mul(times));
        if self.0 > MAX_WORD_BYTES { Err(too_many()) } else { Ok(()) }
    }
}

impl Interpreter<'_, '_> {
    /// A word as one text, neither split nor globbed.
    pub async fn text(&mut self, word: &[Part]) -> Flow<String> {
        Ok(self.joined(word).await?.text)
    }

    pub fn joined<'s>(&'s mut self, word: &'s [Part]) -> Pin<Box<dyn Future<Output = Flow<Field>> + 's>> {
        Box::pin(async move {
            let mut field = Field::default();
            for (index, part) in word.iter().enumerate() {
                // Expansions inside one another use the stack as nested commands do.
                self.depth += 1;
                let value = self.value(part, index == 0).await;
                self.depth -= 1;
                field.push(&value?, part.quoted)?;
            }
            Ok(field)
        })
    }

    async fn value(&mut self, part: &Part, is_first: bool) -> Flow<String> {
        Ok(match &part.piece {
            Piece::Text(text) => match text.strip_prefix('~').filter(|_| is_first && !part.quoted) {
                Some(rest) if rest.is_empty() || rest.starts_with('/') => format!("{}{rest}", self.state.home().path()),
                _ => text.clone(),
            },
            Piece::Parameter { name, operator, operands } => self.parameter(name, operator, operands).await?,
            Piece::Arithmetic(expression) => self.number(expression).await?.to_string(),
            Piece::Output(script) => {
                let capture = self.begin_capture();
                let flow = self.subshell(script).await;
                let printed = self.end_capture(capture);
                self.state.status = flow?;
                String::from_utf8_lossy(&printed).trim_end_matches('\n').into()
            }
        })
    }

    pub(super) async fn fields(&mut self, words: &[Word]) -> Flow<Vec<String>> {
        let (mut arguments, mut spent) = (Vec::new(), Spent(self.word_bytes));
        for word in words {
            for field in self.split(word, &mut spent).await? {
                skep_java::interrupt::check()?;
                let paths = field.wildcards.first().map(|&first| self.glob(&field, first)).unwrap_or_default();
                spent.add(paths.iter().map(String::len).sum(), 1)?;
                if !paths.is_empty() {
                    arguments.extend(paths);
                } else if field.is_kept {
                    arguments.push(field.text);
                }
            }
            if arguments.len() > MAX_FIELDS {
                return Err(too_many());
            }
        }
        Ok(arguments)
    }

    async fn split(&mut self, word: &[Part], spent: &mut Spent) -> Flow<Vec<Field>> {
        // More than one field is open after braces.
        let (mut done, mut open) = (Vec::new(), vec![Field::default()]);
        for (index, part) in word.iter().enumerate() {
            let value = self.value(part, index == 0).await?;
            let pieces = match &part.piece {
                Piece::Text(_) if !part.quoted && value.contains('{') => {
                    open = with_braces(open, &value, spent)?;
                    continue;
                }
                Piece::Parameter { name, operator: "", .. } if name == "@" && part.quoted => {
                    self.state.arguments[1..].to_vec()
                }
                Piece::Parameter { .. } | Piece::Output(_) if !part.quoted => {
                    let separators = self.state.get("IFS").unwrap_or(" \t\n");
                    value.split(|letter| separators.contains(letter)).take(MAX_FIELDS + 1).map(String::from).collect()
                }
                _ => vec![value],
            };
            if pieces.len() > MAX_FIELDS {
                return Err(too_many());
            }
            for (order, piece) in pieces.iter().enumerate() {
                if order > 0 {
                    done.append(&mut open);
                    open.push(Field::default());
                }
                spent.add(piece.len() + 1, open.len())?;
                open.iter_mut().try_for_each(|field| field.push(piece, part.quoted))?;
            }
        }
        done.append(&mut open);
        Ok(done)
    }

    /// The local paths that match, each beginning as the pattern was typed.
    fn glob(&self, field: &Field, first_wildcard: usize) -> Vec<String> {
        let prefix = field.text[..first_wildcard].trim_end_matches(|letter| letter != '/');
        let (base, rest) = (self.place(prefix).uri, field.pattern(prefix.len()));
        let pattern = Uri::local(&escaped(base.path(), &|_| false)).join(&rest);
        let found = self.session.files().glob(&pattern).unwrap_or_default();
        let is_shown = |relative: &&str| {
            relative
                .split('/')
                .zip(rest.split('/'))
                .all(|(name, typed)| !name.starts_with('.') || typed.starts_with('.'))
        };
        let ending = if rest.ends_with('/') { "/" } else { "" };
        let wanted = found.iter().filter(|status| ending.is_empty() || status.is_directory());
        let relative = wanted.filter_map(|status| status.uri.relative_to(&base)).filter(is_shown);
        relative.map(|relative| format!("{prefix}{relative}{ending}")).collect()
    }
}

/// Adds `text` to each field, once for each choice in its `{a,b}` and `{1..9}`.
fn with_braces(mut fields: Vec<Field>, mut text: &str, spent: &mut Spent) -> Flow<Vec<Field>> {
    while let Some((before, inner, after)) = text
        .split_once('{')
        .and_then(|(before, rest)| rest.split_once('}').map(|(inner, after)| (before, inner, after)))
    {
        let choices = choices(inner)?;
        if fields.len().saturating_mul(choices.len()) > MAX_FIELDS {
            return Err(too_many());
        }
        spent.add(fields.iter().map(|field| field.text.len()).sum(), choices.len())?;
        spent.add(
            choices.iter().map(|choice| before.len() + choice.len()).fold(0, usize::saturating_add),
            fields.len(),
        )?;
        let extended = |(field, choice): (&Field, &String)| {
            let mut field = field.clone();
            field.push(&format!("{before}{choice}"), false).map(|()| field)
        };
        let pairs = fields.iter().flat_map(|field| choices.iter().map(move |choice| (field, choice)));
        (fields, text) = (pairs.map(extended).collect::<Flow<_>>()?, after);
    }
    spent.add(text.len(), fields.len())?;
    fields.iter_mut().try_for_each(|field| field.push(text, false))?;
    Ok(fields)
}

fn choices(inner: &str) -> Flow<Vec<String>> {
    let range = inner
        .split_once("..")
        .and_then(|(first, last)| Some((first, first.parse::<i64>().ok()?, last.parse::<i64>().ok()?)));
    Ok(match range {
        Some((_, first, last)) if first.abs_diff(last) >= MAX_FIELDS as u64 => return Err(too_many()),
        Some((written, first, last)) => {
            let width = if written.starts_with('0') { written.len().min(32) } else { 0 };
            let step = if last < first { -1 } else { 1 };
            (0..=first.abs_diff(last) as i64).map(|index| format!("{:0width$}", first + index * step)).collect()
        }
        None if inner.contains(',') => inner.split(',').map(String::from).collect(),
        None => vec![format!("{{{inner}}}")],
    })
}
