//! Statements that begin with WITH, FROM, SELECT or INSERT, and UPDATE, DELETE and MERGE.

use skep_error::{Result, Span};

use super::Parser;
use super::query::attach;
use crate::ast::{
    Assignment, Cte, Delete, Destination, Insert, InsertBranch, Merge, MergeAction, MergeClause, Ordering, Query,
    QueryBody, Statement, Update,
};
use crate::tokens::Kind;

impl Parser<'_> {
    pub(super) fn query_or_insert(&mut self) -> Result<Statement> {
        let start = self.span();
        let with = self.ctes()?;
        let query = match self.word() {
            "from" => return self.statement_from_first(with, start),
            "insert" => {
                let branches = vec![self.insert_branch(Self::inserted_rows)?];
                return Ok(Statement::Insert(Box::new(Insert { with, from: None, branches })));
            }
            _ if self.at_select() || self.is("(") => self.select_statement()?,
            _ => return Err(self.unrecognized("statement")),
        };
        Ok(Statement::Query(Box::new(self.with_ctes(with, query, start))))
    }

    fn statement_from_first(&mut self, with: Vec<Cte>, start: Span) -> Result<Statement> {
        let from = self.source_clause()?;
        let mut branches = Vec::new();
        while self.is("insert") || self.at_select() {
            branches.push(self.insert_branch(Self::branch_query)?);
        }
        let is_alone = branches.len() == 1;
        if let Some(only) = branches.pop_if(|branch| is_alone && branch.destination == Destination::Console) {
            let query = self.unions_from_first(attach(from, only.query))?;
            return Ok(Statement::Query(Box::new(self.with_ctes(with, query, start))));
        }
        if branches.is_empty() {
            return Err(self.none_matched());
        }
        Ok(Statement::Insert(Box::new(Insert { with, from: Some(from), branches })))
    }

    fn insert_branch(&mut self, query: fn(&mut Self) -> Result<Query>) -> Result<InsertBranch> {
        let start = self.span();
        let (destination, span) = match self.word() {
            "insert" => (self.within("insert clause", Self::destination)?, self.since(start)),
            _ => (Destination::Console, start),
        };
        Ok(InsertBranch { destination, span, query: query(self)? })
    }

    fn inserted_rows(&mut self) -> Result<Query> {
        let start = self.span();
        if self.at_select() || self.is("(") {
            return self.select_statement();
        }
        if !self.eat("values") {
            return Err(self.unrecognized("statement"));
        }
        let body = QueryBody::Values(self.rows()?);
        Ok(Query { with: Vec::new(), body, ordering: Ordering::default(), span: self.since(start) })
    }

    fn destination(&mut self) -> Result<Destination> {
        if self.eat("insert into") {
            self.eat("table");
            let target = self.table_or_partition()?;
            let has_columns = self.is("(") && !matches!(self.word_at(1), "(" | "select" | "map" | "reduce");
            let columns = if has_columns { self.column_names()? } else { Vec::new() };
            return Ok(Destination::Table { target, overwrite: false, if_not_exists: false, columns });
        }
        if !self.eat("insert overwrite") {
            return Err(self.unrecognized_at(1, "insert clause"));
        }
        self.rule = "destination specification";
        if self.eat("table") {
            let target = self.table_or_partition()?;
            let if_not_exists = self.if_not_exists()?;
            return Ok(Destination::Table { target, overwrite: true, if_not_exists, columns: Vec::new() });
        }
        let local = self.eat("local");
        if !local && !self.is("directory") {
            return Err(self.unrecognized(self.rule));
        }
        self.expect("directory")?;
        let (path, row_format, file_format) = (self.quoted_string()?, self.row_format()?, self.file_format()?);
        Ok(Destination::Directory { local, path, row_format, file_format })
    }

    pub(super) fn update(&mut self) -> Result<Update> {
        self.advance();
        let (table, assignments) = (self.table_name()?, self.assignments()?);
        Ok(Update { table, assignments, filter: self.after("where", Self::expr)? })
    }

    fn assignments(&mut self) -> Result<Vec<Assignment>> {
        self.expect("set")?;
        self.list(|parser| {
            let column = parser.within("table or column identifier", Self::ident)?;
            if !parser.eat_equals() {
                return Err(parser.expected("="));
            }
            Ok(Assignment { column, value: parser.arithmetic()? })
        })
    }

    pub(super) fn delete(&mut self) -> Result<Delete> {
        self.expect("delete from")?;
        Ok(Delete { table: self.table_name()?, filter: self.after("where", Self::expr)? })
    }

    pub(super) fn merge(&mut self) -> Result<Merge> {
        self.advance();
        if self.kind() == Kind::Hint {
            self.advance();
        }
        self.expect("into")?;
        let (target, alias) = (self.table_name()?, self.alias()?);
        self.expect("using")?;
        let source = self.source(false)?;
        self.expect("on")?;
        let on = self.expr()?;
        let mut clauses = Vec::new();
        while self.eat("when matched") {
            let condition = self.after("and", Self::expr)?;
            self.expect("then")?;
            let action = match self.word() {
                _ if self.eat("delete") => MergeAction::Delete,
                _ if self.eat("update") => MergeAction::Update(self.assignments()?),
                _ => return Err(self.unrecognized("MERGE statement")),
            };
            clauses.push(MergeClause { condition, action });
        }
        if self.begins("when not matched")? {
            let condition = self.after("and", Self::expr)?;
            self.rule = "WHEN NOT MATCHED clause";
            self.expect("then insert values")?;
            clauses.push(MergeClause { condition, action: MergeAction::Insert(self.parenthesized_list(Self::expr)?) });
        }
        Ok(Merge { target, alias, source, on, clauses })
    }
}
