//! Copies of a tree, for a plan that reads the same rows twice.

use std::collections::BTreeMap;

use skep_error::{Error, Result};
use skep_plan::logical::{JoinKind, Rel};
use skep_plan::{ColumnId, Expr};

use crate::compiler::Compiler;

type Renames = BTreeMap<ColumnId, ColumnId>;

impl Compiler<'_> {
    /// A copy of `rel` with new column ids. `readers` are changed to read the copy.
    pub(super) fn duplicate(&mut self, rel: &Rel, readers: &mut [Expr]) -> Result<Rel> {
        let (mut copy, mut renames) = (rel.clone(), Renames::new());
        self.renumber(&mut copy, &mut renames)?;
        readers.iter_mut().for_each(|reader| self.rename(reader, &renames));
        Ok(copy)
    }

    fn renumber(&mut self, rel: &mut Rel, renames: &mut Renames) -> Result<()> {
        if matches!(rel, Rel::Source { .. }) {
            return Err(Error::unsupported("this kind of correlated subquery in a multi-insert"));
        }
        self.count_expansion(100)?;
        rel.inputs_mut().into_iter().try_for_each(|input| self.renumber(input, renames))?;
        rel.expressions_mut().into_iter().for_each(|expr| self.rename(expr, renames));
        for id in ids_mut(rel) {
            let columns = &mut self.columns;
            *id = *renames
                .entry(*id)
                .or_insert_with(|| columns.add(columns.name(*id).to_owned(), columns.ty(*id).clone()));
        }
        Ok(())
    }

    fn rename(&self, expr: &mut Expr, renames: &Renames) {
        expr.substitute(&|id| renames.get(&id).map(|&new| self.columns.read(new)));
    }
}

/// The ids that a node holds outside its expressions.
fn ids_mut(rel: &mut Rel) -> Vec<&mut ColumnId> {
    fn firsts<T>(pairs: &mut [(ColumnId, T)]) -> Vec<&mut ColumnId> {
        pairs.iter_mut().map(|(id, _)| id).collect()
    }
    match rel {
        Rel::Scan(scan) => firsts(&mut scan.columns),
        Rel::Values { columns, .. } | Rel::Source { columns } | Rel::Stored { columns, .. } => {
            columns.iter_mut().collect()
        }
        Rel::Project { columns, .. } => firsts(columns),
        Rel::Script { call, .. } => firsts(&mut call.columns),
        Rel::Window { calls, .. } => firsts(calls),
        Rel::Generate { call, .. } => call.columns.iter_mut().collect(),
        Rel::Aggregate { keys, grouping, calls, .. } => {
            firsts(keys).into_iter().chain(grouping.iter_mut().map(|sets| &mut sets.id)).chain(firsts(calls)).collect()
        }
        Rel::Union { inputs, columns } => inputs.iter_mut().flat_map(|(_, ids)| ids).chain(columns).collect(),
        Rel::Join(join) => match &mut join.kind {
            JoinKind::Mark(mark) => vec![mark],
            _ => Vec::new(),
        },
        Rel::Filter { .. } | Rel::Shuffle { .. } | Rel::Limit { .. } => Vec::new(),
    }
}
