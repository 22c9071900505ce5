//! Which of the user's scripts some operators call.

use skep_functions::scripts::Scripts;
use skep_plan::operator::{Operator, OperatorKind};
use skep_plan::{Op, WindowFunction};

pub fn called_by<'a>(operators: impl IntoIterator<Item = &'a Operator>, scripts: &Scripts) -> Scripts {
    if scripts.is_empty() {
        return Scripts::default();
    }
    let mut names = Vec::new();
    for Operator { kind, .. } in operators {
        let mut expressions = kind.expressions();
        match kind {
            OperatorKind::Join(join) => expressions.extend(join.keys.iter().map(|key| &key.held)),
            OperatorKind::GroupBy(group_by) => names.extend(group_by.calls.iter().map(|(call, _)| &call.name)),
            OperatorKind::Window { calls, .. } => names.extend(calls.iter().filter_map(|call| match &call.function {
                WindowFunction::Aggregate { name, .. } => Some(name),
                _ => None,
            })),
            OperatorKind::Generate { call, .. } => names.push(&call.name),
            OperatorKind::Script(call) => names.push(&call.command),
            _ => {}
        }
        while let Some(expr) = expressions.pop() {
            names.extend(if let Op::Call { name, .. } = &expr.op { Some(name) } else { None });
            expressions.extend(&expr.arguments);
        }
    }
    Scripts(scripts.0.iter().filter(|script| names.contains(&&script.name)).cloned().collect())
}
