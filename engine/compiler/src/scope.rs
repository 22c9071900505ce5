//! The columns that a clause can name.

use skep_plan::logical::Rel;
use skep_plan::{ColumnId, Expr};

#[derive(Clone, Debug)]
pub(crate) struct Named {
    /// The table alias that may qualify it.
    pub table: Option<String>,
    pub name: String,
    pub value: Expr,
    pub visibility: Visibility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visibility {
    Normal,
    /// Never part of `*`, as a virtual column is not.
    Hidden,
    /// The right-hand copy of a USING column: part of `table.*` only.
    Merged,
    /// Only for the ON of a later join.
    SemiJoinKey,
    /// A subquery gave this name to two columns, so only `*` can reach it.
    Ambiguous,
}

impl Named {
    pub fn new(table: Option<&str>, name: &str, value: Expr) -> Self {
        Self { table: table.map(str::to_owned), name: name.to_owned(), value, visibility: Visibility::Normal }
    }

    pub fn hidden(self) -> Self {
        Self { visibility: Visibility::Hidden, ..self }
    }

    pub fn is_in(&self, table: &str) -> bool {
        self.table.as_deref() == Some(table)
    }

    pub fn qualified_name(&self) -> String {
        self.table.as_ref().map_or_else(|| self.name.clone(), |table| format!("{table}.{}", self.name))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scope(pub Vec<Named>);

impl Scope {
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Named> {
        self.0.iter().filter(move |column| column.name == name)
    }

    pub fn find(&self, table: &str, name: &str) -> Option<&Named> {
        self.0.iter().find(|column| column.name == name && column.is_in(table))
    }

    pub fn has_table(&self, table: &str) -> bool {
        self.0.iter().any(|column| column.is_in(table))
    }

    pub fn visible(&self) -> impl Iterator<Item = &Named> {
        self.0.iter().filter(|column| !matches!(column.visibility, Visibility::Hidden | Visibility::SemiJoinKey))
    }

    /// The columns of `*` or `table.*`.
    pub fn star<'a>(&'a self, table: Option<&'a str>) -> impl Iterator<Item = &'a Named> {
        self.visible().filter(move |column| table.map_or(column.visibility != Visibility::Merged, |t| column.is_in(t)))
    }

    /// As Hive lists them in an error: qualified only if they come from several tables.
    pub fn possible_names(&self) -> String {
        let several = self.visible().any(|column| column.table != self.0[0].table);
        let name = |column: &Named| if several { column.qualified_name() } else { column.name.clone() };
        self.visible().map(name).collect::<Vec<_>>().join(", ")
    }
}

/// Rows, and the names of their columns. Each visible column is a plain read of one that `rel` emits.
#[derive(Clone, Debug)]
pub(crate) struct Relation {
    pub rel: Rel,
    pub scope: Scope,
}

impl Relation {
    /// What a SELECT without FROM reads.
    pub fn one_row() -> Self {
        Self { rel: Rel::Values { columns: Vec::new(), rows: vec![Vec::new()] }, scope: Scope::default() }
    }

    pub fn ids(&self) -> Vec<ColumnId> {
        self.scope.visible().filter_map(|column| column.value.as_column()).collect()
    }

    pub fn values(&self) -> Vec<Expr> {
        self.scope.visible().map(|column| column.value.clone()).collect()
    }
}
