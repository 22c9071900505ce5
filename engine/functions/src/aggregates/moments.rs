//! Variance, covariance, correlation and linear regression.

use skep_error::Result;
use skep_types::{Column, HiveType, Value};

use super::per_group::{Summary, aggregate, doubles_of, list_of_doubles};
use super::{only_argument, rejection, require_number};
use crate::{Aggregate, Binder, Call, Function};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["variance", "var_pop"],
        usage: "variance(number)",
        help: ["The variance of a whole population.", "总体方差。"],
        examples: &[("variance(x) from (select explode(array(1, 3)) x) t", "1.0")],
        binder: Binder::Aggregate(|call| spread(call, |sums| sums.variance(0.0))),
    },
    Function {
        names: &["var_samp"],
        usage: "var_samp(number)",
        help: ["The variance estimated from a sample.", "样本方差。"],
        examples: &[("var_samp(x) from (select explode(array(1, 3)) x) t", "2.0")],
        binder: Binder::Aggregate(|call| spread(call, |sums| sums.variance(1.0))),
    },
    Function {
        names: &["stddev", "std", "stddev_pop"],
        usage: "stddev(number)",
        help: ["The standard deviation of a whole population.", "总体标准差。"],
        examples: &[("stddev(x) from (select explode(array(1, 3)) x) t", "1.0")],
        binder: Binder::Aggregate(|call| spread(call, |sums| sums.variance(0.0).map(f64::sqrt))),
    },
    Function {
        names: &["stddev_samp"],
        usage: "stddev_samp(number)",
        help: ["The standard deviation estimated from a sample.", "样本标准差。"],
        examples: &[("stddev_samp(x) from (select explode(array(1, 3)) x) t", "1.4142135623730951")],
        binder: Binder::Aggregate(|call| spread(call, |sums| sums.variance(1.0).map(f64::sqrt))),
    },
    Function {
        names: &["covar_pop"],
        usage: "covar_pop(y, x)",
        help: ["The covariance of a whole population of pairs.", "总体协方差。"],
        examples: &[("covar_pop(2 * x, x) from (select explode(array(1, 3)) x) t", "2.0")],
        binder: Binder::Aggregate(|call| paired(call, |pairs| Some(pairs.xy / pairs.count))),
    },
    Function {
        names: &["covar_samp"],
        usage: "covar_samp(y, x)",
        help: ["The covariance estimated from a sample of pairs.", "样本协方差。"],
        examples: &[("covar_samp(2 * x, x) from (select explode(array(1, 3)) x) t", "4.0")],
        binder: Binder::Aggregate(|call| paired(call, |pairs| ratio(pairs.xy, pairs.count - 1.0))),
    },
    Function {
        names: &["corr"],
        usage: "corr(y, x)",
        help: ["Pearson's correlation coefficient, from -1 to 1.", "皮尔逊相关系数，取值 -1 到 1。"],
        examples: &[("round(corr(-x, x), 3) from (select explode(array(1, 3)) x) t", "-1.0")],
        binder: Binder::Aggregate(|call| {
            paired(call, |pairs| ratio(ratio(pairs.xy, pairs.xx.sqrt())?, pairs.yy.sqrt()))
        }),
    },
    Function {
        names: &["regr_slope"],
        usage: "regr_slope(y, x)",
        help: ["The slope of the least-squares line.", "最小二乘回归直线的斜率。"],
        examples: &[("regr_slope(2 * x + 1, x) from (select explode(array(1, 3)) x) t", "2.0")],
        binder: Binder::Aggregate(|call| paired(call, |pairs| ratio(pairs.xy, pairs.xx))),
    },
    Function {
        names: &["regr_intercept"],
        usage: "regr_intercept(y, x)",
        help: ["Where the least-squares line crosses the y axis.", "最小二乘回归直线的截距。"],
        examples: &[("regr_intercept(2 * x + 1, x) from (select explode(array(1, 3)) x) t", "1.0")],
        binder: Binder::Aggregate(|call| {
            paired(call, |pairs| Some(pairs.y_mean - ratio(pairs.xy, pairs.xx)? * pairs.x_mean))
        }),
    },
    Function {
        names: &["regr_r2"],
        usage: "regr_r2(y, x)",
        help: ["The share of y's variance that the least-squares line explains.", "回归的决定系数 R²。"],
        examples: &[("regr_r2(2 * x + 1, x) from (select explode(array(1, 3)) x) t", "1.0")],
        binder: Binder::Aggregate(|call| {
            paired(call, |pairs| ratio(ratio(pairs.xy * pairs.xy, pairs.yy).unwrap_or(pairs.xx), pairs.xx))
        }),
    },
    Function {
        names: &["regr_sxx"],
        usage: "regr_sxx(y, x)",
        help: ["The sum of the squares of x's deviations from its mean.", "x 的离差平方和。"],
        examples: &[("regr_sxx(2 * x, x) from (select explode(array(1, 3)) x) t", "2.0")],
        binder: Binder::Aggregate(|call| paired(call, |pairs| Some(pairs.xx))),
    },
    Function {
        names: &["regr_syy"],
        usage: "regr_syy(y, x)",
        help: ["The sum of the squares of y's deviations from its mean.", "y 的离差平方和。"],
        examples: &[("regr_syy(2 * x, x) from (select explode(array(1, 3)) x) t", "8.0")],
        binder: Binder::Aggregate(|call| paired(call, |pairs| Some(pairs.yy))),
    },
    Function {
        names: &["regr_sxy"],
        usage: "regr_sxy(y, x)",
        help: ["The sum of the products of x's and y's deviations from their means.", "x 与 y 的离差乘积和。"],
        examples: &[("regr_sxy(2 * x, x) from (select explode(array(1, 3)) x) t", "4.0")],
        binder: Binder::Aggregate(|call| paired(call, |pairs| Some(pairs.xy))),
    },
];

fn ratio(numerator: f64, denominator: f64) -> Option<f64> {
    (denominator != 0.0).then(|| numerator / denominator)
}

fn spread(call: &Call, result: fn(Sums) -> Option<f64>) -> Result<Aggregate> {
    require_number(call, only_argument(call)?, true)?;
    Ok(aggregate(vec![HiveType::Double], HiveType::Double, move |sums| result(sums).map(Value::Double)))
}

/// Hive's cost-based optimizer computes a variance from these three, and its last digits show it.
#[derive(Clone, Default)]
struct Sums {
    count: f64,
    values: f64,
    squares: f64,
}

impl Sums {
    /// `lost` is the number of degrees of freedom that the mean takes.
    fn variance(&self, lost: f64) -> Option<f64> {
        let deviations = self.squares - ratio(self.values * self.values, self.count)?;
        ratio(if deviations < 0.0 { 0.0 } else { deviations }, self.count - lost)
    }
}

impl Summary for Sums {
    fn add(&mut self, arguments: &[Column], row: usize) -> Result<()> {
        let value = arguments[0].doubles()[row];
        *self = Self { count: self.count + 1.0, values: self.values + value, squares: self.squares + value * value };
        Ok(())
    }

    fn merge(&mut self, state: &Value) {
        if let [count, values, squares] = doubles_of(state)[..] {
            *self = Self { count: self.count + count, values: self.values + values, squares: self.squares + squares };
        }
    }

    fn state(&self) -> Value {
        list_of_doubles([self.count, self.values, self.squares])
    }

    fn state_type() -> HiveType {
        HiveType::array(HiveType::Double)
    }
}

pub fn require_pair(call: &Call) -> Result<()> {
    if call.arguments.len() != 2 {
        return Err(rejection(call, "Exactly two arguments are expected."));
    }
    call.arguments.iter().try_for_each(|argument| require_number(call, &argument.ty, false))
}

fn paired(call: &Call, result: fn(Pairs) -> Option<f64>) -> Result<Aggregate> {
    require_pair(call)?;
    let result = move |pairs: Pairs| Some(pairs).filter(|pairs| pairs.count > 0.0).and_then(result).map(Value::Double);
    Ok(aggregate(vec![HiveType::Double; 2], HiveType::Double, result))
}

/// Welford's running means, and sums of the products of deviations from them.
#[derive(Clone, Default)]
struct Pairs {
    count: f64,
    x_mean: f64,
    y_mean: f64,
    xx: f64,
    yy: f64,
    xy: f64,
}

impl Summary for Pairs {
    fn add(&mut self, arguments: &[Column], row: usize) -> Result<()> {
        let (y, x) = (arguments[0].doubles()[row], arguments[1].doubles()[row]);
        let (x_step, y_step) = (x - self.x_mean, y - self.y_mean);
        self.count += 1.0;
        self.x_mean += x_step / self.count;
        self.y_mean += y_step / self.count;
        self.xx += x_step * (x - self.x_mean);
        self.yy += y_step * (y - self.y_mean);
        self.xy += x_step * (y - self.y_mean);
        Ok(())
    }

    fn merge(&mut self, state: &Value) {
        let [count @ (1.0..), x_mean, y_mean, xx, yy, xy] = doubles_of(state)[..] else { return };
        let (x_step, y_step) = (x_mean - self.x_mean, y_mean - self.y_mean);
        let share = count / (self.count + count);
        let weight = self.count * share;
        self.count += count;
        self.x_mean += x_step * share;
        self.y_mean += y_step * share;
        self.xx += xx + x_step * weight * x_step;
        self.yy += yy + y_step * weight * y_step;
        self.xy += xy + x_step * weight * y_step;
    }

    fn state(&self) -> Value {
        list_of_doubles([self.count, self.x_mean, self.y_mean, self.xx, self.yy, self.xy])
    }

    fn state_type() -> HiveType {
        HiveType::array(HiveType::Double)
    }
}
