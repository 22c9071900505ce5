//! `percentile`, which is exact because it counts each distinct integer.

use skep_error::{Error, Result, text};
use skep_types::{Column, HiveType, Value, coercion, lanes};

use super::per_group::{Summary, aggregate, doubles_of, list_of_doubles};
use super::struct_of;
use crate::{Aggregate, Binder, Call, Function};

pub const FUNCTIONS: &[Function] = &[Function {
    names: &["percentile"],
    usage: "percentile(integer, fraction or array of fractions)",
    help: ["The exact percentile of integers; 0.5 gives the median.", "整数的精确百分位数；0.5 即中位数。"],
    examples: &[(
        "percentile(x, 0.5), percentile(x, array(0, 1)) from (select explode(array(1, 4)) x) t",
        "2.5\t[1.0,4.0]",
    )],
    binder: Binder::Aggregate(bind),
}];

/// `double`, or `array<double>` for an array of fractions: the type of both the fractions and the result.
pub fn fractions_type(ty: &HiveType) -> Option<HiveType> {
    let is_number = |ty| coercion::converts_implicitly(ty, &HiveType::Double);
    match ty {
        HiveType::Array(item) => is_number(item).then(|| HiveType::array(HiveType::Double)),
        _ => is_number(ty).then_some(HiveType::Double),
    }
}

/// Replaces a fraction, or each of a list, with its percentile.
pub fn map_fractions(fractions: &Value, percentile: &dyn Fn(f64) -> f64) -> Value {
    match fractions {
        Value::Double(fraction) => Value::Double(percentile(*fraction)),
        list => list_of_doubles(doubles_of(list).into_iter().map(percentile)),
    }
}

fn bind(call: &Call) -> Result<Aggregate> {
    let returns = match &call.types()[..] {
        [values, fractions] if coercion::converts_implicitly(values, &HiveType::BigInt) => fractions_type(fractions),
        _ => None,
    };
    let returns = returns.ok_or_else(|| {
        let types = call.types().iter().map(HiveType::to_string).collect::<Vec<_>>().join(", ");
        let message = format!(
            "No matching method for class org.apache.hadoop.hive.ql.udf.UDAFPercentile with ({types}). Possible \
             choices: _FUNC_(bigint, array<double>)  _FUNC_(bigint, double)"
        );
        Error::exception("NoMatchingMethodException", message).about(call.span).with_hint(text!(
            "percentile takes integers. For other numbers, use percentile_approx.",
            "percentile 只接受整数。其他数值请用 percentile_approx。"
        ))
    })?;
    let is_list = !returns.is_primitive();
    Ok(aggregate(vec![HiveType::BigInt, returns.clone()], returns, move |mut counts: Counts| {
        counts.compact();
        let fractions =
            if is_list { list_of_doubles(counts.fractions.clone()) } else { Value::Double(*counts.fractions.first()?) };
        (!counts.counts.is_empty()).then(|| map_fractions(&fractions, &|fraction| counts.percentile(fraction)))
    }))
}

#[derive(Clone, Default)]
struct Counts {
    /// Those of the group's first row.
    fractions: Vec<f64>,
    /// Values and their counts. The first `sorted` are distinct and in order.
    counts: Vec<(i64, i64)>,
    sorted: usize,
}

impl Counts {
    fn push(&mut self, value: i64, count: i64) {
        self.counts.push((value, count));
        if self.counts.len() > 4 * self.sorted + 16_384 {
            self.compact();
        }
    }

    /// Values that lie close together are counted rather than sorted.
    fn compact(&mut self) {
        let (least, most) = lanes::ends(self.counts.iter().map(|&(value, _)| value));
        if most.abs_diff(least) < 4 * self.counts.len() as u64 {
            let mut totals = vec![0; most.abs_diff(least) as usize + 1];
            self.counts.drain(..).for_each(|(value, count)| totals[value.abs_diff(least) as usize] += count);
            self.counts.extend((least..=most).zip(totals).filter(|&(_, count)| count > 0));
        } else {
            self.counts.sort_unstable_by_key(|&(value, _)| value);
            self.counts.dedup_by(|next, first| {
                first.1 += if next.0 == first.0 { next.1 } else { 0 };
                next.0 == first.0
            });
        }
        self.sorted = self.counts.len();
    }

    fn percentile(&self, fraction: f64) -> f64 {
        let at = |rank: f64| {
            let mut passed = 0;
            let reaches = |(_, count): &&(i64, i64)| {
                passed += count;
                passed as f64 > rank
            };
            self.counts.iter().find(reaches).map_or(f64::NAN, |&(value, _)| value as f64)
        };
        let position = fraction * (self.counts.iter().map(|(_, count)| count).sum::<i64>() - 1) as f64;
        let (below, above) = (position.floor(), position.ceil());
        let (low, high) = (at(below), at(above));
        if low == high { low } else { (above - position) * low + (position - below) * high }
    }
}

impl Summary for Counts {
    fn add(&mut self, arguments: &[Column], row: usize) -> Result<()> {
        if self.counts.is_empty() {
            let fractions = arguments[1].value(row);
            self.fractions = fractions.as_double().map_or_else(|| doubles_of(&fractions), |only| vec![only]);
            if !self.fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction)) {
                let hint = text!("Write the 90th percentile as 0.9.", "第 90 百分位应写作 0.9。");
                return Err(Error::runtime("Percentile value must be within the range of 0 to 1.").with_hint(hint));
            }
        }
        self.push(arguments[0].longs()[row], 1);
        Ok(())
    }

    fn merge(&mut self, state: &Value) {
        let [fractions, counts] = state.children() else { return };
        if self.counts.is_empty() {
            self.fractions = doubles_of(fractions);
        }
        for &[value, count] in counts.as_bytes().unwrap_or_default().as_chunks().0.as_chunks().0 {
            self.push(i64::from_le_bytes(value), i64::from_le_bytes(count));
        }
    }

    fn state(&self) -> Value {
        let mut compacted = self.clone();
        compacted.compact();
        let counts = compacted.counts.into_iter().map(|(value, count)| [value.to_le_bytes(), count.to_le_bytes()]);
        let counts = counts.collect::<Vec<_>>().into_flattened().into_flattened();
        Value::Struct(vec![list_of_doubles(self.fractions.iter().copied()), Value::Bytes(counts)])
    }

    fn state_type() -> HiveType {
        struct_of([("percentiles", HiveType::array(HiveType::Double)), ("counts", HiveType::Binary)])
    }
}
