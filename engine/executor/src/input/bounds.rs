//! The ranges of values that a scan's filter lets through, by which ORC and Parquet skip parts of a file.

use skep_formats::Bound;
use skep_plan::operator::OperatorKind;
use skep_plan::task::{Piece, Program};
use skep_plan::{Expr, Op, ScanColumn};
use skep_types::{Comparison, Value};

pub fn bounds(piece: &Piece, program: &Program, columns: &[ScanColumn]) -> Vec<Bound> {
    let [scan, next, ..] = &program.operators[..] else { return Vec::new() };
    let (OperatorKind::Filter { predicate }, [_]) = (&next.kind, &scan.children[..]) else { return Vec::new() };
    let field_of = |expr: &Expr| match columns[scan.output.iter().position(|(id, _)| Some(*id) == expr.as_column())?] {
        ScanColumn::Stored(field) => (piece.fields.get(field)?.ty == expr.ty).then_some(field),
        _ => None,
    };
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
        Some(Bound { field: field_of(column)?, min, max })
    };
    let conditions = if predicate.op == Op::And { &predicate.arguments[..] } else { std::slice::from_ref(predicate) };
    conditions.iter().filter_map(bound).collect()
}
