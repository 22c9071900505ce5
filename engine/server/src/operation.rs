//! One statement or catalog call, as the dispatcher runs it and connections follow it.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use skep_driver::{Cancel, Output};
use skep_jdbc::Failure;
use skep_thrift::messages::{Identifier, State, Status};

use crate::handles::new_identifier;
use crate::locked;
use crate::pages::Pages;

pub struct Operation {
    pub id: Identifier,
    pub started_millis: i64,
    deadline: Option<Instant>,
    progress: Mutex<Progress>,
    changed: Condvar,
}

#[derive(Default)]
pub struct Progress {
    pub state: State,
    /// Known once it has been queued behind other work, has been compiled, or is over.
    pub has_result: Option<bool>,
    pub failure: Option<Failure>,
    pub result: Option<Pages>,
    pub log: Vec<String>,
    /// How much of the log has been fetched.
    pub log_read: usize,
    pub completed_millis: Option<i64>,
    /// Of the engine that is running it.
    cancel: Option<Cancel>,
    /// The state to end in, if it has been told to stop.
    stopped_as: Option<State>,
}

fn now_millis() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}

impl Operation {
    pub fn new(timeout: Option<Duration>) -> Result<Self, Status> {
        Ok(Self {
            id: new_identifier()?,
            started_millis: now_millis(),
            deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            progress: Progress { state: State::PENDING, ..Progress::default() }.into(),
            changed: Condvar::new(),
        })
    }

    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        locked(&self.progress)
    }

    pub fn wait_until(&self, is_ready: impl Fn(&Progress) -> bool) -> MutexGuard<'_, Progress> {
        self.changed.wait_while(self.progress(), |it| !is_ready(it)).unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until it is over, or for `patience`.
    pub fn wait(&self, patience: Duration) -> MutexGuard<'_, Progress> {
        let waited = self.changed.wait_timeout_while(self.progress(), patience, |it| !it.state.is_over());
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    /// Lets an asynchronous client have its handle.
    pub fn acknowledge(&self, has_result: bool) {
        self.progress().has_result = Some(has_result);
        self.changed.notify_all();
    }

    /// Tells whether it is still wanted.
    pub fn begin(&self, cancel: &Cancel) -> bool {
        let mut progress = self.progress();
        if progress.state == State::PENDING {
            (progress.state, progress.cancel) = (State::RUNNING, Some(cancel.clone()));
        }
        progress.state == State::RUNNING
    }

    /// A statement that has committed has finished, even if it was told to stop.
    pub fn end(&self, ending: Result<Option<Output>, Failure>) {
        let mut progress = self.progress();
        let state = match ending {
            Ok(result) => {
                progress.result = result.map(Pages::new);
                State::FINISHED
            }
            Err(failure) => {
                progress.failure = progress.stopped_as.is_none().then_some(failure);
                progress.stopped_as.unwrap_or(State::ERROR)
            }
        };
        self.conclude(&mut progress, state);
    }

    fn conclude(&self, progress: &mut Progress, state: State) {
        progress.has_result = Some(progress.has_result == Some(true) || progress.result.is_some());
        (progress.state, progress.cancel, progress.completed_millis) = (state, None, Some(now_millis()));
        self.changed.notify_all();
    }

    pub fn stop(&self, state: State) {
        let mut progress = self.progress();
        if progress.state == State::PENDING {
            self.conclude(&mut progress, state);
        } else if let Some(cancel) = &progress.cancel {
            cancel.request();
            progress.stopped_as.get_or_insert(state);
        }
    }

    pub fn stop_if_overdue(&self) {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.stop(State::TIMED_OUT);
        }
    }

    /// The memory that its result takes.
    pub fn bytes_if_over(&self) -> Option<usize> {
        let progress = self.progress();
        progress.state.is_over().then(|| progress.result.as_ref().map_or(0, |pages| pages.bytes))
    }
}
