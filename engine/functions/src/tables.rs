//! Table functions, which make any number of rows from each row.

use std::iter::repeat_n;

use skep_error::{Result, text};
use skep_types::{Column, Field, HiveType, NULL_ROW, Value};

use crate::collections::{check_cells, interleave, item_ranges};
use crate::rows::{Items, Parameters, Row};
use crate::{Binder, Call, Function, Generated, Scalar, Table};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["explode"],
        usage: "explode(array or map)",
        help: [
            "One row for each item of an array, or for each key and value of a map.",
            "把数组的每个元素，或 map 的每个键值对，展开成一行。",
        ],
        examples: &[("explode(array('a', 'b'))", "a\nb"), ("explode(map('tea', 3))", "tea\t3")],
        binder: Binder::Table(explode),
    },
    Function {
        names: &["posexplode"],
        usage: "posexplode(array)",
        help: [
            "One row for each item of an array, with its position from 0.",
            "把数组的每个元素展开成一行，并带上从 0 算起的下标。",
        ],
        examples: &[("posexplode(array('a', 'b'))", "0\ta\n1\tb")],
        binder: Binder::Table(posexplode),
    },
    Function {
        names: &["inline"],
        usage: "inline(array of structs)",
        help: ["One row for each struct, with a column for each field.", "把每个 struct 展开成一行，每个字段一列。"],
        examples: &[("inline(array(struct('tea', 3), struct('milk', 5)))", "tea\t3\nmilk\t5")],
        binder: Binder::Table(inline),
    },
    Function {
        names: &["stack"],
        usage: "stack(n, value, ...)",
        help: ["Lays the values out in n rows.", "把后面的值依次排成 n 行。"],
        examples: &[("stack(2, 'tea', 3, 'milk', 5)", "tea\t3\nmilk\t5")],
        binder: Binder::Table(stack),
    },
    Function {
        names: &["replicate_rows"],
        usage: "replicate_rows(n, value, ...)",
        help: [
            "Repeats a row of all the arguments n times; n is a bigint.",
            "把由全部参数组成的一行重复 n 次；n 必须是 bigint。",
        ],
        examples: &[("replicate_rows(2L, 'tea')", "2\ttea\n2\ttea")],
        binder: Binder::Table(replicate_rows),
    },
];

/// The source rows, given how many rows each makes.
fn sources(counts: impl Iterator<Item = usize>) -> Result<Vec<u32>> {
    let counts: Vec<usize> = counts.collect();
    check_cells(counts.iter().fold(0, |sum, &count| sum.saturating_add(count)))?;
    Ok(counts.into_iter().zip(0..).flat_map(|(count, row)| repeat_n(row, count)).collect())
}

/// One row for each item of the only argument. `spread` makes the columns from that argument and the items.
fn per_item(call: &Call, returns: Vec<Field>, spread: fn(&Column, Column) -> Vec<Column>) -> Table {
    let kernel = move |columns: &[Column], _| {
        let sources = sources(item_ranges(&columns[0]).map(|range| range.len()))?;
        let items: Vec<u32> = item_ranges(&columns[0]).flatten().map(|item| item as u32).collect();
        Ok(Generated { sources, columns: spread(&columns[0], columns[0].lists().items.gather(&items)) })
    };
    Table::new(call.types(), returns, kernel)
}

fn members(_: &Column, structs: Column) -> Vec<Column> {
    structs.members().iter().map(|member| member.clone().with_nulls(structs.nulls.as_ref())).collect()
}

fn not_explodable(call: &Call, expected: &str) -> skep_error::Error {
    if call.count() != 1 {
        return call.wrong_table_arguments(format!("{}() takes only one argument", call.name));
    }
    let error = call.wrong_table_arguments(format!("{}() takes {expected} as a parameter", call.name));
    if !call.ty(0).is_text() {
        return error;
    }
    error.with_hint(text!(
        "Split the text first, as in {}(split(x, ',')).",
        "请先把字符串拆成数组，例如 {}(split(x, ','))。",
        call.name
    ))
}

fn explode(call: &Call) -> Result<Table> {
    match &call.types()[..] {
        [HiveType::Array(item)] => {
            Ok(per_item(call, vec![Field::new("col", (**item).clone())], |_, items| vec![items]))
        }
        [HiveType::Map(key, value)] => Ok(per_item(
            call,
            vec![Field::new("key", (**key).clone()), Field::new("value", (**value).clone())],
            members,
        )),
        _ => Err(not_explodable(call, "an array or a map")),
    }
}

fn posexplode(call: &Call) -> Result<Table> {
    let [HiveType::Array(item)] = &call.types()[..] else { return Err(not_explodable(call, "an array")) };
    Ok(per_item(call, vec![Field::new("pos", HiveType::Int), Field::new("val", (**item).clone())], |arrays, items| {
        vec![Column::from(Vec::from_iter(item_ranges(arrays).flat_map(|range| 0..range.len() as i64))), items]
    }))
}

fn inline(call: &Call) -> Result<Table> {
    Err(call.wrong_table_arguments(match &call.types()[..] {
        [HiveType::Array(item)] => match &**item {
            HiveType::Struct(fields) => return Ok(per_item(call, fields.clone(), members)),
            ty => format!("The sub element must be struct, but was {ty}"),
        },
        [ty] => format!("Top level object must be an array but was {ty}"),
        _ => "UDF tables only one argument".into(),
    }))
}

fn stack(call: &Call) -> Result<Table> {
    let values = call.count().saturating_sub(1);
    let height = match call.arguments.first().map(|first| (&first.ty, &first.constant)) {
        _ if values == 0 => Err("STACK() expects at least two arguments."),
        Some((HiveType::Int, &Some(Value::Integer(height)))) if height >= 1 => Ok(height as usize),
        Some((HiveType::Int, Some(_))) => Err("STACK() expects its first argument to be >= 1."),
        _ => Err("The first argument to STACK() must be a constant integer"),
    };
    let height = height.map_err(|message| call.wrong_table_arguments(message))?;
    let width = values.div_ceil(height);
    let mut returns: Vec<Field> = (0..width).map(|at| Field::new(format!("col{at}"), HiveType::Void)).collect();
    for index in (1..=values).filter(|&index| *call.ty(index) != HiveType::Void) {
        let (column, ty) = ((index - 1) % width, call.ty(index));
        let known = std::mem::replace(&mut returns[column].ty, ty.clone());
        if known != HiveType::Void && known != *ty {
            let message =
                format!("Argument {}'s type ({known}) should be equal to argument {index}'s type ({ty})", column + 1);
            return Err(call.wrong_table_arguments(message));
        }
    }
    let parameters = [HiveType::Int].into_iter().chain((0..values).map(|at| returns[at % width].ty.clone())).collect();
    let kernel = move |arguments: &[Column], rows| {
        let sources = sources(repeat_n(height, rows))?;
        let column = |at| {
            let cells: Vec<&Column> = arguments[1 + at..].iter().step_by(width).collect();
            let cell =
                |row: usize, level| if level < cells.len() { (row * cells.len() + level) as u32 } else { NULL_ROW };
            let picked = Vec::from_iter((0..rows).flat_map(|row| (0..height).map(move |level| cell(row, level))));
            Ok(interleave(&cells, rows)?.gather(&picked))
        };
        Ok(Generated { sources, columns: (0..width).map(column).collect::<Result<_>>()? })
    };
    Ok(Table::new(parameters, returns, kernel))
}

fn replicate_rows(call: &Call) -> Result<Table> {
    if call.count() < 2 {
        return Err(call.wrong_table_arguments("UDTFReplicateRows() expects at least two arguments."));
    }
    if *call.ty(0) != HiveType::BigInt {
        let message = format!("The first argument to UDTFReplicateRows() must be a long (got {} instead).", call.ty(0));
        return Err(call.wrong_table_arguments(message));
    }
    let returns = call.types().into_iter().zip(0..).map(|(ty, at)| Field::new(format!("col{at}"), ty)).collect();
    let kernel = |arguments: &[Column], rows| {
        let count = |row| if arguments[0].is_null(row) { 0 } else { arguments[0].longs()[row].max(0) };
        let sources = sources((0..rows).map(|row| count(row).try_into().unwrap_or(usize::MAX)))?;
        Ok(Generated { columns: arguments.iter().map(|column| column.gather(&sources)).collect(), sources })
    };
    Ok(Table::new(call.types(), returns, kernel))
}

/// One row from each row, with a string for each argument after the first. `push` adds them in order, unless the
/// first argument is NULL or it gives `None`; then they are all NULL. `expected` describes the arguments.
pub fn tuple(call: &Call, expected: &str, push: impl FnMut(Row, &mut Items) -> Option<()> + 'static) -> Result<Table> {
    let (name, count) = (call.name, call.count());
    if count < 2 {
        return Err(call.wrong_table_arguments(format!("{name}() takes at least two arguments: {expected}")));
    }
    if call.types().iter().any(|ty| *ty != HiveType::String) {
        return Err(call.wrong_table_arguments(format!("{name}()'s arguments have to be string type")));
    }
    let mut lists = Scalar::listing(Parameters::strict_in_first(1, call.types()), push);
    let kernel = move |columns: &[Column], rows| {
        let column = (lists.kernel)(columns, rows)?;
        let member = |at| {
            let items = item_ranges(&column).map(|mut range| range.nth(at).map_or(NULL_ROW, |item| item as u32));
            column.lists().items.gather(&Vec::from_iter(items))
        };
        Ok(Generated { sources: (0..rows as u32).collect(), columns: (0..count - 1).map(member).collect() })
    };
    let returns = (0..count - 1).map(|at| Field::new(format!("c{at}"), HiveType::String)).collect();
    Ok(Table::new(call.types(), returns, kernel))
}
