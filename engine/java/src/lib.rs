//! The behaviour of Java 8 that shows in Hive's answers.

pub mod calendar;
mod charset;
mod date_format;
mod decimal_format;
mod figures;
pub mod float;
pub mod formatter;
pub mod hash;
pub mod interrupt;
mod random;
mod regex;
mod sort;

pub use charset::Charset;
pub use date_format::{DateFormat, WEEKDAYS};
pub use decimal_format::DecimalFormat;
pub use figures::Figures;
pub use random::Random;
pub use regex::{Pattern, Replacement};
pub use sort::{StableSort, sort_positions};
