//! The checks on arguments that many of Hive's functions share, with its wording.

use std::ops::RangeInclusive;

use skep_error::{Result, text};
use skep_types::coercion::converts_implicitly;
use skep_types::{HiveType, Value};

use crate::Call;

/// Hive's groups of primitive types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Text,
    Temporal,
    Numeric,
    Binary,
    Void,
}

impl Group {
    fn of(ty: &HiveType) -> Option<Self> {
        Some(match ty {
            HiveType::Void => Self::Void,
            HiveType::Binary => Self::Binary,
            _ if ty.is_text() => Self::Text,
            _ if ty.is_temporal() => Self::Temporal,
            _ if ty.is_numeric() => Self::Numeric,
            _ => return None,
        })
    }

    fn name(self) -> &'static str {
        ["STRING_GROUP", "DATE_GROUP", "NUMERIC_GROUP", "BINARY_GROUP", "VOID_GROUP"][self as usize]
    }
}

/// What Hive's messages call a type.
pub fn category(ty: &HiveType) -> String {
    let name = match ty {
        HiveType::TinyInt => "byte",
        HiveType::SmallInt => "short",
        HiveType::BigInt => "long",
        HiveType::TimestampLocal(_) => "timestamplocaltz",
        HiveType::Array(_) => "list",
        HiveType::Union(_) => "union",
        _ => &ty.to_string(),
    };
    name.split(['(', '<']).next().unwrap_or(name).to_uppercase()
}

/// `1st` for index 0.
pub fn ordinal(index: usize) -> String {
    let number = index + 1;
    let suffix = if number % 100 / 10 == 1 { None } else { ["th", "st", "nd", "rd"].get(number % 10) };
    format!("{number}{}", suffix.unwrap_or(&"th"))
}

/// Tinyint, smallint or int.
pub fn fits_int(ty: &HiveType) -> bool {
    ty.is_integer() && *ty != HiveType::BigInt
}

impl Call<'_> {
    pub fn count(&self) -> usize {
        self.arguments.len()
    }

    pub fn expect_count(&self, allowed: RangeInclusive<usize>) -> Result<()> {
        let (least, most) = allowed.clone().into_inner();
        let range = if least == most { least.to_string() } else { format!("{least}..{most}") };
        self.expect_count_or(
            allowed,
            format!("{} requires {range} argument(s), got {}", self.java_name(), self.count()),
        )
    }

    pub fn expect_count_or(&self, allowed: RangeInclusive<usize>, message: impl AsRef<str>) -> Result<()> {
        if allowed.contains(&self.count()) { Ok(()) } else { Err(self.wrong_count(message)) }
    }

    pub fn expect_no_arguments(&self) -> Result<()> {
        let (name, count) = (self.name.to_uppercase(), self.count());
        self.expect_count_or(0..=0, format!("The function {name} does not take any arguments, but found {count}"))
    }

    pub fn expect_primitive(&self, index: usize) -> Result<()> {
        self.expect(index, self.ty(index).is_primitive(), "primitive")
    }

    pub fn expect_group(&self, index: usize, groups: &[Group]) -> Result<()> {
        self.expect_primitive(index)?;
        let names: Vec<_> = groups.iter().map(|group| group.name()).collect();
        self.expect(index, Group::of(self.ty(index)).is_some_and(|group| groups.contains(&group)), &names.join(", "))
    }

    pub fn expect_int(&self, index: usize) -> Result<()> {
        self.expect_primitive(index)?;
        self.expect(index, fits_int(self.ty(index)) || *self.ty(index) == HiveType::Void, "INT/SHORT/BYTE")
    }

    fn expect(&self, index: usize, holds: bool, types: &str) -> Result<()> {
        let (name, nth, found) = (self.java_name(), ordinal(index), category(self.ty(index)));
        if holds {
            return Ok(());
        }
        Err(self.wrong_type(index, format!("{name} only takes {types} types as {nth} argument, got {found}")))
    }

    /// The older wording of [`expect_primitive`](Self::expect_primitive), for every argument.
    pub fn expect_all_primitive(&self) -> Result<()> {
        let Some(index) = self.arguments.iter().position(|argument| !argument.ty.is_primitive()) else { return Ok(()) };
        let subject = format!("function {}", self.name.to_uppercase());
        Err(self.not_of_kind(index, &subject, "primitive"))
    }

    pub fn not_of_kind(&self, index: usize, subject: &str, kind: &str) -> skep_error::Error {
        let (nth, ty) = (ordinal(index), self.ty(index));
        let found = if ty.is_primitive() { ty.to_string() } else { category(ty).to_lowercase() };
        self.wrong_type(
            index,
            format!("The {nth} argument of {subject} is expected to a {kind} type, but {found} is found"),
        )
    }

    /// The wording `Argument 2 of function NAME must be "string", but "int" was found.`
    pub fn must_be(&self, index: usize, types: &[&str]) -> skep_error::Error {
        let (number, name, types) = (index + 1, self.name.to_uppercase(), types.join("\" or \""));
        let found = self.ty(index);
        self.wrong_type(
            index,
            format!("Argument {number} of function {name} must be \"{types}\", but \"{found}\" was found."),
        )
    }

    pub fn constant(&self, index: usize) -> Result<&Value> {
        let message = || format!("{} only takes constant as {} argument", self.java_name(), ordinal(index));
        self.arguments[index].constant.as_ref().ok_or_else(|| self.wrong_type(index, message()))
    }

    /// The signature that Hive picks among those of one of its Java classes: the one with the fewest conversions,
    /// preferring conversions within a group, and then the first.
    pub fn overload(&self, class: &str, signatures: &[&[HiveType]]) -> Result<Vec<HiveType>> {
        let cost = |signature: &[HiveType]| -> Option<usize> {
            let step = |(index, to): (usize, &HiveType)| match self.ty(index) {
                from if from == to => Some(0),
                from => converts_implicitly(from, to).then(|| if Group::of(from) == Group::of(to) { 1 } else { 2 }),
            };
            (signature.len() == self.count()).then(|| signature.iter().enumerate().map(step).sum())?
        };
        let best = signatures.iter().filter_map(|signature| Some((cost(signature)?, signature))).min_by_key(|it| it.0);
        best.map(|(_, signature)| signature.to_vec()).ok_or_else(|| self.no_overload(class, signatures))
    }

    fn no_overload(&self, class: &str, signatures: &[&[HiveType]]) -> skep_error::Error {
        let list = |types: &[HiveType]| types.iter().map(HiveType::to_string).collect::<Vec<_>>().join(", ");
        let choices: std::collections::BTreeSet<_> =
            signatures.iter().map(|it| format!("_FUNC_({})", list(it))).collect();
        let error = self.wrong_arguments(format!(
            "No matching method for class org.apache.hadoop.hive.ql.udf.{class} with ({}). Possible choices: {}",
            list(&self.types()),
            Vec::from_iter(choices).join("  ")
        ));
        if signatures.iter().all(|signature| signature.len() != self.count()) {
            return error;
        }
        error.with_hint(text!(
            "CAST the arguments to one of these choices. Text and fractions never become integers by themselves, and bigint never becomes int.",
            "请用 CAST 把参数转换成上面列出的某一种。字符串和小数不会自动转成整数，bigint 也不会自动转成 int。"
        ))
    }

    /// What the function calls itself in these messages.
    fn java_name(&self) -> &str {
        match self.name {
            "dayofmonth" => "day",
            "rlike" => "regexp",
            "sort_array" => "sortarray",
            "sort_array_by" => "sortarraybyfield",
            "width_bucket" => "widthbucket",
            name => name,
        }
    }
}
