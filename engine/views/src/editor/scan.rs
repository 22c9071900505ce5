//! A forgiving look at text that is half typed or badly pasted, which the parser would refuse.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Code,
    /// A string's or a name's quotation mark, straight or curly.
    Quote,
    Quoted,
    Comment,
}

/// Each character, with its offset and what it is part of.
pub fn places(text: &str) -> impl Iterator<Item = (usize, char, Place)> {
    let (mut closers, mut escaped) = ("", false);
    text.char_indices().map(move |(offset, character)| {
        let place = match closers {
            "" => {
                closers = match character {
                    '-' if text[offset..].starts_with("--") => "\n",
                    '\'' => "'",
                    '"' => "\"",
                    '`' => "`",
                    '‘' | '’' => "‘’'",
                    '“' | '”' => "“”\"",
                    _ => "",
                };
                if closers.is_empty() { Place::Code } else { Place::Quote }
            }
            _ if !escaped && closers.contains(character) => {
                closers = "";
                if character == '\n' { Place::Code } else { Place::Quote }
            }
            _ => Place::Quoted,
        };
        escaped = place == Place::Quoted && closers != "\n" && character == '\\' && !escaped;
        (offset, character, if closers == "\n" { Place::Comment } else { place })
    })
}

pub fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The names and keywords outside strings and comments. Those in backticks count.
pub fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut in_backticks = false;
    for (offset, character, place) in places(text) {
        in_backticks ^= place == Place::Quote && character == '`';
        if is_word_character(character) && (place == Place::Code || in_backticks) {
            match words.last_mut().filter(|word| word.end == offset) {
                Some(word) => word.end += 1,
                None => words.push(offset..offset + 1),
            }
        }
    }
    words
}
