//! The seam between the scheduler and a host's threads or Web Workers.

use arrow_buffer::Buffer;
use async_trait::async_trait;
use skep_error::Result;
use skep_plan::task::{TaskReport, TaskSpec};
use skep_store::BlockId;

#[async_trait(?Send)]
pub trait Workers {
    /// How many tasks can run at once.
    fn capacity(&self) -> usize;

    /// Called for many tasks at once; the host queues them. It resolves once the task's durable blocks are in the
    /// store and its scratch can be read. The scratch of a task that fails is dropped.
    async fn run(&self, task: TaskSpec) -> Result<TaskReport>;

    async fn read_scratch(&self, block: BlockId) -> Result<Buffer>;

    fn release_scratch(&self, blocks: &[BlockId]);

    /// Ends the tasks that are queued or running now, with [`Error::cancelled`](skep_error::Error::cancelled).
    fn cancel(&self);

    /// The lines that the user's scripts have logged since this was last called.
    fn take_script_log(&self) -> Vec<String> {
        Vec::new()
    }
}
