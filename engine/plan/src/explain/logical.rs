//! The relational tree as indented text, for EXPLAIN LOGICAL and for showing what each rule changed.

use super::expression::{Names, list};
use super::operator::{join_name, sort_key, window_call};
use crate::logical::{Distribution, Query, Rel};
use crate::{ColumnId, Expr, SortKey};

pub fn logical_tree(query: &Query) -> String {
    let names = Names(&query.columns);
    let mut text = String::new();
    for sink in &query.sinks {
        let target = sink.files.as_ref().map_or("Return".into(), |files| format!("Write {}:", files.name));
        text += &format!("{target} {}\n", names.columns(sink.columns.iter().copied()));
        write(&sink.input, names, 1, &mut text);
    }
    if let Some(source) = &query.source {
        text += "Source\n";
        write(source, names, 1, &mut text);
    }
    for (index, stored) in query.stored.iter().enumerate() {
        text += &format!("Stored {index}\n");
        write(stored, names, 1, &mut text);
    }
    text
}

fn write(rel: &Rel, names: Names, depth: usize, text: &mut String) {
    *text += &format!("{}{}\n", "  ".repeat(depth), node(rel, names).trim_end());
    rel.inputs().into_iter().for_each(|input| write(input, names, depth + 1, text));
}

fn node(rel: &Rel, names: Names) -> String {
    let define = |id: ColumnId, text: String| {
        if text == names.column(id) { text } else { format!("{text} AS {}", names.column(id)) }
    };
    let defined =
        |columns: &[(ColumnId, Expr)]| list(columns.iter().map(|(id, expr)| define(*id, names.expr(expr))), ", ");
    let clause = |word: &str, text: String| if text.is_empty() { text } else { format!("{word} {text} ") };
    let sorted = |word, keys: &[SortKey]| {
        clause(word, list(keys.iter().map(|key| sort_key(&names.expr(&key.expr), key.direction)), ", "))
    };
    match rel {
        Rel::Scan(scan) => {
            let partitions = list(scan.partitions.iter().flatten().map(|partition| partition.name.clone()), ", ");
            let files: usize = scan.partitions.iter().flatten().map(|partition| partition.files.len()).sum();
            let files = if scan.partitions.is_some() { format!("({files} file(s))") } else { String::new() };
            let (table, columns) = (format!("{}.{}", scan.database, scan.table), names.columns(rel.output()));
            format!("Scan {table}: {columns} {}{files}", clause("IN", partitions))
        }
        Rel::Values { rows, .. } => format!("Values: {} row(s)", rows.len()),
        Rel::Source { .. } => "Source".into(),
        Rel::Stored { index, .. } => format!("Stored {index}"),
        Rel::Filter { predicate, .. } => format!("Filter {}", names.expr(predicate)),
        Rel::Project { columns, .. } => format!("Project {}", defined(columns)),
        Rel::Join(join) => format!("{} {}", join_name(join.kind), clause("ON", names.exprs(&join.conditions))),
        Rel::Aggregate { keys, calls, .. } => {
            let calls = list(calls.iter().map(|(id, call)| define(*id, names.aggregate(call))), ", ");
            format!("Aggregate {calls} {}", clause("BY", defined(keys)))
        }
        Rel::Window { partition_by, order_by, calls, .. } => {
            let calls = list(calls.iter().map(|(id, call)| define(*id, window_call(call, names))), ", ");
            format!(
                "Window {calls} {}{}",
                clause("PARTITION BY", names.exprs(partition_by)),
                sorted("ORDER BY", order_by)
            )
        }
        Rel::Script { call, .. } => format!("Transform {} using {}", names.exprs(&call.arguments), call.command),
        Rel::Generate { call, .. } => format!("Generate {}({})", call.name, names.exprs(&call.arguments)),
        Rel::Shuffle { distribution: Distribution::Single, sort_by, .. } => sorted("Order by", sort_by),
        Rel::Shuffle { distribution: Distribution::Any, sort_by, .. } => sorted("Sort by", sort_by),
        Rel::Shuffle { distribution: Distribution::Hash(keys), sort_by, .. } => {
            format!("Distribute by {} {}", names.exprs(keys), sorted("SORT BY", sort_by))
        }
        Rel::Limit { offset: 0, count, .. } => format!("Limit {count}"),
        Rel::Limit { offset, count, .. } => format!("Limit {offset}, {count}"),
        Rel::Union { .. } => "Union all".into(),
    }
}
