//! Schema evolution: from columns in a file's schema to the table's. Fields go by name, and numbers may widen.

use std::io;

use serde_json::Value as Json;
use skep_java::hash::{DEFAULT_CAPACITY, bytes_hash, sort_as_hash_map};
use skep_types::cast::{cast, decimal_column};
use skep_types::temporal::NANOS_PER_MILLI;
use skep_types::{Column, Data, HiveType, Layout, Lists, Value, decimal};

use super::schema::{Member, Schema};
use crate::cursor::{invalid, read_big_integer};

/// The table's `member`, from the file's field of that name, or else from its default.
pub fn member(member: &Member, found: Option<(&Column, &Schema)>, rows: usize) -> io::Result<Column> {
    match (found, &member.default) {
        (Some((column, from)), _) => resolve(column, from, &member.schema),
        (None, Some(json)) => {
            Ok(Column::repeat(&member.schema.hive_type(), &default_value(json, &member.schema), rows))
        }
        (None, None) => invalid(format!("missing required field {}", member.name)),
    }
}

fn resolve(column: &Column, from: &Schema, to: &Schema) -> io::Result<Column> {
    let (from_type, to_type) = (from.hive_type(), to.hive_type());
    let mismatch = || invalid(format!("Found {from_type}, expecting {to_type}"));
    let data = match (&from.options()[..], &to.options()[..]) {
        _ if from.is_null() => return Ok(Column::all_null(&to_type, column.len())),
        (from_options, to_options) if from.is_tagged() || to.is_tagged() => {
            if !(from.is_tagged() && to.is_tagged() && from_options.len() <= to_options.len()) {
                return mismatch();
            }
            let option = |(at, to): (usize, &&Schema)| match from_options.get(at) {
                Some(from) => resolve(&column.members()[at + 1], from, to),
                None => Ok(Column::all_null(&to.hive_type(), column.len())),
            };
            let tags = Ok(column.members()[0].clone());
            Data::Struct(
                [tags].into_iter().chain(to_options.iter().enumerate().map(option)).collect::<io::Result<_>>()?,
            )
        }
        ([Schema::Record(found)], [Schema::Record(wanted)]) => {
            let field = |wanted: &Member| {
                member(
                    wanted,
                    wanted.position_in(found).map(|at| (&column.members()[at], &found[at].schema)),
                    column.len(),
                )
            };
            Data::Struct(wanted.iter().map(field).collect::<io::Result<_>>()?)
        }
        ([Schema::Array(from)], [Schema::Array(to)]) => {
            Data::List(Lists::new(column.lists().ranges.clone(), resolve(&column.lists().items, from, to)?))
        }
        ([Schema::Map(from)], [Schema::Map(to)]) => {
            let (Lists { ranges, items }, mut order) =
                (column.lists(), Vec::from_iter(0..column.lists().items.len() as u32));
            let (keys, values) = (&items.members()[0], resolve(&items.members()[1], from, to)?);
            // Hive reads an Avro map into a Java HashMap.
            let hash = |&entry: &u32| bytes_hash(0, keys.strings().get(entry as usize));
            ranges.iter().for_each(|range| sort_as_hash_map(&mut order[range], DEFAULT_CAPACITY, hash));
            Data::List(Lists::new(
                ranges.clone(),
                Column::new(Data::Struct(vec![keys.clone(), values]), None).gather(&order),
            ))
        }
        _ => match primitive(column, &from_type, &to_type) {
            Some(converted) => return Ok(converted.with_nulls(column.nulls.as_ref())),
            None => return mismatch(),
        },
    };
    Ok(Column::new(data, column.nulls.clone()))
}

/// A table may give a logical type to a field that the file left plain, and the reverse.
fn primitive(column: &Column, from: &HiveType, to: &HiveType) -> Option<Column> {
    let width = |ty: &HiveType| {
        [HiveType::Int, HiveType::BigInt, HiveType::Float, HiveType::Double].iter().position(|it| it == ty)
    };
    match (from, to) {
        _ if from == to => Some(column.clone()),
        (HiveType::Int, HiveType::Date) | (HiveType::Date, HiveType::Int | HiveType::BigInt) => Some(column.clone()),
        (HiveType::Int | HiveType::BigInt, HiveType::Timestamp) => {
            let nanos = |&millis: &i64| skep_types::temporal::valid_timestamp(i128::from(millis) * NANOS_PER_MILLI);
            Some(column.longs().iter().map(nanos).collect())
        }
        (HiveType::Timestamp, HiveType::BigInt) => {
            Some(Vec::from_iter(column.wides().iter().map(|nanos| (nanos / NANOS_PER_MILLI) as i64)).into())
        }
        (HiveType::Binary, &HiveType::Decimal { precision, .. }) => Some(decimal_column(
            column.strings().iter().map(|bytes| decimal::within(read_big_integer(bytes)?, precision)),
        )),
        (HiveType::Decimal { .. }, HiveType::Decimal { .. }) => cast(column, from, to).ok(),
        _ if from.layout() == Layout::Bytes && to.layout() == Layout::Bytes => cast(column, from, to).ok(),
        _ => (width(from)? < width(to)?).then(|| cast(column, from, to).ok())?,
    }
}

/// NULL if the JSON does not suit the schema.
fn default_value(json: &Json, schema: &Schema) -> Value {
    let value = || match (schema, json) {
        (Schema::Union(_), _) if schema.is_tagged() => None,
        (Schema::Union(_), _) => Some(default_value(json, schema.options()[0])),
        (Schema::Array(item), Json::Array(items)) => {
            Some(Value::List(items.iter().map(|it| default_value(it, item)).collect()))
        }
        (Schema::Map(value), Json::Object(entries)) => {
            let entry = |(key, json): (&String, _)| Value::Struct(vec![Value::text(key), default_value(json, value)]);
            Some(Value::List(entries.iter().map(entry).collect()))
        }
        (Schema::Record(members), Json::Object(_)) => Some(Value::Struct(
            members.iter().map(|member| default_value(&json[&member.name], &member.schema)).collect(),
        )),
        // Each character of a default for bytes is one byte.
        _ => match (schema.hive_type(), json.as_str().map(|text| Vec::from_iter(text.chars().map(|c| c as u8)))) {
            (HiveType::Boolean, _) => json.as_bool().map(Value::Boolean),
            (HiveType::Int | HiveType::BigInt | HiveType::Date, _) => json.as_i64().map(Value::long),
            (HiveType::Timestamp, _) => {
                json.as_i64().map(|millis| Value::Integer(i128::from(millis) * NANOS_PER_MILLI))
            }
            (HiveType::Float, _) => json.as_f64().map(|value| Value::Double((value as f32).into())),
            (HiveType::Double, _) => json.as_f64().map(Value::Double),
            (HiveType::Binary, bytes) => bytes.map(Value::Bytes),
            (HiveType::Decimal { precision, .. }, bytes) => {
                decimal::within(read_big_integer(&bytes?)?, precision).map(Value::Integer)
            }
            (ty, _) => json.as_str().filter(|_| ty.is_text()).map(Value::text),
        },
    };
    value().unwrap_or(Value::Null)
}
