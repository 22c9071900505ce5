//! Looking inside arrays and maps.

use skep_error::Result;
use skep_types::HiveType::{self, Array, Boolean, Int, Map, Void};
use skep_types::{Column, Data, Lists, NULL_ROW, Value};

use super::item_ranges;
use crate::rows::Parameters;
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["index"],
        usage: "array[position], map[key]",
        help: [
            "An item of an array, counting from 0, or the value for a key. NULL if there is none.",
            "数组的元素（下标从 0 算起），或 map 中某个键的值；不存在时返回 NULL。",
        ],
        examples: &[("array('a', 'b')[1]", "b"), ("map('tea', 3)['milk']", "NULL")],
        binder: Binder::Scalar(index),
    },
    Function {
        names: &["size"],
        usage: "size(array or map)",
        help: ["The number of items; -1 for NULL.", "元素个数；NULL 返回 -1。"],
        examples: &[("size(split('a,b,c', ','))", "3")],
        binder: Binder::Scalar(size),
    },
    Function {
        names: &["array_contains"],
        usage: "array_contains(array, value)",
        help: [
            "Whether the array has the value, which must be of the items' own type.",
            "数组中是否有该值；值的类型必须与元素类型完全相同。",
        ],
        examples: &[("array_contains(array(1, 2), 2)", "true")],
        binder: Binder::Scalar(array_contains),
    },
    Function {
        names: &["map_keys"],
        usage: "map_keys(map)",
        help: ["An array of the keys.", "由所有键组成的数组。"],
        examples: &[("map_keys(map('tea', 3, 'milk', 5))", r#"["tea","milk"]"#)],
        binder: Binder::Scalar(|call| map_side(call, 0)),
    },
    Function {
        names: &["map_values"],
        usage: "map_values(map)",
        help: ["An array of the values.", "由所有值组成的数组。"],
        examples: &[("map_values(map('tea', 3, 'milk', 5))", "[3,5]")],
        binder: Binder::Scalar(|call| map_side(call, 1)),
    },
];

fn not_a_collection(call: &Call) -> skep_error::Error {
    let (name, ty) = (call.name.to_uppercase(), call.ty(0));
    call.wrong_type(0, format!("\"map\" or \"list\" is expected at function {name}, but \"{ty}\" is found"))
}

/// For each row, the first of its `candidates` that equals its `wanted` value, or [`NULL_ROW`].
fn find(lists: &Column, candidates: &Column, wanted: &Column) -> Vec<u32> {
    let first = |(row, mut range): (usize, std::ops::Range<usize>)| {
        let found = range.find(|&item| !wanted.is_null(row) && candidates.compare_rows(item, wanted, row).is_eq());
        found.map_or(NULL_ROW, |item| item as u32)
    };
    item_ranges(lists).enumerate().map(first).collect()
}

fn index(call: &Call) -> Result<Scalar> {
    call.expect_count_or(2..=2, "The function INDEX accepts exactly 2 arguments.")?;
    let scalar = match call.ty(0) {
        Array(item) => Scalar::new([call.ty(0).clone(), Int], (**item).clone(), |columns, _| {
            let picked = item_ranges(&columns[0]).zip(columns[1].longs()).map(|(mut range, &position)| {
                usize::try_from(position)
                    .ok()
                    .and_then(|position| range.nth(position))
                    .map_or(NULL_ROW, |item| item as u32)
            });
            Ok(columns[0].lists().items.gather(&Vec::from_iter(picked)).with_nulls(columns[1].nulls.as_ref()))
        }),
        Map(key, value) => Scalar::new([call.ty(0).clone(), (**key).clone()], (**value).clone(), |columns, _| {
            let entries = columns[0].lists().items.members();
            Ok(entries[1].gather(&find(&columns[0], &entries[0], &columns[1])))
        }),
        _ => return Err(not_a_collection(call)),
    };
    if !call.ty(1).is_primitive() {
        return Err(call.wrong_type(1, format!("Primitive Type is expected but {}\" is found", call.ty(1))));
    }
    Ok(scalar)
}

fn size(call: &Call) -> Result<Scalar> {
    call.expect_count_or(1..=1, "The function SIZE only accepts 1 argument.")?;
    match call.ty(0) {
        Void => Ok(Scalar::constant([Void], Int, Value::long(-1))),
        Array(_) | Map(..) => Ok(Scalar::by_row(Parameters::strict_in_first(0, call.types()), Int, |row| {
            Some(if row.is_null(0) { -1 } else { row.columns[0].lists().ranges.get(row.index).len() as i64 })
        })),
        _ => Err(not_a_collection(call)),
    }
}

fn array_contains(call: &Call) -> Result<Scalar> {
    let [array, value] = &call.types()[..] else {
        return Err(call.wrong_arguments("The function ARRAY_CONTAINS accepts 2 arguments."));
    };
    let mismatch = |index, expected: &dyn std::fmt::Display| {
        call.wrong_type(
            index,
            format!("\"{expected}\" expected at function ARRAY_CONTAINS, but \"{}\" is found", call.ty(index)),
        )
    };
    let Array(item) = array else { return Err(mismatch(0, &"array")) };
    if **item != *value {
        return Err(mismatch(1, item));
    }
    if has_map(value) {
        return Err(call.wrong_arguments(format!(
            "The function ARRAY_CONTAINS does not support comparison for \"{value}\" types"
        )));
    }
    Ok(Scalar::new(call.types(), Boolean, |columns, _| {
        let found = find(&columns[0], &columns[0].lists().items, &columns[1]);
        Ok(Column::from(Vec::from_iter(found.into_iter().map(|item| item != NULL_ROW))))
    }))
}

fn has_map(ty: &HiveType) -> bool {
    matches!(ty, Map(..)) || ty.child_types().iter().any(has_map)
}

/// The keys if `side` is 0, and the values if it is 1.
fn map_side(call: &Call, side: usize) -> Result<Scalar> {
    let name = call.name.to_uppercase();
    call.expect_count_or(1..=1, format!("The function {name} only accepts {} argument.", ["one", "1"][side]))?;
    let Map(key, value) = call.ty(0) else {
        return Err(
            call.wrong_type(0, format!("\"map\" is expected at function {name}, but \"{}\" is found", call.ty(0)))
        );
    };
    Ok(Scalar::new(call.types(), Array([key, value][side].clone()), move |columns, _| {
        let items = columns[0].lists().items.members()[side].clone();
        Ok(Column::new(Data::List(Lists::new(item_ranges(&columns[0]).collect(), items)), None))
    }))
}
