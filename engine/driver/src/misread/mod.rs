//! Why a table shows NULLs or garbled text for a file, and the statement that would put it right.

mod cell;
mod origin;
mod start;

use skep_error::{Text, text};
use skep_metastore::Table;
use skep_types::{Field, StorageFormat};

use crate::sql_text::table_name;
pub use origin::{NullOrigin, SourceLine};

/// How much of a file's start [`Reading::check_start`] needs.
pub(crate) const SAMPLE_BYTES: u64 = 64 << 10;

/// Each with its spelling in HiveQL.
const DELIMITERS: [(u8, &str); 6] =
    [(b'\t', "\\t"), (1, "\\001"), (b'|', "|"), (b';', "\\073"), (b',', ","), (b' ', " ")];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub cause: Text,
    /// A statement, with its `;`.
    pub fix: Option<String>,
}

impl Finding {
    fn plain(cause: Text) -> Self {
        Self { cause, fix: None }
    }

    pub(crate) fn into_notice(self) -> Text {
        let Self { cause: Text { en, zh }, fix } = self;
        match fix {
            Some(fix) => text!("{en} To fix it: {fix}", "{zh}修复方法：{fix}"),
            None => Text { en, zh },
        }
    }
}

/// One file, as a table reads it.
pub(crate) struct Reading<'a> {
    pub table: &'a Table,
    pub format: &'a StorageFormat,
    pub fields: &'a [Field],
    pub file: &'a str,
}

impl Reading<'_> {
    fn property(&self, key: &str) -> Option<&str> {
        self.format.properties.get(key).map(String::as_str)
    }

    fn is_delimited(&self) -> bool {
        self.format.serde == StorageFormat::LAZY_SIMPLE_SERDE
    }

    fn delimiter(&self) -> u8 {
        let setting = self.property("field.delim").or(self.property("serialization.format"));
        setting.and_then(|text| text.parse().ok().or(text.bytes().next())).unwrap_or(1)
    }

    /// A partition keeps SerDe properties of its own, and only the table's properties override those.
    fn set_serde_property(&self, key: &str, value: &str) -> Option<String> {
        let clause = if self.table.is_partitioned() { "TBLPROPERTIES" } else { "SERDEPROPERTIES" };
        Some(format!("ALTER TABLE {} SET {clause} ('{key}'='{value}');", table_name(self.table)))
    }

    fn not_text(&self, head: &[u8]) -> Option<Finding> {
        let file = self.file;
        let utf16 = text!(
            "{file} is UTF-16, which Hive cannot split into lines. Save it as UTF-8.",
            "{file} 是 UTF-16 编码，Hive 无法按行读取。请另存为 UTF-8。"
        );
        Some(Finding::plain(match head {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => utf16,
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => text!(
                "{file} is a workbook or a zip file, not text. Save or unpack it as CSV.",
                "{file} 是工作簿或 zip 文件，不是文本。请另存或解压为 CSV。"
            ),
            [0x1f, 0x8b, ..] => text!(
                "{file} is compressed with gzip, but Hive goes by the name. Rename it to end in .gz.",
                "{file} 是 gzip 压缩文件，而 Hive 只看扩展名。请把文件名改成以 .gz 结尾。"
            ),
            [b'P', b'A', b'R', b'1', ..=0x1f, ..] | [b'O', b'b', b'j', 1, ..] => text!(
                "{file} is a Parquet or Avro file, not text. Load it into a table that is STORED AS that format.",
                "{file} 是 Parquet 或 Avro 文件，不是文本。请加载到 STORED AS 相应格式的表。"
            ),
            [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] if self.delimiter() != 0 => utf16,
            _ => return None,
        }))
    }

    fn wrong_encoding(&self, bytes: &[u8]) -> Option<Finding> {
        let is_broken = str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some());
        let file = self.file;
        (is_broken && self.property("serialization.encoding").is_none()).then(|| Finding {
            cause: text!(
                "{file} is not UTF-8, so its text is garbled. Chinese Windows saves files as GBK.",
                "{file} 不是 UTF-8 编码，会显示为乱码。中文 Windows 默认保存为 GBK。"
            ),
            fix: self.set_serde_property("serialization.encoding", "GBK"),
        })
    }

    /// For a line without the table's delimiter: the one that it seems to use.
    fn other_delimiter(&self, line: &[u8]) -> Option<(u8, Finding)> {
        let count = |byte: u8| line.iter().filter(|&&other| other == byte).count();
        let present = || {
            DELIMITERS
                .into_iter()
                .filter(|&(byte, _)| self.fields.len() > 1 && byte != self.delimiter() && count(byte) > 0)
        };
        // A tab or \001 is hardly ever part of a value, whereas a comma or a bar may be.
        let fits = |byte: u8| byte.is_ascii_control() || count(byte) + 1 == self.fields.len();
        let (byte, spelling) = present().find(|&(byte, _)| fits(byte)).or_else(|| present().next())?;
        let shown = |byte: u8| if byte == 1 { "\\001".to_owned() } else { byte.escape_ascii().to_string() };
        let (file, table, expected, used) = (self.file, &self.table.name, shown(self.delimiter()), shown(byte));
        let cause = text!(
            "{table} splits lines at '{expected}', but {file} seems to use '{used}', so each whole line goes to the first column.",
            "{table} 按 '{expected}' 分隔字段，而 {file} 似乎用的是 '{used}'，所以整行都被当作第一列。"
        );
        Some((byte, Finding { cause, fix: self.set_serde_property("field.delim", spelling) }))
    }

    /// Whether the first line has the columns' names, or words wherever the second has a numeric column's number.
    fn is_header(&self, lines: &[&[u8]], delimiter: u8) -> bool {
        let cells = |line: usize| {
            lines.get(line).copied().unwrap_or_default().split(move |&byte| byte == delimiter).map(unquoted)
        };
        let has_names = cells(0).zip(self.fields).all(|(cell, field)| cell.eq_ignore_ascii_case(field.name.as_bytes()));
        let is_number = |cell: &[u8]| skep_types::parse::double(cell).is_some();
        let is_word =
            |cell: &[u8]| !cell.iter().any(u8::is_ascii_digit) && !matches!(cell, b"" | b"\\N" | b"NULL" | b"null");
        let pairs = cells(0).zip(cells(1)).zip(self.fields);
        let mut numeric = pairs.filter(|((_, second), field)| field.ty.is_numeric() && is_number(second)).peekable();
        has_names || (numeric.peek().is_some() && numeric.all(|((first, _), _)| is_word(first)))
    }

    /// For a file with so many lines above its rows.
    fn skip(&self, count: usize) -> Finding {
        let (file, table) = (self.file, table_name(self.table));
        let cause = match count {
            1 => text!(
                "The first line of {file} looks like a header, and Hive reads it as a row.",
                "{file} 的第一行像是表头，而 Hive 会把它当作数据读入。"
            ),
            _ => text!(
                "The first {count} lines of {file} look like a title and a header, and Hive reads them as rows.",
                "{file} 的前 {count} 行像是标题和表头，而 Hive 会把它们当作数据读入。"
            ),
        };
        Finding {
            cause,
            fix: Some(format!("ALTER TABLE {table} SET TBLPROPERTIES ('skip.header.line.count'='{count}');")),
        }
    }
}

fn unquoted(cell: &[u8]) -> &[u8] {
    cell.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(cell)
}
