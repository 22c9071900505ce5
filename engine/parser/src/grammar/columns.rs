//! Column definitions and constraints.

use skep_error::{Result, Span};

use super::Parser;
use crate::ast::{ColumnDef, Constraint, ConstraintKind, Ident};

impl Parser<'_> {
    /// `name type [COMMENT ..]`
    pub(super) fn column(&mut self) -> Result<ColumnDef> {
        self.within("column specification", |parser| {
            Ok(ColumnDef { name: parser.ident()?, ty: parser.column_type()?, comment: parser.comment()? })
        })
    }

    /// `name type [constraint] [COMMENT ..]`
    pub(super) fn constrained_column(&mut self) -> Result<(ColumnDef, Option<Constraint>)> {
        self.within("column specification", |parser| {
            let (name, ty) = (parser.ident()?, parser.column_type()?);
            let constraint = parser.within("column constraint", |parser| parser.column_constraint(&name))?;
            Ok((ColumnDef { name, ty, comment: parser.comment()? }, constraint))
        })
    }

    pub(super) fn columns_and_constraints(&mut self, constraints: &mut Vec<Constraint>) -> Result<Vec<ColumnDef>> {
        self.definitions(constraints, true)
    }

    pub(super) fn partition_columns(&mut self, constraints: &mut Vec<Constraint>) -> Result<Vec<ColumnDef>> {
        self.within("table partition specification", |parser| parser.definitions(constraints, false))
    }

    fn definitions(&mut self, constraints: &mut Vec<Constraint>, of_table: bool) -> Result<Vec<ColumnDef>> {
        self.expect("(")?;
        let mut columns = Vec::new();
        loop {
            let is_constraint =
                matches!(self.word(), "constraint" | "primary" | "unique" | "foreign") || self.is("check (");
            if of_table && is_constraint {
                constraints.push(self.table_constraint()?);
            } else if of_table && !self.at_name() {
                return Err(self.unrecognized("column name or constraint"));
            } else {
                let (column, constraint) = self.constrained_column()?;
                columns.push(column);
                constraints.extend(constraint);
            }
            if !self.eat(",") {
                return self.expect(")").map(|()| columns);
            }
        }
    }

    fn column_constraint(&mut self, column: &Ident) -> Result<Option<Constraint>> {
        let start = self.span();
        let name = self.after("constraint", Self::ident)?;
        let kind = match self.word() {
            _ if self.begins("not null")? => ConstraintKind::NotNull,
            _ if self.begins("primary key")? => ConstraintKind::PrimaryKey,
            _ if self.eat("unique") => ConstraintKind::Unique,
            _ if self.eat("check") => ConstraintKind::Check(self.expr()?),
            _ if self.eat("default") => ConstraintKind::Default(match self.literal()? {
                Some(literal) => literal,
                None if self.is("cast") || self.at_call() => self.primary()?,
                None => return Err(self.unrecognized(self.rule)),
            }),
            "references" => self.references()?,
            _ if name.is_some() => return Err(self.unrecognized(self.rule)),
            _ => return Ok(None),
        };
        Ok(Some(self.constraint(start, name, kind, vec![column.clone()])))
    }

    pub(super) fn table_constraint(&mut self) -> Result<Constraint> {
        let start = self.span();
        let name = self.after("constraint", Self::ident)?;
        let (columns, kind) = match self.word() {
            _ if self.begins("primary key")? => (self.column_names()?, ConstraintKind::PrimaryKey),
            _ if self.begins("foreign key")? => (self.column_names()?, self.references()?),
            _ if self.eat("unique") => (self.column_names()?, ConstraintKind::Unique),
            _ if self.eat("check") => (Vec::new(), ConstraintKind::Check(self.expr()?)),
            _ => return Err(self.unrecognized("column name or constraint")),
        };
        Ok(self.constraint(start, name, kind, columns))
    }

    fn references(&mut self) -> Result<ConstraintKind> {
        self.expect("references")?;
        Ok(ConstraintKind::ForeignKey { table: self.table_name()?, columns: self.column_names()? })
    }

    /// Reads the options that end a constraint.
    fn constraint(
        &mut self,
        start: Span,
        name: Option<Ident>,
        kind: ConstraintKind,
        columns: Vec<Ident>,
    ) -> Constraint {
        let enable = self.either("enable", "disable").or_else(|| self.either("enforced", "not enforced"));
        let validate = enable.and_then(|_| self.either("validate", "novalidate"));
        let rely = enable.and_then(|_| self.either("rely", "norely"));
        Constraint { name, kind, columns, enable, validate, rely, span: self.since(start) }
    }

    pub(super) fn either(&mut self, yes: &str, no: &str) -> Option<bool> {
        if self.eat(yes) { Some(true) } else { self.eat(no).then_some(false) }
    }
}
