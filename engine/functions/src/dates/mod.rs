//! Functions of dates and timestamps.

pub mod arithmetic;
pub mod parts;
pub mod patterns;
pub mod truncation;
pub mod zones;

use skep_error::Result;
use skep_types::temporal::{NANOS_PER_MILLI, parse_date};
use skep_types::{Column, HiveType};

use crate::check::Group;
use crate::{Call, Scalar};

const DATES: &[Group] = &[Group::Text, Group::Temporal];
const DATES_OR_NULL: &[Group] = &[Group::Text, Group::Temporal, Group::Void];

/// For a function whose first parameter is a date, and which reads text more strictly than CAST: it gives NULL for
/// `2024-03-15T08:00:00`.
fn with_strict_date(call: &Call, mut scalar: Scalar) -> Scalar {
    if !call.ty(0).is_text() {
        return scalar;
    }
    scalar.parameters[0] = HiveType::String;
    let mut kernel = scalar.kernel;
    Scalar::new(scalar.parameters, scalar.returns, move |columns, rows| {
        let mut columns = columns.to_vec();
        columns[0] =
            columns[0].strings().iter().map(parse_date).collect::<Column>().with_nulls(columns[0].nulls.as_ref());
        kernel(&columns, rows)
    })
}

/// The check of the oldest date functions, whose wording for the `nth` argument is `expected`.
fn expect_date(call: &Call, index: usize, expected: &str) -> Result<()> {
    match call.ty(index) {
        ty if ty.is_text() || ty.is_temporal() => Ok(()),
        ty => Err(call.wrong_arguments(format!("{expected}, got {}", crate::check::category(ty)))),
    }
}

fn millis(timestamp: i128) -> i64 {
    timestamp.div_euclid(NANOS_PER_MILLI) as i64
}
