//! What crosses between the page and the engine.
//!
//! The page sends a [`Request`]. The engine answers with any number of [`Event`]s and then one [`Answer`]. Each travels
//! as the bytes that [`encode`] makes. Cancelling belongs to the channel, since it must overtake the request that it stops.

mod catalog;
mod changes;
mod completion;
mod failure;
mod files;
mod lesson;
mod message;
mod plan;
mod rows;
mod terminal;
mod wizard;

pub use catalog::*;
pub use changes::*;
pub use completion::*;
pub use failure::*;
pub use files::*;
pub use lesson::*;
pub use message::*;
pub use plan::*;
pub use rows::*;
pub use skep_error::{Language, Text};
pub use terminal::*;
pub use wizard::*;
