//! The native `skep`: Hive's command line over threads and files.

mod batch;
mod disk;
mod host;
mod store;
mod threads;

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use skep_driver::{Event, Session, notice_line};
use skep_error::{Error, Language, Result};

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    /// Run these statements
    #[arg(short = 'e', value_name = "HQL", allow_hyphen_values = true)]
    statements: Option<String>,
    /// Run the statements in a file
    #[arg(short = 'f', conflicts_with = "statements")]
    file: Option<String>,
    /// Print only results and errors
    #[arg(short = 'S', long)]
    silent: bool,
    /// Answer each line of JSON on standard input with one on standard output
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    place: Place,
}

/// Where the warehouse and the local disk are.
#[derive(clap::Args)]
struct Place {
    /// Use an empty warehouse that is not saved
    #[arg(long, conflicts_with = "home")]
    memory: bool,
    /// Where the warehouse is saved [default: ~/.skep]
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
    /// Make DIR the local `/`, which no path can leave; relative paths start at /root
    #[arg(long, value_name = "DIR")]
    local_root: Option<PathBuf>,
}

fn main() -> ExitCode {
    futures::executor::block_on(run(Arguments::parse())).unwrap_or_else(|error| {
        eprintln!("{}", error.report("", Language::En));
        ExitCode::FAILURE
    })
}

async fn run(arguments: Arguments) -> Result<ExitCode> {
    let mut session = host::open(&arguments.place).await?;
    let status = if arguments.batch {
        batch::serve(&mut session).await.map(|()| ExitCode::SUCCESS).map_err(|cause| Error::system(cause.to_string()))
    } else {
        run_script(&mut session, arguments).await
    };
    session.end_client().await?;
    status
}

async fn run_script(session: &mut Session, arguments: Arguments) -> Result<ExitCode> {
    let script = match (arguments.statements, arguments.file) {
        (Some(statements), _) => statements.into_bytes(),
        (None, Some(file)) => session.files().read(&session.files().resolve(&file, skep_hdfs::Disk::Local)?).await?,
        (None, None) => {
            let mut input = Vec::new();
            io::stdin().read_to_end(&mut input).map_err(|cause| Error::system(cause.to_string()))?;
            input
        }
    };
    let language = session.client.language();
    let mut show = |event: Event| match event {
        // A reader that has gone away, such as `head`, is no reason to stop the script.
        Event::Output(output) => drop(output.chunks().try_for_each(|chunk| io::stdout().write_all(&chunk))),
        Event::Log(line) if !arguments.silent => eprintln!("{line}"),
        Event::Notice(notice) if !arguments.silent => eprintln!("{}", notice_line(notice, language)),
        _ => {}
    };
    let outcomes = session.run_script(&String::from_utf8_lossy(&script), &mut show).await;
    let reports: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.error_report(language)).collect();
    reports.iter().for_each(|report| eprintln!("{report}"));
    Ok(if reports.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
