//! UNION, and INTERSECT and EXCEPT, which count each row's copies on both sides of a UNION ALL.

use skep_error::{Error, Result, Span, text};
use skep_parser::ast::{self, SetOperator};
use skep_plan::logical::Rel;
use skep_plan::{AggregateCall, ColumnId, Expr, Op, TableCall};
use skep_types::coercion::union_type;
use skep_types::{Comparison, HiveType};

use super::Nesting;
use crate::compiler::{Compiler, bigint, case, null};
use crate::scope::{Named, Relation, Scope};

impl Compiler<'_> {
    pub(super) fn set_operations(
        &mut self,
        first: &ast::Query,
        rest: &[ast::SetOperand],
        ordered: bool,
    ) -> Result<Relation> {
        // The sides lie next to each other, so only the one with the most joins counts towards the limit.
        let outside = self.joins;
        let side = |this: &mut Self, query: &ast::Query| {
            let most = std::mem::replace(&mut this.joins, outside);
            let relation = this.query(query, Nesting::Operand)?;
            this.joins = this.joins.max(most);
            Ok::<_, Error>((relation, query.span))
        };
        // A run of UNIONs becomes one, with at most one DISTINCT above it: the last, which does the work of all before.
        let mut run = vec![side(self, first)?];
        let mut distinct = false;
        for (at, operand) in rest.iter().enumerate() {
            let right = side(self, &operand.query)?;
            let is_union = operand.operator == SetOperator::Union;
            let mut ahead = rest[at..].iter().take_while(|later| later.operator == SetOperator::Union);
            if !is_union || (distinct && ahead.all(|later| later.all)) {
                self.count_join()?;
                run = vec![(self.union(run, distinct)?, first.span)];
            }
            distinct = is_union && !operand.all;
            self.union_aliases += usize::from(distinct);
            run.push(right);
            if !is_union {
                run = vec![(self.by_counts(run, operand)?, first.span)];
            }
        }
        let mut relation = self.union(run, distinct)?;
        self.union_aliases += usize::from(!distinct && !rest.is_empty()) + usize::from(ordered);
        let alias = format!("_u{}", self.union_aliases);
        relation.scope.0.iter_mut().for_each(|column| column.table = Some(alias.clone()));
        Ok(relation)
    }

    fn union(&mut self, mut inputs: Vec<(Relation, Span)>, distinct: bool) -> Result<Relation> {
        if inputs.len() == 1 {
            return Ok(inputs.remove(0).0);
        }
        let names: Vec<_> = inputs[0].0.scope.visible().map(|column| column.name.clone()).collect();
        let mut types = vec![HiveType::Void; names.len()];
        for (input, span) in &inputs {
            widen(&mut types, &names, &input.values(), *span)?;
        }
        let inputs = inputs.into_iter().map(|(input, _)| self.converted(input, &types)).collect();
        let columns: Vec<_> = names.iter().zip(types).map(|(name, ty)| self.columns.add(name, ty)).collect();
        let scope = self.scope_of(&columns);
        let relation = Relation { rel: Rel::Union { inputs, columns }, scope };
        Ok(if distinct { self.grouped_by_all(relation, Vec::new()) } else { relation })
    }

    /// The rows, and their columns cast to `types`.
    pub fn converted(&mut self, input: Relation, types: &[HiveType]) -> (Rel, Vec<ColumnId>) {
        let values = input.values();
        if values.iter().map(|value| &value.ty).eq(types) {
            let ids = input.ids();
            return (input.rel, ids);
        }
        let columns: Vec<_> = values.into_iter().zip(types).map(|(value, ty)| self.recast(value, ty)).collect();
        let ids = columns.iter().map(|(id, _)| *id).collect();
        (input.rel.project(columns), ids)
    }

    fn recast(&mut self, value: Expr, ty: &HiveType) -> (ColumnId, Expr) {
        let name = value.as_column().map_or("", |id| self.columns.name(id)).to_owned();
        (self.columns.add(name, ty.clone()), self.cast(value, ty))
    }

    pub(super) fn scope_of(&self, columns: &[ColumnId]) -> Scope {
        Scope(columns.iter().map(|&id| Named::new(None, self.columns.name(id), self.columns.read(id))).collect())
    }

    fn grouped_by_all(&mut self, input: Relation, calls: Vec<(ColumnId, AggregateCall)>) -> Relation {
        let keys: Vec<_> = input.values().into_iter().map(|value| (self.column_for("", &value), value)).collect();
        let scope = self.scope_of(&keys.iter().map(|(id, _)| *id).collect::<Vec<_>>());
        Relation { rel: Rel::Aggregate { input: Box::new(input.rel), keys, grouping: None, calls }, scope }
    }

    fn by_counts(&mut self, mut sides: Vec<(Relation, Span)>, operand: &ast::SetOperand) -> Result<Relation> {
        let span = operand.query.span;
        // Each side gets two more columns, of which only its own is not NULL.
        for (side, (relation, _)) in sides.iter_mut().enumerate() {
            let mut columns = self.passed_through(&relation.rel);
            for (tag, name) in ["left", "right"].into_iter().enumerate() {
                let (id, read) = self.new_column(name, HiveType::BigInt);
                columns.push((id, if tag == side { bigint(1) } else { null(&HiveType::BigInt) }));
                relation.scope.0.push(Named::new(None, name, read));
            }
            relation.rel = relation.rel.take().project(columns);
        }
        let mut both = self.union(sides, false)?;
        let tags = both.scope.0.split_off(both.scope.0.len() - 2);
        let count = |tag: Named| {
            let call = AggregateCall { name: "count".into(), arguments: vec![tag.value], distinct: false };
            (self.columns.add(format!("in_{}", tag.name), HiveType::BigInt), call)
        };
        let calls: Vec<_> = tags.into_iter().map(count).collect();
        let [left, right] = [0, 1].map(|side| self.columns.read(calls[side].0));
        let Relation { rel, scope } = self.grouped_by_all(both, calls);

        let greater = |a: &Expr, b: &Expr| Expr::test(Op::Compare(Comparison::Greater), vec![a.clone(), b.clone()]);
        let (kept, copies) = match operand.operator {
            SetOperator::Intersect => {
                let kept = vec![greater(&left, &bigint(0)), greater(&right, &bigint(0))];
                (kept, case(vec![(greater(&left, &right), right)], left))
            }
            _ if operand.all => (vec![greater(&left, &right)], self.call("-", vec![left, right], span)?),
            _ => (vec![greater(&bigint(1), &right)], left),
        };
        let rel = rel.filter(kept);
        if !operand.all {
            return Ok(Relation { rel, scope });
        }
        let columns = ["copies", "one"].map(|name| self.columns.add(name, HiveType::BigInt)).into();
        let call =
            TableCall { name: "replicate_rows".into(), arguments: vec![copies, bigint(1)], columns, outer: false };
        Ok(Relation { rel: Rel::Generate { input: Box::new(rel), call, lateral: true }, scope })
    }
}

/// Widens `types` to hold the columns of one more input.
fn widen(types: &mut [HiveType], names: &[String], values: &[Expr], span: Span) -> Result<()> {
    if values.len() != types.len() {
        return Err(Error::semantic("Schema of both sides of union should match.")
            .about(span)
            .with_hint(text!("Each side needs the same number of columns.", "两边的列数必须相同。")));
    }
    for ((ty, name), value) in types.iter_mut().zip(names).zip(values) {
        *ty = union_type(ty, &value.ty).ok_or_else(|| {
            let message = format!(
                "Schema of both sides of union should match: Column {name} is of type {ty} on first table and type {} on \
                 second table.",
                value.ty
            );
            Error::semantic(message).about(span).with_hint(text!("CAST one side to the other's type.", "请用 CAST 把两边转成同一类型。"))
        })?;
    }
    Ok(())
}
