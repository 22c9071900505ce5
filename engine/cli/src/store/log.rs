//! Records as a file of JSON lines: a header, then one line for each commit.
//!
//! A commit is there once its line is whole, so a crash leaves at most a torn last line, which the next commit
//! overwrites. A log that has outgrown its records is replaced, by a rename, with one that holds just them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use skep_error::Result;
use skep_store::{Commit, Committed, FORMAT_VERSION, Recent, Snapshot, Update};

use super::{io_error, sync_folder};

const LOG: &str = "records.jsonl";
const SLACK_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Header {
    format: u32,
    /// That of the next line, which holds every record.
    generation: u64,
}

/// One commit. `null` deletes a record.
type Line<'a> = BTreeMap<String, Option<&'a RawValue>>;

pub struct RecordLog {
    home: PathBuf,
    lock: File,
    seen: Seen,
}

/// The part of the log that has been read.
#[derive(Default)]
struct Seen {
    header: Header,
    lines: u64,
    bytes: u64,
    /// Up to the end of the first line after the header.
    first_bytes: u64,
    records: BTreeMap<String, String>,
    recent: Recent,
}

impl Seen {
    fn generation(&self) -> u64 {
        self.header.generation + self.lines.saturating_sub(1)
    }
}

impl RecordLog {
    pub fn open(home: &Path) -> io::Result<Self> {
        fs::create_dir_all(home)?;
        let lock = File::options().create(true).append(true).open(home.join("lock"))?;
        Ok(Self { home: home.into(), lock, seen: Seen::default() })
    }

    pub fn load(&mut self) -> Result<Snapshot> {
        let generation = self.generation()?;
        let records = self.seen.records.clone().into_iter().collect();
        Ok(Snapshot { format: self.seen.header.format, generation, records })
    }

    pub fn generation(&mut self) -> Result<u64> {
        self.up_to_date(|log| Ok(log.seen.generation()))
    }

    pub fn updates(&self, from: u64, to: u64) -> Option<Vec<Update>> {
        self.seen.recent.between(from, to)
    }

    /// Runs `action` while no other process reads or writes the records.
    pub fn exclusively<T>(&mut self, action: impl FnOnce() -> io::Result<T>) -> Result<T> {
        self.up_to_date(|_| action())
    }

    pub fn commit(&mut self, commit: Commit<'_>) -> Result<Committed> {
        self.up_to_date(|log| {
            let seen = &log.seen;
            if seen.generation() != commit.base || seen.header.format > FORMAT_VERSION {
                return Ok(Committed::Conflict);
            }
            if seen.header.format < FORMAT_VERSION || seen.bytes > 2 * seen.first_bytes + SLACK_BYTES {
                log.replace(commit)?;
            } else {
                log.append(commit)?;
            }
            Ok(Committed::Done)
        })
    }

    /// Runs `action` with every other process locked out and its commits read.
    fn up_to_date<T>(&mut self, action: impl FnOnce(&mut Self) -> io::Result<T>) -> Result<T> {
        let result = self.lock.lock().and_then(|()| self.catch_up()).and_then(|()| action(self));
        // Closing the file would unlock it too, so a failure here needs no report.
        self.lock.unlock().ok();
        result.map_err(|cause| io_error(&self.home.join(LOG), &cause))
    }

    fn catch_up(&mut self) -> io::Result<()> {
        let mut reader = match File::open(self.home.join(LOG)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                self.seen = Seen::default();
                return Ok(());
            }
            opened => BufReader::new(opened?),
        };
        let mut text = Vec::new();
        let header_bytes = reader.read_until(b'\n', &mut text)? as u64;
        let header: Header = serde_json::from_slice(&text)?;
        if header != self.seen.header {
            self.seen = Seen { header, bytes: header_bytes, ..Seen::default() };
        }
        if header.format > FORMAT_VERSION {
            return Ok(());
        }
        reader.seek(SeekFrom::Start(self.seen.bytes))?;
        loop {
            text.clear();
            reader.read_until(b'\n', &mut text)?;
            match serde_json::from_slice::<Line>(&text) {
                Ok(line) if text.ends_with(b"\n") => self.take_in(line, text.len()),
                // Only an appended last line can be torn. Anything else is damage, which no commit may build on.
                Err(cause) if self.seen.lines == 0 || !reader.fill_buf()?.is_empty() => return Err(cause.into()),
                _ => return Ok(()),
            }
        }
    }

    fn take_in(&mut self, line: Line<'_>, bytes: usize) {
        let seen = &mut self.seen;
        seen.bytes += bytes as u64;
        seen.lines += 1;
        if seen.lines > 1 && Recent::has_room_for(line.len()) {
            let updates = line.iter().map(|(key, value)| (key.clone(), value.map(|json| json.get().to_owned())));
            seen.recent.push(seen.generation(), updates.collect());
        }
        for (key, value) in line {
            match value {
                Some(value) => seen.records.insert(key, value.get().to_owned()),
                None => seen.records.remove(&key),
            };
        }
        if seen.lines == 1 {
            seen.first_bytes = seen.bytes;
        }
    }

    fn append(&self, commit: Commit<'_>) -> io::Result<()> {
        let line = encode(commit.writes.iter().map(|write| (&write.key, write.after.as_ref())))?;
        let mut file = File::options().write(true).open(self.home.join(LOG))?;
        file.set_len(self.seen.bytes)?;
        file.seek(SeekFrom::End(0))?;
        // A line that is whole but not known to be durable must not count later.
        file.write_all(&line).and_then(|()| file.sync_data()).inspect_err(|_| drop(file.set_len(self.seen.bytes)))
    }

    fn replace(&self, commit: Commit<'_>) -> io::Result<()> {
        let mut records = self.seen.records.clone();
        commit.writes.iter().for_each(|write| write.apply_to(&mut records));
        let temporary = self.home.join("records.new");
        let mut file = File::create(&temporary)?;
        writeln!(file, "{}", serde_json::to_string(&Header { format: FORMAT_VERSION, generation: commit.base + 1 })?)?;
        file.write_all(&encode(records.iter().map(|(key, value)| (key, Some(value))))?)?;
        file.sync_all()?;
        fs::rename(&temporary, self.home.join(LOG))?;
        // The commit is visible now, so to fail would have its blocks deleted from under it.
        sync_folder(&self.home).ok();
        Ok(())
    }
}

fn encode<'a>(records: impl Iterator<Item = (&'a String, Option<&'a String>)>) -> io::Result<Vec<u8>> {
    let raw = records.map(|(key, value)| Ok((key.clone(), value.map(|json| serde_json::from_str(json)).transpose()?)));
    let mut text = serde_json::to_vec(&raw.collect::<io::Result<Line>>()?)?;
    text.push(b'\n');
    Ok(text)
}

#[cfg(test)]
mod tests {
    use skep_store::Write;

    use super::*;

    fn put(log: &mut RecordLog, base: u64, key: &str, value: &str) -> Committed {
        let writes = [Write { key: key.into(), before: None, after: Some(format!("\"{value}\"")) }];
        log.commit(Commit { base, writes: &writes, dead_blocks: &[] }).unwrap()
    }

    fn keys(home: &Path) -> Vec<String> {
        RecordLog::open(home).unwrap().load().unwrap().records.into_iter().map(|(key, _)| key).collect()
    }

    #[test]
    fn a_commit_cut_at_any_byte_is_absent_and_does_not_block_the_next() {
        let home = tempfile::tempdir().unwrap();
        let (home, path) = (home.path(), home.path().join(LOG));
        let mut log = RecordLog::open(home).unwrap();
        assert_eq!(put(&mut log, 0, "a", "1"), Committed::Done);
        let whole = fs::read(&path).unwrap().len();
        assert_eq!(put(&mut log, 1, "b", "茶"), Committed::Done);
        let text = fs::read(&path).unwrap();
        for end in whole..text.len() {
            fs::write(&path, &text[..end]).unwrap();
            assert_eq!(put(&mut RecordLog::open(home).unwrap(), 1, "c", "3"), Committed::Done);
            assert_eq!(keys(home), ["a", "c"]);
        }
    }

    #[test]
    fn two_readers_follow_each_other_through_a_compaction() {
        let home = tempfile::tempdir().unwrap();
        let mut logs = [(); 2].map(|()| RecordLog::open(home.path()).unwrap());
        let large = "x".repeat(SLACK_BYTES as usize / 2);
        for base in 0..12 {
            let turn = base as usize % 2;
            assert_eq!(put(&mut logs[turn], base, "a", &large), Committed::Done);
            assert_eq!(put(&mut logs[1 - turn], base, "lost", ""), Committed::Conflict);
        }
        assert_eq!(keys(home.path()), ["a"]);
        assert!(fs::metadata(home.path().join(LOG)).unwrap().len() < 3 * SLACK_BYTES);
    }

    #[test]
    fn a_newer_format_is_refused_and_left_alone() {
        let home = tempfile::tempdir().unwrap();
        let text = "{\"format\":999,\"generation\":4}\nanything";
        fs::write(home.path().join(LOG), text).unwrap();
        let mut log = RecordLog::open(home.path()).unwrap();
        assert!(log.load().unwrap().check_format().is_err());
        assert_eq!(put(&mut log, 4, "a", "1"), Committed::Conflict);
        assert_eq!(fs::read_to_string(home.path().join(LOG)).unwrap(), text);
    }
}
