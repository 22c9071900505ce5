//! Runs one task. It does no I/O and has no clock: the host calls [`Task::step`] until it is done, and between steps
//! fetches blocks, stores outputs and notices a cancel.

mod cache;
mod input;
mod operators;
mod outbox;
mod pipeline;
mod task;
mod worker;

pub use task::{Step, Task};
pub use worker::Worker;
