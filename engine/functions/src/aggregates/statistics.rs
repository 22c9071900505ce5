//! `compute_stats`. Its count of distinct values is exact, so it has no sketch to return.

use std::collections::BTreeSet;

use skep_error::{Error, Result};
use skep_types::{Column, Field, HiveType, Value};

use super::per_group::{Summary, aggregate};
use super::{rejection, struct_of};
use crate::{Aggregate, Binder, Call, Function};

pub const FUNCTIONS: &[Function] = &[Function {
    names: &["compute_stats"],
    usage: "compute_stats(value, 'hll')",
    help: ["The statistics that ANALYZE keeps for a column.", "ANALYZE 为一列保存的统计信息。"],
    examples: &[("compute_stats(x, 'hll').countnulls from (select explode(array(1, null)) x) t", "1")],
    binder: Binder::Aggregate(compute_stats),
}];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Truths,
    Range,
    Text,
    Binary,
}

fn compute_stats(call: &Call) -> Result<Aggregate> {
    let ([value, estimator] | [value, estimator, _]) = call.arguments else {
        return Err(rejection(call, "Exactly 2 (col + hll) or 3 (col + fm + #bitvectors) arguments are expected."));
    };
    let (name, kind, ty) = match &value.ty {
        HiveType::Boolean => ("Boolean", Kind::Truths, HiveType::Boolean),
        ty if ty.is_integer() || *ty == HiveType::Timestamp => ("Long", Kind::Range, HiveType::BigInt),
        ty if ty.is_floating() => ("Double", Kind::Range, HiveType::Double),
        ty if ty.is_decimal() => ("Decimal", Kind::Range, ty.clone()),
        ty if ty.is_text() => ("String", Kind::Text, HiveType::String),
        HiveType::Date => ("Date", Kind::Range, HiveType::Date),
        HiveType::Binary => ("Binary", Kind::Binary, HiveType::Binary),
        ty => return Err(rejection(call, format!("Only primitive type arguments are accepted but {ty} is passed."))),
    };
    let mut parameters = call.types();
    parameters[0] = ty.clone();
    if matches!(kind, Kind::Range | Kind::Text) && estimator.ty.is_primitive() {
        parameters[1] = HiveType::String;
    }
    let fields = Statistics::default().report(name, kind, &ty).into_iter().map(|(field, _)| field);
    Ok(aggregate(parameters, HiveType::Struct(fields.collect()), move |statistics: Statistics| {
        Some(Value::Struct(statistics.report(name, kind, &ty).into_iter().map(|(_, value)| value).collect()))
    }))
}

#[derive(Clone, Default)]
struct Statistics {
    rows: i64,
    nulls: i64,
    /// Of the lengths of text and binary, or of booleans as numbers.
    total: i64,
    longest: i64,
    /// Each value serialized, so that a partial result has the same type for every column.
    distinct: BTreeSet<Vec<u8>>,
}

impl Statistics {
    fn report(&self, name: &str, kind: Kind, ty: &HiveType) -> Vec<(Field, Value)> {
        let number = |name, value| (Field::new(name, HiveType::BigInt), Value::long(value));
        let values = || self.distinct.iter().filter_map(|bytes| postcard::from_bytes::<Value>(bytes).ok());
        let bound = |name, value: Option<Value>| (Field::new(name, ty.clone()), value.unwrap_or(Value::Null));
        let particular = match kind {
            Kind::Truths => {
                [number("counttrues", self.total), number("countfalses", self.rows - self.nulls - self.total)]
            }
            Kind::Range => [bound("min", values().min()), bound("max", values().max())],
            Kind::Text | Kind::Binary => {
                let mean = Value::Double(self.total as f64 / self.rows.max(1) as f64);
                [number("maxlength", self.longest), (Field::new("avglength", HiveType::Double), mean)]
            }
        };
        let mut report = vec![(Field::new("columntype", HiveType::String), Value::text(name))];
        report.extend(particular.into_iter().chain([number("countnulls", self.nulls)]));
        if matches!(kind, Kind::Range | Kind::Text) {
            report.push(number("numdistinctvalues", self.distinct.len() as i64));
            report.push((Field::new("ndvbitvector", HiveType::Binary), Value::text("")));
        }
        report
    }
}

impl Summary for Statistics {
    const TAKES_NULLS: bool = true;

    fn add(&mut self, arguments: &[Column], row: usize) -> Result<()> {
        let (value, estimator) = (arguments[0].value(row), arguments[1].value(row));
        if let Some(name) = estimator.as_text().filter(|name| !["fm", "hll"].contains(&&*name.to_lowercase())) {
            return Err(Error::runtime(format!("Can not recognize {name}")));
        }
        self.rows += 1;
        if value.is_null() {
            self.nulls += 1;
            return Ok(());
        }
        let length =
            value.as_text().map_or(value.as_boolean().unwrap_or(false).into(), |text| text.encode_utf16().count());
        self.total += length as i64;
        self.longest = self.longest.max(length as i64);
        self.distinct.extend(postcard::to_allocvec(&value));
        Ok(())
    }

    fn merge(&mut self, state: &Value) {
        let number = |at: usize| state.children()[0].children()[at].as_long().unwrap_or(0);
        self.rows += number(0);
        self.nulls += number(1);
        self.total += number(2);
        self.longest = self.longest.max(number(3));
        self.distinct.extend(state.children()[1].children().iter().filter_map(Value::as_bytes).map(<[u8]>::to_vec));
    }

    fn state(&self) -> Value {
        let numbers = [self.rows, self.nulls, self.total, self.longest].map(Value::long);
        Value::Struct(vec![
            Value::List(numbers.into()),
            Value::List(self.distinct.iter().cloned().map(Value::Bytes).collect()),
        ])
    }

    fn state_type() -> HiveType {
        struct_of([("counts", HiveType::array(HiveType::BigInt)), ("values", HiveType::array(HiveType::Binary))])
    }
}
