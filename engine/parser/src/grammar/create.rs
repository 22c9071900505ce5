//! CREATE.

use skep_error::Result;

use super::Parser;
use super::statement::DDL;
use crate::ast::{
    Authorization, CreateDatabase, CreateFunction, CreateMacro, CreateTable, CreateView, Ddl, Materialization, Query,
    Quoted, ResourceKind, Statement, Storage, TableName, ViewMode,
};

impl Parser<'_> {
    pub(super) fn create(&mut self) -> Result<Statement> {
        self.refuse_workload_management()?;
        self.advance();
        let ddl = match (self.word(), self.word_at(1)) {
            ("table" | "external", _) | ("temporary", "table" | "external") => {
                return self.within("create table statement", Self::create_table);
            }
            ("view" | "or", _) => return self.within("create view statement", Self::create_view),
            ("materialized", _) => return self.within("create materialized view statement", Self::create_view),
            ("role", _) => {
                self.advance();
                return Ok(Authorization::CreateRole(self.within("create role", Self::ident)?).into());
            }
            ("database" | "schema", _) => self.within("create database statement", Self::create_database)?,
            ("function", _) | ("temporary", "function") => {
                self.within("create function statement", Self::create_function)?
            }
            ("temporary", "macro") => self.within("create macro statement", Self::create_macro)?,
            _ => return Err(self.unrecognized_after(DDL)),
        };
        Ok(ddl.into())
    }

    fn create_database(&mut self) -> Result<Ddl> {
        self.advance();
        Ok(Ddl::CreateDatabase(CreateDatabase {
            if_not_exists: self.if_not_exists()?,
            name: self.ident()?,
            comment: self.comment()?,
            location: self.location()?,
            properties: self.properties_after("with dbproperties")?,
        }))
    }

    fn create_table(&mut self) -> Result<Statement> {
        let (temporary, external) = (self.eat("temporary"), self.eat("external"));
        self.expect("table")?;
        let mut table = Box::new(CreateTable {
            temporary,
            external,
            if_not_exists: self.if_not_exists()?,
            name: self.table_name()?,
            like: self.after("like", Self::table_name)?,
            columns: Vec::new(),
            constraints: Vec::new(),
            comment: None,
            partitioned_by: Vec::new(),
            buckets: None,
            skew: None,
            storage: Storage::default(),
            properties: Vec::new(),
        });
        if table.like.is_none() {
            if self.is("(") {
                table.columns = self.columns_and_constraints(&mut table.constraints)?;
            }
            table.comment = self.comment()?;
            if self.within("table partition specification", |parser| parser.begins("partitioned by"))? {
                table.partitioned_by = self.partition_columns(&mut table.constraints)?;
            }
            table.buckets = self.is("clustered").then(|| self.buckets()).transpose()?;
            table.skew = self.is("skewed").then(|| self.skew()).transpose()?;
        }
        table.storage = self.storage()?;
        table.properties = self.properties_after("tblproperties")?;
        if table.like.is_none() && self.eat("as") {
            return Ok(Statement::CreateTableAs { table, query: Box::new(self.defining_query()?) });
        }
        Ok(Ddl::CreateTable(table).into())
    }

    /// The query after AS, which cannot begin with FROM.
    fn defining_query(&mut self) -> Result<Query> {
        let start = self.span();
        let with = self.ctes()?;
        if !self.at_select() && !self.is("(") {
            return Err(self.unrecognized(self.rule));
        }
        let query = self.select_statement()?;
        Ok(self.with_ctes(with, query, start))
    }

    fn create_view(&mut self) -> Result<Statement> {
        let is_materialized = self.eat("materialized");
        let mode = if !is_materialized && self.begins("or replace")? { ViewMode::Replace } else { ViewMode::Create };
        self.expect("view")?;
        let (if_not_exists, name) = (self.if_not_exists()?, self.table_name()?);
        let column = |parser: &mut Self| Ok((parser.column_name()?, parser.comment()?));
        let columns = if !is_materialized && self.is("(") { self.parenthesized_list(column)? } else { Vec::new() };
        let rewrite = !(is_materialized && self.begins("disable rewrite")?);
        let comment = self.comment()?;
        let (partitioned_on, materialized) = if is_materialized {
            (Vec::new(), Some(Materialization { rewrite, storage: self.storage()? }))
        } else {
            (self.after("partitioned on", Self::column_names)?.unwrap_or_default(), None)
        };
        let properties = self.properties_after("tblproperties")?;
        self.expect("as")?;
        let query = self.defining_query()?;
        let view =
            CreateView { name, mode, if_not_exists, columns, comment, partitioned_on, properties, materialized, query };
        Ok(Statement::CreateView(Box::new(view)))
    }

    /// The query of `ALTER VIEW name AS`.
    pub(super) fn redefined_view(&mut self, name: TableName) -> Result<Statement> {
        Ok(Statement::CreateView(Box::new(CreateView {
            name,
            mode: ViewMode::Alter,
            if_not_exists: false,
            columns: Vec::new(),
            comment: None,
            partitioned_on: Vec::new(),
            properties: Vec::new(),
            materialized: None,
            query: self.defining_query()?,
        })))
    }

    fn create_function(&mut self) -> Result<Ddl> {
        let temporary = self.eat("temporary");
        self.advance();
        let name = self.table_name()?;
        self.expect("as")?;
        let class = self.quoted_string()?;
        let resources = self.after("using", |parser| parser.list(Self::resource))?.unwrap_or_default();
        Ok(Ddl::CreateFunction(CreateFunction { name, temporary, class, resources }))
    }

    fn resource(&mut self) -> Result<(ResourceKind, Quoted)> {
        let kind = match self.word() {
            "jar" => ResourceKind::Jar,
            "file" => ResourceKind::File,
            "archive" => ResourceKind::Archive,
            _ => return Err(self.unrecognized("resource type")),
        };
        Ok((self.taken(kind), self.quoted_string()?))
    }

    fn create_macro(&mut self) -> Result<Ddl> {
        self.expect("temporary macro")?;
        let name = self.ident()?;
        let parameters = if self.eat("( )") { Vec::new() } else { self.parenthesized_list(Self::column)? };
        Ok(Ddl::CreateMacro(CreateMacro { name, parameters, body: self.expr()? }))
    }
}
