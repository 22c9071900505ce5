//! `histogram_numeric` and `percentile_approx`: Ben-Haim and Tom-Tov's streaming histogram, which keeps a fixed number
//! of bins by joining the two that are closest.

use skep_error::{Error, Result};
use skep_java::Random;
use skep_java::StableSort;
use skep_types::{Column, Data, HiveType, Value, cast};

use super::per_group::{Summary, aggregate, doubles_of, list_of_doubles};
use super::percentile::{fractions_type, map_fractions};
use super::{rejection, struct_of};
use crate::{Aggregate, Binder, Call, Function};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["histogram_numeric"],
        usage: "histogram_numeric(number, bins)",
        help: [
            "An approximate histogram: each bin's centre x and height y.",
            "近似直方图：每个区间的中心 x 和高度 y。",
        ],
        examples: &[(
            "histogram_numeric(x, 2) from (select explode(array(1, 2, 9)) x) t",
            r#"[{"x":1.5,"y":2.0},{"x":9.0,"y":1.0}]"#,
        )],
        binder: Binder::Aggregate(histogram_numeric),
    },
    Function {
        names: &["percentile_approx"],
        usage: "percentile_approx(number, fraction or array of fractions[, bins])",
        help: [
            "An approximate percentile of any numbers, from a histogram of 10,000 bins.",
            "任意数值的近似百分位数，默认基于 10000 个区间的直方图。",
        ],
        examples: &[("percentile_approx(x, 0.5) from (select explode(array(1, 2, 9)) x) t", "1.5")],
        binder: Binder::Aggregate(percentile_approx),
    },
];

const DEFAULT_BINS: usize = 10_000;

fn require(call: &Call, at: usize, expected: &str, accepts: fn(&HiveType) -> bool) -> Result<()> {
    let (ty, number) = (&call.arguments[at].ty, at + 1);
    let message = || format!("Only {expected} is accepted as parameter {number}, but {ty} was passed instead.");
    if accepts(ty) { Ok(()) } else { Err(rejection(call, message())) }
}

fn require_numbers(call: &Call) -> Result<()> {
    require(call, 0, "a numeric argument", |ty| ty.is_numeric() || *ty == HiveType::Timestamp)
}

fn histogram_numeric(call: &Call) -> Result<Aggregate> {
    if call.arguments.len() != 2 {
        return Err(rejection(call, "Please specify exactly two arguments."));
    }
    require_numbers(call)?;
    require(call, 1, "an integer argument", |ty| *ty == HiveType::Int)?;
    let returns = HiveType::array(struct_of([("x", HiveType::Double), ("y", HiveType::Double)]));
    Ok(aggregate(vec![HiveType::Double, HiveType::Int], returns, |histogram: Histogram| {
        let bins =
            histogram.bins.iter().map(|bin| Value::Struct(vec![Value::Double(bin.centre), Value::Double(bin.height)]));
        (!histogram.bins.is_empty()).then(|| Value::List(bins.collect()))
    }))
}

fn percentile_approx(call: &Call) -> Result<Aggregate> {
    let ([_, fractions] | [_, fractions, _]) = call.arguments else {
        return Err(rejection(call, "Please specify either two or three arguments."));
    };
    require_numbers(call)?;
    require(call, 1, "a floating point or decimal, or an array of them,", |ty| {
        let item = if let HiveType::Array(item) = ty { item } else { ty };
        item.is_floating() || item.is_decimal()
    })?;
    if call.arguments.len() == 3 {
        require(call, 2, "an integer argument", HiveType::is_integer)?;
    }
    let (Some(constant), Some(returns)) = (&fractions.constant, fractions_type(&fractions.ty)) else {
        return Err(rejection(
            call,
            format!("The second argument must be a constant, but {} was passed instead.", fractions.ty),
        ));
    };
    let fractions = cast::cast_value(constant, &fractions.ty, &returns)?;
    if let Some(bad) = doubles_of(&fractions).into_iter().chain(fractions.as_double()).find(|&p| p <= 0.0 || p >= 1.0) {
        let demand = "percentile_approx requires percentile values to lie strictly between 0 and 1";
        return Err(Error::semantic(format!("{demand}, but you supplied {bad:?}")).about(call.span));
    }
    let parameters = [HiveType::Double, returns.clone(), HiveType::Int][..call.arguments.len()].to_vec();
    Ok(aggregate(parameters, returns, move |histogram: Histogram| {
        (!histogram.bins.is_empty()).then(|| map_fractions(&fractions, &|fraction| histogram.quantile(fraction)))
    }))
}

#[derive(Clone, Copy)]
struct Bin {
    centre: f64,
    height: f64,
}

#[derive(Clone)]
struct Histogram {
    limit: usize,
    /// In the order of their centres.
    bins: Vec<Bin>,
    /// Chooses among equally close pairs.
    random: Random,
}

impl Default for Histogram {
    fn default() -> Self {
        Self { limit: DEFAULT_BINS, bins: Vec::new(), random: Random::new(31_183) }
    }
}

impl Histogram {
    fn trim(&mut self) {
        while self.bins.len() > self.limit {
            let (mut narrowest, mut closest, mut ties) = (f64::INFINITY, 0, 1.0);
            for (at, pair) in self.bins.windows(2).enumerate() {
                let gap = pair[1].centre - pair[0].centre;
                if gap < narrowest {
                    (narrowest, closest, ties) = (gap, at, 1.0);
                } else if gap == narrowest {
                    ties += 1.0;
                    closest = if self.random.next_double() <= 1.0 / ties { at } else { closest };
                }
            }
            let (upper, lower) = (self.bins.remove(closest + 1), &mut self.bins[closest]);
            let height = lower.height + upper.height;
            *lower =
                Bin { centre: lower.centre * (lower.height / height) + upper.centre / height * upper.height, height };
        }
    }

    fn quantile(&self, fraction: f64) -> f64 {
        let total: f64 = self.bins.iter().map(|bin| bin.height).sum();
        let (mut below, mut previous) = (0.0, self.bins[0].centre);
        for bin in &self.bins {
            if (below + bin.height) / total >= fraction {
                return previous + (fraction * total - below) * (bin.centre - previous) / bin.height;
            }
            (below, previous) = (below + bin.height, bin.centre);
        }
        previous
    }
}

impl Summary for Histogram {
    fn add(&mut self, arguments: &[Column], row: usize) -> Result<()> {
        // In both functions, a last argument that is an integer is the number of bins.
        if let (Data::Long(limits), []) = (&arguments[arguments.len() - 1].data, &self.bins[..]) {
            let limit = limits[row];
            let too_few = || Error::runtime(format!("A histogram needs at least 2 bins, but you supplied {limit}."));
            self.limit = usize::try_from(limit).ok().filter(|&limit| limit >= 2).ok_or_else(too_few)?;
        }
        let centre = arguments[0].doubles()[row];
        let at = self.bins.partition_point(|bin| bin.centre < centre);
        match self.bins.get_mut(at).filter(|bin| bin.centre == centre) {
            Some(bin) => bin.height += 1.0,
            None => self.bins.insert(at, Bin { centre, height: 1.0 }),
        }
        self.trim();
        Ok(())
    }

    fn merge(&mut self, state: &Value) {
        let [limit, ref bins @ ..] = doubles_of(state)[..] else { return };
        if !bins.is_empty() {
            self.limit = limit as usize;
            self.bins.extend(bins.chunks(2).map(|pair| Bin { centre: pair[0], height: pair[1] }));
            self.bins.stable_sort_by(|a, b| a.centre.total_cmp(&b.centre));
            self.trim();
        }
    }

    fn state(&self) -> Value {
        list_of_doubles(
            [self.limit as f64].into_iter().chain(self.bins.iter().flat_map(|bin| [bin.centre, bin.height])),
        )
    }

    fn state_type() -> HiveType {
        HiveType::array(HiveType::Double)
    }
}
