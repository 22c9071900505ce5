//! The bytes of blocks, for any thread: those that are stored, and those that the real disk lends.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use skep_error::{Error, Result};
use skep_store::{BlockId, Buffer, missing_block};

use super::{io_error, sync_folder};

const LARGE_BYTES: usize = 1 << 20;

pub struct Blocks {
    /// Without one, blocks are kept in `memory`.
    folder: Option<PathBuf>,
    memory: Mutex<HashMap<BlockId, Buffer>>,
    loans: Mutex<HashMap<BlockId, Loan>>,
    /// Written, but not yet known to be on the disk.
    unsynced: Mutex<Vec<BlockId>>,
}

/// A part of a real file that stands in for a block.
#[derive(Clone)]
pub struct Loan {
    pub file: PathBuf,
    pub modified: SystemTime,
    pub offset: u64,
    pub length: usize,
}

impl Blocks {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, memory: Mutex::default(), loans: Mutex::default(), unsynced: Mutex::default() }
    }

    pub fn get(&self, id: BlockId) -> Result<Buffer> {
        let loan = locked(&self.loans).get(&id).cloned();
        if let Some(loan) = loan {
            return loan.read();
        }
        let Some(folder) = &self.folder else {
            return locked(&self.memory).get(&id).cloned().ok_or_else(|| missing_block(id));
        };
        fs::read(folder.join(id.to_string())).map(Buffer::from_vec).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => missing_block(id),
            _ => io_error(folder, &cause),
        })
    }

    pub fn put(&self, id: BlockId, bytes: Buffer) -> Result<()> {
        if let Some(folder) = &self.folder {
            let write = || {
                let create = || File::create(folder.join(id.to_string()));
                let mut file = create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))?;
                file.write_all(&bytes)?;
                // A large block goes out now, while other threads work. Small ones wait to go together.
                if bytes.len() >= LARGE_BYTES { file.sync_data() } else { Ok(()) }
            };
            write().map_err(|cause| io_error(folder, &cause))?;
            locked(&self.unsynced).push(id);
        } else {
            locked(&self.memory).insert(id, bytes);
        }
        locked(&self.loans).remove(&id);
        Ok(())
    }

    pub fn lend(&self, id: BlockId, loan: Loan) {
        locked(&self.loans).insert(id, loan);
    }

    pub fn is_lent(&self, id: BlockId) -> bool {
        locked(&self.loans).contains_key(&id)
    }

    pub(super) fn sync(&self) -> Result<()> {
        let mut unsynced = locked(&self.unsynced);
        if let Some(folder) = self.folder.as_ref().filter(|_| !unsynced.is_empty()) {
            sync_blocks(folder, &unsynced).map_err(|cause| io_error(folder, &cause))?;
            unsynced.clear();
        }
        Ok(())
    }

    pub(super) fn list(&self) -> Result<Vec<BlockId>> {
        match &self.folder {
            Some(folder) if folder.exists() => {
                let entries = fs::read_dir(folder).map_err(|cause| io_error(folder, &cause))?;
                Ok(entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).collect())
            }
            _ => Ok(locked(&self.memory).keys().copied().collect()),
        }
    }

    pub(super) fn delete(&self, ids: &[BlockId]) -> Result<()> {
        for id in ids {
            locked(&self.memory).remove(id);
            if let Some(folder) = &self.folder
                && let Err(cause) = fs::remove_file(folder.join(id.to_string()))
                && cause.kind() != io::ErrorKind::NotFound
            {
                return Err(io_error(folder, &cause));
            }
        }
        Ok(())
    }
}

fn sync_blocks(folder: &Path, ids: &[BlockId]) -> io::Result<()> {
    // Each file's own flush waits for the disk, so many are quicker done with all else on their file system.
    #[cfg(target_os = "linux")]
    if ids.len() > 500 {
        return Ok(rustix::fs::syncfs(File::open(folder)?)?);
    }
    for id in ids {
        match File::options().write(true).open(folder.join(id.to_string())) {
            // It belonged to a statement that failed.
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            opened => opened?.sync_data()?,
        }
    }
    sync_folder(folder)
}

impl Loan {
    fn read(&self) -> Result<Buffer> {
        let mut bytes = Vec::with_capacity(self.length);
        let mut read = || {
            let mut file = File::open(&self.file)?;
            file.seek(SeekFrom::Start(self.offset))?;
            (&file).take(self.length as u64).read_to_end(&mut bytes)?;
            file.metadata()?.modified()
        };
        if read().map_err(|cause| io_error(&self.file, &cause))? != self.modified || bytes.len() != self.length {
            return Err(Error::system(format!("{} changed while it was being read", self.file.display())));
        }
        Ok(Buffer::from_vec(bytes))
    }
}

/// The maps are whole after any panic, as each change is one call.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
