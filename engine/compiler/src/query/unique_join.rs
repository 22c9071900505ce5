//! UNIQUEJOIN: the rows for each key that every table has, or that some PRESERVE table has.

use skep_error::{Error, Result, Span};
use skep_parser::ast::UniqueJoinInput;
use skep_plan::logical::JoinKind;
use skep_plan::{Expr, Op};
use skep_types::coercion::comparison_type;
use skep_types::{Comparison, HiveType};

use super::Around;
use crate::compiler::Compiler;
use crate::scope::Relation;

impl Compiler<'_> {
    pub(super) fn unique_join(&mut self, inputs: &[UniqueJoinInput], span: Span) -> Result<Relation> {
        self.planner.decline();
        let invalid = || Error::semantic("Tables with different or invalid number of keys in UNIQUEJOIN").about(span);
        let mut joined: Option<Relation> = None;
        // Each table's keys, and whether a joined row has a row of it.
        let (mut keys, mut present) = (Vec::<Vec<Expr>>::new(), Vec::new());
        for input in inputs {
            self.count_join()?;
            if input.keys.len() != inputs[0].keys.len() {
                return Err(invalid());
            }
            let Relation { rel, mut scope } = self.source(&input.source, Around::default())?;
            let own: Vec<_> = input.keys.iter().map(|key| self.scalar(key, &scope)).collect::<Result<_>>()?;
            let (marker, read) = self.new_column("present", HiveType::Boolean);
            let mut columns = self.passed_through(&rel);
            columns.push((marker, Expr::boolean(true)));
            let rel = rel.project(columns);
            present.push(Expr::test(Op::Not, vec![Expr::test(Op::IsNull, vec![read])]));
            joined = Some(match joined {
                None => Relation { rel, scope },
                Some(mut left) => {
                    let conditions =
                        own.iter().enumerate().map(|(at, key)| matches_any(keys.iter().map(|known| &known[at]), key));
                    let conditions = conditions.collect::<Option<_>>().ok_or_else(invalid)?;
                    left.scope.0.append(&mut scope.0);
                    Relation { rel: left.rel.join(JoinKind::Full, rel, conditions), scope: left.scope }
                }
            });
            keys.push(own);
        }
        let Relation { rel, scope } = joined.ok_or_else(invalid)?;
        let preserved = inputs.iter().zip(&present).filter(|(input, _)| input.preserve).map(|(_, test)| test.clone());
        let mut reasons: Vec<_> = preserved.chain(Expr::all(present.clone())).collect();
        let kept = if reasons.len() > 1 { Some(Expr::test(Op::Or, reasons)) } else { reasons.pop() };
        Ok(Relation { rel: rel.filter(kept.into_iter().collect()), scope })
    }
}

/// `key` equals whichever of the `earlier` keys a joined row has.
fn matches_any<'a>(earlier: impl Iterator<Item = &'a Expr> + Clone, key: &Expr) -> Option<Expr> {
    let ty = earlier.clone().try_fold(key.ty.clone(), |ty, other| comparison_type(&ty, &other.ty))?;
    let mut earlier: Vec<_> = earlier.map(|other| other.clone().cast(&ty)).collect();
    let known = if earlier.len() > 1 { Expr::new(Op::Coalesce, ty.clone(), earlier) } else { earlier.pop()? };
    Some(Expr::test(Op::Compare(Comparison::Equal), vec![known, key.clone().cast(&ty)]))
}
