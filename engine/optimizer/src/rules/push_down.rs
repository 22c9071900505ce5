//! Moves each condition as close to the scans as it can go, and into the joins that it connects.

use std::collections::BTreeSet;

use skep_error::Result;
use skep_plan::logical::{Join, JoinKind, Query, Rel};
use skep_plan::{ColumnId, Columns, Expr, Op};
use skep_settings::keys;
use skep_types::Comparison;

use super::simplify::implied_on;
use super::trees;
use crate::Environment;
use crate::join_keys::output_set;

pub fn apply(query: &mut Query, environment: &Environment) -> Result<()> {
    let columns = std::mem::take(&mut query.columns);
    let pusher = Pusher { columns: &columns, joins_only: !environment.settings.get(keys::PREDICATE_PUSHDOWN) };
    trees(query).for_each(|tree| pusher.push(tree, Vec::new()));
    query.columns = columns;
    Ok(())
}

struct Pusher<'a> {
    columns: &'a Columns,
    /// With `hive.optimize.ppd=false`, a WHERE still becomes the condition of the join that it is on.
    joins_only: bool,
}

impl Pusher<'_> {
    /// Leaves `rel` emitting only the rows that meet `conditions`.
    fn push(&self, rel: &mut Rel, mut conditions: Vec<Expr>) {
        if let Rel::Filter { input, predicate } = rel {
            let own = std::mem::replace(predicate, Expr::boolean(true)).into_conjuncts();
            *rel = input.take();
            return self.push(rel, [own, conditions].concat());
        }
        let mut moving = |can_move: &dyn Fn(&Expr) -> bool| -> Vec<Expr> {
            conditions
                .extract_if(.., |condition| !self.joins_only && !condition.is_volatile() && can_move(condition))
                .collect()
        };
        match rel {
            Rel::Project { input, columns } => {
                let is_stable = !columns.iter().any(|(_, expr)| expr.is_volatile());
                let computes = |id| columns.iter().any(|(column, expr)| *column == id && !expr.arguments.is_empty());
                let grows = |condition: &Expr| condition.contains(&|part| part.as_column().is_some_and(computes));
                self.push(input, rewritten(moving(&|it| is_stable && (super::is_small(it) || !grows(it))), columns));
            }
            Rel::Aggregate { input, keys, grouping, .. } => {
                let is_plain = grouping.is_none() && !keys.is_empty() && !keys.iter().any(|(_, key)| key.is_volatile());
                let ids = keys.iter().map(|(id, _)| *id).collect();
                self.push(input, rewritten(moving(&|condition| is_plain && condition.reads_only(&ids)), keys));
            }
            Rel::Window { input, partition_by, .. } => {
                let ids = partition_by.iter().filter_map(Expr::as_column).collect();
                self.push(input, moving(&|condition| condition.reads_only(&ids)));
            }
            Rel::Generate { input, .. } => {
                let ids = output_set(input);
                self.push(input, moving(&|condition| condition.reads_only(&ids)));
            }
            Rel::Shuffle { input, .. } => self.push(input, moving(&|_| true)),
            Rel::Union { inputs, columns } => {
                let moved = moving(&|_| true);
                for (input, sources) in inputs {
                    let definitions: Vec<_> =
                        columns.iter().zip(sources).map(|(id, source)| (*id, self.columns.read(*source))).collect();
                    self.push(input, rewritten(moved.clone(), &definitions));
                }
            }
            Rel::Join(join) => self.push_into_join(join, &mut conditions),
            _ => rel.inputs_mut().into_iter().for_each(|input| self.push(input, Vec::new())),
        }
        *rel = rel.take().filter(without_repeats(conditions));
    }

    /// Leaves in `above` what must stay above the join.
    fn push_into_join(&self, join: &mut Join, above: &mut Vec<Expr>) {
        let (left, right) = (output_set(&join.left), output_set(&join.right));
        drop_rejected_padding(join, above);
        let kind = join.kind;
        let mut on: Vec<Expr> =
            std::mem::take(&mut join.conditions).into_iter().flat_map(Expr::into_conjuncts).collect();
        if kind == JoinKind::Inner {
            let is_one_sided = |condition: &Expr| condition.reads_only(&left) || condition.reads_only(&right);
            on.extend(
                above.extract_if(.., |condition| {
                    !(condition.is_volatile() || self.joins_only && is_one_sided(condition))
                }),
            );
        }
        let take = |from: &mut Vec<Expr>, side, is_allowed: bool| -> Vec<Expr> {
            from.extract_if(.., |condition| is_allowed && !condition.is_volatile() && condition.reads_only(side))
                .collect()
        };
        // A side whose unmatched rows are kept takes conditions from WHERE; any other side takes them from ON.
        let keeps_left = !matches!(kind, JoinKind::Inner | JoinKind::Right | JoinKind::Semi);
        let keeps_right = matches!(kind, JoinKind::Right | JoinKind::Full);
        let mut to_left = take(above, &left, !keeps_right && !self.joins_only);
        let mut to_right = take(above, &right, kind == JoinKind::Right && !self.joins_only);
        to_left.extend(take(&mut on, &left, !keeps_left));
        to_right.extend(take(&mut on, &right, !keeps_right));
        // An OR that spans both sides stays, but what it says of each side alone can go ahead of it.
        let parts = |side| {
            on.iter()
                .filter(|condition| condition.op == Op::Or)
                .map(move |or| implied_on(or, side))
                .filter(|part| part.as_literal().is_none())
        };
        to_left.extend(parts(&left).filter(|_| !keeps_left));
        to_right.extend(parts(&right).filter(|_| !keeps_right));
        let (for_right, for_left) = (implied(&to_left, &on, &right), implied(&to_right, &on, &left));
        to_right.extend(for_right.into_iter().filter(|_| !keeps_right));
        to_left.extend(for_left.into_iter().filter(|_| !keeps_left));
        for (side, keeps_all) in [(&mut join.left, keeps_left), (&mut join.right, keeps_right)] {
            if !keeps_all && !self.joins_only {
                drop_padding_below(side, &on);
            }
        }
        join.conditions = without_repeats(on);
        self.push(&mut join.left, to_left);
        self.push(&mut join.right, to_right);
    }
}

/// Makes an outer join an inner one, where `conditions` reject the rows that it would pad with NULLs.
fn drop_rejected_padding(join: &mut Join, conditions: &[Expr]) {
    let rejects = |side| {
        let columns = output_set(side);
        conditions.iter().any(|condition| rejects_nulls(condition, &columns))
    };
    join.kind = match join.kind {
        JoinKind::Left if rejects(&join.right) => JoinKind::Inner,
        JoinKind::Right if rejects(&join.left) => JoinKind::Inner,
        JoinKind::Full => match (rejects(&join.left), rejects(&join.right)) {
            (true, true) => JoinKind::Inner,
            (true, false) => JoinKind::Left,
            (false, true) => JoinKind::Right,
            (false, false) => JoinKind::Full,
        },
        kind => kind,
    };
}

fn drop_padding_below(rel: &mut Rel, conditions: &[Expr]) {
    if let Rel::Join(join) = rel {
        drop_rejected_padding(join, conditions);
        drop_padding_below(&mut join.left, conditions);
        drop_padding_below(&mut join.right, conditions);
    }
}

fn rewritten(mut conditions: Vec<Expr>, definitions: &[(ColumnId, Expr)]) -> Vec<Expr> {
    conditions.iter_mut().for_each(|condition| condition.define(definitions));
    conditions.into_iter().flat_map(Expr::into_conjuncts).collect()
}

fn without_repeats(conditions: Vec<Expr>) -> Vec<Expr> {
    let mut seen = std::collections::HashSet::new();
    conditions.into_iter().filter(|condition| condition.is_volatile() || seen.insert(condition.clone())).collect()
}

/// From `a > 5` and the join's `a = b`, that `b > 5` on the `other` side. It is what prunes that side's partitions.
fn implied(conditions: &[Expr], on: &[Expr], other: &BTreeSet<ColumnId>) -> Vec<Expr> {
    let equalities = on.iter().filter(|condition| condition.op == Op::Compare(Comparison::Equal));
    let twins: Vec<(ColumnId, Expr)> = equalities
        .flat_map(|equality| {
            [(&equality.arguments[0], &equality.arguments[1]), (&equality.arguments[1], &equality.arguments[0])]
        })
        .filter(|(ours, theirs)| ours.ty == theirs.ty && theirs.as_column().is_some_and(|id| other.contains(&id)))
        .filter_map(|(ours, theirs)| Some((ours.as_column()?, theirs.clone())))
        .collect();
    let ids = twins.iter().map(|(id, _)| *id).collect();
    let is_cheap = |condition: &Expr| !condition.contains(&|expr| matches!(expr.op, Op::Call { .. }));
    rewritten(
        conditions.iter().filter(|condition| condition.reads_only(&ids) && is_cheap(condition)).cloned().collect(),
        &twins,
    )
}

/// Whether the condition cannot be TRUE when all of `side` is NULL, which makes an outer join an inner one.
fn rejects_nulls(condition: &Expr, side: &BTreeSet<ColumnId>) -> bool {
    let arguments = &condition.arguments;
    match &condition.op {
        Op::And => arguments.iter().any(|term| rejects_nulls(term, side)),
        Op::Or => arguments.iter().all(|term| rejects_nulls(term, side)),
        Op::Not if arguments[0].op == Op::IsNull => is_null_with(&arguments[0].arguments[0], side),
        _ => is_null_with(condition, side),
    }
}

fn is_null_with(expr: &Expr, side: &BTreeSet<ColumnId>) -> bool {
    match &expr.op {
        Op::Column(id) => side.contains(id),
        Op::Compare(Comparison::NullSafeEqual) => false,
        Op::Compare(_) => expr.arguments.iter().any(|argument| is_null_with(argument, side)),
        Op::Cast | Op::Not | Op::In | Op::Member(_) => is_null_with(&expr.arguments[0], side),
        _ => false,
    }
}
