//! RegexSerDe: each column is a group of `input.regex`, and a line that does not match is a row of NULLs.

use skep_error::{Error, Result, text};
use skep_java::Pattern;
use skep_java::formatter::{self, Argument, Kind};
use skep_types::{BATCH_ROWS, Batch, Column, Field, HiveType, StorageFormat, Value, print};

use crate::properties::Properties;
use crate::single::{Timestamps, parse_value};
use crate::text::{LineParser, LineWriter, Lines, serde_error};

pub struct Parser {
    pattern: Pattern,
    columns: usize,
    wanted: Vec<(usize, HiveType)>,
    timestamps: Timestamps,
}

impl Parser {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize]) -> Result<Self> {
        let missing = || serde_error("This table does not have serde property \"input.regex\"!");
        let source = format.property("input.regex").ok_or_else(missing)?;
        let flags = if format.flag("input.regex.case.insensitive") { "(?si)" } else { "(?s)" };
        Ok(Self {
            pattern: Pattern::whole(&format!("{flags}{source}"))?,
            columns: fields.len(),
            wanted: crate::wanted_types(fields, wanted),
            timestamps: Timestamps::new(format)?,
        })
    }
}

impl LineParser for Parser {
    fn parse(&mut self, lines: &mut Lines) -> Result<Batch> {
        let (groups, columns) = (self.pattern.group_count(), self.columns);
        if groups != columns {
            return Err(serde_error("Number of matching groups doesn't match the number of columns").with_hint(text!(
                "input.regex has {groups} groups and the table has {columns} columns. (?:..) groups without capturing.",
                "input.regex 有 {groups} 个捕获组，而表有 {columns} 列。不需要捕获的分组请写成 (?:..)。"
            )));
        }
        let (bytes, mut values, mut rows) = (lines.bytes.clone(), vec![Vec::new(); self.wanted.len()], 0);
        for line in lines.take(BATCH_ROWS) {
            let line = String::from_utf8_lossy(&bytes[line]);
            let matched = self.pattern.capture(&line)?;
            for ((at, ty), values) in self.wanted.iter().zip(&mut values) {
                let group = matched.then(|| self.pattern.group(at + 1)).flatten();
                let value = group.and_then(|group| parse_value(line[group].as_bytes(), ty, &self.timestamps));
                values.push(value.unwrap_or(Value::Null));
            }
            rows += 1;
        }
        let columns = self.wanted.iter().zip(&values).map(|((_, ty), values)| Column::from_values(ty, values));
        Ok(Batch::new(columns.collect(), rows))
    }
}

/// Only the `contrib` RegexSerDe can write, by filling in `output.format.string`.
pub struct Writer {
    template: Option<String>,
    types: Vec<HiveType>,
}

impl Writer {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Self {
        let template = format.property("output.format.string").filter(|_| format.serde.contains(".contrib."));
        Self { template: template.map(str::to_owned), types: crate::types_of(fields) }
    }
}

impl LineWriter for Writer {
    fn write_row(&mut self, columns: &[Column], row: usize, out: &mut Vec<u8>) -> Result<()> {
        let template = self.template.as_ref().ok_or_else(|| {
            Error::runtime("Regex SerDe doesn't support the serialize() method").with_hint(text!(
                "A RegexSerDe table can only be read. Fill it with LOAD DATA.",
                "RegexSerDe 表只能读取，请用 LOAD DATA 导入数据。"
            ))
        })?;
        let argument = |(column, ty): (&Column, &HiveType)| {
            let (kind, text) = match column.is_null(row) {
                true => (Kind::Null, "null".into()),
                false => (Kind::Other, print::cell_to_string(column, ty, row)),
            };
            Argument { kind, class: "java.lang.String", hash: skep_java::hash::string_hash(&text), text }
        };
        let arguments: Vec<Argument> = columns.iter().zip(&self.types).map(argument).collect();
        formatter::format(template, &arguments, &mut |text| {
            out.extend_from_slice(text.as_bytes());
            Ok(())
        })
    }
}
