//! Thrift's SASL transport with the PLAIN mechanism: a handshake, then frames that each begin with their length.

use std::io::{self, Read, Write};

use crate::{Login, malformed};

pub const START: u8 = 1;
const OK: u8 = 2;
const BAD: u8 = 3;
const COMPLETE: u8 = 5;
const PLAIN: &[u8] = b"PLAIN";
const MAX_STEP_BYTES: usize = 16 << 10;

fn read_length(source: &mut impl Read, limit: usize) -> io::Result<usize> {
    let mut length = [0; 4];
    source.read_exact(&mut length)?;
    let length = u32::from_be_bytes(length) as usize;
    if length <= limit { Ok(length) } else { Err(malformed(format!("a frame is longer than {limit} bytes"))) }
}

pub fn frame(payload: &[u8]) -> Vec<u8> {
    [&(payload.len() as u32).to_be_bytes(), payload].concat()
}

fn step(status: u8, payload: &[u8]) -> Vec<u8> {
    [vec![status], frame(payload)].concat()
}

fn read_step(source: &mut impl Read) -> io::Result<(u8, Vec<u8>)> {
    let mut status = [0];
    source.read_exact(&mut status)?;
    if !(START..=COMPLETE).contains(&status[0]) {
        return Err(malformed("the other end does not speak SASL"));
    }
    let mut payload = vec![0; read_length(source, MAX_STEP_BYTES)?];
    source.read_exact(&mut payload)?;
    Ok((status[0], payload))
}

/// The client's half of the handshake.
pub fn log_in(source: &mut impl Read, sink: &mut impl Write, Login { user, password }: &Login) -> io::Result<()> {
    sink.write_all(&[step(START, PLAIN), step(COMPLETE, format!("\0{user}\0{password}").as_bytes())].concat())?;
    match read_step(source)? {
        (COMPLETE, _) => Ok(()),
        (_, reason) => Err(io::Error::new(io::ErrorKind::PermissionDenied, String::from_utf8_lossy(&reason))),
    }
}

/// The server's half of the handshake.
pub fn admit(source: &mut impl Read, sink: &mut impl Write, admits: impl Fn(&Login) -> bool) -> io::Result<Login> {
    let mut refuse = |reason: &str| {
        sink.write_all(&step(BAD, reason.as_bytes()))?;
        Err(io::Error::new(io::ErrorKind::PermissionDenied, reason))
    };
    let ((_, mechanism), (status, response)) = (read_step(source)?, read_step(source)?);
    if mechanism != PLAIN {
        return refuse("Unsupported mechanism type: this server takes PLAIN");
    }
    let login = match String::from_utf8_lossy(&response).split('\0').collect::<Vec<_>>()[..] {
        [_, user, password] if matches!(status, OK | COMPLETE) => {
            Login { user: user.into(), password: password.into() }
        }
        _ => return refuse("Invalid message format"),
    };
    if !admits(&login) {
        return refuse("Error validating the login");
    }
    sink.write_all(&step(COMPLETE, b"")).map(|()| login)
}

/// The bytes inside frames. A message may span several.
pub struct Frames<R> {
    source: R,
    limit: usize,
    left: usize,
}

impl<R: Read> Frames<R> {
    pub fn new(source: R, limit: usize) -> Self {
        Self { source, limit, left: 0 }
    }

    /// Fails if the message that has been read did not end with its frame.
    pub fn finish(self) -> io::Result<()> {
        if self.left == 0 { Ok(()) } else { Err(malformed("a frame is longer than its message")) }
    }
}

impl<R: Read> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left == 0 {
            self.left = read_length(&mut self.source, self.limit)?;
        }
        let count = (&mut self.source).take(self.left as u64).read(buffer)?;
        self.left -= count;
        Ok(count)
    }
}
