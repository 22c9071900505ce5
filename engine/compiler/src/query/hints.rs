//! MAPJOIN and STREAMTABLE hints.

use skep_error::{Error, Result};
use skep_parser::ast::{Hint, Ident};
use skep_plan::logical::{JoinHint, JoinKind, Rel, Side};
use skep_settings::keys;

use crate::compiler::Compiler;
use crate::scope::{Relation, Scope};

fn tables<'a>(hints: &'a [Hint], hint_name: &'a str) -> impl Iterator<Item = &'a Ident> {
    hints.iter().filter(move |hint| hint.name.name == hint_name).flat_map(|hint| &hint.arguments)
}

/// Whether the hint names every table of `scope`.
fn covers(hints: &[Hint], hint_name: &str, scope: &Scope) -> bool {
    scope.0.iter().all(|column| tables(hints, hint_name).any(|table| column.is_in(&table.name)))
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
            return Err(Error::coded(
                10227,
                "Not all clauses are supported with mapjoin hint. Please remove mapjoin hint.",
            ));
        }
        let keeps_all_rows = |side| {
            matches!((kind, side), (JoinKind::Full, _) | (JoinKind::Left, Side::Left) | (JoinKind::Right, Side::Right))
        };
        match named("mapjoin").find(|&side| !keeps_all_rows(side)) {
            None if self.enabled(keys::SORT_MERGE_JOIN) || self.planner.is_cost_based() => Ok(None),
            Some(side) => Ok(Some(JoinHint::MapJoin(side))),
            None => Err(Error::coded(10057, "MAPJOIN cannot be performed with OUTER JOIN")),
        }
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
