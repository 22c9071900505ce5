//! The server's end of one connection.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use crate::calls::{self, Service};
use crate::{http, malformed, sasl, wire};

/// The first byte of a message in Thrift's binary encoding.
const BINARY_VERSION: u8 = 0x80;
/// For a client that has yet to show a password.
const STRANGER_BYTES: usize = 256 << 10;
const LINGER: Duration = Duration::from_secs(1);

/// It has no `Debug`, so that no password reaches a log.
#[derive(Clone, Default)]
pub struct Login {
    pub user: String,
    pub password: String,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub message_bytes: usize,
    /// How long a client may be silent before it has logged in and made its first call.
    pub login: Option<Duration>,
    /// The same after it, and how long it may leave a reply unread.
    pub idle: Option<Duration>,
}

/// What a server gives each connection.
pub trait Door {
    fn admits(&self, login: &Login) -> bool;

    /// `login` has been admitted. Without one, the service must check that of each `OpenSession` itself.
    ///
    /// The service is dropped when the connection ends. In HTTP it is not `lasting`: it serves one call.
    fn enter(&self, login: Option<Login>, lasting: bool) -> Box<dyn Service + '_>;
}

/// Serves a connection until it ends, in the transport that its first byte shows. An error ends this one alone.
pub fn serve(stream: &TcpStream, door: &dyn Door, http_path: &str, limits: Limits) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(limits.login)?;
    let mut connection = Connection { source: BufReader::new(stream), sink: stream, door, limits };
    match connection.next_byte()? {
        None => Ok(()),
        Some(sasl::START) => connection.serve_sasl(),
        Some(BINARY_VERSION) => connection.serve_bare(),
        Some(b'A'..=b'Z') => connection.serve_http(http_path),
        Some(_) => Err(malformed("the client speaks neither SASL PLAIN, NOSASL nor HTTP; TLS is not served")),
    }
}

struct Connection<'a> {
    source: BufReader<&'a TcpStream>,
    sink: &'a TcpStream,
    door: &'a dyn Door,
    limits: Limits,
}

fn answer(service: &mut dyn Service, source: &mut dyn Read, limit: usize) -> io::Result<Vec<u8>> {
    let (limit, mut reply) = (if service.is_trusted() { limit } else { limit.min(STRANGER_BYTES) }, Vec::new());
    wire::decode(source, limit, |input| calls::dispatch(service, input, &mut wire::Output::new(&mut reply, true)))?;
    Ok(reply)
}

impl Connection<'_> {
    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        Ok(self.source.fill_buf()?.first().copied())
    }

    fn send(&mut self, reply: &[u8], service: &dyn Service) -> io::Result<()> {
        let patience = if service.is_trusted() { self.limits.idle } else { self.limits.login };
        self.sink.set_read_timeout(patience)?;
        self.sink.set_write_timeout(patience)?;
        self.sink.write_all(reply)
    }

    fn serve_sasl(&mut self) -> io::Result<()> {
        let login = sasl::admit(&mut self.source, &mut self.sink, |login| self.door.admits(login))?;
        let mut service = self.door.enter(Some(login), true);
        while self.next_byte()?.is_some() {
            let mut frames = sasl::Frames::new(&mut self.source, self.limits.message_bytes);
            let reply = answer(&mut *service, &mut frames, self.limits.message_bytes)?;
            frames.finish()?;
            self.send(&sasl::frame(&reply), &*service)?;
        }
        Ok(())
    }

    fn serve_bare(&mut self) -> io::Result<()> {
        let mut service = self.door.enter(None, true);
        while self.next_byte()?.is_some() {
            let reply = answer(&mut *service, &mut self.source, self.limits.message_bytes)?;
            self.send(&reply, &*service)?;
        }
        Ok(())
    }

    fn serve_http(&mut self, path: &str) -> io::Result<()> {
        while self.next_byte()?.is_some() {
            let post = match http::check_post(&http::read_head(&mut self.source)?, path, self.limits.message_bytes) {
                Ok(post) if post.login.as_ref().is_none_or(|login| self.door.admits(login)) => post,
                Ok(_) => return self.refuse(&http::WRONG_LOGIN),
                Err(refusal) => return self.refuse(&refusal),
            };
            if post.expects_continue {
                self.sink.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
            }
            let mut body = (&mut self.source).take(post.length as u64);
            let mut service = self.door.enter(post.login, false);
            match answer(&mut *service, &mut body, self.limits.message_bytes) {
                Ok(reply) if body.limit() == 0 => self.send(&http::response(&reply), &*service)?,
                _ => return self.refuse(&http::BAD_MESSAGE),
            }
            if post.is_last {
                break;
            }
        }
        Ok(())
    }

    fn refuse(&mut self, refusal: &http::Refusal) -> io::Result<()> {
        self.sink.write_all(refusal.response().as_bytes())?;
        // To close with the body unread would reset the connection, and the client could lose the response.
        self.sink.shutdown(Shutdown::Write)?;
        self.sink.set_read_timeout(Some(LINGER))?;
        io::copy(&mut (&mut self.source).take(self.limits.message_bytes as u64), &mut io::sink()).ok();
        Err(refusal.error())
    }
}
