//! The tree of one HiveQL statement. It mirrors the grammar and interprets nothing.
//!
//! Strings are already unescaped. A span covers its whole node in the text that was parsed. Lists that can be long
//! (AND, OR, set operators, joins, VALUES) are flat, and the parser bounds the depth of all else, so a consumer may
//! recurse freely.

mod alter;
mod authorization;
mod ddl;
mod expr;
mod from;
mod name;
mod query;
mod show;
mod statement;
mod window;

pub use self::{alter::*, authorization::*, ddl::*, expr::*, from::*, name::*};
pub use self::{query::*, show::*, statement::*, window::*};
