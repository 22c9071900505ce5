//! The client's end: blocking calls to a HiveServer2.

use std::io::{self, BufReader, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use crate::calls::{self, Call};
use crate::{Login, http, sasl, wire};

const MAX_REPLY_BYTES: usize = 1 << 30;
/// For connecting and logging in. A server that expects another transport often just waits.
const LOGIN_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Transport {
    /// Hive's default, with `hive.server2.authentication` at NONE, LDAP, PAM or CUSTOM.
    Sasl,
    /// The login is not sent: it goes in `OpenSession`.
    NoSasl,
    Http {
        path: String,
    },
}

#[derive(Clone)]
pub struct Endpoint {
    /// A name or an address, without brackets.
    pub host: String,
    pub port: u16,
    pub transport: Transport,
    /// In SASL, Hive refuses an empty user or password, for which JDBC sends `anonymous`.
    pub login: Login,
}

/// Handles are valid on every connection, so a second client can cancel what the first waits for. Hive closes a
/// session when the binary connection that opened it ends.
pub struct Client {
    endpoint: Endpoint,
    /// In HTTP each call has a connection of its own, and this is the first call's.
    stream: Option<BufReader<TcpStream>>,
    timeout: Option<Duration>,
    calls: i32,
}

impl Client {
    /// A refused login is `PermissionDenied`. In HTTP that comes with the first call.
    pub fn connect(endpoint: &Endpoint) -> io::Result<Self> {
        Ok(Self { stream: Some(open(endpoint)?), endpoint: endpoint.clone(), timeout: None, calls: 0 })
    }

    /// How long a call may wait for the server. At first there is no limit.
    pub fn set_timeout(&mut self, timeout: Option<Duration>) {
        self.timeout = timeout;
    }

    /// An error in the statement is in the reply: see [`Reply::checked`](crate::Reply::checked). After an error here,
    /// the next call connects again.
    pub fn call<C: Call>(&mut self, call: &C) -> io::Result<C::Reply> {
        self.calls = self.calls.wrapping_add(1);
        let (number, mut message) = (self.calls, Vec::new());
        wire::encode(&mut message, |output| calls::write_call(call, number, output))?;
        let mut source = self.stream.take().map_or_else(|| open(&self.endpoint), Ok)?;
        source.get_ref().set_read_timeout(self.timeout)?;
        let read = |input: &mut wire::Input| calls::read_reply::<C>(number, input);
        let Endpoint { host, port, transport, login } = &self.endpoint;
        let reply = match transport {
            Transport::Sasl => {
                source.get_ref().write_all(&sasl::frame(&message))?;
                let mut frames = sasl::Frames::new(&mut source, MAX_REPLY_BYTES);
                let reply = wire::decode(&mut frames, MAX_REPLY_BYTES, read)?;
                frames.finish().map(|()| reply)?
            }
            Transport::NoSasl => {
                source.get_ref().write_all(&message)?;
                wire::decode(&mut source, MAX_REPLY_BYTES, read)?
            }
            Transport::Http { path } => {
                let authority = if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") };
                source.get_ref().write_all(&http::request(&authority, path, login, &message)?)?;
                http::read_success(&mut source)?;
                return wire::decode(&mut source, MAX_REPLY_BYTES, read);
            }
        };
        self.stream = Some(source);
        Ok(reply)
    }
}

fn open(endpoint: &Endpoint) -> io::Result<BufReader<TcpStream>> {
    let mut connected = Err(io::Error::new(io::ErrorKind::NotFound, "the host has no address"));
    for address in (endpoint.host.as_str(), endpoint.port).to_socket_addrs()? {
        connected = connected.or_else(|_| TcpStream::connect_timeout(&address, LOGIN_TIMEOUT));
    }
    let stream = connected?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(LOGIN_TIMEOUT))?;
    if endpoint.transport == Transport::Sasl {
        sasl::log_in(&mut &stream, &mut &stream, &endpoint.login)?;
    }
    Ok(BufReader::new(stream))
}
