//! Looks at the start of a loaded text file for the usual reasons why a table then shows NULLs or garbled text.

use skep_error::{Text, text};
use skep_metastore::{Column, Table};
use skep_types::StorageFormat;

pub(super) const SAMPLE_BYTES: u64 = 4096;

/// Each with its spelling in HiveQL.
const DELIMITERS: [(u8, &str); 6] =
    [(b'\t', "\\t"), (b',', ","), (1, "\\001"), (b'|', "|"), (b';', "\\;"), (b' ', " ")];
const COMPRESSED: [&str; 6] = [".gz", ".bz2", ".deflate", ".snappy", ".lz4", ".zst"];

pub(super) fn notices(file: &str, head: &[u8], table: &Table, columns: &[Column], format: &StorageFormat) -> Vec<Text> {
    let is_plain_text =
        format.input_format == StorageFormat::TEXT_INPUT && !COMPRESSED.iter().any(|it| file.ends_with(it));
    if !is_plain_text {
        return Vec::new();
    }
    if let Some(notice) = not_text(file, head) {
        return vec![notice];
    }
    let (name, property) = (table.full_name(), |key| format.properties.get(key));
    let mut notices = Vec::new();
    let is_broken_utf8 = std::str::from_utf8(head).is_err_and(|error| error.error_len().is_some());
    if is_broken_utf8 && property("serialization.encoding").is_none() {
        notices.push(text!(
            "{file} is not UTF-8, so its text will be garbled. If it is GBK: ALTER TABLE {name} SET SERDEPROPERTIES ('serialization.encoding'='GBK');",
            "{file} 不是 UTF-8 编码，会显示为乱码。若为 GBK：ALTER TABLE {name} SET SERDEPROPERTIES ('serialization.encoding'='GBK');"
        ));
    }
    if format.serde != StorageFormat::LAZY_SIMPLE_SERDE || property("skip.header.line.count").is_some() {
        return notices;
    }

    // Hive drops a byte order mark too.
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head);
    let lines: Vec<&[u8]> = head.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_empty()).collect();
    let Some(first) = lines.first() else { return notices };
    let setting = property("field.delim").or(property("serialization.format"));
    let mut delimiter = setting.and_then(|text| text.parse().ok().or(text.bytes().next())).unwrap_or(1);
    if columns.len() > 1
        && !head.contains(&delimiter)
        && let Some(&(used, spelling)) = DELIMITERS.iter().find(|(byte, _)| first.contains(byte))
    {
        delimiter = used;
        notices.push(text!(
            "{file} never has the field delimiter of {name}, so columns will be NULL. It seems to use '{spelling}': ALTER TABLE {name} SET SERDEPROPERTIES ('field.delim'='{spelling}');",
            "{file} 中没有 {name} 的字段分隔符，各列会显示为 NULL。它似乎用的是 '{spelling}'：ALTER TABLE {name} SET SERDEPROPERTIES ('field.delim'='{spelling}');"
        ));
    }
    if is_header(&lines, delimiter, columns) {
        notices.push(text!(
            "The first line of {file} looks like a header, and will be read as a row. To skip it: ALTER TABLE {name} SET TBLPROPERTIES ('skip.header.line.count'='1');",
            "{file} 的第一行像是表头，会被当作数据读入。跳过它：ALTER TABLE {name} SET TBLPROPERTIES ('skip.header.line.count'='1');"
        ));
    }
    notices
}

fn not_text(file: &str, head: &[u8]) -> Option<Text> {
    match head {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(text!(
            "{file} is UTF-16, which Hive cannot split into lines. Save it as UTF-8.",
            "{file} 是 UTF-16 编码，Hive 无法按行读取。请另存为 UTF-8。"
        )),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(text!(
            "{file} is a workbook or a zip file, not text. Save or unpack it as CSV.",
            "{file} 是工作簿或 zip 文件，不是文本。请另存或解压为 CSV。"
        )),
        _ => None,
    }
}

/// Whether the first line has the columns' names, or words wherever the second has a numeric column's number.
fn is_header(lines: &[&[u8]], delimiter: u8, columns: &[Column]) -> bool {
    let fields = |line: usize| lines.get(line).copied().unwrap_or_default().split(move |&byte| byte == delimiter);
    let has_names = fields(0).zip(columns).all(|(field, column)| field.eq_ignore_ascii_case(column.name.as_bytes()));
    let is_number = |field: &[u8]| String::from_utf8_lossy(field).parse::<f64>().is_ok();
    let is_word = |field: &[u8]| !is_number(field) && !matches!(field, b"" | b"\\N" | b"NULL" | b"null");
    let pairs = fields(0).zip(fields(1)).zip(columns);
    let mut numeric = pairs.filter(|((_, second), column)| column.ty.is_numeric() && is_number(second)).peekable();
    has_names || (numeric.peek().is_some() && numeric.all(|((first, _), _)| is_word(first)))
}
