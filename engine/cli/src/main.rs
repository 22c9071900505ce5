//! The native `skep`: Hive's command line over threads and files.

mod arguments;
mod batch;
mod disk;
mod export;
mod hiveserver2;
mod host;
mod lesson;
mod serve;
mod store;
mod terminal;
mod threads;

use std::process::ExitCode;

use futures::executor::block_on;
use skep_error::{Error, Language, Result};

use arguments::{Arguments, Mode};

fn main() -> ExitCode {
    let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    match Arguments::parse(arguments).and_then(run) {
        Ok(status) => status.into(),
        Err(error) => {
            eprintln!("{}", error.report("", Language::En));
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { mode, place }: Arguments) -> Result<u8> {
    if mode == Mode::Help {
        println!("{}", arguments::usage());
        return Ok(0);
    }
    if let Mode::Lesson(arguments) = &mode {
        return block_on(lesson::run(arguments));
    }
    if let Mode::HiveServer2(arguments) = &mode {
        return hiveserver2::run(arguments, &place);
    }
    if let Mode::Serve(arguments) = &mode {
        return serve::run(arguments);
    }
    let mut session = block_on(host::open(&place))?;
    skep_shell::attach(&mut session);
    match mode {
        Mode::Command(command) => terminal::run(session, Some(&command), false),
        Mode::Export(arguments) => block_on(export::run(&mut session, &arguments)),
        Mode::Shell { echoes } => terminal::run(session, None, echoes),
        _ => {
            let served = block_on(batch::serve(&mut session)).map_err(|cause| Error::system(cause.to_string()));
            block_on(session.end_client()).and(served).map(|()| 0)
        }
    }
}
