//! JsonSerDe: one JSON object a line. Unlike the other text SerDes, it fails on a line that it cannot read.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use skep_error::{Error, Result, text};
use skep_types::{BATCH_ROWS, Batch, Column, Field, HiveType, StorageFormat, Value, print};

use crate::single::{Timestamps, parse_value};
use crate::text::{LineParser, LineWriter, Lines, serde_error};

/// An object's members in their order. Numbers stay as text, so that decimals lose no digits.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    serde_error(format_args!("org.codehaus.jackson.JsonParseException: {cause}"))
}

/// Reads the first value of `json`; Hive ignores what follows it.
fn read<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    T::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(malformed)
}

/// A string's content, or the JSON text of anything else.
fn text_of(value: &RawValue) -> Result<Cow<'_, str>> {
    match value.get().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(content) if content.contains('\\') => read(value.get()).map(Cow::Owned),
        content => Ok(content.unwrap_or(value.get()).into()),
    }
}

pub struct Parser {
    fields: Vec<Field>,
    wanted: Vec<(usize, HiveType)>,
    timestamps: Timestamps,
}

impl Parser {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize]) -> Result<Self> {
        let (wanted, timestamps) = (crate::wanted_types(fields, wanted), Timestamps::new(format)?);
        Ok(Self { fields: fields.to_vec(), wanted, timestamps })
    }

    /// Keys match in any case, `_col2` means the third field, and others are skipped.
    fn object(&self, json: &str, fields: &[Field]) -> Result<Vec<Value>> {
        if !json.trim_start().starts_with('{') {
            return Err(serde_error("java.io.IOException: Start token not found where expected"));
        }
        let mut values = vec![Value::Null; fields.len()];
        for (key, value) in read::<Members>(json)?.0 {
            let key = text_of(key)?;
            let by_number = || key.strip_prefix("_col")?.parse().ok().filter(|&at| at < fields.len());
            if let Some(at) = fields.iter().position(|field| field.name.eq_ignore_ascii_case(&key)).or_else(by_number) {
                values[at] = self.value(value, &fields[at].ty)?;
            }
        }
        Ok(values)
    }

    fn value(&self, value: &RawValue, ty: &HiveType) -> Result<Value> {
        let json = value.get();
        match ty {
            _ if json == "null" => Ok(Value::Null),
            HiveType::Struct(fields) => self.object(json, fields).map(Value::Struct),
            HiveType::Array(item) => {
                let items = read::<Vec<&RawValue>>(json)?.into_iter().map(|value| self.value(value, item));
                items.collect::<Result<_>>().map(Value::List)
            }
            HiveType::Map(key_type, value_type) => {
                let (mut entries, mut positions) = (Vec::new(), BTreeMap::new());
                for (key, value) in read::<Members>(json)?.0 {
                    let key = self.primitive(&text_of(key)?, key_type)?;
                    let at = *positions.entry(key.clone()).or_insert(entries.len());
                    entries.resize(positions.len(), Value::Null);
                    entries[at] = Value::Struct(vec![key, self.value(value, value_type)?]);
                }
                Ok(Value::List(entries))
            }
            HiveType::Union(_) => Err(serde_error("JsonSerDe cannot read a uniontype")),
            _ if (ty.is_integer() || ty.is_floating())
                && !json.starts_with(|c: char| c == '-' || c.is_ascii_digit()) =>
            {
                Err(malformed(format_args!("Current token ({json}) not numeric, can not use numeric value accessors")))
            }
            _ if ty.is_integer() && json.contains(['.', 'e', 'E']) => {
                self.primitive(&format!("{:.0}", read::<f64>(json)?.trunc()), ty)
            }
            _ => self.primitive(&text_of(value)?, ty),
        }
    }

    fn primitive(&self, text: &str, ty: &HiveType) -> Result<Value> {
        let value = parse_value(text.as_bytes(), ty, &self.timestamps).or(ty.is_decimal().then_some(Value::Null));
        value.ok_or_else(|| malformed(format_args!("{text} is not a valid {ty}")))
    }
}

impl LineParser for Parser {
    fn parse(&mut self, lines: &mut Lines) -> Result<Batch> {
        let bytes = lines.bytes.clone();
        let row = |line: std::ops::Range<usize>| {
            let line = String::from_utf8_lossy(&bytes[line]);
            self.object(&line, &self.fields).map_err(|error| {
                let start = &line[..line.floor_char_boundary(80)];
                error.with_hint(text!(
                    "Every line must be one whole JSON object whose values suit the columns. This one is not: `{start}`",
                    "每一行都必须是一个完整的 JSON 对象，且值与列类型相符。这一行不是：`{start}`"
                ))
            })
        };
        let rows: Vec<Vec<Value>> = lines.take(BATCH_ROWS).map(row).collect::<Result<_>>()?;
        let columns = self.wanted.iter().map(|(at, ty)| Column::from_values(ty, rows.iter().map(|row| &row[*at])));
        Ok(Batch::new(columns.collect(), rows.len()))
    }
}

pub struct Writer(pub Vec<Field>);

impl LineWriter for Writer {
    fn write_row(&mut self, columns: &[Column], row: usize, out: &mut Vec<u8>) -> Result<()> {
        print::Json::Strict.write_object(columns, &self.0, row, out);
        Ok(())
    }
}
