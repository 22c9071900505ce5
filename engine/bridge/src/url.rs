//! Reads a JDBC URL: `jdbc:hive2://host:port/database;options?settings#variables`.
//!
//! No error quotes any of it, since a mistyped password may end up in any part.

use skep_error::{Error, Result, text};
use skep_thrift::messages::Properties;
use skep_thrift::{Endpoint, Login, Transport};

const DEFAULT_PORT: u16 = 10000;
/// What JDBC sends for a user or a password that it was not given.
const ANONYMOUS: &str = "anonymous";

/// A server, and how to open a session there. It holds a password, so it cannot be printed.
#[derive(Clone)]
pub struct Target {
    host: String,
    port: u16,
    transport: Transport,
    pub user: Option<String>,
    pub password: Option<String>,
    pub(crate) configuration: Properties,
}

impl Target {
    pub fn parse(url: &str) -> Result<Self> {
        let rest =
            url.strip_prefix("jdbc:hive2://").ok_or_else(|| malformed("it does not begin with jdbc:hive2://"))?;
        let ((rest, variables), mut configuration) = (cut(rest, '#'), Properties::new());
        let (rest, settings) = cut(rest, '?');
        let (rest, options) = cut(rest, ';');
        let (authority, database) = cut(rest, '/');
        for (prefix, list) in [("set:hiveconf:", settings), ("set:hivevar:", variables)] {
            configuration.extend(pairs(list)?.into_iter().map(|(key, value)| (format!("{prefix}{key}"), value.into())));
        }
        if !database.is_empty() {
            configuration.insert("use:database".into(), database.into());
        }

        let (mut user, mut password, mut is_http, mut is_sasl, mut path) = (None, None, false, true, "cliservice");
        for (key, value) in pairs(options)? {
            match (key, value.to_ascii_lowercase().as_str()) {
                ("user", _) => user = Some(value.to_owned()),
                ("password", _) => password = Some(value.to_owned()),
                ("httpPath", _) => path = value,
                ("transportMode", mode @ ("http" | "binary")) => is_http = mode == "http",
                ("auth", "nosasl") => is_sasl = false,
                ("auth", "none" | "ldap" | "custom" | "pam") | ("ssl", "false") => {}
                ("ssl", _) => return Err(unsupported("TLS")),
                ("principal" | "auth", _) => return Err(unsupported("Kerberos or a delegation token")),
                ("serviceDiscoveryMode" | "zooKeeperNamespace", _) => return Err(unsupported("ZooKeeper discovery")),
                _ => return Err(malformed("its options may be user, password, auth, transportMode and httpPath")),
            }
        }
        let transport = match (is_http, is_sasl) {
            (true, _) => Transport::Http { path: path.into() },
            (_, true) => Transport::Sasl,
            _ => Transport::NoSasl,
        };
        let (host, port) =
            host_and_port(authority).ok_or_else(|| malformed("it needs one host, and perhaps a port"))?;
        Ok(Self { host: host.into(), port, transport, user, password, configuration })
    }

    pub fn address(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }

    pub(crate) fn endpoint(&self) -> Endpoint {
        let or_anonymous =
            |given: &Option<String>| given.clone().filter(|text| !text.is_empty()).unwrap_or(ANONYMOUS.into());
        let login = Login { user: or_anonymous(&self.user), password: or_anonymous(&self.password) };
        Endpoint { host: self.host.clone(), port: self.port, transport: self.transport.clone(), login }
    }

    /// For what a server says of a login, which may quote it.
    pub(crate) fn redact(&self, said: &str) -> String {
        let password = self.password.as_deref().filter(|password| !password.is_empty());
        password.map_or_else(|| said.to_owned(), |password| said.replace(password, "***"))
    }
}

fn cut(text: &str, mark: char) -> (&str, &str) {
    text.split_once(mark).unwrap_or((text, ""))
}

fn pairs(list: &str) -> Result<Vec<(&str, &str)>> {
    let pairs = list.split(';').filter(|pair| !pair.is_empty()).map(|pair| pair.split_once('='));
    pairs.collect::<Option<_>>().ok_or_else(|| malformed("what follows ; ? or # must be NAME=VALUE"))
}

fn host_and_port(authority: &str) -> Option<(&str, u16)> {
    let (host, port) = match authority.strip_prefix('[') {
        Some(bracketed) => bracketed.split_once(']').map(|(host, port)| (host, port.trim_start_matches(':')))?,
        None => cut(authority, ':'),
    };
    let is_host = !host.is_empty() && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:".contains(&byte));
    Some((is_host.then_some(host)?, if port.is_empty() { DEFAULT_PORT } else { port.parse().ok()? }))
}

fn malformed(problem: &str) -> Error {
    Error::command(format!("The URL cannot be used: {problem}")).with_hint(text!(
        "Write it as 'jdbc:hive2://host:10000/database', in quotes, and give the user with -n.",
        "请写成 'jdbc:hive2://host:10000/database' 并加上引号，用户名用 -n 指定。"
    ))
}

fn unsupported(feature: &str) -> Error {
    Error::command(format!("skep serve cannot connect with {feature}")).with_hint(text!(
        "It needs one HiveServer2 that takes a password or none. To encrypt the line, tunnel it with ssh -L.",
        "它只能连接使用密码或无需认证的单个 HiveServer2。如需加密，请用 ssh -L 建立隧道。"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_a_url_is_read() {
        let url = "jdbc:hive2://[::1]:10001/shop;transportMode=http;httpPath=gate;user=ann?a.b=1;c=x=y#day=mon";
        let target = Target::parse(url).unwrap();
        assert_eq!((target.address().as_str(), target.user.as_deref()), ("[::1]:10001", Some("ann")));
        assert_eq!(target.transport, Transport::Http { path: "gate".into() });
        let configuration: Vec<_> = target.configuration.iter().map(|(key, value)| format!("{key} {value}")).collect();
        assert_eq!(
            configuration,
            ["set:hiveconf:a.b 1", "set:hiveconf:c x=y", "set:hivevar:day mon", "use:database shop"]
        );
        assert_eq!(Target::parse("jdbc:hive2://node1").unwrap().address(), "node1:10000");
    }

    #[test]
    fn a_refusal_never_quotes_the_url() {
        for rest in
            ["ann:secret@h", "h/;password=a;secret", "h/;password=a;secret=b", "h/;ssl=true;password=secret", "", "a,b"]
        {
            let error = Target::parse(&format!("jdbc:hive2://{rest}")).err().expect(rest);
            assert!(!error.message().contains("secret"), "{rest}");
        }
    }
}
