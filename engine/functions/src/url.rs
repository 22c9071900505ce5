//! The parts of a URL, cut as `java.net.URL` cuts them: nothing is decoded or normalised.

use skep_error::Result;
use skep_types::HiveType::String;

use crate::tables::tuple;
use crate::{Binder, Call, Function, Scalar, Table};

/// Java rejects a URL with any other.
const PROTOCOLS: [&str; 7] = ["http", "https", "ftp", "file", "jar", "mailto", "netdoc"];

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["parse_url"],
        usage: "parse_url(url, part[, key])",
        help: [
            "The HOST, PATH, QUERY, REF, PROTOCOL, FILE, AUTHORITY or USERINFO; with a key, one value of the QUERY.",
            "取 URL 的 HOST、PATH、QUERY、REF、PROTOCOL、FILE、AUTHORITY 或 USERINFO；给出 key 时取 QUERY 中该参数的值。",
        ],
        examples: &[
            ("parse_url('https://example.org/tea?size=2', 'HOST')", "example.org"),
            ("parse_url('https://example.org/tea?size=2', 'QUERY', 'size')", "2"),
        ],
        binder: Binder::Scalar(parse_url),
    },
    Function {
        names: &["parse_url_tuple"],
        usage: "parse_url_tuple(url, part, ...)",
        help: [
            "One row with a column for each part. 'QUERY:key' is one value of the query.",
            "一次取出 URL 的多个部分，生成一行多列；'QUERY:key' 表示某个查询参数。",
        ],
        examples: &[("parse_url_tuple('https://example.org/tea?size=2', 'PATH', 'QUERY:size')", "/tea\t2")],
        binder: Binder::Table(parse_url_tuple),
    },
];

struct Url<'a> {
    protocol: &'static str,
    authority: Option<&'a str>,
    user: Option<&'a str>,
    host: &'a str,
    /// The path and the query.
    file: &'a str,
    fragment: Option<&'a str>,
}

/// The text before the first `separator`, and the text after it if there is one.
fn cut(text: &str, separator: char) -> (&str, Option<&str>) {
    text.split_once(separator).map_or((text, None), |(before, after)| (before, Some(after)))
}

impl<'a> Url<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (written, rest) = text.trim_matches(|c| c <= ' ').split_once(':')?;
        let protocol = PROTOCOLS.into_iter().find(|known| known.eq_ignore_ascii_case(written))?;
        let (rest, fragment) = cut(rest, '#');
        let Some(rest) = rest.strip_prefix("//") else {
            return Some(Self { protocol, authority: None, user: None, host: "", file: rest, fragment });
        };
        let (authority, file) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
        let (user, address) = authority.split_once('@').map_or((None, authority), |(user, rest)| (Some(user), rest));
        let host_end = if address.starts_with('[') { address.find(']')? + 1 } else { cut(address, ':').0.len() };
        let (host, port) = address.split_at(host_end);
        if !matches!(port, "" | ":") {
            port.strip_prefix(':')?.parse::<i32>().ok().filter(|&port| port >= -1)?;
        }
        Some(Self { protocol, authority: Some(authority), user, host, file, fragment })
    }

    fn part(&self, name: &str) -> Option<&'a str> {
        match name {
            "HOST" => Some(self.host),
            "PATH" => Some(cut(self.file, '?').0),
            "QUERY" => cut(self.file, '?').1,
            "REF" => self.fragment,
            "PROTOCOL" => Some(self.protocol),
            "FILE" => Some(self.file),
            "AUTHORITY" => self.authority,
            "USERINFO" => self.user,
            _ => None,
        }
    }

    fn parameter(&self, key: &str) -> Option<&'a str> {
        self.part("QUERY")?.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
    }
}

fn parse_url(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFParseUrl", &[&[String, String], &[String, String, String]])?;
    Ok(Scalar::writing(parameters, String, |row, out| {
        let (text, name) = (row.text(0), row.text(1));
        let url = Url::parse(&text)?;
        let part = if row.has(2) { url.parameter(&row.text(2)).filter(|_| name == "QUERY") } else { url.part(&name) };
        part.map(|part| out.extend_from_slice(part.as_bytes()))
    }))
}

fn parse_url_tuple(call: &Call) -> Result<Table> {
    tuple(call, "the url string and a part name", |row, items| {
        let text = row.text(0);
        let url = Url::parse(&text)?;
        for at in 1..row.columns.len() {
            let name = row.text(at);
            let part = name.strip_prefix("QUERY:").map_or_else(|| url.part(&name), |key| url.parameter(key));
            items.push(part.filter(|_| !row.is_null(at)).map(str::as_bytes));
        }
        Some(())
    })
}
