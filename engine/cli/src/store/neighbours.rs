//! What the processes that share a folder know of each other, through locks that end with a process.

use std::cell::Cell;
use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(2);

pub struct Neighbours {
    /// Shared by all that have the folder open.
    users: File,
    /// Shared by those that have claimed the turn.
    turn: File,
    has_turn: Cell<bool>,
}

impl Neighbours {
    pub fn join(home: &Path) -> io::Result<Self> {
        let open = |name| File::options().create(true).append(true).read(true).open(home.join(name));
        let (users, turn) = (open("users.lock")?, open("turn.lock")?);
        users.lock_shared()?;
        Ok(Self { users, turn, has_turn: Cell::new(false) })
    }

    /// This process is not counted for a moment, so no other may ask at the same time.
    pub fn is_alone(&self) -> io::Result<bool> {
        self.users.unlock()?;
        let is_held = is_held(&self.users);
        self.users.lock_shared()?;
        Ok(!is_held?)
    }

    pub fn claim_turn(&self, claims: bool) {
        let locked = if claims { self.turn.lock_shared() } else { self.turn.unlock() };
        self.has_turn.set(claims && locked.is_ok());
    }

    pub fn must_wait(&self) -> bool {
        let must_wait = !self.has_turn.get() && is_held(&self.turn).unwrap_or(false);
        if must_wait {
            std::thread::sleep(PAUSE);
        }
        must_wait
    }
}

/// Whether another process has a lock on `file`.
fn is_held(file: &File) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => file.unlock().map(|()| false),
        Err(TryLockError::WouldBlock) => Ok(true),
        Err(TryLockError::Error(cause)) => Err(cause),
    }
}
