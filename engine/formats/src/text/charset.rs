//! Text files that are not UTF-8.

use encoding_rs::{EncoderResult, Encoding};
use skep_error::{Error, Result};

pub enum Charset {
    /// The web's "ISO-8859-1" is Windows-1252, but Java's is the first 256 code points.
    Latin1,
    Other(&'static Encoding),
}

impl Charset {
    /// `None` for UTF-8, which needs no converting.
    pub fn named(name: &str) -> Result<Option<Self>> {
        if ["iso88591", "latin1"].contains(&name.replace(['-', '_'], "").to_ascii_lowercase().as_str()) {
            return Ok(Some(Self::Latin1));
        }
        match Encoding::for_label(name.as_bytes()).filter(|encoding| encoding.is_ascii_compatible()) {
            Some(encoding) => Ok((encoding != encoding_rs::UTF_8).then_some(Self::Other(encoding))),
            None => Err(Error::unsupported(format_args!("the character set {name}"))),
        }
    }

    pub fn decode(&self, bytes: &[u8]) -> Vec<u8> {
        let text = match self {
            Self::Latin1 => encoding_rs::mem::decode_latin1(bytes),
            Self::Other(encoding) => encoding.decode_without_bom_handling(bytes).0,
        };
        text.into_owned().into_bytes()
    }

    /// A character that the set lacks is written as `?`, as Java does.
    pub fn encode(&self, utf8: &[u8], out: &mut Vec<u8>) {
        let text = String::from_utf8_lossy(utf8);
        let Self::Other(encoding) = self else {
            return out.extend(text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')));
        };
        let (mut encoder, mut rest, mut chunk) = (encoding.new_encoder(), &*text, [0; 4096]);
        while !rest.is_empty() {
            let (outcome, read, written) = encoder.encode_from_utf8_without_replacement(rest, &mut chunk, false);
            out.extend_from_slice(&chunk[..written]);
            out.extend(matches!(outcome, EncoderResult::Unmappable(_)).then_some(b'?'));
            rest = &rest[read..];
        }
    }
}
