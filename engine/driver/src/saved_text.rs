//! The text of a script or a lesson, from its bytes as an editor saved them.

use skep_error::{Error, Result, text};
use skep_java::Charset;

/// What a text is, which decides whether bytes in another encoding do harm.
#[derive(Clone, Copy)]
pub enum Reader {
    /// As in Hive, they may stand in a comment.
    Hive,
    /// The same, in its own comments and in those of the HiveQL that it holds.
    Shell,
    Person,
}

impl Reader {
    /// UTF-8, or UTF-16 with a byte order mark. Each line of the result ends with a line feed alone.
    pub fn decode(self, name: &str, bytes: &[u8]) -> Result<String> {
        self.decode_from_line(name, 1, bytes)
    }

    /// The same, for a part that begins at line `first`.
    pub fn decode_from_line(self, name: &str, first: usize, bytes: &[u8]) -> Result<String> {
        let (text, is_malformed) = Charset::UTF_8.decode_file(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if text.contains('\0') {
            return Err(Error::command(format!("{name} is not UTF-8 text: it has NUL bytes")).with_hint(text!(
                "It may be UTF-16 or a document. Save it as plain text in UTF-8.",
                "它可能是 UTF-16 编码或 Word 文档，请另存为 UTF-8 纯文本。"
            )));
        }
        let is_garbled = |line: &str| line.split_once('\u{fffd}').is_some_and(|(before, _)| !self.has_comment(before));
        match is_malformed.then(|| text.lines().position(is_garbled)).flatten() {
            None => Ok(text),
            Some(index) => Err(Error::command(format!("Line {} of {name} is not UTF-8", first + index)).with_hint(text!(
                "Chinese Windows saves files as GBK. Save it as UTF-8, or convert it: iconv -f gbk -t utf-8 FILE > NEW",
                "中文 Windows 默认保存为 GBK。请另存为 UTF-8，或用命令转换：iconv -f gbk -t utf-8 原文件 > 新文件"
            ))),
        }
    }

    fn has_comment(self, line: &str) -> bool {
        let in_hive = || skep_parser::strip_comments(line) != line.trim_ascii();
        let in_shell = || line.split_once('#').is_some_and(|(code, _)| skep_filters::split_words(code).is_some());
        match self {
            Self::Hive => in_hive(),
            Self::Shell => in_shell() || in_hive(),
            Self::Person => false,
        }
    }
}
