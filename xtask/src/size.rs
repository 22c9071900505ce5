//! The download budget: all of the site together, as a server would compress it.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use flate2::{Compression, write::GzEncoder};
use xshell::Shell;

const BUDGET_BYTES: usize = 2_500_000;
/// The same program in other packaging, and its types.
const NOT_LOADED: [&str; 3] = ["skep.html", "skep.tgz", "skep.d.ts"];

pub fn check(shell: &Shell) -> Result<()> {
    let mut total = 0;
    let site = shell.current_dir().join("dist");
    let is_loaded = |file: &PathBuf| !NOT_LOADED.iter().any(|name| *file == site.join(name));
    for file in files_under(shell, site.clone())?.into_iter().filter(is_loaded) {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&shell.read_binary_file(&file)?)?;
        let bytes = encoder.finish()?.len();
        println!("{:>9.1} KB  {}", bytes as f64 / 1e3, file.strip_prefix(&site)?.display());
        total += bytes;
    }
    println!(
        "{:>9.1} KB  gzip size of all that the page loads; the budget is {} KB",
        total as f64 / 1e3,
        BUDGET_BYTES / 1000
    );
    ensure!(total <= BUDGET_BYTES, "the site is {} bytes over its budget", total - BUDGET_BYTES);
    Ok(())
}

fn files_under(shell: &Shell, path: PathBuf) -> Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path]);
    }
    let nested = shell.read_dir(path)?.into_iter().map(|entry| files_under(shell, entry));
    Ok(nested.collect::<Result<Vec<_>>>()?.concat())
}
