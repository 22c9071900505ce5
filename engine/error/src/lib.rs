//! What Skep tells a user who is stuck: Hive's own `FAILED:` line, then the position, the cause and the fix.

mod error;
mod nearest;
mod span;
mod text;

pub use error::{Class, Error, Result};
pub use nearest::{did_you_mean, nearest, suggested_name};
pub use span::{Position, Span};
pub use text::{Language, Text};
