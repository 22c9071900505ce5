//! Reading lists, pipelines, compound commands and redirections.

use std::rc::Rc;

use super::{
    Command, Kind, Parsed, Parser, Part, PendingDocument, Piece, Redirect, Script, Step, SyntaxError, Word, is_name,
    name_length,
};

const CLOSERS: [&str; 8] = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];

impl Parser<'_> {
    /// Skips spaces and a comment, but stays on the line.
    fn blanks(&mut self) -> Parsed<()> {
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t']);
            if self.rest.starts_with('#') {
                self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
            }
            if self.rest == "\\\n" {
                return Err(SyntaxError::Incomplete);
            }
            if !self.eat("\\\n") {
                return Ok(());
            }
        }
    }

    /// Skips line breaks too, reading the here-documents that begin after them.
    fn blank_lines(&mut self) -> Parsed<()> {
        self.blanks()?;
        while self.eat("\n") {
            for document in std::mem::take(&mut self.documents) {
                self.here_document(document)?;
            }
            self.blanks()?;
        }
        Ok(())
    }

    fn here_document(&mut self, document: PendingDocument) -> Parsed<()> {
        let mut text = String::new();
        loop {
            if self.rest.is_empty() {
                return Err(SyntaxError::OpenDocument(document.delimiter));
            }
            let line = self.take(self.rest.find('\n').map_or(self.rest.len(), |end| end + 1));
            let line = if document.strips_tabs { line.trim_start_matches('\t') } else { line };
            if line.trim_end_matches('\n') == document.delimiter {
                break;
            }
            text += line;
        }
        let word = match document.is_literal {
            true => vec![Part { piece: Piece::Text(text), quoted: true }],
            false => self.separately(&text, |parser| parser.quoted_until(None))?,
        };
        document.text.get_or_init(|| word);
        Ok(())
    }

    fn eat_keyword(&mut self, keyword: &str) -> Parsed<bool> {
        self.blanks()?;
        Ok(self.bare_word() == keyword && self.eat(keyword))
    }

    fn keyword(&mut self, keyword: &str) -> Parsed<()> {
        self.blank_lines()?;
        if self.eat_keyword(keyword)? { Ok(()) } else { Err(self.unexpected()) }
    }

    /// Commands, up to whatever cannot begin one. `&` is read as `;`: nothing runs in the background.
    pub(super) fn script(&mut self) -> Parsed<Script> {
        let (mut steps, mut needs) = (Vec::new(), None);
        loop {
            self.blank_lines()?;
            let is_over = self.rest.is_empty() || self.rest.starts_with(')') || self.rest.starts_with(";;");
            if needs.is_none() && (is_over || CLOSERS.contains(&self.bare_word())) {
                return Ok(steps);
            }
            let negated = self.eat_keyword("!")?;
            let mut commands = vec![self.nested(Self::command)?];
            while !self.rest.starts_with("||") && self.eat("|") {
                self.blank_lines()?;
                commands.push(self.nested(Self::command)?);
            }
            steps.push(Step { needs, negated, commands });
            needs = if self.eat("&&") { Some(true) } else { self.eat("||").then_some(false) };
            let is_ended = needs.is_some() || self.rest.starts_with('\n');
            if !is_ended && (self.rest.starts_with(";;") || !self.eat(";") && !self.eat("&")) {
                return Ok(steps);
            }
        }
    }

    /// At least one command, and then `closer`.
    fn block(&mut self, closer: &str) -> Parsed<Script> {
        let script = self.script()?;
        if script.is_empty() {
            return Err(self.unexpected());
        }
        self.keyword(closer)?;
        Ok(script)
    }

    fn command(&mut self) -> Parsed<Command> {
        self.blanks()?;
        let word = self.bare_word();
        let is_definition = !word.is_empty() && !word.contains(['=', '$']) && {
            self.rest[word.len()..]
                .trim_start_matches(' ')
                .strip_prefix('(')
                .is_some_and(|rest| rest.trim_start().starts_with(')'))
        };
        let kind = match word {
            _ if self.eat("((") => Kind::Arithmetic(self.arithmetic("))")?),
            _ if self.eat("(") => {
                let script = self.script()?;
                self.expect(")")?;
                Kind::Subshell(script)
            }
            _ if CLOSERS.contains(&word) => return Err(self.unexpected()),
            _ if self.eat_keyword("{")? => Kind::Group(self.block("}")?),
            _ if self.eat_keyword("if")? => self.branches()?,
            _ if self.eat_keyword("for")? => self.for_loop()?,
            _ if self.eat_keyword("case")? => self.case()?,
            _ if self.eat_keyword("[[")? => self.conditional()?,
            "while" | "until" if self.eat(word) => {
                Kind::While { until: word == "until", condition: self.block("do")?, body: self.block("done")? }
            }
            _ if self.eat_keyword("function")? || is_definition => self.function()?,
            _ => return self.simple(),
        };
        let mut redirects = Vec::new();
        while self.redirect(&mut redirects)? {}
        Ok(Command { kind, redirects })
    }

    fn simple(&mut self) -> Parsed<Command> {
        let (mut assignments, mut words, mut redirects) = (Vec::new(), Vec::new(), Vec::new());
        let mut declares = false;
        loop {
            if self.redirect(&mut redirects)? {
                continue;
            }
            if self.bare_word().is_empty() {
                break;
            }
            let length = name_length(self.rest);
            let is_assignment = length > 0 && ["=", "+="].iter().any(|sign| self.rest[length..].starts_with(sign));
            if is_assignment && words.is_empty() {
                assignments.push(self.assignment(length)?);
                continue;
            }
            declares |= words.is_empty() && matches!(self.bare_word(), "export" | "local");
            let mut word = self.word()?;
            word.iter_mut().for_each(|part| part.quoted |= declares && is_assignment);
            words.push(word);
        }
        if assignments.is_empty() && words.is_empty() && redirects.is_empty() || self.rest.starts_with('(') {
            return Err(self.unexpected());
        }
        Ok(Command { kind: Kind::Simple { assignments, words }, redirects })
    }

    fn assignment(&mut self, name_length: usize) -> Parsed<(String, Word)> {
        let name = self.take(name_length).to_owned();
        let old = Piece::Parameter { name: name.clone(), operator: ":-", operands: vec![Vec::new()] };
        let mut value = Vec::from_iter(self.eat("+").then_some(Part { piece: old, quoted: true }));
        if self.eat("=(") {
            return Err(SyntaxError::Invalid("Skep's shell has no arrays; loop over a list of words instead".into()));
        }
        self.eat("=");
        value.extend(self.word()?);
        Ok((name, value))
    }

    fn required_word(&mut self) -> Parsed<Word> {
        self.blanks()?;
        if self.bare_word().is_empty() { Err(self.unexpected()) } else { self.word() }
    }

    /// Reads one redirection, if one is next.
    fn redirect(&mut self, redirects: &mut Vec<Redirect>) -> Parsed<bool> {
        self.blanks()?;
        let (prefix, descriptor) = match self.rest.as_bytes() {
            [b'2', b'>', ..] => ("2", 2),
            [b'1', b'>', ..] => ("1", 1),
            [b'&', b'>', ..] => ("&", 1),
            [b'0', b'<', ..] => ("0", 0),
            [b'>' | b'<', ..] => ("", 1),
            _ => return Ok(false),
        };
        self.eat(prefix);
        redirects.push(match () {
            _ if self.eat("<<<") => Redirect::Text(self.required_word()?),
            _ if self.eat("<<") => self.here_document_start()?,
            _ if self.eat("<") => Redirect::Read(self.required_word()?),
            _ if self.eat(">&1") => Redirect::Duplicate { descriptor, of: 1 },
            _ if self.eat(">&2") => Redirect::Duplicate { descriptor, of: 2 },
            _ => {
                self.eat(">");
                Redirect::Write { descriptor, append: self.eat(">"), path: self.required_word()? }
            }
        });
        redirects.extend((prefix == "&").then_some(Redirect::Duplicate { descriptor: 2, of: 1 }));
        Ok(true)
    }

    fn here_document_start(&mut self) -> Parsed<Redirect> {
        let strips_tabs = self.eat("-");
        self.blanks()?;
        let before = self.rest;
        self.required_word()?;
        let written = &before[..before.len() - self.rest.len()];
        let delimiter = written.replace(['\'', '"', '\\'], "");
        let text = Rc::default();
        self.documents.push(PendingDocument {
            is_literal: delimiter != written,
            delimiter,
            strips_tabs,
            text: Rc::clone(&text),
        });
        Ok(Redirect::HereDocument(text))
    }

    fn branches(&mut self) -> Parsed<Kind> {
        let mut branches = Vec::new();
        while branches.is_empty() || self.eat_keyword("elif")? {
            branches.push((self.block("then")?, self.script()?));
        }
        let otherwise = if self.eat_keyword("else")? { self.script()? } else { Vec::new() };
        self.keyword("fi")?;
        Ok(Kind::If { branches, otherwise })
    }

    fn for_loop(&mut self) -> Parsed<Kind> {
        self.blanks()?;
        if self.eat("((") {
            let parts = [self.arithmetic(";")?, self.arithmetic(";")?, self.arithmetic("))")?];
            return Ok(Kind::Counted { parts, body: self.loop_body()? });
        }
        if !is_name(self.bare_word()) {
            return Err(self.unexpected());
        }
        let name = self.take(self.bare_word().len()).to_owned();
        self.blank_lines()?;
        let mut words = Vec::new();
        if self.eat_keyword("in")? {
            while self.blanks().map(|()| !self.bare_word().is_empty())? {
                words.push(self.word()?);
            }
        } else {
            words.push(self.separately("\"$@\"", |parser| parser.word())?);
        }
        Ok(Kind::For { name, words, body: self.loop_body()? })
    }

    fn loop_body(&mut self) -> Parsed<Script> {
        self.blanks()?;
        self.eat(";");
        self.keyword("do")?;
        self.block("done")
    }

    fn case(&mut self) -> Parsed<Kind> {
        let (subject, mut arms) = (self.required_word()?, Vec::new());
        self.keyword("in")?;
        loop {
            self.blank_lines()?;
            if self.eat_keyword("esac")? {
                return Ok(Kind::Case { subject, arms });
            }
            self.eat("(");
            let mut patterns = Vec::new();
            while patterns.is_empty() || self.eat("|") {
                patterns.push(self.required_word()?);
                self.blanks()?;
            }
            self.expect(")")?;
            arms.push((patterns, self.script()?));
            self.eat(";;");
        }
    }

    fn conditional(&mut self) -> Parsed<Kind> {
        let (mut words, mut is_regex) = (Vec::new(), false);
        while !self.eat_keyword("]]")? {
            let next_is_regex = self.bare_word() == "=~";
            words.push(
                match ["&&", "||", "(", ")", "<", ">"].into_iter().find(|operator| !is_regex && self.eat(operator)) {
                    Some(operator) => vec![Part { piece: Piece::Text(operator.into()), quoted: true }],
                    None if is_regex => self.word_until(&|letter| matches!(letter, ' ' | '\t' | '\n'))?,
                    None => self.required_word()?,
                },
            );
            is_regex = next_is_regex;
        }
        Ok(Kind::Conditional(words))
    }

    fn function(&mut self) -> Parsed<Kind> {
        self.blanks()?;
        let name = self.take(self.bare_word().len()).to_owned();
        self.blanks()?;
        if self.eat("(") {
            self.blanks()?;
            self.expect(")")?;
        }
        self.blank_lines()?;
        let from_body = self.rest;
        let body = Rc::new(self.nested(Self::command)?);
        let mut text = from_body[..from_body.len() - self.rest.len()].to_owned();
        if let Some(last) = self.documents.last() {
            // The lines of its here-documents come after the rest of this one.
            let lines = self.rest.split_inclusive('\n').skip(1);
            text.push('\n');
            text.extend(lines.take_while(|line| line.trim_matches(['\t', '\n']) != last.delimiter));
            text.extend([&last.delimiter, "\n"]);
        }
        Ok(Kind::Function { name, function: super::Function { text: text.into(), body } })
    }
}
