//! Why one field of one line reads as NULL.

use skep_error::{Result, Text, text};
use skep_formats::Source;
use skep_parser::quote::{identifier, literal};
use skep_store::Buffer;
use skep_types::{Batch, Field, HiveType, parse};

use super::start::first_lines;
use super::{Finding, Reading};
use crate::sql_text::table_name;

impl Reading<'_> {
    /// `head` is the start of the file, and `line` is line `number` of it.
    pub(super) fn why_null(&self, head: &[u8], line: &[u8], number: u64, column: usize) -> Result<Finding> {
        if let Some(finding) = self.not_text(head) {
            return Ok(finding);
        }
        if line.trim_ascii().is_empty() {
            return Ok(Finding::plain(text!(
                "The line is blank, and Hive reads even that as a row.",
                "这是一个空行，而 Hive 把空行也当作一行数据。"
            )));
        }
        if self.is_delimited()
            && !line.contains(&self.delimiter())
            && !head.contains(&self.delimiter())
            && let Some((_, finding)) = self.other_delimiter(line)
        {
            return Ok(finding);
        }
        if number == 1 && self.is_header(&first_lines(head), self.delimiter()) {
            return Ok(self.skip(1));
        }
        let texts = self.texts(line)?;
        Ok(match &texts[column] {
            None => self.missing(texts.iter().flatten().count(), column),
            // The second byte of a GBK character can be a delimiter such as `|`, which shifts the fields.
            Some(text) => {
                match self.wrong_encoding(line).filter(|_| self.delimiter() >= 0x40 || text.contains('\u{fffd}')) {
                    Some(finding) => finding,
                    None => self.unreadable(text, &self.fields[column]),
                }
            }
        })
    }

    /// The line's fields as the SerDe cuts them, before any is converted. `None` is one that it does not find.
    fn texts(&self, line: &[u8]) -> Result<Vec<Option<String>>> {
        let columns = self.read(line, true)?.map(|batch| batch.columns).unwrap_or_default();
        Ok((0..self.fields.len()).map(|at| Some(columns.get(at)?.value(0).as_text()?.into_owned())).collect())
    }

    /// The first rows in `lines`, with the table's types or `as_written`.
    pub(super) fn read(&self, lines: &[u8], as_written: bool) -> Result<Option<Batch>> {
        let (mut format, mut fields) = (self.format.clone(), self.fields.to_vec());
        format.properties.retain(|key, _| !key.starts_with("skip."));
        if as_written {
            format.properties.insert("serialization.null.format".into(), "\n".into());
            fields.iter_mut().for_each(|field| field.ty = HiveType::String);
        }
        let all: Vec<_> = (0..fields.len()).collect();
        let mut decoder = skep_formats::decoder(&format, &fields, &all, Source::whole("line", Buffer::from(lines)))?;
        // A SerDe may refuse to read a nested value as a string. The field then counts as not found.
        Ok(decoder.next_batch().ok().flatten())
    }

    fn missing(&self, found: usize, column: usize) -> Finding {
        let (name, place) = (&self.fields[column].name, column + 1);
        Finding::plain(match self.format.serde.rsplit('.').next() {
            Some("RegexSerDe") if found == 0 => {
                text!("The line does not match the table's input.regex.", "这一行与表的 input.regex 不匹配。")
            }
            Some("JsonSerDe") => {
                text!("The line's JSON has no value for \"{name}\".", "这一行的 JSON 中没有 \"{name}\" 的值。")
            }
            _ => text!(
                "The line is short: {name} is field {place}, and the line has only {found}.",
                "这一行字段不够：{name} 是第 {place} 个字段，而该行只有 {found} 个。"
            ),
        })
    }

    fn unreadable(&self, text: &str, Field { name, ty }: &Field) -> Finding {
        let marker = self.property("serialization.null.format").unwrap_or("\\N");
        if text == marker {
            return Finding::plain(text!(
                "The file says so: '{marker}' is how this table spells NULL.",
                "文件中就是空值：这张表用 '{marker}' 表示 NULL。"
            ));
        }
        if text.is_empty() {
            return Finding::plain(text!("The field is empty, which is no {ty}.", "该字段为空，无法转换为 {ty}。"));
        }
        let (shown, table) = (&text[..text.floor_char_boundary(80)], table_name(self.table));
        if text.starts_with('"') && self.is_delimited() {
            let separator = literal(&char::from(self.delimiter()).to_string());
            return Finding {
                cause: text!(
                    "The field is {shown}. This SerDe does not understand quotes. OpenCSVSerde does, but makes every column a string.",
                    "该字段是 {shown}。当前 SerDe 不识别引号；OpenCSVSerde 可以，但所有列都会变成 string。"
                ),
                fix: Some(format!(
                    "ALTER TABLE {table} SET SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' WITH SERDEPROPERTIES ('separatorChar'={separator});"
                )),
            };
        }
        let Text { en, zh } = what_is_wrong(text, ty);
        let (name, cascade) = (identifier(name), if self.table.is_partitioned() { " CASCADE" } else { "" });
        Finding {
            cause: text!(
                "'{shown}' cannot be read as {ty}{en}. As a string it is kept, and a query can convert it.",
                "'{shown}' 无法转换为 {ty}{zh}。改为 string 即可保留原文，再在查询中转换。"
            ),
            fix: Some(format!("ALTER TABLE {table} CHANGE {name} {name} string{cascade};")),
        }
    }
}

/// A clause that follows "cannot be read as TYPE".
fn what_is_wrong(text: &str, ty: &HiveType) -> Text {
    let is_number = |text: &str| parse::double(text.as_bytes()).is_some();
    match ty {
        HiveType::Date => text!(", which must be written yyyy-MM-dd", "，日期必须写成 yyyy-MM-dd"),
        HiveType::Timestamp => {
            text!(", which must be written yyyy-MM-dd HH:mm:ss", "，时间必须写成 yyyy-MM-dd HH:mm:ss")
        }
        HiveType::Boolean => text!(", which must be true or false", "，布尔值必须是 true 或 false"),
        _ if text.trim() != text && is_number(text.trim()) => {
            text!(" because of the spaces around it", "，因为前后有空格")
        }
        _ if is_number(text) && !text.contains(['e', 'E']) => text!(", as it is too large", "，因为超出了该类型的范围"),
        _ if is_number(&text.replace(',', "")) => text!(" because of the comma", "，因为其中有逗号"),
        _ => text!("", ""),
    }
}
