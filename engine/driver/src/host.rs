//! All that the engine asks of the place where it runs.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use async_trait::async_trait;
use skep_error::{Error, Result};
use skep_hdfs::HostDisk;
use skep_scheduler::Workers;
use skep_store::Store;

#[async_trait(?Send)]
pub trait Clock {
    /// Milliseconds since 1970.
    fn now_millis(&self) -> f64;

    /// Called often. A host whose cancel arrives through an event loop returns to that loop here, now and then.
    async fn breathe(&self) {}
}

#[derive(Clone)]
pub struct Host {
    pub store: Rc<dyn Store>,
    pub clock: Rc<dyn Clock>,
    pub workers: Rc<dyn Workers>,
    /// The real disk. Without one, the local disk is kept in the store.
    pub disk: Option<Rc<dyn HostDisk>>,
    /// Random bits, different for each session.
    pub seed: u64,
    pub cancel: Cancel,
    /// Whether to keep what [`Session::undo`](crate::Session::undo) needs, deleted data included.
    pub keeps_history: bool,
}

impl Host {
    /// Fails if the user has asked to stop.
    pub async fn checkpoint(&self) -> Result<()> {
        self.clock.breathe().await;
        if self.cancel.is_requested() { Err(Error::cancelled()) } else { Ok(()) }
    }
}

/// The user's wish to stop, shared with whatever can hear it while the session is busy.
///
/// Every statement fails while it is set, so that a script or a shell loop ends too. The host clears it before it
/// starts on the user's next request, and cancels its workers when it sets it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Lets a request stop even the work on this thread that has no checkpoint, such as a regular expression.
    pub fn interrupt_this_thread(&self) {
        skep_java::interrupt::follow(self.0.clone());
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
