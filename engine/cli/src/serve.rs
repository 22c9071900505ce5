//! `skep serve`: the workbench on loopback, as the sandbox or connected to a HiveServer2.

use std::io::IsTerminal;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use skep_bridge::{Bridge, Site, Target, Trouble};
use skep_error::{Error, Result, text};
use skep_shell::Flag;

use crate::store::io_error;

pub const USAGE: &str = "
The workbench, on this machine alone:
  skep serve [options]
    --connect <jdbc url>          Run its statements on that HiveServer2
    -n <user>                     The user. A password is asked for if the server wants one
    -w <file> | -p <password>     Or give the password here
    --max-rows <n>                Fetch so many rows of a result (default 100000)
    --port <n>                    Default 8470, or 8471 with --connect; 0 takes any free port
    --site <dir>                  The site's files (default $SKEP_SITE, or dist/ of a checkout)";

const FLAGS: &[Flag] = &[
    (&["connect", "u"], true),
    (&["n"], true),
    (&["p"], true),
    (&["w", "password-file"], true),
    (&["max-rows"], true),
    (&["port"], true),
    (&["site"], true),
    (&["help", "h"], false),
];

/// Browsers keep scripts by port, so these stay the same and stay apart.
const SANDBOX_PORT: u16 = 8470;
const CONNECTED_PORT: u16 = 8471;
const MAX_ROWS: usize = 100_000;

#[derive(Default)]
struct Options {
    url: Option<String>,
    user: Option<String>,
    password: Option<String>,
    max_rows: Option<usize>,
    port: Option<u16>,
    site: Option<PathBuf>,
    wants_help: bool,
}

pub fn run(arguments: &[String]) -> Result<u8> {
    let options = Options::parse(arguments)?;
    if options.wants_help {
        println!("{}", USAGE.trim_start());
        return Ok(0);
    }
    let target = options.target()?;
    let site = find_site(options.site)?;
    let port = options.port.unwrap_or(if target.is_some() { CONNECTED_PORT } else { SANDBOX_PORT });
    let unusable = |cause| {
        Error::command(format!("Cannot listen on port {port}: {cause}"))
            .with_hint(text!("Choose another with --port.", "请用 --port 指定其他端口。"))
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(unusable)?;
    let page = format!("http://{}/", listener.local_addr().map_err(unusable)?);

    let Some(target) = target else {
        println!("The sandbox is at {page}\nCtrl-C stops serving it.");
        skep_bridge::serve(&listener, &site, None);
        return Ok(0);
    };
    let address = target.address();
    let bridge = Arc::new(connect(target, options.max_rows.unwrap_or(MAX_ROWS))?);
    let closing = bridge.clone();
    let stop = move || {
        closing.close();
        std::process::exit(0);
    };
    ctrlc::set_handler(stop).map_err(|cause| Error::system(cause.to_string()))?;
    println!("Connected to {address}. Open this link, and keep it to yourself: it runs statements as you.");
    println!("{page}#token={}\nCtrl-C ends the session.", bridge.token());
    skep_bridge::serve(&listener, &site, Some(&bridge));
    Ok(0)
}

fn connect(mut target: Target, max_rows: usize) -> Result<Bridge> {
    let mut opened = Bridge::open(target.clone(), max_rows);
    if matches!(opened, Err(Trouble::Login(_))) && target.password.is_none() && std::io::stdin().is_terminal() {
        let typed = rpassword::prompt_password(format!("Password for {}: ", target.address()));
        target.password = Some(typed.map_err(|cause| Error::system(cause.to_string()))?);
        opened = Bridge::open(target.clone(), max_rows);
    }
    opened.map_err(|trouble| {
        let failure = trouble.failure(&target.address());
        Error::command(failure.line).with_hint(failure.hint)
    })
}

impl Options {
    /// No error quotes an argument, which might be a password.
    fn parse(arguments: &[String]) -> Result<Self> {
        let refused = |_| Error::command(format!("skep serve cannot take these arguments.{USAGE}"));
        let mut options = Self::default();
        for (name, value) in skep_shell::parse_flags(FLAGS, arguments).map_err(refused)? {
            let needs = |what: &str| Error::command(format!("--{name} needs {what}"));
            match name {
                "connect" => options.url = Some(value),
                "n" => options.user = Some(value),
                "p" => options.password = Some(value),
                "w" => {
                    let text = std::fs::read_to_string(value).map_err(|cause| io_error(Path::new("-w"), &cause))?;
                    options.password = text.lines().next().map(String::from);
                }
                "max-rows" => {
                    let rows = value.parse().ok().filter(|rows| *rows > 0);
                    options.max_rows = Some(rows.ok_or_else(|| needs("a number above 0"))?);
                }
                "port" => options.port = Some(value.parse().map_err(|_| needs("a number up to 65535"))?),
                "site" => options.site = Some(value.into()),
                _ => options.wants_help = true,
            }
        }
        Ok(options)
    }

    fn target(&self) -> Result<Option<Target>> {
        let Some(url) = &self.url else {
            let is_idle = self.user.is_some() || self.password.is_some() || self.max_rows.is_some();
            return if is_idle { Err(Error::command("-n, -p, -w and --max-rows go with --connect")) } else { Ok(None) };
        };
        let mut target = Target::parse(url)?;
        target.user = self.user.clone().or(target.user);
        target.password = self.password.clone().or(target.password);
        Ok(Some(target))
    }
}

/// The current directory is not searched: the page is trusted with the token.
fn find_site(given: Option<PathBuf>) -> Result<Site> {
    let given = given.or_else(|| std::env::var_os("SKEP_SITE").map(PathBuf::from));
    let missing = given.as_ref().map_or_else(
        || "skep serve needs the site's files, which are not part of this program".into(),
        |folder| format!("{} does not hold Skep's site", folder.display()),
    );
    // The program is target/PROFILE/skep in a checkout.
    let folder = given.or_else(|| Some(std::env::current_exe().ok()?.ancestors().nth(3)?.join("dist")));
    folder.and_then(Site::at).ok_or_else(|| {
        Error::command(missing).with_hint(text!(
            "Run `cargo xtask site` in a checkout of the same version, and name its dist folder with --site or SKEP_SITE.",
            "请在同一版本的源码目录中运行 `cargo xtask site`，再用 --site 或 SKEP_SITE 指定其 dist 目录。"
        ))
    })
}
