//! Functions that stop a query. Hive's planner uses all but the first to enforce constraints and row counts.

use skep_error::{Error, Result, text};
use skep_types::HiveType::{BigInt, Boolean, Int, Void};
use skep_types::print::cell_to_string;

use crate::rows::{Parameters, Row};
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["assert_true"],
        usage: "assert_true(condition)",
        help: [
            "Fails the query unless the condition is true; otherwise NULL.",
            "条件不为真时让查询失败，否则返回 NULL。",
        ],
        examples: &[("assert_true(1 < 2)", "NULL")],
        binder: Binder::Scalar(assert_true),
    },
    Function {
        names: &["enforce_constraint"],
        usage: "enforce_constraint(condition)",
        help: [
            "Fails the query, as a broken constraint does, unless the condition is true.",
            "条件不为真时，按违反约束让查询失败。",
        ],
        examples: &[("enforce_constraint(true)", "true")],
        binder: Binder::Scalar(enforce_constraint),
    },
    Function {
        names: &["sq_count_check"],
        usage: "sq_count_check(count)",
        help: [
            "Fails the query, as a scalar subquery with several rows does, if the count is above 1.",
            "count 大于 1 时，按标量子查询返回多行让查询失败。",
        ],
        examples: &[("sq_count_check(1)", "1")],
        binder: Binder::Scalar(sq_count_check),
    },
    Function {
        names: &["cardinality_violation"],
        usage: "cardinality_violation(value, ...)",
        help: ["Fails the query, as a MERGE that matches one row twice does.", "按 MERGE 中一行被多次匹配让查询失败。"],
        examples: &[],
        binder: Binder::Scalar(cardinality_violation),
    },
];

fn holds(row: Row) -> bool {
    !row.is_null(0) && row.boolean(0)
}

fn assert_true(call: &Call) -> Result<Scalar> {
    call.expect_count_or(1..=1, "ASSERT_TRUE() expects one argument.")?;
    call.expect_all_primitive()?;
    let scalar = Scalar::by_row(Parameters::strict_in_first(0, vec![Boolean]), Void, |row| {
        if holds(row) { Ok(None::<bool>) } else { Err(Error::runtime("ASSERT_TRUE(): assertion failed.")) }
    });
    Ok(scalar.volatile())
}

fn enforce_constraint(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    if *call.ty(0) != Boolean {
        return Err(call.must_be(0, &["boolean"]));
    }
    let scalar = Scalar::by_row(Parameters::strict_in_first(0, vec![Boolean]), Boolean, |row| {
        if holds(row) { Ok(Some(true)) } else { Err(Error::runtime("Either CHECK or NOT NULL constraint violated!")) }
    });
    Ok(scalar.volatile())
}

fn sq_count_check(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    call.expect_all_primitive()?;
    Ok(Scalar::by_row([BigInt], BigInt, |row| match row.long(0) {
        count @ ..=1 => Ok(Some(count)),
        _ => Err(Error::runtime("Scalar subquery expression returns more than one row.").with_hint(text!(
            "Use IN, or make the subquery give one row with an aggregate or LIMIT 1.",
            "请改用 IN，或用聚合函数、LIMIT 1 让子查询只返回一行。"
        ))),
    }))
}

fn cardinality_violation(call: &Call) -> Result<Scalar> {
    let types = call.types();
    let scalar = Scalar::by_row(Parameters::strict_in_first(0, call.types()), Int, move |row| {
        let cells =
            Vec::from_iter(row.columns.iter().zip(&types).map(|(column, ty)| cell_to_string(column, ty, row.index)));
        let message = format!("Cardinality Violation in Merge statement: {}", cells.join(","));
        Err::<Option<i64>, _>(Error::exception("RuntimeException", message))
    });
    Ok(scalar.volatile())
}
