//! Avro's binary encoding of a column whose type is the one that the schema stands for.

use std::io;

use skep_types::temporal::NANOS_PER_MILLI;
use skep_types::{Column, HiveType};

use super::schema::Schema;
use crate::columnar::input::{write_varint, zigzag};
use crate::cursor::{invalid, read_big_integer, write_big_integer};

pub fn write_long(value: i64, out: &mut Vec<u8>) {
    write_varint(zigzag(value.into()), out);
}

pub fn write_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    write_long(bytes.len() as i64, out);
    skep_types::bytes::append(out, bytes);
}

pub fn write(column: &Column, schema: &Schema, row: usize, out: &mut Vec<u8>) -> io::Result<()> {
    match schema {
        Schema::Union(options) => return write_choice(column, options, schema.is_tagged(), row, out),
        _ if schema.is_null() => {}
        _ if column.is_null(row) => return invalid("a value is NULL, which its schema does not allow"),
        Schema::Primitive(ty) => match ty {
            HiveType::Boolean => out.push(column.booleans().value(row).into()),
            HiveType::Int | HiveType::BigInt | HiveType::Date => write_long(column.longs()[row], out),
            HiveType::Timestamp => write_long(column.wide_at(row).div_euclid(NANOS_PER_MILLI) as i64, out),
            HiveType::Float => out.extend((column.doubles()[row] as f32).to_le_bytes()),
            HiveType::Double => out.extend(column.doubles()[row].to_le_bytes()),
            HiveType::Decimal { .. } => write_big_integer(column.wide_at(row), write_long, out),
            _ => write_bytes(column.strings().get(row), out),
        },
        Schema::Fixed(length, HiveType::Decimal { .. }) => {
            let (digits, start) = (column.wide_at(row), out.len());
            out.extend((0..*length).rev().map(|place| (digits >> (8 * place).min(127)) as u8));
            if read_big_integer(&out[start..]) != Some(digits) {
                return invalid(format!("a decimal does not fit in {length} bytes"));
            }
        }
        Schema::Fixed(length, _) => match column.strings().get(row) {
            bytes if bytes.len() == *length => out.extend_from_slice(bytes),
            _ => return invalid(format!("a value does not have {length} bytes")),
        },
        Schema::Enum(symbols) => match symbols.iter().position(|symbol| symbol.as_bytes() == column.strings().get(row))
        {
            Some(at) => write_long(at as i64, out),
            None => return invalid(format!("a value is not one of {}", symbols.join(", "))),
        },
        Schema::Array(item) => write_items(column, row, out, &|items, at, out| write(items, item, at, out))?,
        Schema::Map(value) => write_items(column, row, out, &|entries, at, out| {
            write(&entries.members()[0], &Schema::Primitive(HiveType::String), at, out)?;
            write(&entries.members()[1], value, at, out)
        })?,
        Schema::Record(members) => {
            column
                .members()
                .iter()
                .zip(members)
                .try_for_each(|(column, member)| write(column, &member.schema, row, out))?;
        }
    }
    Ok(())
}

type WriteItem<'a> = &'a dyn Fn(&Column, usize, &mut Vec<u8>) -> io::Result<()>;

fn write_items(list: &Column, row: usize, out: &mut Vec<u8>, write_item: WriteItem) -> io::Result<()> {
    let mut items = list.lists().ranges.get(row);
    if !items.is_empty() {
        write_long(items.len() as i64, out);
    }
    items.try_for_each(|at| write_item(&list.lists().items, at, out)).map(|()| out.push(0))
}

fn write_choice(column: &Column, options: &[Schema], is_tagged: bool, row: usize, out: &mut Vec<u8>) -> io::Result<()> {
    let tag = if is_tagged && !column.is_null(row) { column.members()[0].longs()[row] as usize } else { 0 };
    let value = if is_tagged && !column.is_null(row) { &column.members()[tag + 1] } else { column };
    let mut suitable = options.iter().enumerate().filter(|(_, option)| option.is_null() == value.is_null(row));
    let Some((at, option)) = suitable.nth(if value.is_null(row) { 0 } else { tag }) else {
        return invalid("a value is NULL, which its schema does not allow");
    };
    write_long(at as i64, out);
    write(value, option, row, out)
}
