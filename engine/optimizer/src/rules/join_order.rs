//! Orders inner joins. On small tables the written order stays, but for avoiding cross products, since it decides the
//! order of the rows.
//!
//! On large ones, the largest table is the root of a tree in which each other table hangs from the largest that it is
//! joined to. Each branch is joined first, so that its conditions shrink it, and the most selective goes first. A left
//! join of the largest table waits until those have shrunk it.

use std::collections::BTreeSet;

use skep_error::Result;
use skep_java::StableSort;
use skep_plan::logical::{Join, JoinKind, Query, Rel};
use skep_plan::{ColumnId, Expr};

use super::trees;
use crate::Environment;
use crate::join_keys::{as_key, output_set};
use crate::size::{Size, Sizes};

pub fn apply(query: &mut Query, _: &Environment) -> Result<()> {
    let sizes = Sizes::new(query);
    trees(query).for_each(|tree| visit(tree, &sizes));
    Ok(())
}

/// One or more tables, joined.
struct Part {
    rel: Rel,
    columns: BTreeSet<ColumnId>,
    size: Size,
}

struct Graph<'a> {
    sizes: &'a Sizes,
    /// Those not yet given to a join.
    conditions: Vec<Expr>,
}

fn visit(rel: &mut Rel, sizes: &Sizes) {
    while push_semi_join(rel, sizes) {}
    if !is_free_join(rel) {
        return rel.inputs_mut().into_iter().for_each(|input| visit(input, sizes));
    }
    let is_large = sizes.of(rel).is_large();
    let (mut inputs, mut graph) = (Vec::new(), Graph { sizes, conditions: Vec::new() });
    flatten(rel.take(), &mut inputs, &mut graph.conditions);
    let mut postponed = if is_large { graph.postpone_left_joins(&mut inputs) } else { Vec::new() };
    inputs.iter_mut().chain(postponed.iter_mut().map(|(right, _)| right)).for_each(|input| visit(input, sizes));
    let mut parts: Vec<Part> = inputs.into_iter().map(|input| graph.part(input)).collect();
    if is_large {
        parts.stable_sort_by(|a, b| b.size.unfiltered_rows.total_cmp(&a.size.unfiltered_rows));
    }
    let mut joined = parts.remove(0);
    if is_large {
        joined = graph.tree(joined, &mut parts);
    }
    while !parts.is_empty() {
        let next = parts.remove(parts.iter().position(|next| graph.links(&joined, next)).unwrap_or(0));
        let next = if is_large { graph.tree(next, &mut parts) } else { next };
        joined = graph.join(joined, next);
    }
    *rel = postponed.into_iter().rfold(joined.rel, |left, (right, on)| left.join(JoinKind::Left, right, on));
}

impl Graph<'_> {
    fn part(&self, rel: Rel) -> Part {
        Part { columns: output_set(&rel), size: self.sizes.of(&rel), rel }
    }

    /// Takes off the largest input the left joins that no condition here reads, outermost first.
    fn postpone_left_joins(&self, inputs: &mut [Rel]) -> Vec<(Rel, Vec<Expr>)> {
        let rows = |rel: &Rel| self.sizes.of(rel).unfiltered_rows;
        let largest = (0..inputs.len()).max_by(|&a, &b| rows(&inputs[a]).total_cmp(&rows(&inputs[b]))).unwrap_or(0);
        let shrinks = (0..inputs.len()).any(|at| at != largest && self.sizes.of(&inputs[at]).selectivity() < 1.0);
        let (mut postponed, mut read) = (Vec::new(), BTreeSet::new());
        self.conditions.iter().for_each(|condition| condition.add_columns_to(&mut read));
        while shrinks
            && let Rel::Join(join) = &mut inputs[largest]
            && is_movable(join, JoinKind::Left)
            && rows(&join.left) >= rows(&join.right)
            && read.is_disjoint(&output_set(&join.right))
        {
            postponed.push((join.right.take(), std::mem::take(&mut join.conditions)));
            inputs[largest] = join.left.take();
        }
        postponed
    }

    fn links(&self, a: &Part, b: &Part) -> bool {
        self.conditions.iter().any(|condition| as_key(condition, &a.columns, &b.columns).is_some())
    }

    fn join(&mut self, left: Part, right: Part) -> Part {
        let columns = &left.columns | &right.columns;
        let conditions = self.conditions.extract_if(.., |condition| condition.reads_only(&columns)).collect();
        self.part(left.rel.join(JoinKind::Inner, right.rel, conditions))
    }

    /// Joins to `root` all of `unplaced` that it is connected to. They are in order of size, largest first.
    fn tree(&mut self, root: Part, unplaced: &mut Vec<Part>) -> Part {
        let children: Vec<Part> = unplaced.extract_if(.., |part| self.links(&root, part)).collect();
        let mut branches: Vec<Part> = children.into_iter().map(|child| self.tree(child, unplaced)).collect();
        branches.stable_sort_by(|a, b| {
            (a.size.selectivity().total_cmp(&b.size.selectivity())).then(a.size.rows.total_cmp(&b.size.rows))
        });
        branches.into_iter().fold(root, |joined, branch| self.join(joined, branch))
    }
}

fn is_free_join(rel: &Rel) -> bool {
    matches!(rel, Rel::Join(join) if is_movable(join, JoinKind::Inner))
}

fn is_movable(join: &Join, kind: JoinKind) -> bool {
    join.kind == kind && join.hint.is_none() && !join.conditions.iter().any(Expr::is_volatile)
}

/// Down the left side only: a join on the right was put in brackets.
fn flatten(rel: Rel, inputs: &mut Vec<Rel>, conditions: &mut Vec<Expr>) {
    let is_free = is_free_join(&rel);
    match rel {
        Rel::Join(join) if is_free => {
            flatten(join.left, inputs, conditions);
            inputs.push(join.right);
            conditions.extend(join.conditions);
        }
        other => inputs.push(other),
    }
}

/// Moves a semi join against few rows below the inner join that it stands on, to the side that it filters.
fn push_semi_join(rel: &mut Rel, sizes: &Sizes) -> bool {
    let Rel::Join(semi) = rel else { return false };
    if semi.kind != JoinKind::Semi || !is_free_join(&semi.left) || semi.conditions.iter().any(Expr::is_volatile) {
        return false;
    }
    let (right_columns, right_rows) = (output_set(&semi.right), sizes.of(&semi.right).rows);
    let is_filtered = |side: &&mut Rel| {
        let (columns, size) = (&output_set(side) | &right_columns, sizes.of(side));
        size.is_large()
            && size.rows > right_rows
            && semi.conditions.iter().all(|condition| condition.reads_only(&columns))
    };
    let Some(side) = semi.left.inputs_mut().into_iter().find(is_filtered) else { return false };
    *side = side.take().join(JoinKind::Semi, semi.right.take(), std::mem::take(&mut semi.conditions));
    while push_semi_join(side, sizes) {}
    *rel = semi.left.take();
    true
}
