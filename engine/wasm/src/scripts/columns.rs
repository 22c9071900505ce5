//! Columns in the flat form that www/scripts/columns.ts reads and writes.

use js_sys::{Array, Int32Array, Uint8Array};
use skep_types::cast::cast;
use skep_types::print::write_primitive;
use skep_types::{Column, Data, HiveType, Layout, Lists, Ranges, Strings, nulls_at};
use wasm_bindgen::{JsCast, JsValue};

use crate::js::{field, object};

const NULL: i32 = -1;

/// A text that a script gave for a type that crosses as text, and that is no value of it.
pub struct Unreadable(pub String, pub HiveType);

pub fn pack(column: &Column, ty: &HiveType) -> JsValue {
    let (mut heads, mut bytes, mut children) = (vec![0; column.len()], Vec::new(), Vec::new());
    match &column.data {
        Data::Boolean(bits) => bytes.extend(bits.iter().flat_map(|bit| f64::from(bit).to_le_bytes())),
        Data::Double(values) => bytes.extend_from_slice(values.inner()),
        Data::Long(values) if *ty == HiveType::BigInt => bytes.extend_from_slice(values.inner()),
        Data::Long(values) if ty.is_integer() => bytes.extend(values.iter().flat_map(|&n| (n as f64).to_le_bytes())),
        Data::Struct(members) => children.clone_from(members),
        Data::List(lists) => {
            let kept = |(row, range)| if column.is_null(row) { 0..0 } else { range };
            let lists =
                Lists { ranges: lists.ranges.iter().enumerate().map(kept).collect(), items: lists.items.clone() };
            heads = lists.ranges.iter().map(|range| range.len() as i32).collect();
            children.push(Column::clone(&lists.flattened().items));
        }
        _ => {
            for (row, head) in heads.iter_mut().enumerate().filter(|(row, _)| !column.is_null(*row)) {
                *head = append_text(column, ty, row, &mut bytes) as i32;
            }
        }
    }
    if column.nulls.is_some() {
        heads.iter_mut().enumerate().filter(|(row, _)| column.is_null(*row)).for_each(|(_, head)| *head = NULL);
    }
    let child_types = ty.child_types();
    let children: Array = children.iter().zip(&child_types).map(|(child, ty)| pack(child, ty)).collect();
    let fields = if let HiveType::Struct(fields) = ty { &fields[..] } else { &[] };
    let names: Array = fields.iter().map(|field| JsValue::from_str(&field.name)).collect();
    object(&[
        ("type", &ty.to_string().into()),
        ("names", &names),
        ("heads", &Int32Array::from(&heads[..])),
        ("bytes", &Uint8Array::from(&bytes[..])),
        ("children", &children),
    ])
}

/// Gives the length that JavaScript will see.
fn append_text(column: &Column, ty: &HiveType, row: usize, out: &mut Vec<u8>) -> usize {
    let start = out.len();
    match &column.data {
        Data::Bytes(strings) if ty.is_text() && !strings.get(row).is_ascii() => {
            let text = String::from_utf8_lossy(strings.get(row));
            out.extend_from_slice(text.as_bytes());
            return text.bytes().map(utf16_units).sum();
        }
        Data::Bytes(strings) => out.extend_from_slice(strings.get(row)),
        _ => write_primitive(column, ty, row, out),
    }
    out.len() - start
}

/// Of the character that this byte of UTF-8 begins.
fn utf16_units(byte: u8) -> usize {
    usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)
}

pub fn unpack(packed: &JsValue, ty: &HiveType) -> Result<Column, Unreadable> {
    let heads = field(packed, "heads").unchecked_into::<Int32Array>().to_vec();
    let bytes = field(packed, "bytes").unchecked_into::<Uint8Array>().to_vec();
    let given: Array = field(packed, "children").unchecked_into();
    let mut children = Vec::new();
    for (at, ty) in (0..).zip(ty.child_types()) {
        children.push(unpack(&given.get(at), &ty)?);
    }
    let null_rows: Vec<usize> = (0..heads.len()).filter(|&row| heads[row] == NULL).collect();
    let nulls = nulls_at(&null_rows, heads.len());
    let lengths = || heads.iter().map(|&head| head.max(0) as usize);
    let words = || bytes.as_chunks::<8>().0.iter().copied();
    let doubles = || words().map(f64::from_le_bytes);
    let data = match ty.layout() {
        Layout::List => Data::List(Lists::new(Ranges::from_lengths(lengths()), children.remove(0))),
        Layout::Struct => Data::Struct(children),
        Layout::Boolean => Data::Boolean(doubles().map(|number| number == 1.0).collect()),
        _ if *ty == HiveType::BigInt => Data::Long(words().map(i64::from_le_bytes).collect()),
        _ if *ty == HiveType::Float => Data::Double(doubles().map(|number| f64::from(number as f32)).collect()),
        Layout::Double => Data::Double(doubles().collect()),
        _ if ty.is_integer() => Data::Long(doubles().map(|number| number as i64).collect()),
        _ if *ty == HiveType::Binary => {
            Data::Bytes(Strings { ranges: Ranges::from_lengths(lengths()), bytes: bytes.into() })
        }
        _ => {
            let ranges = text_ranges(&bytes, &heads);
            return from_text(&Column::new(Data::Bytes(Strings { ranges, bytes: bytes.into() }), nulls), ty);
        }
    };
    Ok(Column::new(data, nulls))
}

/// `heads` are lengths in UTF-16, and one byte stands between each two texts.
fn text_ranges(bytes: &[u8], heads: &[i32]) -> Ranges {
    let (is_ascii, mut at) = (bytes.is_ascii(), 0);
    let next = |&head: &i32| {
        let (start, mut left) = (at, head.max(0) as usize);
        if is_ascii {
            at += left;
        } else {
            while let Some(rest) = bytes.get(at).and_then(|&byte| left.checked_sub(utf16_units(byte))) {
                (left, at) = (rest, at + 1);
            }
        }
        at += 1;
        start..at - 1
    };
    heads.iter().map(next).collect()
}

fn from_text(texts: &Column, ty: &HiveType) -> Result<Column, Unreadable> {
    let values = cast(texts, &HiveType::String, ty).expect("text can be cast to any primitive type");
    let is_lost = |&row: &usize| values.is_null(row) && !texts.is_null(row);
    match values.nulls.as_ref().and_then(|_| (0..texts.len()).find(is_lost)) {
        Some(row) => Err(Unreadable(String::from_utf8_lossy(texts.strings().get(row)).into(), ty.clone())),
        None => Ok(values),
    }
}
