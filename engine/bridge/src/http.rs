//! The HTTP server, with one request to a connection, and the checks that keep other sites out.
//!
//! An answer is a stream of frames, as `www/page/bridge.ts` reads them: a kind, a length and a message.

use std::io::{self, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use constant_time_eq::constant_time_eq;
use skep_error::{Error, text};
use skep_protocol::{Answer, decode, encode};
use skep_thrift::{header, read_head};

use crate::{Bridge, Site};

const MAX_REQUEST_BYTES: u64 = 64 << 20;
const SOCKET_TIMEOUT: Duration = Duration::from_secs(30);
/// Only a write shows that the page has gone.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// A frame around the workbench could trick its user into running a script.
const UNSHARED: &str = "Content-Security-Policy: frame-ancestors 'none'\r\nX-Frame-Options: DENY\r\n\
                        Cross-Origin-Resource-Policy: same-origin\r\nCross-Origin-Opener-Policy: same-origin\r\n";

#[derive(Clone, Copy)]
enum Frame {
    Heartbeat,
    Event,
    Answer,
}

/// Serves `site` until the process ends.
pub fn serve(listener: &TcpListener, site: &Site, bridge: Option<&Bridge>) {
    thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            // A fault of one connection's is nobody else's concern.
            thread::Builder::new().spawn_scoped(scope, move || Exchange { stream, site, bridge }.handle().ok()).ok();
        }
    });
}

struct Exchange<'a> {
    stream: TcpStream,
    site: &'a Site,
    bridge: Option<&'a Bridge>,
}

impl Exchange<'_> {
    fn handle(&self) -> io::Result<()> {
        self.stream.set_nodelay(true)?;
        self.stream.set_read_timeout(Some(SOCKET_TIMEOUT))?;
        self.stream.set_write_timeout(Some(SOCKET_TIMEOUT))?;
        let mut source = BufReader::new(&self.stream);
        self.route(&read_head(&mut source)?, &mut source)?;
        // Closing with a refused body unread could lose the refusal.
        self.stream.shutdown(Shutdown::Write)?;
        io::copy(&mut source.take(MAX_REQUEST_BYTES), &mut io::sink()).map(drop)
    }

    fn route(&self, head: &[u8], body: &mut dyn Read) -> io::Result<()> {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        if request.parse(head).is_err() {
            return self.refuse("400 Bad Request");
        }
        let header = |name| header(request.headers, name).unwrap_or_default();
        // A site that points its own name at this machine still sends that name.
        let host = header("host");
        if !["127.0.0.1", "localhost"]
            .contains(&host.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches(':'))
        {
            return self.refuse("403 Forbidden");
        }
        let path = request.path.and_then(|target| target.split('?').next()).unwrap_or_default();
        match (request.method, self.bridge.zip(path.strip_prefix("/bridge/"))) {
            (Some("GET"), None) => match self.site.file(path, self.bridge.map(|bridge| &*bridge.address)) {
                Some((ty, bytes)) => self.respond("200 OK", ty, &bytes),
                None => self.refuse("404 Not Found"),
            },
            (Some("POST"), Some(_)) if header("origin") != format!("http://{host}") => self.refuse("403 Forbidden"),
            (Some("POST"), Some((bridge, _)))
                if !constant_time_eq(
                    header("authorization").as_bytes(),
                    format!("Bearer {}", bridge.token).as_bytes(),
                ) =>
            {
                let hint = text!("Open the whole link that skep serve printed.", "请打开 skep serve 输出的完整链接。");
                self.fail("401 Unauthorized", Error::command("This tab lacks the bridge's token").with_hint(hint))
            }
            (Some("POST"), Some((bridge, "request"))) => match header("content-length").parse() {
                Ok(length @ ..=MAX_REQUEST_BYTES) => {
                    let mut message = Vec::new();
                    body.take(length).read_to_end(&mut message)?;
                    self.relay(bridge, &message)
                }
                _ => self.fail("413 Content Too Large", Error::command("A script can be up to 64 MB long")),
            },
            (Some("POST"), Some((bridge, call))) => match call.strip_prefix("cancel/").and_then(|id| id.parse().ok()) {
                Some(id) => {
                    bridge.cancel(id);
                    self.respond("200 OK", "text/plain", b"")
                }
                None => self.refuse("404 Not Found"),
            },
            _ => self.refuse("405 Method Not Allowed"),
        }
    }

    fn relay(&self, bridge: &Bridge, message: &[u8]) -> io::Result<()> {
        let request = match decode(message) {
            Ok(request) => request,
            Err(error) => return self.fail("400 Bad Request", error),
        };
        let ((id, cancel), (sender, frames)) = (bridge.begin(), mpsc::channel());
        let sent = thread::scope(|scope| {
            // The parser recurses as deep as it does on the main thread.
            thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, move || {
                let answer =
                    bridge.answer(request, &cancel, &|event| drop(sender.send(frame(Frame::Event, &encode(&event)))));
                sender.send(frame(Frame::Answer, &encode(&answer))).ok();
            })?;
            // Nobody is left to see the statement end, or to cancel it.
            self.stream_frames(id, &frames).inspect_err(|_| bridge.cancel(id))
        });
        bridge.end(id);
        sent
    }

    fn stream_frames(&self, id: u64, frames: &mpsc::Receiver<Vec<u8>>) -> io::Result<()> {
        self.begin("200 OK", &format!("Content-Type: application/octet-stream\r\nSkep-Request: {id}"))?;
        loop {
            match frames.recv_timeout(HEARTBEAT) {
                Ok(frame) => (&self.stream).write_all(&frame)?,
                Err(RecvTimeoutError::Timeout) => (&self.stream).write_all(&frame(Frame::Heartbeat, b""))?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    }

    /// A refusal that the page can show.
    fn fail(&self, status: &str, error: Error) -> io::Result<()> {
        self.respond(status, "application/octet-stream", &frame(Frame::Answer, &encode(&Answer::Err(error.into()))))
    }

    fn refuse(&self, status: &str) -> io::Result<()> {
        self.respond(status, "text/plain", status.as_bytes())
    }

    fn respond(&self, status: &str, content_type: &str, body: &[u8]) -> io::Result<()> {
        self.begin(status, &format!("Content-Type: {content_type}\r\nContent-Length: {}", body.len()))?;
        (&self.stream).write_all(body)
    }

    fn begin(&self, status: &str, headers: &str) -> io::Result<()> {
        let guards = if self.bridge.is_some() { UNSHARED } else { "" };
        let head = format!(
            "HTTP/1.1 {status}\r\n{headers}\r\n{guards}Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
             Connection: close\r\n\r\n"
        );
        (&self.stream).write_all(head.as_bytes())
    }
}

fn frame(kind: Frame, message: &[u8]) -> Vec<u8> {
    [&[kind as u8][..], &(message.len() as u32).to_be_bytes(), message].concat()
}
