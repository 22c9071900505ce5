//! The open sessions and operations, by the handles that clients hold, and the watch that closes forgotten ones.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use skep_thrift::Bytes;
use skep_thrift::messages::{Identifier, OperationHandle, SessionHandle, State, Status};

use crate::dispatcher::{Job, Order};
use crate::operation::Operation;
use crate::work::Work;
use crate::{Shared, locked};

const MAX_SESSIONS: usize = 10_000;
/// Of results that clients have not closed.
const MAX_HELD_BYTES: usize = 2 << 30;
const WATCH_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Handles {
    /// When each was last used.
    sessions: HashMap<Identifier, Instant>,
    operations: HashMap<Identifier, Held>,
}

struct Held {
    session: Identifier,
    operation: Arc<Operation>,
    used: Instant,
}

/// A handle is all that a later call shows, so it must not be guessable.
pub fn new_identifier() -> Result<Identifier, Status> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|cause| Status::error(cause.to_string()))?;
    Ok(Identifier { guid: Bytes(bytes[..16].into()), secret: Bytes(bytes[16..].into()) })
}

fn no_session() -> Status {
    Status::error("Invalid SessionHandle: the session has been closed, or was idle for too long")
}

impl Shared {
    pub fn order(&self, order: Order) {
        // The dispatcher has gone only if the process is ending.
        self.orders.unbounded_send(order).ok();
    }

    pub fn add_session(&self) -> Result<SessionHandle, Status> {
        let (id, sessions) = (new_identifier()?, &mut locked(&self.handles).sessions);
        if sessions.len() >= MAX_SESSIONS {
            return Err(Status::error(format!("The server has its limit of {MAX_SESSIONS} sessions")));
        }
        sessions.insert(id.clone(), Instant::now());
        Ok(SessionHandle { id })
    }

    pub fn use_session(&self, session: &SessionHandle) -> Result<(), Status> {
        locked(&self.handles).sessions.get_mut(&session.id).map(|used| *used = Instant::now()).ok_or_else(no_session)
    }

    /// Queues `work` behind the session's earlier work.
    pub fn start(&self, session: &SessionHandle, work: Work, operation: Operation) -> Result<Arc<Operation>, Status> {
        let (mut handles, operation) = (locked(&self.handles), Arc::new(operation));
        let used = Instant::now();
        *handles.sessions.get_mut(&session.id).ok_or_else(no_session)? = used;
        let held = Held { session: session.id.clone(), operation: operation.clone(), used };
        handles.operations.insert(operation.id.clone(), held);
        // Under the lock, so that it cannot follow the order that closes the session.
        self.order(Order::Run(Job::new(session.id.clone(), work, operation.clone())));
        Ok(operation)
    }

    pub fn operation(&self, handle: &OperationHandle) -> Result<Arc<Operation>, Status> {
        let Handles { sessions, operations } = &mut *locked(&self.handles);
        let held = operations.get_mut(&handle.id);
        let held =
            held.ok_or_else(|| Status::error("Invalid OperationHandle: it has been closed, or was left for too long"))?;
        held.used = Instant::now();
        sessions.get_mut(&held.session).into_iter().for_each(|used| *used = held.used);
        Ok(held.operation.clone())
    }

    pub fn close_operation(&self, id: &Identifier) {
        let held = locked(&self.handles).operations.remove(id);
        held.iter().for_each(|held| held.operation.stop(State::CANCELED));
    }

    /// Stops what they are running, and drops their temporary tables. `is_done` takes a session and its last use.
    pub fn close_sessions(&self, is_done: impl Fn(&Identifier, Instant) -> bool) {
        let Handles { sessions, operations } = &mut *locked(&self.handles);
        let closed: HashSet<_> = sessions.extract_if(|id, used| is_done(id, *used)).map(|(id, _)| id).collect();
        if !closed.is_empty() {
            let theirs = operations.extract_if(|_, held| closed.contains(&held.session));
            theirs.for_each(|(_, held)| held.operation.stop(State::CANCELED));
            closed.into_iter().for_each(|id| self.order(Order::Close(id)));
        }
    }

    pub fn watch(&self) -> ! {
        loop {
            thread::sleep(WATCH_INTERVAL);
            self.look_over_operations();
            self.close_sessions(|_, used| self.config.limits.idle.is_some_and(|limit| used.elapsed() > limit));
            self.order(Order::Tidy);
        }
    }

    fn look_over_operations(&self) {
        let Handles { sessions, operations } = &mut *locked(&self.handles);
        let mut results = Vec::new();
        operations.retain(|id, held| {
            held.operation.stop_if_overdue();
            let Some(bytes) = held.operation.bytes_if_over() else {
                // A session that waits for a statement is not idle.
                held.used = Instant::now();
                sessions.get_mut(&held.session).into_iter().for_each(|used| *used = held.used);
                return true;
            };
            results.extend((bytes > 0).then(|| (held.used, bytes, id.clone())));
            self.config.idle_operation.is_none_or(|limit| held.used.elapsed() <= limit)
        });
        // The results that were read longest ago make way, though never the latest.
        results.sort_unstable_by_key(|&(used, ..)| std::cmp::Reverse(used));
        let mut newer_bytes = 0;
        for (_, bytes, id) in results {
            if newer_bytes > 0 && newer_bytes + bytes > MAX_HELD_BYTES {
                operations.remove(&id);
            } else {
                newer_bytes += bytes;
            }
        }
    }
}
