//! `min` and `max`.

use std::cmp::Ordering;

use skep_error::Result;
use skep_types::{Column, Data, HiveType, Layout, Value, bytes};

use super::{for_each_value, only_argument, rejection, take_all};
use crate::{Accumulator, Aggregate, Binder, Call, Function};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["min"],
        usage: "min(value)",
        help: ["The smallest value that is not NULL.", "最小的非 NULL 值。"],
        examples: &[("min(x) from (select explode(array(2, null, 10)) x) t", "2")],
        binder: Binder::Aggregate(|call| bind(call, Ordering::Less)),
    },
    Function {
        names: &["max"],
        usage: "max(value)",
        help: [
            "The largest value. Strings compare letter by letter, even if they hold numbers.",
            "最大值。字符串逐字符比较，即使内容是数字。",
        ],
        examples: &[("max(x) from (select explode(array('2', '10')) x) t", "2")],
        binder: Binder::Aggregate(|call| bind(call, Ordering::Greater)),
    },
];

fn bind(call: &Call, wanted: Ordering) -> Result<Aggregate> {
    let ty = only_argument(call)?;
    if !is_ordered(ty) {
        return Err(rejection(call, "Cannot support comparison of map<> type or complex type containing map<>."));
    }
    let accumulator: Box<dyn Accumulator> = match ty.layout() {
        Layout::Long => {
            Box::new(LongExtreme { flip: if wanted.is_lt() { 0 } else { -1 }, least: Vec::new(), seen: Vec::new() })
        }
        _ => Box::new(Extreme { ty: ty.clone(), wanted, best: Vec::new() }),
    };
    Ok(Aggregate { parameters: vec![ty.clone()], returns: ty.clone(), state: ty.clone(), accumulator })
}

fn is_ordered(ty: &HiveType) -> bool {
    !matches!(ty, HiveType::Map(..)) && ty.child_types().iter().all(is_ordered)
}

/// Inside an array or a struct, a NULL loses to any value, in `min` as in `max`.
fn compare(a: &Value, b: &Value, wanted: Ordering) -> Ordering {
    match (a, b) {
        (Value::Null, Value::Null) => Ordering::Equal,
        (Value::Null, _) => wanted.reverse(),
        (_, Value::Null) => wanted,
        (Value::List(a), Value::List(b)) | (Value::Struct(a), Value::Struct(b)) => {
            let difference = a.iter().zip(b).map(|(a, b)| compare(a, b, wanted)).find(|order| order.is_ne());
            difference.unwrap_or(a.len().cmp(&b.len()))
        }
        _ => a.cmp(b),
    }
}

struct Extreme {
    ty: HiveType,
    /// How a better value compares with the best so far.
    wanted: Ordering,
    best: Vec<Value>,
}

impl Extreme {
    /// `quick` compares a row with the best so far without making a [`Value`] of it, where it can.
    #[inline(always)]
    fn scan(&mut self, groups: &[u32], column: &Column, quick: impl Fn(usize, &Value) -> Option<Ordering>) {
        for_each_value(groups, column, |group, row| {
            if quick(row, &self.best[group]) != Some(self.wanted.reverse()) {
                self.offer(group, column, row);
            }
        });
    }

    #[inline(never)]
    fn offer(&mut self, group: usize, column: &Column, row: usize) {
        let (best, value) = (&mut self.best[group], column.value(row));
        if best.is_null() || compare(&value, best, self.wanted) == self.wanted {
            *best = value;
        }
    }
}

impl Accumulator for Extreme {
    fn update(&mut self, groups: &[u32], group_count: usize, arguments: &[Column]) -> Result<()> {
        self.merge(groups, group_count, &arguments[0])
    }

    fn merge(&mut self, groups: &[u32], group_count: usize, column: &Column) -> Result<()> {
        self.best.resize(group_count, Value::Null);
        // An equal value is no better, except that -0.0 is below 0.0.
        let worse = self.wanted.reverse();
        match &column.data {
            Data::Long(_) | Data::Wide(_) => {
                self.scan(groups, column, |row, best| Some(column.wide_at(row).cmp(&best.as_wide()?).then(worse)))
            }
            Data::Double(values) => self.scan(groups, column, |row, best| values[row].partial_cmp(&best.as_double()?)),
            Data::Bytes(strings) => self
                .scan(groups, column, |row, best| Some(bytes::compare(strings.get(row), best.as_bytes()?).then(worse))),
            _ => for_each_value(groups, column, |group, row| self.offer(group, column, row)),
        }
        Ok(())
    }

    fn take_states(&mut self, group_count: usize) -> Result<Column> {
        self.take_results(group_count)
    }

    fn take_results(&mut self, group_count: usize) -> Result<Column> {
        self.best.resize(group_count, Value::Null);
        Ok(Column::from_values(&self.ty, &std::mem::take(&mut self.best)))
    }
}

/// For the types that are one integer.
struct LongExtreme {
    /// All ones for `max`, which is the `min` of the complements.
    flip: i64,
    least: Vec<i64>,
    seen: Vec<bool>,
}

impl Accumulator for LongExtreme {
    fn update(&mut self, groups: &[u32], group_count: usize, arguments: &[Column]) -> Result<()> {
        self.merge(groups, group_count, &arguments[0])
    }

    fn merge(&mut self, groups: &[u32], group_count: usize, column: &Column) -> Result<()> {
        self.least.resize(group_count, i64::MAX);
        self.seen.resize(group_count, false);
        let (least, seen, values, flip) = (&mut self.least[..], &mut self.seen[..], column.longs(), self.flip);
        for_each_value(groups, column, |group, row| {
            if values[row] ^ flip <= least[group] {
                (least[group], seen[group]) = (values[row] ^ flip, true);
            }
        });
        Ok(())
    }

    fn take_states(&mut self, group_count: usize) -> Result<Column> {
        self.take_results(group_count)
    }

    fn take_results(&mut self, group_count: usize) -> Result<Column> {
        let groups = take_all(&mut self.least, group_count).into_iter().zip(take_all(&mut self.seen, group_count));
        Ok(groups.map(|(least, seen)| seen.then_some(least ^ self.flip)).collect())
    }
}
