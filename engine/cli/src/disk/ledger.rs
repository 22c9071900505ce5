//! Remembers which real files Skep wrote, as only those may go when a directory is overwritten or deleted.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// Tells one version of a file from the next.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub length: u64,
    pub modified: SystemTime,
}

impl Stamp {
    pub fn of(file: &Path) -> io::Result<Self> {
        let metadata = file.symlink_metadata()?;
        Ok(Self { length: metadata.len(), modified: metadata.modified()? })
    }
}

pub struct Ledger {
    /// One JSON line for each file written, by this process or another.
    saved: Option<PathBuf>,
    written: HashMap<PathBuf, Stamp>,
}

impl Ledger {
    pub fn new(home: Option<&Path>) -> Self {
        Self { saved: home.map(|home| home.join("local-files.jsonl")), written: HashMap::new() }
    }

    pub fn add(&mut self, file: &Path) -> io::Result<()> {
        let stamp = Stamp::of(file)?;
        self.written.insert(file.into(), stamp);
        let Some(saved) = &self.saved else { return Ok(()) };
        let line = serde_json::to_string(&(file, stamp))? + "\n";
        File::options().create(true).append(true).open(saved)?.write_all(line.as_bytes())
    }

    /// A file at or below `top` that Skep did not write, or that has been changed since.
    pub fn find_foreign(&mut self, top: &Path) -> io::Result<Option<PathBuf>> {
        let (mut pending, mut has_read_saved) = (vec![top.to_owned()], false);
        while let Some(path) = pending.pop() {
            match path.symlink_metadata() {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                Ok(metadata) if metadata.is_dir() => {
                    for entry in fs::read_dir(&path)? {
                        pending.push(entry?.path());
                    }
                }
                _ if self.written.get(&path) == Some(&Stamp::of(&path)?) => {}
                _ if has_read_saved => return Ok(Some(path)),
                _ => {
                    self.read_saved();
                    has_read_saved = true;
                    pending.push(path);
                }
            }
        }
        Ok(None)
    }

    /// What cannot be read counts as not written by Skep, which is the safe side.
    fn read_saved(&mut self) {
        let text = self.saved.as_ref().and_then(|saved| fs::read_to_string(saved).ok()).unwrap_or_default();
        self.written.extend(text.lines().filter_map(|line| serde_json::from_str::<(PathBuf, Stamp)>(line).ok()));
    }
}
