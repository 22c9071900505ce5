//! `cargo xtask`: builds, serves, tests and benchmarks Skep, and installs the tools that it needs to.

mod checks;
mod conformance;
mod fuzz;
mod hive;
mod size;
mod tools;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "\
usage: cargo xtask COMMAND

  serve [--dev] [TRUNK_FLAG..]  build the page and serve it; --dev builds quickly and runs slowly
  site [--dev]                  write the site to dist/
  dist                          write the site to dist/ and the CLI to target/release/skep
  test [CHECK..]                run all checks, or some of: lint rust scripts server size browser conformance
  test --accept                 record which conformance cases pass now
  hive [FILE..]                 install real Hive, and run the tests in tests/hive, or those named
  hive --serve | --install      keep a real HiveServer2 running; or only install it, and print its variables
  fuzz SECONDS [TARGET..]       fuzz each parser and reader, or those named, for so long
  crashes [COUNT [SEED]]        kill workers, tabs and the browser 200 times as they write; see docs/reliability.md
  runaways                      try every runaway and limit on release builds, and time each cancel
  bench [FLAG..]                time Skep beside DuckDB-Wasm; see docs/performance.md
  tools                         install the tools, and print the PATH with which plain `trunk serve` works";

fn main() -> ExitCode {
    // Returning the error would bury it under a backtrace wherever RUST_BACKTRACE is set.
    run().inspect_err(|error| eprintln!("{error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace"));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["serve", "--dev", flags @ ..] => trunk(&shell, &["serve"], flags),
        ["serve", flags @ ..] => trunk(&shell, &["serve", "--release"], flags),
        ["site", "--dev"] => trunk(&shell, &["build"], &[]),
        ["site"] => build_site(&shell),
        ["dist"] => dist(&shell),
        ["test", "--accept"] => conformance::accept(&shell),
        ["test", names @ ..] => checks::run(&shell, names),
        ["hive", arguments @ ..] => hive::run(&shell, arguments),
        ["fuzz", seconds, names @ ..] => fuzz::run(&shell, seconds, names),
        ["crashes", numbers @ ..] if numbers.len() <= 2 => crashes(&shell, numbers),
        ["runaways"] => runaways(&shell),
        ["bench", flags @ ..] => bench(&shell, flags),
        ["tools"] => {
            println!("export PATH=\"{}\"", tools::for_site(&shell)?.var("PATH")?);
            Ok(())
        }
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!(USAGE),
    }
}

fn trunk(shell: &Shell, command: &[&str], flags: &[&str]) -> Result<()> {
    let shell = tools::for_site(shell)?;
    Ok(cmd!(shell, "trunk --skip-version-check {command...} {flags...}").run()?)
}

fn build_site(shell: &Shell) -> Result<()> {
    trunk(shell, &["build", "--release"], &[])
}

fn build_debug_cli(shell: &Shell) -> Result<()> {
    // The same targets and features as `cargo test`, so that nothing is compiled twice.
    Ok(cmd!(shell, "cargo build --workspace --bins --tests").run()?)
}

fn build_release_cli(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "cargo build --release --package skep").run()?)
}

fn dist(shell: &Shell) -> Result<()> {
    build_site(shell)?;
    build_release_cli(shell)?;
    size::check(shell)
}

fn crashes(shell: &Shell, numbers: &[&str]) -> Result<()> {
    tools::find_chromium(shell)?;
    tools::find_firefox(shell)?;
    build_site(shell)?;
    let (count, seed) = (numbers.first().unwrap_or(&"200"), numbers.get(1).unwrap_or(&"1"));
    let test = cmd!(shell, "node --test --test-reporter=spec tests/browser/crashes.test.mjs");
    Ok(test.env("SKEP_CRASHES", count).env("SKEP_SEED", seed).run()?)
}

fn runaways(shell: &Shell) -> Result<()> {
    tools::find_chromium(shell)?;
    tools::find_firefox(shell)?;
    dist(shell)?;
    let files = ["tests/runaways.test.mjs", "tests/browser/runaways.test.mjs"];
    let tests = cmd!(shell, "node --test --test-reporter=spec --test-concurrency=1 {files...}");
    Ok(tests.env("SKEP_RUNAWAYS", "all").env("SKEP", shell.current_dir().join("target/release/skep")).run()?)
}

fn bench(shell: &Shell, flags: &[&str]) -> Result<()> {
    tools::find_chromium(shell)?;
    dist(shell)?;
    Ok(cmd!(shell, "node tests/bench/run.mjs {flags...}").run()?)
}
