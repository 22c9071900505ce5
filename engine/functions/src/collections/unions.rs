//! Making and opening values of a uniontype.

use arrow_buffer::NullBuffer;
use skep_error::{Error, Result};
use skep_types::{Column, Data, Field, HiveType, Lists, Value};

use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["create_union"],
        usage: "create_union(tag, value, ...)",
        help: [
            "A union that holds the value which tag picks, counting from 0.",
            "构造 uniontype，保存 tag 指定的那个值；tag 从 0 算起。",
        ],
        examples: &[("create_union(1, 5, 'tea')", r#"{1:"tea"}"#)],
        binder: Binder::Scalar(create_union),
    },
    Function {
        names: &["extract_union"],
        usage: "extract_union(value[, tag])",
        help: [
            "Turns each union in the value into a struct, or gives one option of a union.",
            "把值里的每个 uniontype 展开成 struct；给出 tag 时只取该分支。",
        ],
        examples: &[("extract_union(create_union(1, 5, 'tea'))", r#"{"tag_0":null,"tag_1":"tea"}"#)],
        binder: Binder::Scalar(extract_union),
    },
];

fn create_union(call: &Call) -> Result<Scalar> {
    call.expect_count_or(2..=usize::MAX, "CREATE_UNION needs a tag and at least one value")?;
    call.expect_int(0)?;
    let options = call.types().split_off(1);
    Ok(Scalar::new([&[HiveType::Int], &options[..]].concat(), HiveType::Union(options), |columns, _| {
        let tags = &columns[0];
        let is_wrong = |&(row, tag): &(usize, &i64)| !tags.is_null(row) && !(0..columns.len() as i64 - 1).contains(tag);
        if let Some((_, tag)) = tags.longs().iter().enumerate().find(is_wrong) {
            return Err(Error::exception("ArrayIndexOutOfBoundsException", (tag + 1).to_string()));
        }
        let options = columns[1..].iter().zip(0..).map(|(option, tag)| where_tagged(option, tags, tag));
        Ok(Column::new(Data::Struct([tags.clone()].into_iter().chain(options).collect()), tags.nulls.clone()))
    }))
}

fn where_tagged(option: &Column, tags: &Column, tag: i64) -> Column {
    option.clone().with_nulls(Some(&tags.longs().iter().map(|&each| each == tag).collect::<NullBuffer>()))
}

fn extract_union(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=2)?;
    let illegal = |message: String| Error::exception("IllegalArgumentException", message).about(call.span);
    let ty = call.ty(0).clone();
    if call.count() == 1 {
        let returns = opened_type(&ty);
        if returns == ty {
            return Err(illegal(format!("No unions found in {ty}")));
        }
        return Ok(Scalar::new(call.types(), returns, move |columns, _| Ok(opened(&columns[0], &ty))));
    }
    let HiveType::Union(options) = &ty else { return Err(call.must_be(0, &["uniontype"])) };
    let tag = match call.constant(1)? {
        &Value::Integer(tag) if (0..options.len() as i128).contains(&tag) => tag as usize,
        _ => return Err(call.wrong_arguments("int constant must be a valid union tag for the union")),
    };
    Ok(Scalar::new(call.types(), options[tag].clone(), move |columns, _| {
        let members = columns[0].members();
        Ok(where_tagged(&members[tag + 1], &members[0], tag as i64).with_nulls(columns[0].nulls.as_ref()))
    }))
}

fn opened_type(ty: &HiveType) -> HiveType {
    match ty {
        HiveType::Array(item) => HiveType::array(opened_type(item)),
        HiveType::Map(key, value) => HiveType::map((**key).clone(), opened_type(value)),
        HiveType::Struct(fields) => {
            HiveType::Struct(fields.iter().map(|it| Field::new(&it.name, opened_type(&it.ty))).collect())
        }
        HiveType::Union(options) => HiveType::Struct(
            options.iter().zip(0..).map(|(ty, tag)| Field::new(format!("tag_{tag}"), opened_type(ty))).collect(),
        ),
        _ => ty.clone(),
    }
}

fn opened(column: &Column, ty: &HiveType) -> Column {
    let children = ty.child_types();
    let data = match &column.data {
        Data::List(Lists { ranges, items }) => Data::List(Lists::new(ranges.clone(), opened(items, &children[0]))),
        Data::Struct(members) => {
            let each = members.iter().zip(&children).map(|(member, ty)| opened(member, ty));
            Data::Struct(match ty {
                HiveType::Union(_) => {
                    each.skip(1).zip(0..).map(|(it, tag)| where_tagged(&it, &members[0], tag)).collect()
                }
                _ => each.collect(),
            })
        }
        other => other.clone(),
    };
    Column::new(data, column.nulls.clone())
}
