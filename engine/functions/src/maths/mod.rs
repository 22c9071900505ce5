//! Functions of numbers, other than the arithmetic operators.

pub mod elementary;
mod exponential;
pub mod integers;
pub mod rounding;

use skep_error::Result;
use skep_types::HiveType;

use crate::Call;

/// Accepts a number, or text that will be read as one. `class` is what the function is called in Hive's message.
fn expect_number(call: &Call, index: usize, class: &str) -> Result<()> {
    match call.ty(index) {
        ty if ty.is_numeric() || ty.is_text() || *ty == HiveType::Void => Ok(()),
        ty => {
            Err(call.not_of_kind(index, &format!("{class} "), if ty.is_primitive() { "numeric" } else { "primitive" }))
        }
    }
}
