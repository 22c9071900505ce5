//! The ranges of values that a scan's filter and joins let through, by which parts of a file are skipped.

use std::rc::Rc;

use skep_formats::Bound;
use skep_plan::logical::JoinKind;
use skep_plan::operator::OperatorKind;
use skep_plan::task::{Piece, Program};
use skep_plan::{Expr, Op, ScanColumn};
use skep_types::{Comparison, Value};

use super::piece::scan_columns;
use crate::operators::HeldTable;

/// The position of the field that `expr` is, if the file has it with the same type.
fn field_of(expr: &Expr, piece: &Piece, program: &Program) -> Option<usize> {
    match scan_columns(program)[program.schema.iter().position(|(id, _)| Some(*id) == expr.as_column())?] {
        ScanColumn::Stored(field) => (piece.fields.get(field)?.ty == expr.ty).then_some(field),
        _ => None,
    }
}

pub fn filter_bounds(piece: &Piece, program: &Program) -> Vec<Bound> {
    let [scan, next, ..] = &program.operators[..] else { return Vec::new() };
    let (OperatorKind::Filter { predicate }, [_]) = (&next.kind, &scan.children[..]) else { return Vec::new() };
    let bound = |condition: &Expr| {
        use Comparison::*;
        let at = condition.arguments.iter().position(|argument| argument.as_column().is_some())?;
        let column = &condition.arguments[at];
        let others = condition.arguments.iter().enumerate().filter(|(other, _)| *other != at);
        let constants: Vec<&Value> =
            others.map(|(_, other)| other.as_literal().filter(|_| other.ty == column.ty)).collect::<Option<_>>()?;
        let (least, most) = ((*constants.iter().min()?).clone(), (*constants.iter().max()?).clone());
        let (min, max) = match (&condition.op, at) {
            (Op::Compare(Equal), _) | (Op::In, 0) => (least, most),
            (Op::Compare(Less | LessOrEqual), 0) | (Op::Compare(Greater | GreaterOrEqual), 1) => (Value::Null, most),
            (Op::Compare(Greater | GreaterOrEqual), 0) | (Op::Compare(Less | LessOrEqual), 1) => (least, Value::Null),
            _ => return None,
        };
        Some(Bound { field: field_of(column, piece, program)?, min, max })
    };
    let conditions = if predicate.op == Op::And { &predicate.arguments[..] } else { std::slice::from_ref(predicate) };
    conditions.iter().filter_map(bound).collect()
}

/// Those of the map joins that every row meets before anything else could depend on it. `held` has each join's table.
pub fn join_bounds(piece: &Piece, program: &Program, held: &[Rc<HeldTable>]) -> Vec<Bound> {
    let (mut bounds, mut held) = (Vec::new(), held.iter());
    for (parent, operator) in program.operators.iter().zip(&program.operators[1..]) {
        if parent.children != [operator.id] || operator.kind.expressions().into_iter().any(Expr::is_volatile) {
            break;
        }
        let join = match &operator.kind {
            OperatorKind::Filter { .. } | OperatorKind::Select { .. } => continue,
            OperatorKind::Join(join) if !matches!(join.kind, JoinKind::Full | JoinKind::Single) => join,
            _ => break,
        };
        let Some(table) = held.next().filter(|_| join.kind.needs_a_match()) else { continue };
        for (key, ends) in join.keys.iter().zip(&table.key_ends).filter(|(key, _)| !key.null_safe) {
            let found = field_of(&key.streamed, piece, program).zip(*ends);
            bounds.extend(found.map(|(field, (min, max))| Bound {
                field,
                min: Value::long(min),
                max: Value::long(max),
            }));
        }
    }
    bounds
}
