//! What must hold for any input to each of Skep's parsers and readers.
//!
//! `cargo test` tries a few seeded mutations of each [`Target`], and `cargo xtask fuzz` hands it to libFuzzer.

mod mutate;
mod sandbox;
mod targets;

use std::fs;
use std::path::{Path, PathBuf};

pub use mutate::mutate;
pub use targets::TARGETS;

pub struct Target {
    pub name: &'static str,
    /// Sound inputs, from which damaged ones are made.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Panics if the input is mishandled.
    pub check: fn(&[u8]),
    /// How many mutations `cargo test` tries.
    pub rounds: u64,
}

impl Target {
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }

    /// The inputs that once failed.
    pub fn regressions(&self) -> Vec<Vec<u8>> {
        contents(&format!("tests/fuzz/regressions/{}", self.name), "")
    }
}

/// The files at any depth below a folder of the repository whose names end in `ending`, in order.
fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let (mut open, mut found) = (vec![repository().join(folder)], Vec::new());
    while let Some(path) = open.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => open.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) if path.is_file() && path.to_string_lossy().ends_with(ending) => found.push(path),
            Err(_) => {}
        }
    }
    found.sort();
    found
}

/// The bytes of each of those [`files`].
fn contents(folder: &str, ending: &str) -> Vec<Vec<u8>> {
    files(folder, ending).iter().map(|path| fs::read(path).unwrap()).collect()
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
