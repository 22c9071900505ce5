//! Making arrays, maps and structs.

use std::iter::repeat_n;

use skep_error::{Error, Result};
use skep_types::coercion::common_type;
use skep_types::{Column, Data, Field, HiveType, Lists, Ranges, Value, distinct_entries, print};

use super::interleave;
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["array"],
        usage: "array(value, ...)",
        help: ["An array of the values, converted to one type.", "由各个值组成的数组，值会转换成同一类型。"],
        examples: &[("array(1, 2, 3)", "[1,2,3]")],
        binder: Binder::Scalar(array),
    },
    Function {
        names: &["map"],
        usage: "map(key, value, ...)",
        help: ["A map from keys and values in turn.", "由交替出现的键和值组成的 map。"],
        examples: &[("map('tea', 3, 'milk', 5)", r#"{"tea":3,"milk":5}"#)],
        binder: Binder::Scalar(map),
    },
    Function {
        names: &["struct"],
        usage: "struct(value, ...)",
        help: ["A struct whose fields are named col1, col2 and so on.", "构造 struct，字段名依次为 col1、col2 等。"],
        examples: &[("struct('tea', 3)", r#"{"col1":"tea","col2":3}"#)],
        binder: Binder::Scalar(unnamed_struct),
    },
    Function {
        names: &["named_struct"],
        usage: "named_struct(name, value, ...)",
        help: [
            "A struct from constant field names and values in turn.",
            "由交替出现的字段名和值构造 struct，字段名必须是常量。",
        ],
        examples: &[("named_struct('item', 'tea', 'price', 3)", r#"{"item":"tea","price":3}"#)],
        binder: Binder::Scalar(named_struct),
    },
];

/// The type of every `step`th argument from `first`. `complaint` words a clash with the type so far.
fn item_type(
    call: &Call,
    first: usize,
    step: usize,
    complaint: fn(&HiveType, &HiveType) -> String,
) -> Result<HiveType> {
    let widen = |ty: HiveType, index| {
        common_type(&ty, call.ty(index)).ok_or_else(|| call.wrong_type(index, complaint(call.ty(index), &ty)))
    };
    let ty = (first..call.count()).step_by(step).try_fold(HiveType::Void, widen)?;
    Ok(if ty == HiveType::Void { HiveType::String } else { ty })
}

fn array(call: &Call) -> Result<Scalar> {
    let item = item_type(call, 0, 1, |ty, previous| {
        format!("Argument type \"{ty}\" is different from preceding arguments. Previous type was \"{previous}\"")
    })?;
    if call.count() == 0 {
        return Ok(Scalar::constant([], HiveType::array(item), Value::List(Vec::new())));
    }
    Ok(Scalar::new(vec![item.clone(); call.count()], HiveType::array(item), |columns, rows| {
        let items = interleave(&Vec::from_iter(columns), rows)?;
        Ok(Column::new(Data::List(Lists::new(Ranges::from_lengths(repeat_n(columns.len(), rows)), items)), None))
    }))
}

fn map(call: &Call) -> Result<Scalar> {
    if call.count() % 2 == 1 {
        return Err(call.wrong_count("Arguments must be in key/value pairs"));
    }
    if let Some(index) = (0..call.count()).step_by(2).find(|&index| !call.ty(index).is_primitive()) {
        return Err(call.wrong_type(1, format!("Primitive Type is expected but {}\" is found", call.ty(index))));
    }
    let key = item_type(call, 0, 2, |ty, previous| {
        format!("Key type \"{ty}\" is different from preceding key types. Previous key type was \"{previous}\"")
    })?;
    let value = item_type(call, 1, 2, |ty, previous| {
        format!("Value type \"{ty}\" is different from preceding value types. Previous value type was \"{previous}\"")
    })?;
    let returns = HiveType::map(key.clone(), value.clone());
    if call.count() == 0 {
        return Ok(Scalar::constant([], returns, Value::List(Vec::new())));
    }
    Ok(Scalar::new(Vec::from_iter([key, value].into_iter().cycle().take(call.count())), returns, |columns, rows| {
        let [keys, values] = [0, 1].map(|first| interleave(&Vec::from_iter(columns[first..].iter().step_by(2)), rows));
        Ok(distinct_entries(&Ranges::from_lengths(repeat_n(columns.len() / 2, rows)), &keys?, &values?))
    }))
}

fn unnamed_struct(call: &Call) -> Result<Scalar> {
    structure(call, (0..call.count()).map(|index| format!("col{}", index + 1)).collect(), 1)
}

fn named_struct(call: &Call) -> Result<Scalar> {
    if call.count() % 2 == 1 {
        return Err(call.wrong_count("NAMED_STRUCT expects an even number of arguments."));
    }
    let name = |index: usize| match &call.arguments[index].constant {
        Some(name) if !name.is_null() => Ok(print::value_to_string(name, call.ty(index)).to_lowercase()),
        _ => Err(call
            .wrong_type(index, format!("Even arguments to NAMED_STRUCT must be a constant STRING.{}", call.ty(index)))),
    };
    structure(call, (0..call.count()).step_by(2).map(name).collect::<Result<_>>()?, 2)
}

/// Each field's value is the last of `step` arguments.
fn structure(call: &Call, names: Vec<String>, step: usize) -> Result<Scalar> {
    if names.is_empty() {
        return Err(Error::unsupported("a struct with no fields").about(call.span));
    }
    if let Some(name) =
        names.iter().find(|name| name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_. $".contains(c)))
    {
        return Err(Error::semantic(format!("Error: '{name}' cannot be the name of a struct's field")).about(call.span));
    }
    let fields = names.into_iter().zip(call.types().into_iter().skip(step - 1).step_by(step));
    let returns = HiveType::Struct(fields.map(|(name, ty)| Field::new(name, ty)).collect());
    Ok(Scalar::new(call.types(), returns, move |columns, _| {
        Ok(Column::new(Data::Struct(columns.iter().skip(step - 1).step_by(step).cloned().collect()), None))
    }))
}
