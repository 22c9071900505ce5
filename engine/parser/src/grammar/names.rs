//! Names, strings, numbers, properties and partition specs.

use std::str::FromStr;

use skep_error::{Error, Result};

use super::Parser;
use crate::ast::{Ident, PartitionSpec, PartitionValue, Properties, Quoted, TableName, TableOrPartition};
use crate::tokens::Kind;
use crate::unescape::unescape;

impl Parser<'_> {
    pub(super) fn at_name(&self) -> bool {
        self.kind() == Kind::Name
    }

    pub(super) fn ident(&mut self) -> Result<Ident> {
        if self.at_name() { Ok(self.any_word()) } else { Err(self.unrecognized(self.rule)) }
    }

    /// Takes the next token as a name, even if it is reserved.
    pub(super) fn any_word(&mut self) -> Ident {
        let span = self.advance();
        let text = span.text(self.source);
        match text.strip_prefix('`').and_then(|text| text.strip_suffix('`')) {
            Some(inner) => Ident { quoted: true, ..Ident::new(inner.replace("``", "`"), span) },
            None => Ident::new(text, span),
        }
    }

    pub(super) fn column_name(&mut self) -> Result<Ident> {
        self.within("column name", Self::ident)
    }

    pub(super) fn column_names(&mut self) -> Result<Vec<Ident>> {
        self.parenthesized_list(Self::column_name)
    }

    /// `[[AS] name]`
    pub(super) fn alias(&mut self) -> Result<Option<Ident>> {
        if self.eat("as") || self.at_alias(0) { self.ident().map(Some) } else { Ok(None) }
    }

    /// LIMIT, SORT and their like are not reserved: what follows tells the clause from an alias.
    pub(super) fn at_alias(&self, ahead: usize) -> bool {
        let begins_clause = match self.word_at(ahead) {
            "limit" => self.token(ahead + 1).kind == Kind::Number,
            "sort" | "distribute" | "cluster" => self.word_at(ahead + 1) == "by",
            _ => false,
        };
        self.token(ahead).kind == Kind::Name && !begins_clause
    }

    pub(super) fn table_name(&mut self) -> Result<TableName> {
        if !self.at_name() {
            return Err(self.unrecognized("table name"));
        }
        if matches!(self.word_at(1), "-" | "/" | ":") {
            return Err(self.unrecognized_at(1, "table name"));
        }
        let first = self.any_word();
        if self.is(".") && self.token(1).kind != Kind::Name {
            self.at -= 1;
            return Err(self.unrecognized_at(2, "table name"));
        }
        if self.eat(".") {
            return Ok(TableName { database: Some(first), name: self.any_word() });
        }
        // Hive reads `db.t` in one pair of backticks as two names.
        Ok(match first.written.split_once('.') {
            Some((_, name)) if name.contains('.') => {
                return Err(Error::coded(10255, format!("Invalid table name {}", first.written)).about(first.span));
            }
            Some((database, name)) => {
                let part = |written| Ident { quoted: true, ..Ident::new(written, first.span) };
                TableName { database: Some(part(database)), name: part(name) }
            }
            None => TableName { database: None, name: first },
        })
    }

    pub(super) fn table_or_partition(&mut self) -> Result<TableOrPartition> {
        Ok(TableOrPartition { table: self.table_name()?, partition: self.optional_partition()? })
    }

    pub(super) fn optional_partition(&mut self) -> Result<Option<PartitionSpec>> {
        self.is("partition").then(|| self.partition_spec()).transpose()
    }

    pub(super) fn partition_spec(&mut self) -> Result<PartitionSpec> {
        let start = self.span();
        self.expect("partition")?;
        let values = self.parenthesized_list(|parser| {
            let column = parser.ident()?;
            let value = parser.eat_equals().then(|| parser.constant()).transpose()?;
            Ok(PartitionValue { column, value })
        })?;
        Ok(PartitionSpec { values, span: self.since(start) })
    }

    pub(super) fn eat_equals(&mut self) -> bool {
        self.eat("==") || self.eat("=")
    }

    pub(super) fn quoted_string(&mut self) -> Result<Quoted> {
        if self.kind() != Kind::String {
            return Err(self.expected_kind(Kind::String, "StringLiteral"));
        }
        let span = self.advance();
        Ok(Quoted { value: unescape(span.text(self.source)), span })
    }

    pub(super) fn string(&mut self) -> Result<String> {
        Ok(self.quoted_string()?.value)
    }

    pub(super) fn comment(&mut self) -> Result<Option<String>> {
        self.after("comment", Self::string)
    }

    /// A number with no sign or suffix.
    pub(super) fn number<T: FromStr>(&mut self) -> Result<T> {
        let text = self.word();
        if self.kind() != Kind::Number || text.ends_with(char::is_alphabetic) {
            return Err(self.expected_kind(Kind::Number, "Number"));
        }
        let span = self.advance();
        text.parse()
            .map_err(|_| Error::exception("NumberFormatException", format!("For input string: \"{text}\"")).about(span))
    }

    /// One that Hive keeps in a Java `int`.
    pub(super) fn count(&mut self) -> Result<u32> {
        Ok(self.number::<i32>()?.unsigned_abs())
    }

    /// `('key'='value', ..)`. A key alone has an empty value.
    pub(super) fn properties(&mut self) -> Result<Properties> {
        self.parenthesized_list(|parser| {
            if parser.kind() != Kind::String {
                return Err(parser.unrecognized("table properties list"));
            }
            let key = parser.string()?;
            let has_value = parser.eat_equals();
            let value = has_value.then(|| parser.within("specifying key/value property", Self::string)).transpose()?;
            Ok((key, value.unwrap_or_default()))
        })
    }

    pub(super) fn properties_after(&mut self, phrase: &str) -> Result<Properties> {
        Ok(self.after(phrase, Self::properties)?.unwrap_or_default())
    }

    pub(super) fn if_exists(&mut self) -> Result<bool> {
        self.within("if exists clause", |parser| parser.begins("if exists"))
    }

    pub(super) fn if_not_exists(&mut self) -> Result<bool> {
        self.within("if not exists clause", |parser| parser.begins("if not exists"))
    }

    /// `[RESTRICT | CASCADE]`
    pub(super) fn cascade(&mut self) -> bool {
        !self.eat("restrict") && self.eat("cascade")
    }

    pub(super) fn eat_database(&mut self) -> bool {
        self.eat("database") || self.eat("schema")
    }
}
