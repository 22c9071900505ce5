//! A thread's interrupt, as in Java: long work with no chance to yield asks now and then whether it should stop.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use skep_error::{Error, Result};

thread_local! {
    static FLAG: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// From now on, [`check`] fails on this thread while `flag` is set.
///
/// Only another thread can set it during the work. A browser's worker has none, and is replaced instead.
pub fn follow(flag: Arc<AtomicBool>) {
    FLAG.set(Some(flag));
}

pub fn check() -> Result<()> {
    let is_set = FLAG.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)));
    if is_set { Err(Error::cancelled()) } else { Ok(()) }
}
