//! Standard input and output, pipes and redirections.
//!
//! Commands run one after another, so a pipe is a buffer, and a redirected file is written when its command ends.

use std::cell::RefCell;
use std::io::{BufRead, Cursor};
use std::rc::Rc;

use skep_error::{Error, text};
use skep_filters::MAX_BYTES;

use super::{Flow, Interpreter, Place, Stop};
use crate::syntax::Redirect;
use crate::{Event, Output};

/// What `clear` prints.
pub const CLEAR_SCREEN: &[u8] = b"\x1b[H\x1b[2J";

/// Refuses so many bytes in a pipe, a redirection, or a command's input or output.
pub(crate) fn check_size(bytes: usize) -> Flow<()> {
    let refusal = || Error::command(format!("a command's input or output holds at most {} MiB", MAX_BYTES >> 20));
    if bytes > MAX_BYTES { Err(Stop::Abort(refusal())) } else { Ok(()) }
}

/// What a caller gets of one script's output. A browser has no string much longer.
const MAX_KEPT_BYTES: usize = 128 << 20;

pub(crate) type Buffer = Rc<RefCell<Vec<u8>>>;

#[derive(Clone)]
pub(crate) enum Sink {
    Stdout,
    Stderr,
    Null,
    Buffer(Buffer),
    /// For the host, once the script has ended.
    Kept(Buffer),
}

#[derive(Clone)]
pub(crate) enum Source {
    Terminal,
    Bytes(Rc<RefCell<Cursor<Vec<u8>>>>),
}

#[derive(Clone)]
pub(crate) struct Io {
    pub stdin: Source,
    pub stdout: Sink,
    pub stderr: Sink,
}

/// Output on its way to a file.
pub(super) struct Pending {
    place: Place,
    append: bool,
    buffer: Buffer,
}

impl Sink {
    pub fn write(&self, bytes: &[u8], output: &mut Output) -> Flow<()> {
        match self {
            _ if bytes.is_empty() => {}
            Self::Stdout if bytes == CLEAR_SCREEN => output(Event::Clear),
            Self::Stdout => output(Event::Stdout(bytes)),
            Self::Stderr => output(Event::Stderr(bytes)),
            Self::Null => {}
            Self::Kept(buffer) if buffer.borrow().len() + bytes.len() > MAX_KEPT_BYTES => {
                let limit = MAX_KEPT_BYTES >> 20;
                return Err(Stop::Abort(Error::command(format!(
                    "printed more than {limit} MiB; send it to a file with >"
                ))));
            }
            Self::Buffer(buffer) | Self::Kept(buffer) => {
                check_size(buffer.borrow().len() + bytes.len())?;
                buffer.borrow_mut().extend_from_slice(bytes);
            }
        }
        Ok(())
    }
}

impl Source {
    pub fn of(bytes: Vec<u8>) -> Self {
        Self::Bytes(Rc::new(RefCell::new(Cursor::new(bytes))))
    }

    fn cursor(&self) -> Flow<&RefCell<Cursor<Vec<u8>>>> {
        match self {
            Self::Bytes(cursor) => Ok(cursor),
            Self::Terminal => Err(Stop::Failed(Error::command("nothing to read").with_hint(text!(
                "Give it a file, a pipe or a here-document (<<EOF).",
                "请给它一个文件、管道或 here-document（<<EOF）。"
            )))),
        }
    }

    /// All that is left.
    pub fn read(&self) -> Flow<Vec<u8>> {
        let cursor = self.cursor()?.take();
        let start = cursor.position() as usize;
        let mut bytes = cursor.into_inner();
        bytes.drain(..start);
        Ok(bytes)
    }

    /// With its line feed, if it has one.
    pub fn read_line(&self) -> Flow<Vec<u8>> {
        let mut line = Vec::new();
        self.cursor()?.borrow_mut().read_until(b'\n', &mut line).ok();
        Ok(line)
    }
}

impl Interpreter<'_, '_> {
    /// Sends standard output to a buffer. Gives what [`end_capture`](Self::end_capture) needs.
    pub(super) fn begin_capture(&mut self) -> (Sink, Buffer) {
        let buffer = Buffer::default();
        (std::mem::replace(&mut self.io.stdout, Sink::Buffer(buffer.clone())), buffer)
    }

    pub(super) fn end_capture(&mut self, (outer, buffer): (Sink, Buffer)) -> Vec<u8> {
        self.io.stdout = outer;
        buffer.take()
    }

    pub(super) async fn redirect(&mut self, redirect: &Redirect, pending: &mut Vec<Pending>) -> Flow<()> {
        let (descriptor, sink) = match redirect {
            Redirect::Write { descriptor, append, path } => {
                let path = self.text(path).await?;
                (descriptor, self.sink(&path, *append, pending)?)
            }
            Redirect::Duplicate { descriptor, of } => {
                (descriptor, if *of == 1 { &self.io.stdout } else { &self.io.stderr }.clone())
            }
            Redirect::Read(path) => {
                let path = self.text(path).await?;
                self.io.stdin = Source::of(self.read_file(&path).await?);
                return Ok(());
            }
            Redirect::Text(word) => {
                self.io.stdin = Source::of((self.text(word).await? + "\n").into_bytes());
                return Ok(());
            }
            Redirect::HereDocument(text) => {
                self.io.stdin = Source::of(self.text(text.get().map_or(&[], Vec::as_slice)).await?.into_bytes());
                return Ok(());
            }
        };
        *if *descriptor == 2 { &mut self.io.stderr } else { &mut self.io.stdout } = sink;
        Ok(())
    }

    fn sink(&self, path: &str, append: bool, pending: &mut Vec<Pending>) -> Flow<Sink> {
        Ok(match path {
            "/dev/null" => Sink::Null,
            "/dev/stdout" => self.io.stdout.clone(),
            "/dev/stderr" => self.io.stderr.clone(),
            _ => {
                let (place, buffer) = (self.place(path), Buffer::default());
                place.check_writable(self.session.files())?;
                pending.push(Pending { place, append, buffer: buffer.clone() });
                Sink::Buffer(buffer)
            }
        })
    }

    pub(super) async fn flush(&mut self, pending: Vec<Pending>) -> Flow<()> {
        for Pending { place, append, buffer } in pending {
            self.write_file(&place, &buffer.take(), append).await?;
        }
        Ok(())
    }
}
