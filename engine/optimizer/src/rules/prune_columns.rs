//! Drops the columns that nothing reads, so that scans parse, and shuffles and joins carry, only what is needed.

use std::collections::BTreeSet;

use skep_error::Result;
use skep_plan::logical::{Query, Rel};
use skep_plan::{ColumnId, Columns};

use crate::Environment;

pub fn apply(query: &mut Query, _: &Environment) -> Result<()> {
    let mut pruner = Pruner { columns: &query.columns, from_source: BTreeSet::new() };
    for sink in &mut query.sinks {
        pruner.prune(&mut sink.input, sink.columns.iter().copied().collect());
    }
    if let Some(source) = &mut query.source {
        let needed = std::mem::take(&mut pruner.from_source);
        pruner.prune(source, needed);
    }
    Ok(())
}

struct Pruner<'a> {
    columns: &'a Columns,
    /// What the sinks of a multi-insert read of its source.
    from_source: BTreeSet<ColumnId>,
}

impl Pruner<'_> {
    /// `needed` may also name columns that come from elsewhere.
    fn prune(&mut self, rel: &mut Rel, mut needed: BTreeSet<ColumnId>) {
        match rel {
            Rel::Scan(scan) => scan.columns.retain(|(id, _)| needed.contains(id)),
            Rel::Source { columns } => {
                columns.retain(|id| needed.contains(id));
                self.from_source.extend(&*columns);
            }
            Rel::Project { columns, .. } => columns.retain(|(id, _)| needed.contains(id)),
            Rel::Aggregate { calls, .. } => calls.retain(|(id, _)| needed.contains(id)),
            Rel::Window { input, calls, .. } => {
                calls.retain(|(id, _)| needed.contains(id));
                if calls.is_empty() {
                    *rel = input.take();
                    return self.prune(rel, needed);
                }
            }
            Rel::Union { inputs, columns } => {
                let kept: Vec<usize> = (0..columns.len()).filter(|&at| needed.contains(&columns[at])).collect();
                *columns = kept.iter().map(|&at| columns[at]).collect();
                for (input, sources) in inputs {
                    *sources = kept.iter().map(|&at| sources[at]).collect();
                    self.prune(input, sources.iter().copied().collect());
                }
                return;
            }
            _ => {}
        }
        if matches!(rel, Rel::Project { .. } | Rel::Aggregate { .. }) {
            needed.clear();
        }
        rel.expressions_mut().into_iter().for_each(|expr| expr.add_columns_to(&mut needed));
        let copies_rows = !matches!(rel, Rel::Project { .. } | Rel::Filter { .. } | Rel::Limit { .. });
        for input in rel.inputs_mut() {
            self.prune(input, needed.clone());
            let output = input.output();
            if copies_rows && (matches!(input, Rel::Source { .. }) || output.iter().any(|id| !needed.contains(id))) {
                let kept = output.into_iter().filter(|id| needed.contains(id));
                *input = input.take().project(kept.map(|id| (id, self.columns.read(id))).collect());
            }
        }
    }
}
