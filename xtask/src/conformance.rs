//! Runs the conformance suites, where they lie beside the checkout, and keeps cases that pass from failing again.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::build_release_cli;

const RUNNER: &str = "../shared/conformance/run.mjs";
const PASSING: &str = "tests/conformance/passing.txt";

/// For each case by name, why it failed, if it did.
type Report = BTreeMap<String, Option<String>>;

pub fn check(shell: &Shell) -> Result<()> {
    if !shell.path_exists(RUNNER) {
        println!("conformance: skipped, as there is no {RUNNER}");
        return Ok(());
    }
    let passing = shell.read_file(PASSING)?;
    let reports = [("the CLI", on_cli(shell)?), ("Chromium", run(shell, &["--browser", "dist", "course"])?)];
    let mut broken = 0;
    for (engine, report) in &reports {
        for name in passing.lines() {
            if let Some(Some(why)) = report.get(name) {
                println!("{name} no longer passes on {engine}:\n{why}");
                broken += 1;
            }
        }
    }
    ensure!(broken == 0, "{broken} of the cases in {PASSING} failed");
    Ok(())
}

pub fn accept(shell: &Shell) -> Result<()> {
    let report = on_cli(shell)?;
    let passing = report.iter().filter(|(_, failure)| failure.is_none()).map(|(name, _)| format!("{name}\n"));
    Ok(shell.write_file(PASSING, passing.collect::<String>())?)
}

fn on_cli(shell: &Shell) -> Result<Report> {
    // A few cases join large tables, which takes an unoptimised build over the runner's minute.
    build_release_cli(shell)?;
    run(shell, &["--cli", "target/release/skep", "course", "hive-tests"])
}

fn run(shell: &Shell, arguments: &[&str]) -> Result<Report> {
    let file = "target/conformance.jsonl";
    cmd!(shell, "node {RUNNER} --quiet --at-least 0 --report {file} {arguments...}").run()?;
    let case = |line: &str| {
        let case: serde_json::Value = serde_json::from_str(line)?;
        let name = case["name"].as_str().context("a case has no name")?;
        Ok((name.to_owned(), case["failure"].is_object().then(|| format!("{:#}", case["failure"]))))
    };
    shell.read_file(file)?.lines().map(case).collect()
}
