//! `$((..))`: 64-bit integers with C's operators.

use super::{Flow, Interpreter, State, Stop, failed};
use crate::syntax::{Part, name_length};

const MAX_NESTING: usize = 64;

/// Each with its precedence. Longer ones come before their prefixes.
const OPERATORS: [(&str, u8); 14] = [
    ("||", 1),
    ("&&", 2),
    ("==", 3),
    ("!=", 3),
    ("<=", 4),
    (">=", 4),
    ("<", 4),
    (">", 4),
    ("+", 5),
    ("-", 5),
    ("**", 7),
    ("*", 6),
    ("/", 6),
    ("%", 6),
];

impl Interpreter<'_, '_> {
    pub(super) async fn number(&mut self, expression: &[Part]) -> Flow<i64> {
        let text = self.text(expression).await?;
        self.calculate(&text)
    }

    pub fn calculate(&mut self, text: &str) -> Flow<i64> {
        let mut calculator =
            Calculator { whole: text, rest: text.trim_start(), state: self.state, depth: 0, is_live: true };
        let mut value = if calculator.rest.is_empty() { 0 } else { calculator.expression()? };
        while calculator.eat(",") {
            value = calculator.expression()?;
        }
        if calculator.rest.is_empty() { Ok(value) } else { Err(calculator.error("syntax error in expression")) }
    }
}

struct Calculator<'a> {
    whole: &'a str,
    rest: &'a str,
    state: &'a mut State,
    depth: usize,
    /// False in the branch that `&&`, `||` or `?:` does not take.
    is_live: bool,
}

impl<'a> Calculator<'a> {
    fn error(&self, problem: &str) -> Stop {
        failed(format!("{}: {problem}", self.whole.trim()))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.starts_with(text) && !self.take(text.len()).is_empty()
    }

    fn branch(&mut self, is_taken: bool, read: &dyn Fn(&mut Self) -> Flow<i64>) -> Flow<i64> {
        if self.depth >= MAX_NESTING {
            return Err(self.error("expression nested too deeply"));
        }
        let was_live = self.is_live;
        (self.is_live, self.depth) = (was_live && is_taken, self.depth + 1);
        let value = read(self)?;
        (self.is_live, self.depth) = (was_live, self.depth - 1);
        Ok(value)
    }

    fn expression(&mut self) -> Flow<i64> {
        let condition = self.binary(1)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let yes = self.branch(condition != 0, &Self::expression)?;
        if !self.eat(":") {
            return Err(self.error("`:' expected for conditional expression"));
        }
        let no = self.branch(condition == 0, &Self::expression)?;
        Ok(if condition != 0 { yes } else { no })
    }

    fn binary(&mut self, floor: u8) -> Flow<i64> {
        let mut left = self.branch(true, &Self::operand)?;
        while let Some(&(operator, level)) =
            OPERATORS.iter().find(|(operator, _)| self.rest.starts_with(operator)).filter(|(_, level)| *level >= floor)
        {
            self.eat(operator);
            let is_needed = !matches!((operator, left != 0), ("||", true) | ("&&", false));
            let right = self.branch(is_needed, &|inner| inner.binary(level + u8::from(operator != "**")))?;
            left = self.apply(operator, left, right)?;
        }
        Ok(left)
    }

    fn apply(&self, operator: &str, left: i64, right: i64) -> Flow<i64> {
        Ok(match operator {
            _ if !self.is_live => 0,
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            "**" => left.wrapping_pow(right.try_into().map_err(|_| self.error("exponent out of range"))?),
            "/" | "%" if right == 0 => return Err(self.error("division by 0")),
            "/" => left.wrapping_div(right),
            "%" => left.wrapping_rem(right),
            "||" => i64::from(left != 0 || right != 0),
            "&&" => i64::from(left != 0 && right != 0),
            "==" => i64::from(left == right),
            "!=" => i64::from(left != right),
            "<=" => i64::from(left <= right),
            ">=" => i64::from(left >= right),
            "<" => i64::from(left < right),
            ">" => i64::from(left > right),
            _ => right,
        })
    }

    fn operand(&mut self) -> Flow<i64> {
        if let Some(step) =
            ["++", "--"].into_iter().find(|step| self.rest.strip_prefix(step).is_some_and(|rest| name_length(rest) > 0))
        {
            self.eat(step);
            let name = self.take(name_length(self.rest));
            return self.assign(name, &step[1..], 1);
        }
        if let Some(sign) = ["-", "+", "!"].into_iter().find(|sign| self.eat(sign)) {
            let value = self.branch(true, &Self::operand)?;
            return self.apply(if sign == "!" { "==" } else { sign }, 0, value);
        }
        if self.eat("(") {
            let value = self.expression()?;
            return if self.eat(")") { Ok(value) } else { Err(self.error("missing `)'")) };
        }
        let name = self.take(name_length(self.rest));
        if name.is_empty() {
            let digits =
                self.take(self.rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count());
            return self.integer(digits);
        }
        if let Some(step) = ["++", "--"].into_iter().find(|step| self.eat(step)) {
            let old = self.variable(name)?;
            return self.assign(name, &step[1..], 1).map(|_| old);
        }
        match ["+=", "-=", "*=", "/=", "%=", "="]
            .into_iter()
            .find(|sign| !self.rest.starts_with("==") && self.eat(sign))
        {
            Some(sign) => self.expression().and_then(|value| self.assign(name, &sign[..1], value)),
            None => self.variable(name),
        }
    }

    /// As in Bash, a leading 0 means octal, and `10#08` is decimal.
    fn integer(&self, text: &str) -> Flow<i64> {
        let (radix, digits) = match text.split_once('#') {
            Some((radix, digits)) => (radix.parse().unwrap_or(0), digits),
            None if text.starts_with("0x") => (16, &text[2..]),
            None => (if text.starts_with('0') { 8 } else { 10 }, text),
        };
        let value = (2..=36).contains(&radix).then(|| i64::from_str_radix(digits, radix).ok()).flatten();
        value.ok_or_else(|| match text {
            "" => self.error("syntax error: operand expected"),
            _ => self.error(&format!("value too great for base (error token is \"{text}\")")),
        })
    }

    fn variable(&self, name: &str) -> Flow<i64> {
        match self.state.get(name).unwrap_or_default().trim() {
            text if name_length(text) == text.len() => Ok(0),
            text => self.integer(text),
        }
    }

    fn assign(&mut self, name: &str, operator: &str, operand: i64) -> Flow<i64> {
        let value = if operator == "=" { operand } else { self.apply(operator, self.variable(name)?, operand)? };
        if self.is_live {
            self.state.set(name, &value.to_string());
        }
        Ok(value)
    }
}
