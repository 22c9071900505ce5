//! `cargo xtask test`: every check, the quickest first.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use xshell::{Shell, cmd};

use crate::tools::{self, WASM_TARGET};
use crate::{build_debug_cli, build_site, conformance, size};

type Check = fn(&Shell) -> Result<()>;

const CHECKS: [(&str, Check); 7] = [
    ("lint", lint),
    ("rust", rust),
    ("scripts", scripts),
    ("server", server),
    ("size", size::check),
    ("browser", browser),
    ("conformance", conformance::check),
];
const NEEDING_THE_SITE: [&str; 3] = ["size", "browser", "conformance"];

/// Runs the checks named, or all. One that fails does not stop the others.
pub fn run(shell: &Shell, names: &[&str]) -> Result<()> {
    if let Some(unknown) = names.iter().find(|name| CHECKS.iter().all(|(known, _)| known != *name)) {
        bail!("no check is named {unknown}; there are: {}", CHECKS.map(|(name, _)| name).join(", "));
    }
    let chosen = |name: &str| names.is_empty() || names.contains(&name);
    if chosen("browser") || chosen("conformance") {
        tools::find_chromium(shell)?;
    }
    if chosen("browser") {
        tools::find_firefox(shell)?;
    }

    let mut site_is_built = false;
    let mut outcomes = Vec::new();
    for (name, check) in CHECKS.into_iter().filter(|(name, _)| chosen(name)) {
        let start = Instant::now();
        if NEEDING_THE_SITE.contains(&name) && !site_is_built {
            build_site(shell)?;
            site_is_built = true;
        }
        let outcome = check(shell).inspect_err(|error| eprintln!("{error:#}"));
        outcomes.push((name, outcome.is_ok(), start.elapsed().as_secs()));
    }
    for (name, passed, seconds) in &outcomes {
        println!("{name:<12} {:<7} {seconds} s", if *passed { "ok" } else { "FAILED" });
    }
    ensure!(outcomes.iter().all(|(_, passed, _)| *passed), "some checks failed");
    Ok(())
}

fn lint(shell: &Shell) -> Result<()> {
    tools::install_npm_packages(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "npm run --silent lint").run()?;
    cmd!(shell, "npm run --silent types").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets -- -D warnings").run()?;
    // These are the crates with code for the browser alone.
    let (wasm, packages) = (tools::for_wasm(shell)?, ["-pskep-java", "-pskep-wasm", "-pskep-web-ui"]);
    Ok(cmd!(wasm, "cargo clippy --target {WASM_TARGET} {packages...} --no-deps -- -D warnings").run()?)
}

fn rust(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "cargo test --workspace --no-fail-fast --quiet").run()?)
}

fn scripts(shell: &Shell) -> Result<()> {
    build_debug_cli(shell)?;
    node_tests(shell, "tests")
}

fn server(shell: &Shell) -> Result<()> {
    build_debug_cli(shell)?;
    tools::install_pyhive(shell)?;
    let python = shell.var("PYHIVE")?;
    Ok(cmd!(shell, "{python} -m unittest discover --start-directory tests/hiveserver2").run()?)
}

fn browser(shell: &Shell) -> Result<()> {
    tools::install_mkdocs(shell)?;
    build_debug_cli(shell)?;
    node_tests(shell, "tests/browser")
}

pub fn node_tests(shell: &Shell, folder: &str) -> Result<()> {
    let files = shell.read_dir(folder)?.into_iter().filter(|file| file.to_string_lossy().ends_with(".test.mjs"));
    Ok(cmd!(shell, "node --test --test-reporter=spec --test-concurrency=1 {files...}").run()?)
}
