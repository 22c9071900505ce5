//! A file's rows as text, whichever its layout.

use std::collections::HashMap;
use std::fmt;
use std::io::{Chain, Read};

use csv::StringRecord;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use skep_error::{Text, text};
use skep_protocol::FileLayout;

/// Read after the text. It is a row of its own unless an open quote has swallowed it.
const END_MARK: &str = "\n\u{ffff}";
pub const MOST_COLUMNS: usize = 2000;

#[derive(Clone, Default)]
pub struct Row {
    /// Where it begins, from 1.
    pub line: u32,
    pub cells: StringRecord,
}

impl Row {
    /// Empty past the end of the row. Files that were joined end to end have byte order marks inside.
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or_default();
        cell.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}')
    }

    /// A quote that follows a byte order mark is still in its cell.
    pub fn repeats(&self, header: &Self) -> bool {
        let is_same = |column| self.cell(column).trim_matches('"') == header.cell(column).trim_matches('"');
        self.cells.len() == header.cells.len() && (0..self.cells.len()).all(is_same)
    }

    /// Up to the last cell that has something in it.
    pub fn width(&self) -> usize {
        (0..self.cells.len()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    pub fn filled(&self) -> usize {
        (0..self.cells.len()).filter(|&column| !self.cell(column).is_empty()).count()
    }
}

pub struct Rows<'a> {
    text: &'a str,
    source: Source<'a>,
    /// A position in the text, and its line.
    counted: (usize, u32),
    /// The keys of JSON objects, in the order first met.
    pub keys: Vec<String>,
    key_positions: HashMap<String, usize>,
}

enum Source<'a> {
    Delimited(Box<csv::Reader<Chain<&'a [u8], &'a [u8]>>>),
    /// How much has been read.
    Json(usize),
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, layout: FileLayout) -> Self {
        let source = match layout {
            FileLayout::Json => Source::Json(0),
            FileLayout::SelfDescribing => Source::Json(text.len()),
            FileLayout::Delimited(delimiter) => {
                let mut builder = csv::ReaderBuilder::new();
                builder.delimiter(delimiter).has_headers(false).flexible(true);
                Source::Delimited(Box::new(builder.from_reader(text.as_bytes().chain(END_MARK.as_bytes()))))
            }
        };
        Self { text, source, counted: (0, 1), keys: Vec::new(), key_positions: HashMap::new() }
    }

    /// Reads the next row that is not blank into `row`. False at the end.
    pub fn next(&mut self, row: &mut Row) -> Result<bool, Text> {
        loop {
            let has_row = match self.source {
                Source::Delimited(_) => self.next_delimited(row)?,
                Source::Json(position) => self.next_json(position, row)?,
            };
            let line = row.line;
            if has_row && row.cells.as_slice().contains(['\u{fffd}', '\0']) {
                return Err(text!(
                    "Line {line} is not text in this encoding. Choose another: Chinese Windows saves files as GBK.",
                    "第 {line} 行不是这种编码的文本。请改选其他编码：中文 Windows 默认保存为 GBK。"
                ));
            }
            if row.cells.len() > MOST_COLUMNS && row.width() > MOST_COLUMNS {
                return Err(text!(
                    "Line {line} has more than {MOST_COLUMNS} columns.",
                    "第 {line} 行超过了 {MOST_COLUMNS} 列。"
                ));
            }
            if !has_row || row.width() > 0 {
                return Ok(has_row);
            }
        }
    }

    fn next_delimited(&mut self, row: &mut Row) -> Result<bool, Text> {
        let Source::Delimited(reader) = &mut self.source else { return Ok(false) };
        let start = (reader.position().byte() as usize).min(self.text.len());
        // Reading from memory, with valid text and rows of any length, cannot fail.
        if !reader.read_record(&mut row.cells).unwrap_or(false) || row.cells.as_slice() == &END_MARK[1..] {
            return Ok(false);
        }
        row.line = self.line_at(self.text.len() - self.text[start..].trim_start_matches(['\r', '\n']).len());
        let line = row.line;
        if row.cells.as_slice().ends_with(END_MARK) {
            return Err(text!("A quote that opens on line {line} is never closed.", "第 {line} 行的引号没有闭合。"));
        }
        Ok(true)
    }

    fn next_json(&mut self, position: usize, row: &mut Row) -> Result<bool, Text> {
        let rest =
            self.text[position..].trim_start_matches(|letter: char| letter.is_whitespace() || "[,]".contains(letter));
        let start = self.text.len() - rest.len();
        row.line = self.line_at(start);
        let mut objects = serde_json::Deserializer::from_str(rest).into_iter();
        let Some(object) = objects.next() else { return Ok(false) };
        let line = row.line;
        let Members(members) = object.map_err(|_| {
            text!("Line {line} does not begin a valid JSON object.", "第 {line} 行不是有效的 JSON 对象。")
        })?;
        self.source = Source::Json(start + objects.byte_offset());

        let mut cells = vec![None; self.keys.len()];
        for (key, value) in members {
            let column = *self.key_positions.entry(key).or_insert_with_key(|key| {
                self.keys.push(key.clone());
                cells.push(None);
                cells.len() - 1
            });
            cells[column] = Some(value.get()).filter(|json| *json != "null");
        }
        row.cells.clear();
        for json in cells.into_iter().map(Option::unwrap_or_default) {
            let string = json.starts_with('"').then(|| serde_json::from_str::<String>(json).ok()).flatten();
            // A nested value may be laid out on lines. No line end is inside a JSON string, so joining them is safe.
            let joined = || json.contains('\n').then(|| json.lines().map(str::trim).collect());
            row.cells.push_field(string.or_else(joined).as_deref().unwrap_or(json));
        }
        Ok(true)
    }

    /// Positions must be asked for in order.
    fn line_at(&mut self, position: usize) -> u32 {
        let (bytes, (from, line)) = (self.text.as_bytes(), self.counted);
        let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        self.counted = (position, line + (from..position).filter(ends_line).count() as u32);
        self.counted.1
    }
}

/// An object's members in the order written, with numbers keeping all their digits.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
