//! `skep hiveserver2`: reads its options, and runs the server over the native host.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use skep_error::{Error, Result};
use skep_server::{Config, Server};
use skep_settings::Settings;
use skep_shell::Flag;

use crate::arguments::Place;
use crate::disk::NoDisk;
use crate::host::Machine;
use crate::store::io_error;
use crate::terminal::INTERRUPTED;

const USAGE: &str = "\
usage: skep hiveserver2
    --hiveconf <property=value>   Set a property, such as hive.server2.thrift.port (default 10000)
    --hivevar <key=value>         Set a variable in every session
    --database <databasename>     Start sessions in this database
 -i <filename>                    Run a file at the start of every session
 -S,--silent                      Do not report clients that are turned away
    --home <dir>                  Where the warehouse is saved (default ~/.skep)
    --memory                      Use an empty warehouse that is not saved
    --local-root <dir>            Let clients use this folder as the local /. Without it, they see no files
    --password-file <filename>    Its first line is the password of every user. SKEP_PASSWORD also gives one

It listens on 127.0.0.1. With a password, hive.server2.thrift.bind.host may name another address.";

const FLAGS: &[Flag] = &[
    (&["hiveconf"], true),
    (&["hivevar", "d", "define"], true),
    (&["database"], true),
    (&["i"], true),
    (&["silent", "S"], false),
    (&["password-file"], true),
    (&["help", "H", "h"], false),
];

pub fn run(arguments: &[String], place: &Place) -> Result<u8> {
    let options =
        skep_shell::parse_flags(FLAGS, arguments).map_err(|problem| Error::command(format!("{problem}\n{USAGE}")))?;
    let values = |wanted| options.iter().filter(move |(name, _)| *name == wanted).map(|(_, value)| value.as_str());
    if values("help").next().is_some() {
        println!("{USAGE}");
        return Ok(0);
    }
    let mut settings = Settings::default();
    if let Some(file) = site_file(place).filter(|file| file.is_file()) {
        settings.load_site(&read(&file)?)?;
    }
    let pairs = |option| values(option).map(|pair| pair.split_once('=').unwrap_or((pair, "true")));
    pairs("hiveconf").for_each(|(name, value)| settings.set_from_command_line(name, value));
    settings.variables.extend(pairs("hivevar").map(|(name, value)| (name.into(), value.into())));
    let password = match values("password-file").next_back() {
        Some(file) => Some(read(file.as_ref())?.lines().next().unwrap_or_default().into()),
        None => std::env::var_os("SKEP_PASSWORD").map(|password| password.to_string_lossy().into()),
    };

    let mut config = Config::new(settings, password)?;
    config.database = values("database").next_back().map(String::from);
    config.first_scripts = values("i").map(|file| read(file.as_ref())).collect::<Result<_>>()?;
    config.is_silent = values("silent").next().is_some();
    config.local_disk_hint = Some(NoDisk::hint(place.local_root.is_some()));
    let url_options =
        if config.is_http { format!("/;transportMode=http;httpPath={}", config.http_path) } else { String::new() };
    let mut machine = Machine::open(place)?;
    if place.local_root.is_none() {
        machine.disk = Rc::new(NoDisk);
    }
    let server = Server::open(config, Box::new(move || machine.new_host()))?;

    let (stop, mut is_stopping) = (server.stopper(), false);
    let on_interrupt =
        move || if std::mem::replace(&mut is_stopping, true) { std::process::exit(INTERRUPTED) } else { stop() };
    ctrlc::set_handler(on_interrupt).map_err(|cause| Error::system(cause.to_string()))?;
    let files = match &place.local_root {
        Some(root) => format!("{} as the local /", root.display()),
        None => "no local files: --local-root DIR shares a folder".into(),
    };
    let address = server.address()?;
    let greeting =
        format!("Listening at jdbc:hive2://{address}{url_options}\nClients see {files}. Ctrl-C stops the server.\n");
    // A script may close the pipe once it has the address.
    io::stdout().write_all(greeting.as_bytes()).ok();
    server.run();
    Ok(0)
}

/// The one that `skep` itself would read.
fn site_file(place: &Place) -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    let folder = match &place.local_root {
        Some(root) => root.join("opt/hive/conf"),
        None => variable("HIVE_CONF_DIR").or_else(|| Some(variable("HIVE_HOME")?.join("conf")))?,
    };
    Some(folder.join("hive-site.xml"))
}

fn read(file: &Path) -> Result<String> {
    fs::read_to_string(file).map_err(|cause| io_error(file, &cause))
}
