//! The port, who may come in by it, and a thread for each connection.

use std::io::{self, ErrorKind, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use skep_error::{Error, Result, text};
use skep_thrift::{Door, Login, Service};

use crate::service::Connection;
use crate::{Config, Shared};

/// After a wrong password, to slow down guessing, and after a failed accept, which would fail again at once.
const PAUSE: Duration = Duration::from_millis(250);

pub fn bind(Config { host, port, password, .. }: &Config) -> Result<TcpListener> {
    let failed = |cause| Error::command(format!("Could not listen on {host}:{port}: {cause}"));
    let mut addresses: Vec<_> = (host.as_str(), *port).to_socket_addrs().map_err(failed)?.collect();
    if password.is_none() && addresses.iter().any(|address| !address.ip().to_canonical().is_loopback()) {
        return Err(Error::command(format!("Other machines could reach {host}, so it needs a password")).with_hint(
            text!(
                "Give --password-file FILE or set SKEP_PASSWORD, or leave hive.server2.thrift.bind.host empty.",
                "请指定 --password-file FILE 或设置 SKEP_PASSWORD，或者把 hive.server2.thrift.bind.host 留空。"
            ),
        ));
    }
    // For `localhost`, Java tries the IPv4 address alone.
    addresses.sort_by_key(|address| address.is_ipv6());
    TcpListener::bind(&addresses[..addresses.len().min(1)]).map_err(|cause| {
        let hint = text!(
            "Stop the other server, or give --hiveconf hive.server2.thrift.port=PORT.",
            "请先停止占用该端口的服务，或指定 --hiveconf hive.server2.thrift.port=PORT。"
        );
        let is_taken = cause.kind() == ErrorKind::AddrInUse;
        failed(cause).with_hint(is_taken.then_some(hint))
    })
}

pub fn accept_all(listener: &TcpListener, shared: &Arc<Shared>) {
    // Each connection holds a copy, so that its count is theirs.
    let seat = Arc::new(());
    for stream in listener.incoming() {
        let Ok(stream) = stream else {
            thread::sleep(PAUSE);
            continue;
        };
        if Arc::strong_count(&seat) > shared.config.max_connections {
            shared.report(&stream, "there are as many connections as hive.server2.thrift.max.worker.threads allows");
            continue;
        }
        let (shared, seat) = (shared.clone(), seat.clone());
        let serve = move || {
            let served = skep_thrift::serve(&stream, &*shared, &shared.config.http_path, shared.config.limits);
            drop(seat);
            match served {
                Err(cause) if matches!(cause.kind(), ErrorKind::InvalidData | ErrorKind::PermissionDenied) => {
                    shared.report(&stream, &cause.to_string());
                }
                _ => {}
            }
        };
        // With no thread to be had, the connection is dropped.
        thread::Builder::new().spawn(serve).ok();
    }
}

impl Shared {
    fn report(&self, stream: &TcpStream, reason: &str) {
        if !self.config.is_silent {
            let peer = stream.peer_addr().map_or("a client".into(), |peer| peer.to_string());
            // A reader of the log that has gone away is no reason to stop.
            io::stderr().write_all(format!("Turned away {peer}: {reason}\n").as_bytes()).ok();
        }
    }
}

impl Door for Shared {
    fn admits(&self, login: &Login) -> bool {
        let is_right = self.config.admits(login);
        if !is_right {
            thread::sleep(PAUSE);
        }
        is_right
    }

    fn enter(&self, login: Option<Login>, lasting: bool) -> Box<dyn Service + '_> {
        Box::new(Connection::new(self, login, lasting))
    }
}
