//! MAPJOIN and STREAMTABLE hints.

use skep_error::{Error, Result};
use skep_metastore::Bucketing;
use skep_parser::ast::{Hint, Ident};
use skep_plan::logical::{Join, JoinHint, JoinKind, Rel, Side};
use skep_plan::{Expr, Op};
use skep_settings::keys;
use skep_types::Comparison;

use crate::compiler::Compiler;
use crate::scope::{Relation, Scope};

fn tables<'a>(hints: &'a [Hint], hint_name: &'a str) -> impl Iterator<Item = &'a Ident> {
    hints.iter().filter(move |hint| hint.name.name == hint_name).flat_map(|hint| &hint.arguments)
}

/// Whether the hint names every table of `scope`.
fn covers(hints: &[Hint], hint_name: &str, scope: &Scope) -> bool {
    scope.0.iter().all(|column| tables(hints, hint_name).any(|table| column.is_in(&table.name)))
}

fn is_map_join(join: &Join) -> bool {
    matches!(join.hint, Some(JoinHint::MapJoin(_)))
}

/// Both sides of each equality between things that are not constant, without the cast to a common type.
fn key_parts(join: &Join) -> impl Iterator<Item = &Expr> {
    let terms = join
        .conditions
        .iter()
        .flat_map(|term| if term.op == Op::And { &term.arguments[..] } else { std::slice::from_ref(term) });
    let is_key = |term: &&Expr| {
        matches!(term.op, Op::Compare(Comparison::Equal | Comparison::NullSafeEqual))
            && term.arguments.iter().all(|side| side.as_literal().is_none())
    };
    let sides = terms.filter(is_key).flat_map(|term| &term.arguments);
    sides.map(|side| if side.op == Op::Cast { &side.arguments[0] } else { side })
}

fn not_with_hint() -> Error {
    Error::coded(10227, "Not all clauses are supported with mapjoin hint. Please remove mapjoin hint.")
}

impl Compiler<'_> {
    pub(super) fn join_hint(
        &mut self,
        hints: &[Hint],
        kind: JoinKind,
        left: &Relation,
        right: &Relation,
    ) -> Result<Option<JoinHint>> {
        let sides = [(Side::Right, right), (Side::Left, left)];
        let named = |hint_name| {
            sides.into_iter().filter(move |(_, side)| covers(hints, hint_name, &side.scope)).map(|(side, _)| side)
        };
        if self.enabled(keys::IGNORE_MAP_JOIN_HINT) || named("mapjoin").next().is_none() {
            return Ok(named("streamtable").next().map(JoinHint::Stream));
        }
        let needs_reducer = |rel: &Rel| matches!(rel, Rel::Aggregate { .. } | Rel::Shuffle { .. } | Rel::Union { .. });
        if sides.iter().any(|(_, side)| side.rel.contains(&needs_reducer)) && !self.planner.is_cost_based() {
            return Err(not_with_hint());
        }
        let keeps_all_rows = |side| {
            matches!((kind, side), (JoinKind::Full, _) | (JoinKind::Left, Side::Left) | (JoinKind::Right, Side::Right))
        };
        match named("mapjoin").find(|&side| !keeps_all_rows(side)) {
            None if self.enabled(keys::SORT_MERGE_JOIN) && sides.iter().all(|(_, side)| self.is_sorted(&side.rel)) => {
                Ok(None)
            }
            None if self.planner.is_cost_based() => Ok(None),
            None if self.enabled(keys::SORT_MERGE_JOIN) => {
                let streamed = if kind == JoinKind::Right { left } else { right };
                let alias = streamed.scope.0.iter().find_map(|column| column.table.as_deref()).unwrap_or_default();
                Err(Error::coded(10246, format!("{alias} table chosen for streaming is not valid")))
            }
            Some(side) => Ok(Some(JoinHint::MapJoin(side))),
            None => Err(Error::coded(10057, "MAPJOIN cannot be performed with OUTER JOIN")),
        }
    }

    /// That of the one table which `rel` reads.
    fn bucketing(&self, rel: &Rel) -> Option<&Bucketing> {
        let Rel::Scan(scan) = rel else {
            return if let [only] = rel.inputs()[..] { self.bucketing(only) } else { None };
        };
        self.env.metastore.table(&scan.database, &scan.table)?.storage.bucketing.as_ref()
    }

    fn is_sorted(&self, rel: &Rel) -> bool {
        match rel {
            Rel::Scan(_) => self.bucketing(rel).is_some_and(|bucketing| !bucketing.sorted_by.is_empty()),
            _ => rel.inputs().into_iter().all(|input| self.is_sorted(input)),
        }
    }

    /// Hive lets a hinted join neither follow nor feed another, unless a shared key makes one join of them.
    pub(super) fn check_hinted(&mut self, join: &Join) -> Result<()> {
        if self.enabled(keys::IGNORE_MAP_JOIN_HINT) {
            return Ok(());
        }
        let (mut first, mut sources, mut has_hint) = (join, vec![&join.right], is_map_join(join));
        while let Rel::Join(inner) = &first.left
            && key_parts(first).any(|part| key_parts(inner).any(|other| part == other))
        {
            (first, has_hint) = (inner, has_hint || is_map_join(inner));
            sources.push(&first.right);
        }
        sources.push(&first.left);
        let conflicts = |rel: &Rel| matches!(rel, Rel::Join(inner) if has_hint || is_map_join(inner));
        if sources.iter().any(|source| source.contains(&conflicts)) && !self.planner.is_cost_based() {
            return Err(not_with_hint());
        }

        let insists = self.enabled(keys::BUCKET_MAP_JOIN) && self.enabled(keys::ENFORCE_BUCKET_MAP_JOIN);
        let is_key = |name: &String| {
            key_parts(join).any(|part| part.as_column().is_some_and(|id| self.columns.name(id) == name))
        };
        let count = |rel| self.bucketing(rel).filter(|by| by.columns.iter().all(is_key)).map(|by| by.count);
        let is_aligned =
            || count(&join.left).zip(count(&join.right)).is_some_and(|(a, b)| a.max(b).is_multiple_of(a.min(b)));
        if insists && is_map_join(join) && sources.len() == 2 && !is_aligned() {
            return Err(Error::coded(
                10136,
                "Bucketed mapjoin cannot be performed. This can be due to multiple reasons:  . Join columns dont match \
                 bucketed columns.  . Number of buckets are not a multiple of each other. If you really want to perform \
                 the operation, either remove the mapjoin hint from your query or set hive.enforce.bucketmapjoin to false.",
            ));
        }
        Ok(())
    }

    /// One of the joined tables has to be streamed.
    pub(super) fn check_map_tables(&self, hints: &[Hint], joined: &Relation) -> Result<()> {
        let is_semi = matches!(&joined.rel, Rel::Join(join) if join.kind == JoinKind::Semi);
        if self.enabled(keys::IGNORE_MAP_JOIN_HINT) || is_semi || !covers(hints, "mapjoin", &joined.scope) {
            return Ok(());
        }
        let names = tables(hints, "mapjoin").map(|table| table.name.as_str()).collect::<Vec<_>>().join(", ");
        Err(Error::coded(10058, format!("All tables are specified as map-table for join [{names}]")))
    }
}
