//! Columns are named by ids that are unique in a statement, so moving an operator renumbers nothing.

use serde::{Deserialize, Serialize};
use skep_types::{Field, HiveType};

use crate::{Expr, Op};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ColumnId(pub u32);

/// The type of every column of a statement, and a name for showing it.
#[derive(Clone, Debug, Default)]
pub struct Columns(Vec<Field>);

impl Columns {
    pub fn add(&mut self, name: impl Into<String>, ty: HiveType) -> ColumnId {
        self.0.push(Field::new(name, ty));
        ColumnId(self.0.len() as u32 - 1)
    }

    pub fn name(&self, id: ColumnId) -> &str {
        &self.0[id.0 as usize].name
    }

    pub fn ty(&self, id: ColumnId) -> &HiveType {
        &self.0[id.0 as usize].ty
    }

    /// The expression that reads the column.
    pub fn read(&self, id: ColumnId) -> Expr {
        Expr::new(Op::Column(id), self.ty(id).clone(), Vec::new())
    }
}
