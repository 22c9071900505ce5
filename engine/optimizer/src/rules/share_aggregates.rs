//! Runs a large aggregation once if the query has it several times, as when it names a CTE or a view twice.

use std::collections::HashMap;

use skep_error::Result;
use skep_plan::logical::{JoinKind, Query, Rel};
use skep_plan::{ColumnId, Columns, Expr, Op};

use crate::Environment;
use crate::size::Sizes;

/// A multi-insert is left alone, as its sinks share one job.
pub fn apply(query: &mut Query, _: &Environment) -> Result<()> {
    if query.source.is_none() && query.sinks.iter().map(|sink| aggregate_count(&sink.input)).sum::<usize>() > 1 {
        let mut census = Census { sizes: Sizes::new(query), shapes: Vec::new(), found: Vec::new() };
        query.sinks.iter().for_each(|sink| census.count(&sink.input));
        census.found.reverse();
        query.sinks.iter_mut().for_each(|sink| census.share(&mut sink.input, &mut query.columns, &mut query.stored));
    }
    Ok(())
}

fn aggregate_count(rel: &Rel) -> usize {
    usize::from(matches!(rel, Rel::Aggregate { .. })) + rel.inputs().into_iter().map(aggregate_count).sum::<usize>()
}

struct Census {
    sizes: Sizes,
    shapes: Vec<Shape>,
    /// For each aggregate that was visited, its position in `shapes` if it can be shared.
    found: Vec<Option<usize>>,
}

struct Shape {
    /// With its columns numbered in order of appearance.
    tree: Rel,
    uses: usize,
    reader: Option<Rel>,
}

impl Census {
    /// It does not look inside a repeat, which will not run.
    fn count(&mut self, rel: &Rel) {
        if let Rel::Aggregate { input, .. } = rel {
            let tree = self.sizes.of(input).is_large().then(|| shape_of(rel)).flatten();
            let known = self.shapes.iter().position(|shape| Some(&shape.tree) == tree.as_ref());
            self.found.push(known.or(tree.is_some().then_some(self.shapes.len())));
            if let Some(at) = known {
                self.shapes[at].uses += 1;
                return;
            }
            self.shapes.extend(tree.map(|tree| Shape { tree, uses: 1, reader: None }));
        }
        rel.inputs().into_iter().for_each(|input| self.count(input));
    }

    /// Visits the aggregates that [`count`](Self::count) did, in the same order.
    fn share(&mut self, rel: &mut Rel, columns: &mut Columns, stored: &mut Vec<Rel>) {
        let found = if matches!(rel, Rel::Aggregate { .. }) { self.found.pop().flatten() } else { None };
        let shared = found.filter(|&at| self.shapes[at].uses > 1);
        if shared.is_none_or(|at| self.shapes[at].reader.is_none()) {
            rel.inputs_mut().into_iter().for_each(|input| self.share(input, columns, stored));
        }
        let Some(at) = shared else { return };
        let output = rel.output();
        // The stored rows get ids that no reader emits, so that one reader can be joined to another.
        let reader = self.shapes[at].reader.get_or_insert_with(|| {
            let copy = |&id| (columns.add(columns.name(id).to_owned(), columns.ty(id).clone()), columns.read(id));
            stored.push(rel.take().project(output.iter().map(copy).collect()));
            Rel::Stored { index: stored.len() - 1, columns: stored[stored.len() - 1].output() }
        });
        let renamed = output.into_iter().zip(reader.output()).map(|(id, stored)| (id, columns.read(stored)));
        *rel = reader.clone().project(renamed.collect());
    }
}

/// Equal for trees that differ only in ids and aliases. `None` if two runs of the tree could give different rows.
fn shape_of(rel: &Rel) -> Option<Rel> {
    let (mut tree, mut numbers, mut is_stable) = (rel.clone(), HashMap::new(), true);
    let mut renumber = |id: &mut ColumnId| {
        let next = ColumnId(numbers.len() as u32);
        *id = *numbers.entry(*id).or_insert(next);
    };
    super::bottom_up(&mut tree, &mut |rel| {
        is_stable &= !matches!(rel, Rel::Script { .. });
        if let Rel::Scan(scan) = rel {
            scan.alias.clear();
        }
        named_ids(rel).into_iter().for_each(&mut renumber);
        let mut pending = rel.expressions_mut();
        while let Some(Expr { op, arguments, .. }) = pending.pop() {
            is_stable &= !matches!(op, Op::Call { volatile: true, .. });
            if let Op::Column(id) = op {
                renumber(id);
            }
            pending.extend(arguments);
        }
    });
    is_stable.then_some(tree)
}

/// The ids in this node alone, other than those in its expressions.
fn named_ids(rel: &mut Rel) -> Vec<&mut ColumnId> {
    fn ids<T>(pairs: &mut [(ColumnId, T)]) -> impl Iterator<Item = &mut ColumnId> {
        pairs.iter_mut().map(|(id, _)| id)
    }
    match rel {
        Rel::Scan(scan) => ids(&mut scan.columns).collect(),
        Rel::Values { columns, .. } | Rel::Source { columns } | Rel::Stored { columns, .. } => {
            columns.iter_mut().collect()
        }
        Rel::Filter { .. } | Rel::Shuffle { .. } | Rel::Limit { .. } => Vec::new(),
        Rel::Project { columns, .. } => ids(columns).collect(),
        Rel::Join(join) => Vec::from_iter(if let JoinKind::Mark(mark) = &mut join.kind { Some(mark) } else { None }),
        Rel::Aggregate { keys, grouping, calls, .. } => {
            ids(keys).chain(grouping.iter_mut().map(|grouping| &mut grouping.id)).chain(ids(calls)).collect()
        }
        Rel::Window { calls, .. } => ids(calls).collect(),
        Rel::Generate { call, .. } => call.columns.iter_mut().collect(),
        Rel::Script { call, .. } => ids(&mut call.columns).collect(),
        Rel::Union { inputs, columns } => inputs.iter_mut().flat_map(|(_, sources)| sources).chain(columns).collect(),
    }
}
