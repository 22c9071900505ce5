//! The text utilities, such as `grep`, `sort` and `sed`, as functions from bytes to bytes. They follow GNU's, in the
//! C locale but with UTF-8 characters. Nothing here does I/O.

mod columns;
mod convert;
mod escapes;
mod grep;
mod lines;
mod options;
mod pipeline;
mod posix_regex;
mod sed;
mod sort;

use skep_error::{Error, Result};

pub use escapes::unescape;
pub use options::Options;
pub use pipeline::{Pipeline, javascript_command, split_words};
pub use posix_regex::extended_regex;

/// Filters work in memory. This is the most that one may read, and the most that it may give.
pub const MAX_BYTES: usize = 512 << 20;

/// A file's name and bytes. Standard input has no name.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub name: Option<&'a str>,
    pub bytes: &'a [u8],
}

/// A utility with its arguments read. Errors are worded to follow `NAME: `.
pub struct Filter {
    /// What it reads. With none, or for `-`, that is standard input.
    pub files: Vec<String>,
    /// Whether each file is to be replaced by what the filter makes of it alone, as with `sed -i`.
    pub in_place: bool,
    work: Work,
}

/// Appends the output, and gives the exit status.
type Work = Box<dyn FnMut(&[Input], &mut Vec<u8>) -> Result<u8>>;
type Constructor = fn(&[String]) -> Result<Filter>;

const FILTERS: &[(&str, Constructor)] = &[
    ("cat", lines::cat),
    ("cut", columns::cut),
    ("dos2unix", convert::dos2unix),
    ("egrep", |arguments| grep::grep(&[&["-E".into()], arguments].concat())),
    ("grep", grep::grep),
    ("head", lines::head),
    ("iconv", convert::iconv),
    ("sed", sed::sed),
    ("sort", sort::sort),
    ("tail", lines::tail),
    ("tr", columns::tr),
    ("uniq", lines::uniq),
    ("wc", lines::wc),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    FILTERS.iter().map(|(name, _)| *name)
}

impl Filter {
    /// `None` if there is no utility of that name.
    pub fn named(name: &str, arguments: &[String]) -> Option<Result<Self>> {
        FILTERS.iter().find(|(known, _)| *known == name).map(|(_, construct)| construct(arguments))
    }

    /// Appends the output to `out`, and gives the exit status.
    pub fn apply(&mut self, inputs: &[Input], out: &mut Vec<u8>) -> Result<u8> {
        (self.work)(inputs, out)
    }

    fn new(files: Vec<String>, work: impl FnMut(&[Input], &mut Vec<u8>) -> Result<u8> + 'static) -> Result<Self> {
        Ok(Self { files, in_place: false, work: Box::new(work) })
    }
}

/// For the loops that can run long, or give far more than they read.
fn checkpoint(out: &[u8]) -> Result<()> {
    if out.len() > MAX_BYTES {
        return Err(misuse(format!("the output would be more than {} MiB", MAX_BYTES >> 20)));
    }
    skep_java::interrupt::check()
}

fn misuse(message: impl Into<String>) -> Error {
    Error::command(message)
}

/// Without their line feeds. A last line needs none.
fn lines_of(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

fn all_lines<'a>(inputs: &[Input<'a>]) -> impl Iterator<Item = &'a [u8]> {
    inputs.iter().flat_map(|input| lines_of(input.bytes))
}

fn put_line(line: &[u8], out: &mut Vec<u8>) {
    out.extend_from_slice(line);
    out.push(b'\n');
}
