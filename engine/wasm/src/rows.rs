//! Result rows as JSON, which the page parses far faster than it could be sent the values. Each object in it stands for
//! a value that JSON lacks, and www/loader/rows.ts revives it. docs/javascript.md has the table.

use js_sys::{Array, ArrayBuffer};
use skep_types::print::{write_joined, write_json_string, write_primitive};
use skep_types::{Batch, Column, Field, HiveType};
use wasm_bindgen::JsValue;

use crate::js::{object, pair};

const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

pub fn columns(fields: &[Field]) -> JsValue {
    let column =
        |field: &Field| object(&[("name", &field.name.as_str().into()), ("type", &field.ty.to_string().into())]);
    fields.iter().map(column).collect::<Array>().into()
}

/// For each batch, its text and whether that has anything to revive. One string could not hold a large result.
pub fn rows(fields: &[Field], batches: &[Batch], export: &dyn Fn(&[u8]) -> ArrayBuffer) -> JsValue {
    let text = |batch: &Batch| {
        let (mut out, mut has_objects) = (Vec::new(), false);
        write_joined(*b"[]", 0..batch.rows, &mut out, |row, out| {
            write_joined(*b"[]", 0..fields.len(), out, |at, out| {
                write_cell(&batch.columns[at], &fields[at].ty, row, out, &mut has_objects);
            });
        });
        pair(export(&out), has_objects)
    };
    batches.iter().map(text).collect::<Array>().into()
}

fn write_cell(column: &Column, ty: &HiveType, row: usize, out: &mut Vec<u8>, has_objects: &mut bool) {
    let quoted = |out: &mut Vec<u8>| {
        out.push(b'"');
        write_primitive(column, ty, row, out);
        out.push(b'"');
    };
    let kind = match ty {
        _ if column.is_null(row) => return out.extend_from_slice(b"null"),
        HiveType::BigInt if column.longs()[row].unsigned_abs() > MAX_SAFE_INTEGER => "bigint",
        HiveType::Float | HiveType::Double if !column.doubles()[row].is_finite() => "number",
        HiveType::Binary => "bytes",
        HiveType::Map(..) => "map",
        HiveType::Struct(_) | HiveType::Union(_) => "object",
        HiveType::Array(item) => {
            let lists = column.lists();
            let write_item = |at, out: &mut _| write_cell(&lists.items, item, at, out, has_objects);
            return write_joined(*b"[]", lists.ranges.get(row), out, write_item);
        }
        _ if ty.is_text() => {
            let text = column.strings().get(row);
            let padding = if let HiveType::Char(length) = ty { skep_types::chars::padding(text, *length) } else { 0 };
            return write_json_string(text, padding, out);
        }
        // A float is 1.1, as it prints, rather than 1.100000023841858.
        _ if *ty == HiveType::Boolean || ty.is_numeric() && !ty.is_decimal() => {
            return write_primitive(column, ty, row, out);
        }
        _ => return quoted(out),
    };
    *has_objects = true;
    out.extend_from_slice(format!("{{\"{kind}\":").as_bytes());
    let mut write_entry = |key: &dyn Fn(&mut Vec<u8>), value: &Column, ty: &HiveType, row, out: &mut Vec<u8>| {
        out.push(b'[');
        key(out);
        out.push(b',');
        write_cell(value, ty, row, out, has_objects);
        out.push(b']');
    };
    match ty {
        HiveType::Binary => {
            let bytes = column.strings().get(row);
            write_joined(*b"[]", 0..bytes.len(), out, |at, out| out.extend(bytes[at].to_string().bytes()));
        }
        HiveType::Map(key, value) => {
            let (lists, pair) = (column.lists(), column.lists().items.members());
            write_joined(*b"[]", lists.ranges.get(row), out, |at, out| {
                write_entry(&|out| write_cell(&pair[0], key, at, out, &mut true), &pair[1], value, at, out);
            });
        }
        HiveType::Struct(fields) => write_joined(*b"[]", 0..fields.len(), out, |at, out| {
            let Field { name, ty, .. } = &fields[at];
            write_entry(&|out| write_json_string(name.as_bytes(), 0, out), &column.members()[at], ty, row, out);
        }),
        HiveType::Union(options) => {
            let tag = column.members()[0].longs()[row] as usize;
            out.extend_from_slice(format!("[[\"tag\",{tag}],").as_bytes());
            write_entry(
                &|out| out.extend_from_slice(b"\"value\""),
                &column.members()[tag + 1],
                &options[tag],
                row,
                out,
            );
            out.push(b']');
        }
        _ => quoted(out),
    }
    out.push(b'}');
}
