//! The walk over nested types that casts, altered tables and files of another schema all convert by.

use crate::{Column, Data, Field, HiveType, Lists};

/// What tells one kind of conversion from another.
#[derive(Clone, Copy)]
pub struct Rules {
    pub members: MatchMembers,
    /// Converts between two different primitive types, if that is allowed.
    pub primitive: fn(&Column, &HiveType, &HiveType) -> Option<Column>,
}

/// Given the old and the new members of a struct: which old one each new one is read from, if any. `None` refuses.
pub type MatchMembers = fn(&[Field], &[Field]) -> Option<Vec<Option<usize>>>;

/// The innermost pair of types that do not convert.
pub struct Mismatch {
    pub from: HiveType,
    pub to: HiveType,
}

impl Rules {
    pub fn convert(self, column: &Column, from: &HiveType, to: &HiveType) -> Result<Column, Mismatch> {
        let mismatch = || Mismatch { from: from.clone(), to: to.clone() };
        let sources = match (from, to) {
            _ if from == to => return Ok(column.clone()),
            (HiveType::Void, _) => return Ok(Column::all_null(to, column.len())),
            _ if from.is_primitive() && to.is_primitive() => {
                return (self.primitive)(column, from, to).ok_or_else(mismatch);
            }
            (HiveType::Array(_), HiveType::Array(_)) | (HiveType::Map(..), HiveType::Map(..)) => {
                // The lists may be a few of those that share their items.
                let Lists { ranges, items } = column.lists().flattened();
                let items = self.convert(&items, &from.child_types()[0], &to.child_types()[0])?;
                return Ok(Column::new(Data::List(Lists::new(ranges, items)), column.nulls.clone()));
            }
            (HiveType::Struct(old), HiveType::Struct(new)) => (self.members)(old, new).ok_or_else(mismatch)?,
            (HiveType::Union(old), HiveType::Union(new)) if old.len() == new.len() => {
                (0..=old.len()).map(Some).collect()
            }
            _ => return Err(mismatch()),
        };
        let (old, mut members) = (from.child_types(), Vec::new());
        for (source, ty) in sources.into_iter().zip(to.child_types()) {
            members.push(match source {
                Some(at) => self.convert(&column.members()[at], &old[at], &ty)?,
                None => Column::all_null(&ty, column.len()),
            });
        }
        Ok(Column::new(Data::Struct(members), column.nulls.clone()))
    }
}
