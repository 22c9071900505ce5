//! `cargo xtask fuzz`: runs libFuzzer on the targets in tests/fuzz.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

/// The engine is safe Rust, and sanitizers need a nightly compiler. Overflow checks stay on in a `--dev` build.
const FLAGS: [&str; 9] = [
    "--fuzz-dir",
    "tests/fuzz",
    "--target-dir",
    "target/fuzz",
    "--dev",
    "--sanitizer=none",
    "--no-trace-compares",
    "--features=libfuzzer",
    "fuzz",
];

const LEVEL: &str = "CARGO_PROFILE_DEV_OPT_LEVEL";

/// Fuzzes the targets named, or all, for so many seconds each. What they learn is kept for the next run.
pub fn run(shell: &Shell, seconds: &str, names: &[&str]) -> Result<()> {
    let seconds: u32 = seconds.parse().context("give the seconds to spend on each target")?;
    tools::install_cargo_fuzz(shell)?;
    shell.set_var(LEVEL, shell.var(LEVEL).unwrap_or("1".into()));
    // With no target named, the program lists them.
    let listed = cmd!(shell, "cargo fuzz run {FLAGS...}").env_remove("SKEP_FUZZ").read()?;
    let known: Vec<_> = listed.split_whitespace().collect();
    ensure!(names.iter().all(|name| known.contains(name)), "the targets are: {listed}");

    let mut failed = Vec::new();
    for name in known.into_iter().filter(|name| names.is_empty() || names.contains(name)) {
        let corpus = shell.create_dir(format!("target/fuzz/corpus/{name}"))?;
        let limits = [
            format!("-max_total_time={seconds}"),
            format!("-artifact_prefix=target/fuzz/{name}-"),
            "-timeout=30".into(),
            "-rss_limit_mb=3000".into(),
            "-print_final_stats=1".into(),
        ];
        let fuzz = cmd!(shell, "cargo fuzz run {FLAGS...} {corpus} -- {limits...}");
        failed.extend(fuzz.env("SKEP_FUZZ", name).env("SKEP_FUZZ_CORPUS", &corpus).run().is_err().then_some(name));
    }
    ensure!(failed.is_empty(), "these failed, on the inputs now in target/fuzz: {}", failed.join(", "));
    Ok(())
}
