//! `hive.fileformat.check`: tells files of the formats that Hive can recognise by their first bytes.

use skep_error::{Error, Result, text};
use skep_hdfs::{FileSystems, Status};
use skep_types::StorageFormat;

const HEAD_BYTES: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Or anything else that Hive has no test for.
    Text,
    Orc,
    SequenceFile,
    RcFile,
}

impl Kind {
    fn of_input_format(class: &str) -> Option<Self> {
        match class.rsplit('.').next()? {
            "TextInputFormat" => Some(Self::Text),
            "OrcInputFormat" => Some(Self::Orc),
            "SequenceFileInputFormat" => Some(Self::SequenceFile),
            "RCFileInputFormat" => Some(Self::RcFile),
            _ => None,
        }
    }

    fn of_file(head: &[u8]) -> Self {
        // Each magic word is followed by a byte that text would not have there: a version, or ORC's first stream.
        match head {
            [b'R', b'C', b'F', 0..=1, ..] => Self::RcFile,
            [b'S', b'E', b'Q', 1..=6, rest @ ..] if rest.windows(7).any(|name| name == b"RCFile$") => Self::RcFile,
            [b'S', b'E', b'Q', 1..=6, ..] => Self::SequenceFile,
            [b'O', b'R', b'C', rest @ ..]
                if rest.contains(&0) || std::str::from_utf8(rest).is_err_and(|e| e.error_len().is_some()) =>
            {
                Self::Orc
            }
            _ => Self::Text,
        }
    }

    fn stored_as(self) -> &'static str {
        match self {
            Self::Text => "TEXTFILE",
            Self::Orc => "ORC",
            Self::SequenceFile => "SEQUENCEFILE",
            Self::RcFile => "RCFILE",
        }
    }
}

pub(super) async fn check(disks: &FileSystems, files: &[Status], format: &StorageFormat) -> Result<()> {
    let Some(wanted) = Kind::of_input_format(&format.input_format) else { return Ok(()) };
    for file in files.iter().filter(|file| file.length > 0) {
        let found = Kind::of_file(&disks.read_range(&file.uri, 0..HEAD_BYTES).await?);
        if found != wanted {
            let (name, found, wanted) = (file.uri.name(), found.stored_as(), wanted.stored_as());
            let message = "Unable to load data to destination table. Error: The file that you are trying to load does not match the file format of the destination table.";
            return Err(Error::semantic(message).with_hint(text!(
                "LOAD does not convert, and {name} is not {wanted}. Load it into a table STORED AS {found}, then INSERT .. SELECT from that.",
                "LOAD 不会转换格式，而 {name} 不是 {wanted}。请先加载到 STORED AS {found} 的表，再用 INSERT .. SELECT 写入。"
            )));
        }
    }
    Ok(())
}
