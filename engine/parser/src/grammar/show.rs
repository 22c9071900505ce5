//! SHOW and DESCRIBE.

use skep_error::Result;

use super::Parser;
use super::statement::DDL;
use crate::ast::{Ddl, Describe, DescribeStyle, Ident, Show, Statement};
use crate::tokens::Kind;

impl Parser<'_> {
    pub(super) fn show(&mut self) -> Result<Statement> {
        self.refuse_workload_management()?;
        self.advance();
        if let Some(authorization) = self.show_authorization()? {
            return Ok(authorization.into());
        }
        let show = match self.word() {
            _ if self.eat("databases") || self.eat("schemas") => {
                Show::Databases { pattern: self.after("like", Self::pattern)? }
            }
            _ if self.eat("tables") => {
                Show::Tables { database: self.in_database()?, pattern: self.optional_pattern()? }
            }
            _ if self.eat("views") => Show::Views { database: self.in_database()?, pattern: self.optional_pattern()? },
            _ if self.begins("materialized views")? => {
                Show::MaterializedViews { database: self.in_database()?, pattern: self.optional_pattern()? }
            }
            _ if self.eat("columns") => {
                if !self.eat("from") {
                    self.expect("in")?;
                }
                Show::Columns {
                    table: self.table_name()?,
                    database: self.in_database()?,
                    pattern: self.optional_pattern()?,
                }
            }
            _ if self.eat("functions") => Show::Functions { like: self.is("like"), pattern: self.optional_pattern()? },
            _ if self.eat("partitions") => Show::Partitions(self.table_or_partition()?),
            _ if self.eat("create") => match self.word() {
                _ if self.eat_database() => Show::CreateDatabase(self.ident()?),
                _ if self.eat("table") => Show::CreateTable(self.table_name()?),
                _ => return Err(self.unrecognized(self.rule)),
            },
            _ if self.begins("table extended")? => {
                let database = self.in_database()?;
                self.expect("like")?;
                Show::TableExtended { database, pattern: self.pattern()?, partition: self.optional_partition()? }
            }
            _ if self.eat("tblproperties") => {
                let table = self.table_name()?;
                Show::Properties { table, key: self.is("(").then(|| self.parenthesized(Self::string)).transpose()? }
            }
            _ if self.eat("locks") => {
                let database = self.eat_database().then(|| self.ident()).transpose()?;
                let target = (database.is_none() && self.at_name()).then(|| self.table_or_partition()).transpose()?;
                Show::Locks { database, target, extended: self.eat("extended") }
            }
            _ if self.eat("compactions") => Show::Compactions,
            _ if self.eat("transactions") => Show::Transactions,
            _ if self.eat("conf") => Show::Conf(self.string()?),
            _ => return Err(self.unrecognized_after(DDL)),
        };
        Ok(Ddl::Show(show).into())
    }

    fn in_database(&mut self) -> Result<Option<Ident>> {
        (self.eat("in") || self.eat("from")).then(|| self.ident()).transpose()
    }

    fn optional_pattern(&mut self) -> Result<Option<String>> {
        (self.eat("like") || matches!(self.kind(), Kind::Name | Kind::String)).then(|| self.pattern()).transpose()
    }

    fn pattern(&mut self) -> Result<String> {
        match self.kind() {
            Kind::String => self.string(),
            _ => Ok(self.within("identifier for show statement", Self::ident)?.written),
        }
    }

    pub(super) fn describe(&mut self) -> Result<Describe> {
        self.advance();
        if self.token(1).kind != Kind::End && self.eat_database() {
            return Ok(Describe::Database { extended: self.eat("extended"), name: self.ident()? });
        }
        if self.eat("function") {
            return Ok(Describe::Function { extended: self.eat("extended"), name: self.function_or_operator()? });
        }
        let style = match self.word() {
            "extended" => self.taken(DescribeStyle::Extended),
            "formatted" if self.token(1).kind == Kind::Name => self.taken(DescribeStyle::Formatted),
            _ => DescribeStyle::Plain,
        };
        if !self.at_name() {
            return Err(self.unrecognized(self.rule));
        }
        let target = self.table_or_partition()?;
        let mut column = Vec::from_iter(self.at_name().then(|| self.any_word()));
        while !column.is_empty() && self.eat(".") {
            let is_step = matches!(self.word(), "$elem$" | "$key$" | "$value$");
            column.push(if is_step { self.any_word() } else { self.ident()? });
        }
        Ok(Describe::Table { target, column, style })
    }

    fn function_or_operator(&mut self) -> Result<String> {
        const RESERVED: &str = "and or not like if case when floor tinyint smallint int bigint float double boolean \
                                string binary array map struct uniontype div rlike regexp in between \
                                = == <=> <> != <= < >= > / + - * % & ~ | ^ !";
        match self.kind() {
            Kind::String => self.string(),
            Kind::Name => Ok(self.table_name()?.to_string()),
            _ if RESERVED.split(' ').any(|word| word == self.word()) => Ok(self.any_word().written),
            _ => Err(self.unrecognized(self.rule)),
        }
    }
}
