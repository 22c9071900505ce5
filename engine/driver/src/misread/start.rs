//! What LOAD can tell from the first lines of a file.

use skep_error::{Text, text};
use skep_formats::Codec;
use skep_types::StorageFormat;

use super::{Finding, Reading, SAMPLE_BYTES};

const MOST_LINES: usize = 100;

impl Reading<'_> {
    /// `head` is the file, or its first [`SAMPLE_BYTES`].
    pub fn check_start(&self, head: &[u8]) -> Vec<Finding> {
        if self.format.input_format != StorageFormat::TEXT_INPUT || Codec::of_file(self.file).is_some() {
            return Vec::new();
        }
        if let Some(finding) = self.not_text(head) {
            return vec![finding];
        }
        let mut findings = Vec::from_iter(self.wrong_encoding(head));
        let count = |key| self.property(key).and_then(|count| count.parse().ok()).unwrap_or(0);
        let (all, skipped): (_, usize) = (first_lines(head), count("skip.header.line.count"));
        let lines = all.get(skipped..all.len().saturating_sub(count("skip.footer.line.count"))).unwrap_or_default();
        // A title or a header is at the top, and a total at the bottom.
        let filled: Vec<_> = lines.iter().filter(|line| !line.is_empty()).collect();
        let Some(typical) = filled.get(filled.len() * 2 / 3) else { return findings };

        let mut above = 0;
        if self.is_delimited() {
            let other = self.other_delimiter(typical).filter(|(byte, _)| self.prefers(*byte, head, typical));
            let delimiter = other.as_ref().map_or(self.delimiter(), |(byte, _)| *byte);
            findings.extend(other.map(|(_, finding)| finding));
            above = self.lines_above_rows(lines, typical, delimiter);
            findings.extend((above > 0).then(|| self.skip(skipped + above)));
            if delimiter != self.delimiter() {
                return findings;
            }
        }
        let misread = self.first_misread(&lines[above..]).and_then(|(row, column)| {
            let (number, file) = (skipped + above + row + 1, self.file);
            let Finding { cause: Text { en, zh }, fix } =
                self.why_null(head, lines[above + row], number as u64, column).ok()?;
            let finding =
                Finding { cause: text!("{file}, line {number}: {en}", "{file} 第 {number} 行：{zh}"), fix };
            findings.iter().all(|earlier| earlier.fix != finding.fix).then_some(finding)
        });
        findings.extend(misread.or_else(|| self.padding(&lines[above..], skipped + above)));
        findings
    }

    /// For what Hive reads without a NULL to show for it. `above` lines come before these.
    fn padding(&self, lines: &[&[u8]], above: usize) -> Option<Finding> {
        let (file, delimiter) = (self.file, Some(self.delimiter()).filter(|_| self.is_delimited())?);
        let is_empty = |line: &&[u8]| !line.is_empty() && line.iter().all(|&byte| byte == delimiter);
        if let Some(number) = lines.iter().position(is_empty).map(|row| above + row + 1) {
            return Some(Finding::plain(text!(
                "{file}, line {number}: The line has only delimiters, and Hive reads even that as a row.",
                "{file} 第 {number} 行：这一行只有分隔符，而 Hive 也把它当作一行数据。"
            )));
        }
        let is_spaced = |line: &&[u8]| line.windows(2).any(|pair| pair == [delimiter, b' ']);
        (delimiter != b' ' && !lines.is_empty() && lines.iter().all(is_spaced)).then(|| {
            Finding::plain(text!(
                "{file} has a space after its delimiter, which Hive keeps as part of the value. Use trim() in queries.",
                "{file} 的分隔符后面有空格，Hive 会把它当作值的一部分。查询时请使用 trim()。"
            ))
        })
    }

    /// Whether `other` splits the file better than the table's delimiter, which may be there as a decimal comma.
    fn prefers(&self, other: u8, head: &[u8], typical: &[u8]) -> bool {
        let fits = |delimiter: u8| typical.split(|&byte| byte == delimiter).count() == self.fields.len();
        !head.contains(&self.delimiter()) || (matches!(other, b';' | b'\t') && fits(other) && !fits(self.delimiter()))
    }

    /// How many lines a title and a header take.
    fn lines_above_rows(&self, lines: &[&[u8]], typical: &[u8], delimiter: u8) -> usize {
        let filled = |line: &[u8]| line.split(|&byte| byte == delimiter).filter(|cell| !cell.is_empty()).count();
        let sparse = lines.iter().take_while(|line| 2 * filled(line) <= filled(typical)).count();
        let is_title = || {
            let first = lines[0].split(|&byte| byte == delimiter).next().unwrap_or_default();
            self.fields.first().is_some_and(|field| field.ty.is_numeric()) && skep_types::parse::double(first).is_none()
        };
        match self.is_header(&lines[sparse..], delimiter) {
            true => sparse + 1,
            false if sparse > 0 && is_title() => sparse,
            false => 0,
        }
    }

    /// The row and the column of the first field that is missing, in quotes, or NULL though it holds something.
    fn first_misread(&self, lines: &[&[u8]]) -> Option<(usize, usize)> {
        let text = [&lines.join(&b'\n')[..], b"\n"].concat();
        let (typed, plain) = (self.read(&text, false).ok()??, self.read(&text, true).ok()??);
        let marker = self.property("serialization.null.format").unwrap_or("\\N");
        let is_misread = |&(row, column): &(usize, usize)| match plain.columns[column].value(row).as_text() {
            None => self.is_delimited(),
            Some(text) if text.starts_with('"') => self.is_delimited(),
            Some(text) => typed.columns[column].is_null(row) && !["", marker, "NULL", "null"].contains(&&*text),
        };
        let rows = typed.rows.min(plain.rows).min(lines.len());
        (0..rows).flat_map(|row| (0..self.fields.len()).map(move |column| (row, column))).find(is_misread)
    }
}

/// The first whole lines, as Hive cuts them. It drops a byte order mark too.
pub(super) fn first_lines(head: &[u8]) -> Vec<&[u8]> {
    let is_whole = (head.len() as u64) < SAMPLE_BYTES;
    let (mut rest, mut lines) = (head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head), Vec::new());
    while lines.len() < MOST_LINES && !rest.is_empty() {
        let Some(end) = memchr::memchr2(b'\n', b'\r', rest) else {
            lines.extend((is_whole || lines.is_empty()).then_some(rest));
            break;
        };
        lines.push(&rest[..end]);
        rest = rest[end..].strip_prefix(b"\r\n").unwrap_or(&rest[end + 1..]);
    }
    lines
}
