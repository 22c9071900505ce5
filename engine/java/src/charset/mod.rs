//! `java.nio.charset`: between UTF-8 and other character sets.

#[cfg_attr(target_family = "wasm", path = "browser_tables.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "bundled_tables.rs")]
mod tables;

mod inverse;

use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Charset(Kind);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// One byte for each code point up to this one. The web's ASCII and ISO-8859-1 are Windows-1252; Java's are not.
    FirstCodePoints(u8),
    /// UTF-16 with a byte order mark.
    Marked,
    /// By its name in the WHATWG Encoding Standard.
    Web(&'static str),
}

impl Charset {
    pub const UTF_8: Self = Self(Kind::Web("UTF-8"));

    pub fn named(name: &str) -> Option<Self> {
        Some(Self(match name.replace(['-', '_'], "").to_ascii_lowercase().as_str() {
            "usascii" | "ascii" => Kind::FirstCodePoints(0x7f),
            "iso88591" | "latin1" => Kind::FirstCodePoints(0xff),
            "utf16" => Kind::Marked,
            // ISO-2022-JP switches between modes, so no table can encode it.
            _ => Kind::Web(tables::standard_name(name).filter(|name| *name != "ISO-2022-JP")?),
        }))
    }

    /// Whether separators and line ends are the same bytes as in ASCII.
    pub fn is_ascii_compatible(self) -> bool {
        !matches!(self.0, Kind::Marked | Kind::Web("UTF-16BE" | "UTF-16LE"))
    }

    /// The text, and whether any bytes were malformed and became U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        let text = match self.0 {
            Kind::FirstCodePoints(last) => {
                let read = |&byte: &u8| if byte <= last { char::from(byte) } else { char::REPLACEMENT_CHARACTER };
                bytes.iter().map(read).collect()
            }
            Kind::Marked => match bytes {
                [0xff, 0xfe, rest @ ..] => tables::decode("UTF-16LE", rest),
                [0xfe, 0xff, rest @ ..] | rest => tables::decode("UTF-16BE", rest),
            },
            Kind::Web("UTF-8") => {
                let text = String::from_utf8_lossy(bytes);
                let malformed = matches!(text, Cow::Owned(_));
                return (text, malformed);
            }
            Kind::Web(name) => tables::decode(name, bytes),
        };
        let malformed = text.contains(char::REPLACEMENT_CHARACTER);
        (text.into(), malformed)
    }

    /// The same for a whole file, whose byte order mark overrules this character set and is left out.
    pub fn decode_file(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        match bytes {
            [0xef, 0xbb, 0xbf, rest @ ..] => Self::UTF_8.decode(rest),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Self(Kind::Marked).decode(bytes),
            _ => self.decode(bytes),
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
            Kind::Web("UTF-8") => out.extend_from_slice(text.as_bytes()),
            Kind::Web("UTF-16BE") => out.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Kind::Web("UTF-16LE") => out.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Kind::Web(name) => {
                let inverse = inverse::of(name);
                for character in text.chars() {
                    if !inverse.write(character, out) {
                        out.push(substitute());
                    }
                }
            }
        }
        lacked
    }
}
