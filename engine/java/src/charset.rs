//! `java.nio.charset`: between UTF-8 and other character sets.

use std::borrow::Cow;

use encoding_rs::{EncoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Charset(Kind);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// One byte for each code point up to this one. The web's ASCII and ISO-8859-1 are Windows-1252; Java's are not.
    FirstCodePoints(u8),
    /// UTF-16 with a byte order mark.
    Marked,
    Web(&'static Encoding),
}

impl Charset {
    pub const UTF_8: Self = Self(Kind::Web(UTF_8));

    pub fn named(name: &str) -> Option<Self> {
        Some(Self(match name.replace(['-', '_'], "").to_ascii_lowercase().as_str() {
            "usascii" | "ascii" => Kind::FirstCodePoints(0x7f),
            "iso88591" | "latin1" => Kind::FirstCodePoints(0xff),
            "utf16" => Kind::Marked,
            _ => Kind::Web(Encoding::for_label_no_replacement(name.as_bytes())?),
        }))
    }

    /// Whether separators and line ends are the same bytes as in ASCII.
    pub fn is_ascii_compatible(self) -> bool {
        match self.0 {
            Kind::Web(encoding) => encoding.is_ascii_compatible(),
            kind => kind != Kind::Marked,
        }
    }

    /// The text, and whether any bytes were malformed and became U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        match self.0 {
            Kind::FirstCodePoints(last) => {
                let read = |&byte: &u8| if byte <= last { char::from(byte) } else { char::REPLACEMENT_CHARACTER };
                (bytes.iter().map(read).collect(), bytes.iter().any(|&byte| byte > last))
            }
            Kind::Marked => {
                if bytes.starts_with(b"\xff\xfe") { UTF_16LE } else { UTF_16BE }.decode_with_bom_removal(bytes)
            }
            Kind::Web(encoding) => encoding.decode_without_bom_handling(bytes),
        }
    }

    /// Appends the bytes, and says whether the set lacked any character, which became `?`.
    pub fn encode(self, text: &str, out: &mut Vec<u8>) -> bool {
        let mut lacked = false;
        let mut substitute = || {
            lacked = true;
            b'?'
        };
        match self.0 {
            Kind::FirstCodePoints(last) => {
                let byte = |c| u8::try_from(c).ok().filter(|&byte| byte <= last);
                out.extend(text.chars().map(|c| byte(c).unwrap_or_else(&mut substitute)));
            }
            Kind::Marked => {
                let mark = (!text.is_empty()).then_some(0xfeff);
                out.extend(mark.into_iter().chain(text.encode_utf16()).flat_map(u16::to_be_bytes));
            }
            Kind::Web(encoding) if encoding == UTF_16BE => out.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Kind::Web(encoding) if encoding == UTF_16LE => out.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Kind::Web(encoding) => {
                let (mut encoder, mut rest, mut chunk) = (encoding.new_encoder(), text, [0; 1024]);
                while !rest.is_empty() {
                    let (outcome, read, written) =
                        encoder.encode_from_utf8_without_replacement(rest, &mut chunk, false);
                    out.extend_from_slice(&chunk[..written]);
                    out.extend(matches!(outcome, EncoderResult::Unmappable(_)).then(&mut substitute));
                    rest = &rest[read..];
                }
            }
        }
        lacked
    }
}
