//! The HTTP transport: each call is a POST whose body is the message, with the login in Basic authentication.

use std::io::{self, BufRead, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use httparse::{EMPTY_HEADER, Header};

use crate::{Login, malformed};

const THRIFT: &str = "application/x-thrift";
const MAX_HEAD_BYTES: u64 = 32 << 10;
const MAX_HEADERS: usize = 64;

/// A status line's code and words, and the text that explains it.
pub struct Refusal(&'static str, &'static str);

pub const WRONG_LOGIN: Refusal = Refusal("401 Unauthorized", "Error validating the login");
pub const BAD_MESSAGE: Refusal = Refusal("400 Bad Request", "The request is malformed.");

/// The head of a request that may be served.
pub struct Post {
    pub length: usize,
    pub login: Option<Login>,
    pub expects_continue: bool,
    pub is_last: bool,
}

pub fn read_head(source: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let (mut source, mut head) = (source.take(MAX_HEAD_BYTES), Vec::new());
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if source.read_until(b'\n', &mut head)? == 0 {
            return Err(malformed("an HTTP head is cut short, or too long"));
        }
    }
    Ok(head)
}

pub fn header<'a>(headers: &[Header<'a>], name: &str) -> Option<&'a str> {
    let header = headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(str::from_utf8(header.value).unwrap_or_default())
}

pub fn check_post(head: &[u8], path: &str, max_bytes: usize) -> Result<Post, Refusal> {
    let mut headers = [EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(head).ok().filter(httparse::Status::is_complete).ok_or(BAD_MESSAGE)?;
    let header = |name| header(request.headers, name);
    let has = |name, value| header(name).is_some_and(|found| found.eq_ignore_ascii_case(value));
    if request.method != Some("POST") {
        return Err(Refusal("405 Method Not Allowed", "This is a HiveServer2 port. Connect with Beeline or JDBC."));
    }
    // Browsers send Origin with every POST, even to the page's own host name, so this also stops DNS rebinding.
    if header("origin").is_some() || header("sec-fetch-site").is_some() {
        return Err(Refusal("403 Forbidden", "Web pages may not use this server."));
    }
    // Nor can a form send this type.
    if header("content-type").and_then(|ty| ty.split(';').next()) != Some(THRIFT) {
        return Err(Refusal("415 Unsupported Media Type", "The content type must be application/x-thrift."));
    }
    if request.path.and_then(|target| target.split('?').next()).unwrap_or("").trim_matches('/')
        != path.trim_matches('/')
    {
        return Err(Refusal("404 Not Found", "The path is not that of hive.server2.thrift.http.path."));
    }
    let length = header("content-length").filter(|_| header("transfer-encoding").is_none());
    let length = length.and_then(|length| length.parse().ok());
    let length = length.ok_or(Refusal("411 Length Required", "The request needs a Content-Length."))?;
    if length > max_bytes {
        return Err(Refusal("413 Content Too Large", "The request is over hive.server2.thrift.max.message.size."));
    }
    Ok(Post {
        length,
        login: header("authorization").map(|value| basic_login(value).ok_or(WRONG_LOGIN)).transpose()?,
        expects_continue: has("expect", "100-continue"),
        is_last: request.version == Some(0) || has("connection", "close"),
    })
}

fn basic_login(authorization: &str) -> Option<Login> {
    let pair = BASE64_STANDARD.decode(authorization.strip_prefix("Basic ")?.trim()).ok()?;
    let (user, password) = str::from_utf8(&pair).ok()?.split_once(':')?;
    Some(Login { user: user.into(), password: password.into() })
}

pub fn response(body: &[u8]) -> Vec<u8> {
    let head = format!("HTTP/1.1 200 OK\r\nContent-Type: {THRIFT}\r\nContent-Length: {}\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}

impl Refusal {
    pub fn response(&self) -> String {
        let (Self(status, text), length) = (self, self.1.len());
        format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{text}"
        )
    }

    pub fn error(&self) -> io::Error {
        malformed(self.1)
    }
}

/// In HTTP/1.0, so that the answer is never chunked.
pub fn request(authority: &str, path: &str, Login { user, password }: &Login, body: &[u8]) -> io::Result<Vec<u8>> {
    if [authority, path].iter().any(|text| !text.bytes().all(|byte| byte.is_ascii_graphic())) {
        return Err(io::Error::new(
            io::ErrorKind::InvalidInput,
            "the host or the HTTP path has a character that no URL can",
        ));
    }
    let (path, login) = (path.trim_start_matches('/'), BASE64_STANDARD.encode(format!("{user}:{password}")));
    let head = format!(
        "POST /{path} HTTP/1.0\r\nHost: {authority}\r\nAuthorization: Basic {login}\r\nX-XSRF-HEADER: true\r\n\
         Content-Type: {THRIFT}\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    Ok([head.as_bytes(), body].concat())
}

/// Reads a response up to its body, and fails unless it is a success.
pub fn read_success(source: &mut impl BufRead) -> io::Result<()> {
    let (head, mut headers) = (read_head(source)?, [EMPTY_HEADER; MAX_HEADERS]);
    let mut response = httparse::Response::new(&mut headers);
    response.parse(&head).map_err(|_| malformed("the other end does not speak HTTP"))?;
    let kind = match response.code {
        Some(200) => return Ok(()),
        Some(401) => io::ErrorKind::PermissionDenied,
        _ => io::ErrorKind::Other,
    };
    Err(io::Error::new(kind, format!("HTTP Response code: {}", response.code.unwrap_or_default())))
}
