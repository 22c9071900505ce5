//! Result rows as JavaScript values that lose no digits. docs/javascript.md has the table.

use js_sys::{Array, Map, Object, Uint8Array};
use skep_types::print::write_primitive;
use skep_types::{Batch, Column, Field, HiveType};
use wasm_bindgen::JsValue;

use crate::js::{object, pair};

const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

pub fn columns(fields: &[Field]) -> JsValue {
    let column =
        |field: &Field| object(&[("name", &field.name.as_str().into()), ("type", &field.ty.to_string().into())]);
    fields.iter().map(column).collect::<Array>().into()
}

pub fn rows(fields: &[Field], batches: &[Batch]) -> JsValue {
    let (rows, mut text) = (Array::new(), Vec::new());
    for batch in batches {
        for row in 0..batch.rows {
            let cells = batch.columns.iter().zip(fields).map(|(column, field)| cell(column, &field.ty, row, &mut text));
            rows.push(&cells.collect::<Array>());
        }
    }
    rows.into()
}

/// `text` is room in which to print.
fn cell(column: &Column, ty: &HiveType, row: usize, text: &mut Vec<u8>) -> JsValue {
    match ty {
        _ if column.is_null(row) => JsValue::NULL,
        HiveType::Boolean => column.booleans().value(row).into(),
        _ if ty.is_integer() => match column.longs()[row] {
            value if value.unsigned_abs() <= MAX_SAFE_INTEGER => JsValue::from_f64(value as f64),
            value => value.into(),
        },
        HiveType::Double => column.doubles()[row].into(),
        // 1.1, as it prints, rather than 1.100000023841858.
        HiveType::Float => js_sys::parse_float(&printed(column, ty, row, text)).into(),
        HiveType::Binary => Uint8Array::from(column.strings().get(row)).into(),
        HiveType::Array(item) => {
            let lists = column.lists();
            lists.ranges.get(row).map(|at| cell(&lists.items, item, at, text)).collect::<Array>().into()
        }
        HiveType::Map(key, value) => {
            let (lists, map) = (column.lists(), Map::new());
            let members = lists.items.members();
            for at in lists.ranges.get(row) {
                map.set(&cell(&members[0], key, at, text), &cell(&members[1], value, at, text));
            }
            map.into()
        }
        HiveType::Struct(fields) => {
            let members = fields.iter().zip(column.members());
            let entries: Array =
                members.map(|(field, member)| pair(&field.name, cell(member, &field.ty, row, text))).collect();
            // Unlike assignment, this makes a plain property even of `__proto__`.
            Object::from_entries(&entries).expect("the entries are pairs").into()
        }
        HiveType::Union(options) => {
            let tag = column.members()[0].longs()[row] as usize;
            object(&[("tag", &tag.into()), ("value", &cell(&column.members()[tag + 1], &options[tag], row, text))])
        }
        _ => JsValue::from_str(&printed(column, ty, row, text)),
    }
}

fn printed<'a>(column: &Column, ty: &HiveType, row: usize, text: &'a mut Vec<u8>) -> std::borrow::Cow<'a, str> {
    text.clear();
    write_primitive(column, ty, row, text);
    String::from_utf8_lossy(text)
}
