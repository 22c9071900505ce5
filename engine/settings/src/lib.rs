//! Hive's configuration keys with their defaults and precedence, and the variables of `${..}`.
//!
//! The engine reads a setting only through a constant in [`keys`], and that is what marks the key as honoured.

mod catalog;
pub mod keys;
mod settings;
mod validation;
mod variables;

pub use catalog::{Support, declaration, known_keys, support};
pub use keys::Key;
pub use settings::{Layer, Settings};
