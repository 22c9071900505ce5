//! What follows a backslash in a Java pattern.

use skep_error::Result;

use super::translate::Translator;

pub enum Escape {
    /// A code point, or half of a surrogate pair.
    Char(u32),
    /// A class in Rust's syntax, with its brackets.
    Class(String),
    /// A letter or digit whose meaning depends on whether it is inside a class.
    Other(char),
}

/// Names after `\p` that are not a Unicode category or script.
const PROPERTIES: &[(&str, &str)] = &[
    ("Lower", "a-z"),
    ("Upper", "A-Z"),
    ("ASCII", r"\x00-\x7f"),
    ("Alpha", "a-zA-Z"),
    ("Digit", "0-9"),
    ("Alnum", "a-zA-Z0-9"),
    ("Punct", r"\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e"),
    ("Graph", r"\x21-\x7e"),
    ("Print", r"\x20-\x7e"),
    ("Blank", r"\x20\t"),
    ("Cntrl", r"\x00-\x1f\x7f"),
    ("XDigit", "0-9a-fA-F"),
    ("Space", r"\x20\t-\r"),
    ("javaLowerCase", r"\p{Ll}"),
    ("javaUpperCase", r"\p{Lu}"),
    ("javaDigit", r"\p{Nd}"),
    ("javaLetter", r"\p{L}"),
    ("javaLetterOrDigit", r"\p{L}\p{Nd}"),
    ("javaWhitespace", r"\t-\r\x1c-\x1f[\p{Z}&&[^\x{a0}\x{2007}\x{202f}]]"),
    ("IsAlphabetic", r"\p{L}\p{Nl}"),
    ("IsLowercase", r"\p{Ll}"),
    ("IsUppercase", r"\p{Lu}"),
    ("IsDigit", r"\p{Nd}"),
    ("IsWhite_Space", r"\p{Z}\t-\r\x{85}"),
    ("InBasicLatin", r"\x00-\x7f"),
    ("InCJKUnifiedIdeographs", r"\x{4e00}-\x{9fff}"),
    ("InCJK_Unified_Ideographs", r"\x{4e00}-\x{9fff}"),
];

impl Translator<'_> {
    pub fn escape(&mut self) -> Result<Escape> {
        let c = self.next_char().ok_or_else(|| self.error("Unexpected internal error", 0))?;
        let code = match c {
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            'a' => 7,
            'e' => 27,
            'c' => u32::from(self.next_char().ok_or_else(|| self.error("Illegal control escape sequence", 0))?) ^ 64,
            '0' => [3, 2, 1]
                .into_iter()
                .find_map(|length| self.number(length, 8, 0o377))
                .ok_or_else(|| self.error("Illegal octal escape sequence", 0))?,
            'x' => self.hexadecimal().ok_or_else(|| self.error("Illegal hexadecimal escape sequence", 0))?,
            'u' => self.utf16().ok_or_else(|| self.error("Illegal Unicode escape sequence", 0))?,
            'd' | 's' | 'w' | 'h' | 'v' | 'p' | 'D' | 'S' | 'W' | 'H' | 'V' | 'P' => {
                let negation = if c.is_ascii_uppercase() { "^" } else { "" };
                return Ok(Escape::Class(format!("[{negation}{}]", self.members(c.to_ascii_lowercase())?)));
            }
            _ if c.is_ascii_alphanumeric() => return Ok(Escape::Other(c)),
            _ => c.into(),
        };
        Ok(Escape::Char(code))
    }

    fn members(&mut self, letter: char) -> Result<String> {
        let members = match (letter, self.flags.unicode_classes) {
            ('d', false) => "0-9",
            ('d', true) => r"\p{Nd}",
            ('s', false) => r"\x20\t-\r",
            ('s', true) => r"\p{Z}\t-\r\x{85}",
            ('w', false) => "0-9A-Za-z_",
            ('w', true) => r"\p{L}\p{Nl}\p{M}\p{Nd}\p{Pc}",
            ('h', _) => r"\t\p{Zs}\x{180e}",
            ('v', _) => r"\n-\r\x{85}\x{2028}\x{2029}",
            _ => return self.property(),
        };
        Ok(members.into())
    }

    fn property(&mut self) -> Result<String> {
        let name = if self.eat("{") {
            let (name, rest) = self.rest.split_once('}').ok_or_else(|| self.error("Unclosed character family", 0))?;
            self.rest = rest;
            name.to_owned()
        } else {
            self.next_char().into_iter().collect()
        };
        if let Some((_, members)) = PROPERTIES.iter().find(|(known, _)| *known == name) {
            return Ok((*members).into());
        }
        // A bare name can only be a general category, such as L or Lu.
        let unicode_name = name.strip_prefix("Is").or((name.len() <= 2 || name.contains('=')).then_some(&name));
        unicode_name
            .map(|name| format!(r"\p{{{name}}}"))
            .filter(|class| regex_automata::util::syntax::parse(class).is_ok())
            .ok_or_else(|| self.error(&format!("Unknown character property name {{{name}}}"), 1))
    }

    fn hexadecimal(&mut self) -> Option<u32> {
        if !self.eat("{") {
            return self.number(2, 16, 0xff);
        }
        self.number(self.rest.find('}')?, 16, char::MAX.into()).filter(|_| self.eat("}"))
    }

    fn utf16(&mut self) -> Option<u32> {
        let unit = self.number(4, 16, 0xffff)?;
        let rest = self.rest;
        if (0xd800..0xdc00).contains(&unit)
            && self.eat(r"\u")
            && let Some(low @ 0xdc00..) = self.number(4, 16, 0xdfff)
        {
            return Some(0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00));
        }
        self.rest = rest;
        Some(unit)
    }

    /// Reads exactly `length` digits, if they make a number of at most `limit`.
    fn number(&mut self, length: usize, radix: u32, limit: u32) -> Option<u32> {
        let (digits, rest) = self.rest.split_at_checked(length).filter(|(digits, _)| !digits.starts_with('+'))?;
        u32::from_str_radix(digits, radix).ok().filter(|&number| number <= limit).inspect(|_| self.rest = rest)
    }
}
