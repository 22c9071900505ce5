//! The server's options, from Hive's `hive.server2.*` settings.

use std::str::FromStr;
use std::time::Duration;

use skep_error::{Error, Result};
use skep_settings::Settings;
use skep_thrift::{Limits, Login};
use subtle::ConstantTimeEq;

pub struct Config {
    /// What each session starts with.
    pub(crate) settings: Settings,
    /// The database that a session starts in, unless its URL names another.
    pub database: Option<String>,
    /// Run at the start of each session.
    pub first_scripts: Vec<String>,
    /// Leaves out the lines about clients that were turned away.
    pub is_silent: bool,
    /// Added to the errors that name a local file.
    pub local_disk_hint: Option<skep_error::Text>,
    pub http_path: String,
    /// Whether the settings ask for HTTP. The port serves every transport either way.
    pub is_http: bool,
    pub(crate) password: Option<String>,
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) limits: Limits,
    pub(crate) max_connections: usize,
    pub(crate) idle_operation: Option<Duration>,
    pub(crate) default_page_rows: usize,
    pub(crate) max_page_rows: usize,
}

struct Keys<'a>(&'a Settings);

impl Keys<'_> {
    fn text(&self, key: &str) -> &str {
        self.0.variable(&format!("hiveconf:hive.server2.{key}")).unwrap_or_default().trim()
    }

    fn invalid(&self, key: &str, expected: &str) -> Error {
        Error::command(format!("hive.server2.{key} is '{}', and must be {expected}", self.text(key)))
    }

    fn number<T: FromStr>(&self, key: &str, expected: &str) -> Result<T> {
        self.text(key).parse().map_err(|_| self.invalid(key, expected))
    }

    fn count(&self, key: &str) -> Result<usize> {
        self.number::<std::num::NonZeroU32>(key, "a number above 0").map(|count| count.get() as usize)
    }

    /// A number with no unit is of `unit_millis`. None above zero means no limit.
    fn time(&self, key: &str, unit_millis: u64) -> Result<Option<Duration>> {
        let text = self.text(key).to_lowercase();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let millis = match unit.trim_end_matches('s') {
            _ if unit.is_empty() => Some(unit_millis),
            "m" if unit == "ms" => Some(1),
            "msec" => Some(1),
            "" | "sec" | "second" => Some(1000),
            "m" | "min" | "minute" => Some(60_000),
            "h" | "hour" => Some(3_600_000),
            "d" | "day" => Some(86_400_000),
            _ => None,
        };
        let parts = number.trim().parse::<i64>().ok().zip(millis);
        let (number, millis) = parts.ok_or_else(|| self.invalid(key, "a time, such as 90s or 2h"))?;
        Ok((number > 0).then(|| Duration::from_millis(millis.saturating_mul(number.unsigned_abs()))))
    }

    fn choice(&self, key: &str, choices: &[&str]) -> Result<usize> {
        let chosen = choices.iter().position(|choice| choice.eq_ignore_ascii_case(self.text(key)));
        chosen.ok_or_else(|| self.invalid(key, &choices.join(" or ")))
    }
}

impl Config {
    pub fn new(settings: Settings, password: Option<String>) -> Result<Self> {
        let keys = Keys(&settings);
        // To start without the protection that these ask for would be worse than not to start.
        keys.choice("authentication", &["NONE", "NOSASL"])?;
        keys.choice("use.SSL", &["false"])?;
        if password.as_deref() == Some("") {
            return Err(Error::command("The password is empty"));
        }
        let is_http = keys.choice("transport.mode", &["binary", "http"])? == 1;
        let host = Some(keys.text("thrift.bind.host")).filter(|host| !host.is_empty());
        Ok(Self {
            database: None,
            first_scripts: Vec::new(),
            is_silent: false,
            local_disk_hint: None,
            http_path: keys.text("thrift.http.path").into(),
            is_http,
            password,
            host: host.unwrap_or("127.0.0.1").into(),
            port: keys.number(if is_http { "thrift.http.port" } else { "thrift.port" }, "a port, from 0 to 65535")?,
            limits: Limits {
                message_bytes: keys.count("thrift.max.message.size")?,
                login: keys.time("thrift.login.timeout", 1000)?,
                idle: keys.time("idle.session.timeout", 1)?,
            },
            max_connections: keys.count("thrift.max.worker.threads")?,
            idle_operation: keys.time("idle.operation.timeout", 1)?,
            default_page_rows: keys.count("thrift.resultset.default.fetch.size")?,
            max_page_rows: keys.count("thrift.resultset.max.fetch.size")?,
            settings,
        })
    }

    pub(crate) fn admits(&self, login: &Login) -> bool {
        self.password.as_ref().is_none_or(|password| password.as_bytes().ct_eq(login.password.as_bytes()).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_take_hives_units() {
        let millis = |text| {
            let mut settings = Settings::default();
            settings.set_from_command_line("hive.server2.idle.session.timeout", text);
            Config::new(settings, None).ok().map(|config| config.limits.idle.map_or(0, |time| time.as_millis()))
        };
        let times = ["250", "250ms", "2s", "2 sec", "3m", "3mins", "1h", "1d", "0", "-1", "soon", "1w"].map(millis);
        let valid = [250, 250, 2000, 2000, 180_000, 180_000, 3_600_000, 86_400_000, 0, 0].map(Some);
        assert_eq!(times[..], [&valid[..], &[None, None]].concat());
    }
}
