//! HiveQL scripts to statements, and statements to a tree with spans.
//!
//! A script is cut by [`split_script`]. Each piece is either one of the command line's own [`Command`]s or HiveQL,
//! which goes to [`parse`] once its variables have been substituted.

pub mod ast;
mod command;
mod grammar;
mod hints;
mod keywords;
pub mod quote;
mod script;
mod tokens;
mod unescape;

pub use command::Command;
pub use grammar::{MAX_DEPTH, parse, parse_expr, parse_query, parse_type};
pub use hints::ascii_for;
pub use keywords::{KEYWORDS, is_reserved};
pub use script::{ScriptStatement, split_script, strip_comments};
