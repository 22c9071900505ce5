//! Reading words: quotes, variables and substitutions.

use super::{Parsed, Parser, Part, Piece, SyntaxError, Word, is_separator, name_length};

/// Longer ones come before their prefixes.
const OPERATORS: [&str; 17] =
    [":-", ":=", ":+", ":?", "-", "=", "+", "?", "##", "#", "%%", "%", "//", "/", ":", "^^", ",,"];

fn push_text(word: &mut Word, text: &str, quoted: bool) {
    match word.last_mut() {
        Some(Part { piece: Piece::Text(last), quoted: was_quoted }) if *was_quoted == quoted => last.push_str(text),
        _ => word.push(Part { piece: Piece::Text(text.into()), quoted }),
    }
}

fn push_letter(word: &mut Word, letter: char, quoted: bool) {
    push_text(word, letter.encode_utf8(&mut [0; 4]), quoted);
}

impl Parser<'_> {
    pub(super) fn word(&mut self) -> Parsed<Word> {
        self.word_until(&is_separator)
    }

    pub(super) fn word_until(&mut self, ends: &dyn Fn(char) -> bool) -> Parsed<Word> {
        let mut word = Vec::new();
        while self.peek().is_some_and(|letter| !ends(letter)) {
            match self.next()? {
                '\\' if self.rest == "\n" => return Err(SyntaxError::Incomplete),
                '\\' if self.eat("\n") => {}
                '\\' => push_letter(&mut word, self.next()?, true),
                '\'' => {
                    push_text(&mut word, self.take(self.rest.find('\'').ok_or(SyntaxError::Incomplete)?), true);
                    self.take(1);
                }
                '"' => match self.quoted_until(Some('"'))? {
                    parts if parts.is_empty() => push_text(&mut word, "", true),
                    parts => word.extend(parts),
                },
                '$' if self.eat("'") => {
                    let text = self.escaped_until('\'', "'")?;
                    push_text(&mut word, &String::from_utf8_lossy(&skep_filters::unescape(&text, false)), true);
                }
                letter => self.expansion(letter, &mut word, false)?,
            }
        }
        Ok(word)
    }

    /// The inside of double quotes or, with no `closer`, of a here-document.
    pub(super) fn quoted_until(&mut self, closer: Option<char>) -> Parsed<Word> {
        let mut word = Vec::new();
        while self.peek() != closer {
            match self.next()? {
                '\\' if self.eat("\n") => {}
                '\\' if self.peek().is_some_and(|next| "$`\\".contains(next) || Some(next) == closer) => {
                    push_letter(&mut word, self.next()?, true);
                }
                letter => self.expansion(letter, &mut word, true)?,
            }
        }
        self.take(closer.map_or(0, char::len_utf8));
        Ok(word)
    }

    /// Text up to `closer`. A backslash is dropped only before one of `escapable`.
    fn escaped_until(&mut self, closer: char, escapable: &str) -> Parsed<String> {
        let mut text = String::new();
        loop {
            match self.next()? {
                '\\' => match self.next()? {
                    escaped if escapable.contains(escaped) => text.push(escaped),
                    other => text.extend(['\\', other]),
                },
                letter if letter == closer => return Ok(text),
                letter => text.push(letter),
            }
        }
    }

    /// Reads a text that is already complete, such as that between backticks.
    pub(super) fn separately<T>(&mut self, text: &str, read: fn(&mut Parser) -> Parsed<T>) -> Parsed<T> {
        self.nested(|outer| read(&mut Parser::new(text, outer.depth))).map_err(|error| match error {
            invalid @ SyntaxError::Invalid(_) => invalid,
            _ => SyntaxError::Invalid("a quote or substitution is never closed".into()),
        })
    }

    /// Adds `letter`, which has been taken, or the expansion that it begins.
    fn expansion(&mut self, letter: char, word: &mut Word, quoted: bool) -> Parsed<()> {
        let piece = match letter {
            '`' => {
                let text = self.escaped_until('`', if quoted { "$`\\\"" } else { "$`\\" })?;
                Piece::Output(self.separately(&text, |parser| Parser::new(parser.rest, parser.depth).whole())?)
            }
            '$' if self.eat("((") => Piece::Arithmetic(self.arithmetic("))")?),
            '$' if self.eat("[") => Piece::Arithmetic(self.arithmetic("]")?),
            '$' if self.eat("(") => {
                let script = self.nested(Self::script)?;
                self.expect(")")?;
                Piece::Output(script)
            }
            '$' if self.eat("{") => self.nested(Self::parameter)?,
            '$' if self.parameter_length(1) > 0 => Piece::Parameter {
                name: self.take(self.parameter_length(1)).into(),
                operator: "",
                operands: Vec::new(),
            },
            _ => {
                push_letter(word, letter, quoted);
                return Ok(());
            }
        };
        word.push(Part { piece, quoted });
        Ok(())
    }

    fn parameter_length(&self, most_digits: usize) -> usize {
        match self.peek() {
            Some('0'..='9') => self.rest.bytes().take(most_digits).take_while(u8::is_ascii_digit).count(),
            Some('?' | '#' | '@' | '*') => 1,
            _ => name_length(self.rest),
        }
    }

    /// What follows `${`.
    fn parameter(&mut self) -> Parsed<Piece> {
        let measures = !self.rest.starts_with("#}") && self.eat("#");
        let name = self.take(self.parameter_length(usize::MAX)).to_owned();
        let operator =
            if measures { "length" } else { OPERATORS.into_iter().find(|operator| self.eat(operator)).unwrap_or("") };
        let divider = match operator {
            "/" | "//" => '/',
            ":" => ':',
            _ => '}',
        };
        let mut operands = Vec::new();
        if !matches!(operator, "" | "length" | "^^" | ",,") {
            operands.push(self.word_until(&|letter| letter == '}' || letter == divider)?);
            if self.peek() == Some(divider) && divider != '}' {
                self.take(1);
                operands.push(self.word_until(&|letter| letter == '}')?);
            }
        }
        if self.next()? != '}' || name.is_empty() {
            let advice = "if it is Hive's variable, use single quotes or write \\${";
            return Err(SyntaxError::Invalid(format!("${{{name}..}}: bad substitution; {advice}")));
        }
        Ok(Piece::Parameter { name, operator, operands })
    }

    /// An arithmetic expression, up to `closer` outside its own parentheses.
    pub(super) fn arithmetic(&mut self, closer: &str) -> Parsed<Word> {
        self.nested(|parser| {
            let (mut word, mut open) = (Vec::new(), 0);
            while open > 0 || !parser.eat(closer) {
                let letter = parser.next()?;
                open += i32::from(letter == '(') - i32::from(letter == ')');
                if letter != '"' {
                    parser.expansion(letter, &mut word, true)?;
                }
            }
            Ok(word)
        })
    }
}
