//! The shell's language: POSIX, with the parts of Bash that course scripts use.

mod commands;
mod words;

use std::cell::OnceCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

/// How deep commands, quotes and substitutions may nest.
const MAX_NESTING: usize = 48;

pub(crate) type Script = Vec<Step>;

/// A pipeline, and when it runs.
pub(crate) struct Step {
    /// After `&&`, `Some(true)`: the last status must be success. After `||`, `Some(false)`.
    pub needs: Option<bool>,
    pub negated: bool,
    pub commands: Vec<Command>,
}

pub(crate) struct Command {
    pub kind: Kind,
    pub redirects: Vec<Redirect>,
}

pub(crate) enum Kind {
    Simple {
        assignments: Vec<(String, Word)>,
        words: Vec<Word>,
    },
    Group(Script),
    Subshell(Script),
    If {
        branches: Vec<(Script, Script)>,
        otherwise: Script,
    },
    For {
        name: String,
        words: Vec<Word>,
        body: Script,
    },
    /// `for ((start; condition; step))`
    Counted {
        parts: [Word; 3],
        body: Script,
    },
    While {
        until: bool,
        condition: Script,
        body: Script,
    },
    Case {
        subject: Word,
        arms: Vec<(Vec<Word>, Script)>,
    },
    Function {
        name: String,
        function: Function,
    },
    /// `((expression))`
    Arithmetic(Word),
    /// `[[ words ]]`
    Conditional(Vec<Word>),
}

/// It is saved as its text, and parsed again.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Function {
    text: Rc<str>,
    pub body: Rc<Command>,
}

impl From<Function> for String {
    fn from(function: Function) -> Self {
        function.text.to_string()
    }
}

impl TryFrom<String> for Function {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let body = parse(&text).ok().and_then(|mut script| script.pop()?.commands.pop()).ok_or("not a function")?;
        Ok(Self { text: text.into(), body: Rc::new(body) })
    }
}

pub(crate) enum Redirect {
    Read(Word),
    /// `<<<`
    Text(Word),
    /// Its lines come after the command's, so they are filled in later.
    HereDocument(Rc<OnceCell<Word>>),
    Write {
        descriptor: u8,
        append: bool,
        path: Word,
    },
    /// `2>&1`
    Duplicate {
        descriptor: u8,
        of: u8,
    },
}

pub(crate) type Word = Vec<Part>;

pub(crate) struct Part {
    pub piece: Piece,
    /// Whether it is safe from splitting and globbing.
    pub quoted: bool,
}

pub(crate) enum Piece {
    Text(String),
    /// `${name}`, or with an operator such as `:-` or `%`. `${#name}` has the operator `length`.
    Parameter {
        name: String,
        operator: &'static str,
        operands: Vec<Word>,
    },
    Output(Script),
    Arithmetic(Word),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum SyntaxError {
    /// More lines could finish it.
    Incomplete,
    /// A here-document is waiting for this line.
    OpenDocument(String),
    Invalid(String),
}

type Parsed<T> = Result<T, SyntaxError>;

pub(crate) fn parse(source: &str) -> Parsed<Script> {
    Parser::new(source, 0).whole()
}

/// Whether it is `cat > file`, which writes the lines typed after it.
pub(crate) fn copies_typed_lines(script: &[Step]) -> bool {
    let [Step { commands, .. }] = script else { return false };
    let [Command { kind: Kind::Simple { words, .. }, redirects }] = commands.as_slice() else { return false };
    let is_cat = |word: &Word| matches!(word.as_slice(), [Part { piece: Piece::Text(name), .. }] if name == "cat");
    matches!((words.as_slice(), redirects.as_slice()), ([word], [Redirect::Write { .. }]) if is_cat(word))
}

pub(crate) fn is_name(text: &str) -> bool {
    !text.is_empty() && name_length(text) == text.len()
}

/// Of the variable name that `text` begins with.
pub(crate) fn name_length(text: &str) -> usize {
    let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    if text.starts_with(|first: char| first.is_ascii_digit()) { 0 } else { length }
}

struct PendingDocument {
    delimiter: String,
    is_literal: bool,
    strips_tabs: bool,
    text: Rc<OnceCell<Word>>,
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    documents: Vec<PendingDocument>,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, depth: usize) -> Self {
        Self { rest: source, depth, documents: Vec::new() }
    }

    fn whole(mut self) -> Parsed<Script> {
        let script = self.script()?;
        if self.rest.is_empty() && self.documents.is_empty() { Ok(script) } else { Err(self.unexpected()) }
    }

    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn next(&mut self) -> Parsed<char> {
        let letter = self.peek().ok_or(SyntaxError::Incomplete)?;
        self.take(letter.len_utf8());
        Ok(letter)
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest.starts_with(text);
        self.take(if found { text.len() } else { 0 });
        found
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected()) }
    }

    /// The next word as written, if nothing in it needs reading.
    fn bare_word(&self) -> &'a str {
        &self.rest[..self.rest.find(is_separator).unwrap_or(self.rest.len())]
    }

    fn unexpected(&self) -> SyntaxError {
        let token = match (self.peek(), self.bare_word()) {
            (None, _) => return SyntaxError::Incomplete,
            (Some('\n'), _) => "newline".into(),
            (Some(mark), "") => mark.to_string(),
            (_, word) => word.into(),
        };
        SyntaxError::Invalid(format!("syntax error near unexpected token `{token}'"))
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= MAX_NESTING {
            return Err(SyntaxError::Invalid(format!("nested more than {MAX_NESTING} deep")));
        }
        self.depth += 1;
        let tree = read(self);
        self.depth -= 1;
        tree
    }
}

fn is_separator(letter: char) -> bool {
    " \t\n;&|<>()".contains(letter)
}

impl Part {
    pub fn is_substitution(&self) -> bool {
        matches!(self.piece, Piece::Output(_))
    }
}
