//! Running the user's JavaScript, with www/scripts.
//!
//! A task that calls a script goes to a task worker that also holds the script, and calls it as any kernel. That
//! worker lives in a frame with no origin and no network, and the coordinator does not trust what it says.

mod columns;
mod confined;
mod failure;
mod runtime;
mod sandbox;

pub use confined::{Confined, Heard};
pub use runtime::install;
pub use sandbox::Sandbox;
