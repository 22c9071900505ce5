//! Conditions: `test`, `[ .. ]`, `[[ .. ]]` and `expr`.

use crate::interpreter::{Flow, Interpreter, failed};
use crate::syntax::Word;

/// The status of a condition that is malformed, rather than false.
const MALFORMED: u8 = 2;
const MAX_WORDS: usize = 256;

impl Interpreter<'_, '_> {
    pub(super) fn test(&mut self, name: &str, arguments: &[String]) -> Flow {
        let words: Vec<_> = arguments.iter().map(String::as_str).collect();
        let verdict = match (name, words.as_slice()) {
            ("[", [words @ .., "]"]) | ("test", words) => self.evaluate(words, ["-o", "-a"]),
            _ => Err(failed("missing `]'")),
        };
        self.verdict(name, verdict)
    }

    /// In `[[ ]]` words are not split, and the right side of `==` is a pattern.
    pub async fn conditional(&mut self, words: &[Word]) -> Flow {
        let mut texts: Vec<String> = Vec::new();
        for word in words {
            let field = self.joined(word).await?;
            match texts.as_mut_slice() {
                [.., left, operator] if matches!(operator.as_str(), "==" | "=" | "!=") && field.matcher()(left) => {
                    let same = left.clone();
                    texts.push(same);
                }
                _ => texts.push(field.text),
            }
        }
        let verdict = self.evaluate(&texts.iter().map(String::as_str).collect::<Vec<_>>(), ["||", "&&"]);
        self.verdict("[[", verdict)
    }

    fn verdict(&mut self, name: &str, verdict: Flow<bool>) -> Flow {
        match verdict {
            Ok(holds) => Ok(u8::from(!holds)),
            Err(stop) => self.reported(name, Err(stop)).map(|_| MALFORMED),
        }
    }

    fn evaluate(&self, words: &[&str], connectives: [&str; 2]) -> Flow<bool> {
        if words.len() > MAX_WORDS {
            return Err(failed("too many arguments"));
        }
        if let [left, operator, right] = *words
            && let Some(holds) = compare(left, operator, right)?
        {
            return Ok(holds);
        }
        for (connective, decisive) in connectives.into_iter().zip([true, false]) {
            let mut open = 0;
            let is_outside = |word: &&str| {
                open += i32::from(*word == "(") - i32::from(*word == ")");
                open == 0 && *word == connective
            };
            if let Some(at) = words.iter().position(is_outside).filter(|&at| at > 0) {
                let left = self.evaluate(&words[..at], connectives)?;
                return if left == decisive { Ok(left) } else { self.evaluate(&words[at + 1..], connectives) };
            }
        }
        match *words {
            [] => Ok(false),
            [text] => Ok(!text.is_empty()),
            ["!", ref rest @ ..] => self.evaluate(rest, connectives).map(|holds| !holds),
            ["(", ref inner @ .., ")"] => self.evaluate(inner, connectives),
            [operator, operand] => self.unary(operator, operand),
            [_, operator, _] => Err(failed(format!("{operator}: binary operator expected"))),
            _ => Err(failed("too many arguments")),
        }
    }

    fn unary(&self, operator: &str, operand: &str) -> Flow<bool> {
        let status = self.place(operand).status(self.session.files());
        Ok(match operator {
            "-z" => operand.is_empty(),
            "-n" => !operand.is_empty(),
            "-e" | "-r" | "-w" => status.is_some(),
            "-f" => status.is_some_and(|status| status.is_file()),
            "-d" => status.is_some_and(|status| status.is_directory()),
            "-s" => status.is_some_and(|status| status.length > 0 || status.is_directory()),
            "-x" => status.is_some_and(|status| status.attributes.permission & 0o111 != 0),
            _ => return Err(failed(format!("{operator}: unary operator expected"))),
        })
    }

    pub(super) fn expr(&mut self, arguments: &[String]) -> Flow {
        let term = |word: &String| match word.parse::<i64>() {
            Ok(number) => Ok(number.to_string()),
            Err(_) if word == "=" => Ok("==".into()),
            Err(_) if "+ - * / % ( ) < <= > >= !=".split(' ').any(|operator| operator == word) => Ok(word.clone()),
            Err(_) => {
                Err(failed(format!("non-integer argument '{word}' (put spaces around operators, and write \\*)")))
            }
        };
        let value = self.calculate(&arguments.iter().map(term).collect::<Flow<Vec<_>>>()?.join(" "))?;
        self.say(&value.to_string()).map(|_| u8::from(value == 0))
    }
}

/// `None` if `operator` compares nothing.
fn compare(left: &str, operator: &str, right: &str) -> Flow<Option<bool>> {
    let integer =
        |text: &str| text.trim().parse::<i64>().map_err(|_| failed(format!("{text}: integer expression expected")));
    let order = match operator {
        "=" | "==" | "!=" | "<" | ">" => left.cmp(right),
        "-eq" | "-ne" | "-lt" | "-le" | "-gt" | "-ge" => integer(left)?.cmp(&integer(right)?),
        "=~" => return Ok(Some(skep_filters::extended_regex(right)?.is_match(left)?)),
        _ => return Ok(None),
    };
    Ok(Some(match operator {
        "!=" | "-ne" => order.is_ne(),
        "<" | "-lt" => order.is_lt(),
        ">" | "-gt" => order.is_gt(),
        "-le" => order.is_le(),
        "-ge" => order.is_ge(),
        _ => order.is_eq(),
    }))
}
