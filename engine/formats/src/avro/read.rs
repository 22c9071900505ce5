//! Avro's binary encoding, read by the writer's schema into the Hive types that it stands for.

use std::io;

use skep_types::temporal::{NANOS_PER_MILLI, valid_timestamp};
use skep_types::{HiveType, Layout, decimal};

use super::schema::Schema;
use crate::builder::Builder;
use crate::cursor::{Cursor, invalid, read_big_integer, size};

impl<'a> Cursor<'a> {
    /// Seven bits to a byte, with the sign in the lowest bit.
    fn avro_long(&mut self) -> io::Result<i64> {
        let mut bits = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            bits |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok((bits >> 1) as i64 ^ -((bits & 1) as i64));
            }
        }
        invalid("a number is too long")
    }

    pub(super) fn avro_size(&mut self) -> io::Result<usize> {
        size(self.avro_long()?)
    }

    pub(super) fn avro_bytes(&mut self) -> io::Result<&'a [u8]> {
        let length = self.avro_size()?;
        self.take(length)
    }

    /// Only nulls take no bytes, and no file has a good reason to list very many of those.
    pub(super) fn plausible_count(&self, count: usize) -> io::Result<usize> {
        if count > self.0.len() + 1024 { invalid("a count is larger than the file") } else { Ok(count) }
    }

    /// Calls `item` for each item of an array or a map, which come in counted runs.
    pub(super) fn avro_items(&mut self, item: &mut dyn FnMut(&mut Self) -> io::Result<()>) -> io::Result<()> {
        loop {
            let count = match self.avro_long()? {
                0 => return Ok(()),
                // The run's size in bytes follows.
                count @ ..0 => self.avro_long().and_then(|_| size(count.wrapping_neg()))?,
                count => size(count)?,
            };
            (0..self.plausible_count(count)?).try_for_each(|_| item(self))?;
        }
    }

    fn choice<'s, T>(&mut self, choices: &'s [T]) -> io::Result<(usize, &'s T)> {
        let at = self.avro_size()?;
        choices
            .get(at)
            .map_or_else(|| invalid(format!("a union or enum has no choice {at}")), |choice| Ok((at, choice)))
    }
}

fn push_bytes(bytes: &[u8], builder: &mut Builder) {
    match builder.ty {
        HiveType::Decimal { precision, .. } => {
            builder.push_optional(read_big_integer(bytes).and_then(|digits| decimal::within(digits, precision)));
        }
        _ => builder.push_bytes(bytes),
    }
}

pub fn read(cursor: &mut Cursor, schema: &Schema, builder: &mut Builder) -> io::Result<()> {
    match schema {
        Schema::Primitive(ty) => match ty {
            HiveType::Void => builder.push_null(),
            HiveType::Boolean => builder.push_integer(cursor.byte()?.into()),
            HiveType::Int | HiveType::Date => builder.push_integer((cursor.avro_long()? as i32).into()),
            HiveType::BigInt => builder.push_integer(cursor.avro_long()?.into()),
            HiveType::Timestamp => {
                builder.push_optional(valid_timestamp(i128::from(cursor.avro_long()?) * NANOS_PER_MILLI))
            }
            HiveType::Float => builder.push_double(f32::from_le_bytes(cursor.array()?).into()),
            HiveType::Double => builder.push_double(f64::from_le_bytes(cursor.array()?)),
            _ => push_bytes(cursor.avro_bytes()?, builder),
        },
        Schema::Fixed(length, _) => push_bytes(cursor.take(*length)?, builder),
        Schema::Enum(symbols) => builder.push_bytes(cursor.choice(symbols)?.1.as_bytes()),
        Schema::Array(item) => {
            cursor.avro_items(&mut |cursor| read(cursor, item, &mut builder.children[0]))?;
            builder.end_nested();
        }
        Schema::Map(value) => {
            let entries = &mut builder.children[0];
            cursor.avro_items(&mut |cursor| {
                entries.children[0].push_bytes(cursor.avro_bytes()?);
                read(cursor, value, &mut entries.children[1]).map(|()| entries.end_nested())
            })?;
            builder.end_nested();
        }
        Schema::Record(members) => {
            members
                .iter()
                .zip(&mut builder.children)
                .try_for_each(|(member, child)| read(cursor, &member.schema, child))?;
            builder.end_nested();
        }
        Schema::Union(options) => match cursor.choice(options)? {
            (_, option) if option.is_null() => builder.push_null(),
            (at, option) if schema.is_tagged() => {
                read(cursor, option, builder.push_tag(options[..at].iter().filter(|it| !it.is_null()).count()))?;
            }
            (_, option) => read(cursor, option, builder)?,
        },
    }
    Ok(())
}

pub fn skip(cursor: &mut Cursor, schema: &Schema) -> io::Result<()> {
    let length = match schema {
        Schema::Primitive(HiveType::Void) => 0,
        Schema::Primitive(HiveType::Boolean) => 1,
        Schema::Primitive(HiveType::Float) => 4,
        Schema::Primitive(HiveType::Double) => 8,
        Schema::Primitive(ty) if ty.is_decimal() || ty.layout() == Layout::Bytes => cursor.avro_size()?,
        Schema::Primitive(_) | Schema::Enum(_) => return cursor.avro_long().map(drop),
        Schema::Fixed(length, _) => *length,
        Schema::Array(item) => return cursor.avro_items(&mut |cursor| skip(cursor, item)),
        Schema::Map(value) => {
            return cursor.avro_items(&mut |cursor| cursor.avro_bytes().and_then(|_| skip(cursor, value)));
        }
        Schema::Record(members) => return members.iter().try_for_each(|member| skip(cursor, &member.schema)),
        Schema::Union(options) => return cursor.choice(options).and_then(|(_, option)| skip(cursor, option)),
    };
    cursor.take(length).map(drop)
}
