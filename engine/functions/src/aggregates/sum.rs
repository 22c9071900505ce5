//! `count`, `sum` and `avg`.

use arrow_buffer::i256;
use skep_error::{Error, Result, text};
use skep_types::{Column, Data, HiveType, cast, coercion, decimal, parse};
use wide::i64x2;

use super::{for_each_value, only_argument, rejection, require_number, struct_of, take_all};
use crate::operators::{Operator, decimal_result_type};
use crate::{Accumulator, Aggregate, Binder, Call, Function};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["count"],
        usage: "count(*), count([DISTINCT] value)",
        help: ["Counts the rows, or the values that are not NULL.", "统计行数，或非 NULL 值的个数。"],
        examples: &[("count(*), count(x) from (select explode(array(1, null, 3)) x) t", "3\t2")],
        binder: Binder::Aggregate(|call| Ok(count(call.types()))),
    },
    Function {
        names: &["sum"],
        usage: "sum(number)",
        help: ["Adds up the values that are not NULL.", "对非 NULL 值求和。"],
        examples: &[("sum(x) from (select explode(array(1, null, 3)) x) t", "4")],
        binder: Binder::Aggregate(|call| total(call, only_argument(call)?, Outcome::Sum)),
    },
    Function {
        names: &["$sum0"],
        usage: "`$sum0`(number)",
        help: ["As sum, but 0 when there are no values.", "同 sum，但没有值时返回 0。"],
        examples: &[("`$sum0`(cast(null as int))", "0")],
        binder: Binder::Aggregate(|call| total(call, only_argument(call)?, Outcome::SumOrZero)),
    },
    Function {
        names: &["avg"],
        usage: "avg(number)",
        help: ["The mean of the values that are not NULL.", "非 NULL 值的平均值。"],
        examples: &[("avg(x) from (select explode(array(1, null, 2)) x) t", "1.5")],
        binder: Binder::Aggregate(|call| total(call, only_argument(call)?, Outcome::Quotient)),
    },
    Function {
        names: &["regr_count"],
        usage: "regr_count(y, x)",
        help: ["Counts the pairs in which neither value is NULL.", "统计两个值都不为 NULL 的数对个数。"],
        examples: &[("regr_count(1, 2)", "1")],
        binder: Binder::Aggregate(|call| super::moments::require_pair(call).map(|()| count(call.types()))),
    },
    Function {
        names: &["regr_avgx"],
        usage: "regr_avgx(y, x)",
        help: [
            "The mean of x over the pairs in which neither value is NULL.",
            "两个值都不为 NULL 的数对中 x 的平均值。",
        ],
        examples: &[("regr_avgx(1, 2)", "2.0")],
        binder: Binder::Aggregate(|call| mean_of_pairs(call, 1)),
    },
    Function {
        names: &["regr_avgy"],
        usage: "regr_avgy(y, x)",
        help: [
            "The mean of y over the pairs in which neither value is NULL.",
            "两个值都不为 NULL 的数对中 y 的平均值。",
        ],
        examples: &[("regr_avgy(1, 2)", "1.0")],
        binder: Binder::Aggregate(|call| mean_of_pairs(call, 0)),
    },
];

/// Counts the rows in which no argument is NULL.
fn count(parameters: Vec<HiveType>) -> Aggregate {
    Aggregate {
        parameters,
        returns: HiveType::BigInt,
        state: HiveType::BigInt,
        accumulator: Box::new(Count::default()),
    }
}

#[derive(Default)]
struct Count(Vec<i64>);

impl Accumulator for Count {
    fn update(&mut self, groups: &[u32], group_count: usize, arguments: &[Column]) -> Result<()> {
        self.0.resize(group_count, 0);
        match (&mut self.0[..], Column::any_null(arguments)) {
            ([only], nulls) => *only += (groups.len() - nulls.map_or(0, |nulls| nulls.null_count())) as i64,
            (counts, None) if has_few(groups, group_count) => {
                let sums = sums_in_lanes(groups, group_count, std::iter::repeat(0));
                counts.iter_mut().zip(sums).for_each(|(count, [_, rows])| *count += rows);
            }
            (counts, None) => groups.iter().for_each(|&group| counts[group as usize] += 1),
            (counts, Some(nulls)) => nulls.valid_indices().for_each(|row| counts[groups[row] as usize] += 1),
        }
        Ok(())
    }

    fn merge(&mut self, groups: &[u32], group_count: usize, states: &Column) -> Result<()> {
        self.0.resize(group_count, 0);
        let counts = states.longs();
        for_each_value(groups, states, |group, row| self.0[group] += counts[row]);
        Ok(())
    }

    fn take_states(&mut self, group_count: usize) -> Result<Column> {
        self.take_results(group_count)
    }

    fn take_results(&mut self, group_count: usize) -> Result<Column> {
        Ok(take_all(&mut self.0, group_count).into())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Sum,
    SumOrZero,
    /// The mean with every place that fits. The compiler rounds it to the type that an [`Averaging`] gives.
    Quotient,
    /// The mean in the type that `avg` declares.
    Mean,
}

/// How Hive computes one `avg` of decimals, which decides its scale.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Averaging {
    /// By itself: in a window, in a view's schema, or without the cost-based optimizer.
    Declared,
    /// That optimizer has rewritten it as a sum over a count.
    Rewritten,
    /// The same, but reusing a `sum` that came earlier in the query.
    AfterSum,
}

impl Averaging {
    pub fn result_type(self, argument: &HiveType) -> HiveType {
        let HiveType::Decimal { precision, scale } = *argument else { return HiveType::Double };
        let extra = (HiveType::MAX_PRECISION - precision).min(4);
        let declared = (precision + extra, scale + extra);
        let over_count = |sum| decimal_result_type(Operator::Divide, sum, coercion::decimal_shape(&HiveType::BigInt));
        match self {
            Self::Rewritten if declared.1 >= 6 => over_count((sum_precision(precision), scale)),
            Self::AfterSum if declared.1 >= 6 => over_count(declared),
            _ => HiveType::decimal(declared.0, declared.1),
        }
    }
}

fn sum_precision(precision: u8) -> u8 {
    (precision + 10).min(HiveType::MAX_PRECISION)
}

fn mean_of_pairs(call: &Call, which: usize) -> Result<Aggregate> {
    super::moments::require_pair(call)?;
    let (mut total, mut parameters) = (Total::new(&call.arguments[which].ty, Outcome::Mean), call.types());
    (total.argument, parameters[which]) = (which, total.parameter.clone());
    Ok(total.into_aggregate(parameters))
}

fn total(call: &Call, ty: &HiveType, outcome: Outcome) -> Result<Aggregate> {
    require_number(call, ty, true).map_err(|error: Error| match ty {
        HiveType::Boolean => rejection(call, error.message()).with_hint(text!(
            "To count the rows that pass a test, write sum(if(test, 1, 0)).",
            "要统计满足条件的行数，请写 sum(if(条件, 1, 0))。"
        )),
        _ => error,
    })?;
    let total = Total::new(ty, outcome);
    let parameters = vec![total.parameter.clone()];
    Ok(total.into_aggregate(parameters))
}

const LANES: usize = 4;

/// The sum of a group whose decimals have overflowed. It is outside every decimal type, so it ends as NULL.
const OVERFLOWED: i128 = i128::MIN;

/// Integers and decimals are summed in `exact`, and all else in `approximate`.
struct Total {
    outcome: Outcome,
    argument: usize,
    parameter: HiveType,
    sum_type: HiveType,
    returns: HiveType,
    exact: Vec<i128>,
    approximate: Vec<f64>,
    counts: Count,
}

impl Total {
    fn new(ty: &HiveType, outcome: Outcome) -> Self {
        let (parameter, sum_type) = match *ty {
            HiveType::Decimal { precision, scale } => (ty.clone(), HiveType::decimal(sum_precision(precision), scale)),
            _ if ty.is_integer() => (ty.clone(), HiveType::BigInt),
            HiveType::Timestamp => (HiveType::Double, HiveType::Double),
            _ => (ty.clone(), HiveType::Double),
        };
        let returns = match outcome {
            Outcome::Sum | Outcome::SumOrZero => sum_type.clone(),
            Outcome::Quotient if ty.is_decimal() => {
                let (precision, scale) = coercion::decimal_shape(ty);
                HiveType::decimal(HiveType::MAX_PRECISION, HiveType::MAX_PRECISION - (precision - scale))
            }
            Outcome::Quotient | Outcome::Mean => Averaging::Declared.result_type(ty),
        };
        let (exact, approximate, counts) = Default::default();
        Self { outcome, argument: 0, parameter, sum_type, returns, exact, approximate, counts }
    }

    fn into_aggregate(self, parameters: Vec<HiveType>) -> Aggregate {
        let scale = if self.sum_type.is_decimal() { coercion::decimal_shape(&self.sum_type).1 } else { 0 };
        let sum = if self.is_exact() { HiveType::decimal(HiveType::MAX_PRECISION, scale) } else { HiveType::Double };
        let state = struct_of([("count", HiveType::BigInt), ("sum", sum)]);
        Aggregate { parameters, returns: self.returns.clone(), state, accumulator: Box::new(self) }
    }

    fn is_exact(&self) -> bool {
        self.sum_type != HiveType::Double
    }

    fn add(&mut self, groups: &[u32], group_count: usize, column: &Column) {
        if self.is_exact() {
            self.exact.resize(group_count, 0)
        } else {
            self.approximate.resize(group_count, 0.0)
        }
        let (exact, approximate) = (&mut self.exact[..], &mut self.approximate[..]);
        match &column.data {
            Data::Long(values) => {
                for_each_value(groups, column, |group, row| add_exactly(&mut exact[group], values[row].into()))
            }
            Data::Wide(values) => {
                for_each_value(groups, column, |group, row| add_exactly(&mut exact[group], values[row]))
            }
            Data::Double(values) => for_each_value(groups, column, |group, row| approximate[group] += values[row]),
            // Text that is no number adds nothing, but still counts as a value.
            _ => for_each_value(groups, column, |group, row| {
                approximate[group] += parse::double(column.strings().get(row)).unwrap_or(0.0);
            }),
        }
    }
}

fn add_exactly(sum: &mut i128, value: i128) {
    *sum = sum.checked_add(value).filter(|_| *sum != OVERFLOWED && value != OVERFLOWED).unwrap_or(OVERFLOWED);
}

/// Whether a batch is worth adding up by itself first.
fn has_few(groups: &[u32], group_count: usize) -> bool {
    group_count * LANES * 4 <= groups.len()
}

/// Each group's sum and number of rows. Neighbouring rows add to different copies, so that none waits for the one before.
#[inline(always)]
fn sums_in_lanes(groups: &[u32], group_count: usize, values: impl Iterator<Item = i64>) -> Vec<[i64; 2]> {
    let mut lanes = vec![[i64x2::ZERO; LANES]; group_count];
    for (row, (&group, value)) in groups.iter().zip(values).enumerate() {
        lanes[group as usize][row % LANES] += i64x2::from_array([value, 1]);
    }
    lanes.into_iter().map(|lanes| lanes.into_iter().fold(i64x2::ZERO, |sum, lane| sum + lane).to_array()).collect()
}

/// Whether no sum of some of the values can overflow.
fn sums_fit(values: &[i64]) -> bool {
    decimal::magnitude_bits(values).leading_zeros() > values.len().max(1).ilog2() + 2
}

impl Accumulator for Total {
    fn update(&mut self, groups: &[u32], group_count: usize, arguments: &[Column]) -> Result<()> {
        let column = arguments[self.argument].clone().with_nulls(Column::any_null(arguments).as_ref());
        if let (Data::Long(values), None) = (&column.data, &column.nulls)
            && has_few(groups, group_count)
            && sums_fit(values)
        {
            let sums = match group_count {
                1 => vec![[values.iter().sum(), values.len() as i64]],
                _ => sums_in_lanes(groups, group_count, values.iter().copied()),
            };
            self.exact.resize(group_count, 0);
            self.counts.0.resize(group_count, 0);
            for (group, [sum, rows]) in sums.into_iter().enumerate() {
                add_exactly(&mut self.exact[group], sum.into());
                self.counts.0[group] += rows;
            }
            return Ok(());
        }
        self.add(groups, group_count, &column);
        self.counts.update(groups, group_count, arguments)
    }

    fn merge(&mut self, groups: &[u32], group_count: usize, states: &Column) -> Result<()> {
        let member = |at: usize| states.members()[at].clone().with_nulls(states.nulls.as_ref());
        self.add(groups, group_count, &member(1));
        self.counts.merge(groups, group_count, &member(0))
    }

    fn take_states(&mut self, group_count: usize) -> Result<Column> {
        let sums = match self.is_exact() {
            true => cast::narrowed(take_all(&mut self.exact, group_count).into()),
            false => take_all(&mut self.approximate, group_count).into(),
        };
        Ok(Column::new(Data::Struct(vec![self.counts.take_results(group_count)?, sums]), None))
    }

    fn take_results(&mut self, group_count: usize) -> Result<Column> {
        let states = self.take_states(group_count)?;
        let (counts, sums) = (states.members()[0].longs(), &states.members()[1]);
        let present =
            (0..group_count).map(|group| (counts[group] > 0 || self.outcome == Outcome::SumOrZero).then_some(group));
        let divisor =
            |group: usize| if matches!(self.outcome, Outcome::Sum | Outcome::SumOrZero) { 1 } else { counts[group] };
        Ok(match self.returns {
            HiveType::BigInt => present.map(|group| Some(sums.wide_at(group?) as i64)).collect(),
            HiveType::Decimal { precision, scale } => {
                let (sum_precision, sum_scale) = coercion::decimal_shape(&self.sum_type);
                cast::decimal_column(present.map(|group| {
                    let sum = decimal::within(sums.wide_at(group?), sum_precision)?;
                    if (precision, scale) == (sum_precision, sum_scale) && divisor(group?) == 1 {
                        return Some(sum);
                    }
                    let places = i32::from(scale) - i32::from(sum_scale);
                    decimal::within(decimal::divide(i256::from_i128(sum), divisor(group?).into(), places)?, precision)
                }))
            }
            _ => {
                let sum = |group| if self.is_exact() { sums.wide_at(group) as f64 } else { sums.doubles()[group] };
                present.map(|group| Some(sum(group?) / divisor(group?) as f64)).collect()
            }
        })
    }
}
