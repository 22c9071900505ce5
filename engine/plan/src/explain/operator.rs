//! Each operator's name and details in EXPLAIN.

use skep_types::Direction;

use super::expression::{Names, list};
use super::{Details, Phase};
use crate::jobs::{Plan, Source};
use crate::logical::JoinKind;
use crate::operator::{
    BucketJoin, Destination, GroupBy, GroupMode, HeldSide, Join, Operator, OperatorKind, Partitioning, ReduceOutput,
    Schema,
};
use crate::{AggregateCall, ColumnId, DataFile, Frame, FrameUnit, Scan, WindowCall, WindowFunction};

pub fn describe(
    plan: &Plan,
    operator: &Operator,
    input: &Schema,
    source: Option<&Source>,
    phase: Phase,
) -> (&'static str, Details) {
    let names = Names(&plan.columns);
    let output = ("outputColumnNames", names.columns(operator.output.iter().map(|(id, _)| *id)));
    let (name, mut details) = match &operator.kind {
        OperatorKind::TableScan { .. } => ("TableScan", source.map_or_else(Vec::new, |source| scan(source, output.1))),
        OperatorKind::Filter { predicate } => ("Filter Operator", vec![("predicate", names.typed([predicate]))]),
        OperatorKind::Select { expressions } => {
            ("Select Operator", vec![("expressions", names.typed(expressions)), output])
        }
        OperatorKind::GroupBy(group_by) => ("Group By Operator", [grouping(group_by, names), vec![output]].concat()),
        OperatorKind::ReduceOutput(shuffle) => {
            ("Reduce Output Operator", reduce_output(shuffle, &operator.output, names))
        }
        OperatorKind::Join(join) => {
            let name = match (join.held, join.by_bucket) {
                (_, Some(BucketJoin { merges: true, .. })) => "Sorted Merge Bucket Map Join Operator",
                (HeldSide::Broadcast(_), _) => "Map Join Operator",
                (HeldSide::Shuffled(_), _) => "Join Operator",
            };
            (name, [joining(join, names), vec![output]].concat())
        }
        OperatorKind::Window { partition_by, order_by, calls } => {
            let calls = ("window functions", list(calls.iter().map(|call| window_call(call, names)), ", "));
            let order = list(order_by.iter().map(|&(id, direction)| sort_key(&names.column(id), direction)), ", ");
            (
                "PTF Operator",
                vec![calls, ("partition by", names.columns(partition_by.iter().copied())), ("order by", order)],
            )
        }
        OperatorKind::Generate { call, lateral } => {
            let outer = ("outer lateral view", if call.outer { "true" } else { "" }.into());
            let details =
                vec![("function name", call.name.clone()), ("arguments", names.typed(&call.arguments)), outer, output];
            (if *lateral { "Lateral View Join Operator" } else { "UDTF Operator" }, details)
        }
        OperatorKind::Script(call) => ("Transform Operator", vec![("command", call.command.clone()), output]),
        OperatorKind::Union => ("Union", Vec::new()),
        OperatorKind::Limit { offset, count } => {
            let offset = Some(offset).filter(|&&offset| offset > 0).map(u64::to_string).unwrap_or_default();
            ("Limit", vec![("Number of rows", count.to_string()), ("Offset of rows", offset)])
        }
        OperatorKind::FileOutput(Destination::Scratch(_)) if phase == Phase::Client => ("ListSink", Vec::new()),
        OperatorKind::FileOutput(Destination::Scratch(_)) => {
            ("File Output Operator", vec![("destination", "scratch memory".into())])
        }
        OperatorKind::FileOutput(Destination::HashTable(_)) => {
            ("HashTable Sink Operator", vec![("columns", names.columns(input.iter().map(|(id, _)| *id)))])
        }
        OperatorKind::FileOutput(Destination::Files { layout, .. }) => {
            let partitions = names.columns(input[layout.fields.len()..].iter().map(|(id, _)| *id));
            let (name, format) = (("name", layout.name.clone()), &layout.format);
            let formats = [("output format", format.output_format.clone()), ("serde", format.serde.clone())];
            ("File Output Operator", [[name, ("dynamic partitions", partitions)], formats].concat())
        }
    };
    details.retain(|(_, value)| !value.is_empty());
    (name, details)
}

fn scan(source: &Source, columns: String) -> Details {
    match source {
        Source::Table(scan) => [vec![("alias", scan.alias.clone()), ("columns", columns)], files_read(scan)].concat(),
        Source::Values(rows) => vec![("alias", "_dummy_table".into()), ("rows", rows.len().to_string())],
        Source::Scratch(_) => Vec::new(),
    }
}

fn files_read(scan: &Scan) -> Details {
    let partitions = || scan.partitions.iter().flatten();
    let files = || partitions().flat_map(|partition| &partition.files);
    let bytes: u64 = files().map(DataFile::length).sum();
    let size = format!("Num files: {} Data size: {bytes}", files().count());
    vec![("partitions", list(partitions().map(|partition| partition.name.clone()), ", ")), ("Statistics", size)]
}

fn grouping(group_by: &GroupBy, names: Names) -> Details {
    let aggregation = |(call, partial): &(AggregateCall, Option<ColumnId>)| match partial {
        Some(id) => format!("{}(VALUE.{})", call.name, names.column(*id)),
        None => names.aggregate(call),
    };
    let merges = group_by.calls.iter().any(|(_, partial)| partial.is_some());
    let mode = match group_by.mode {
        GroupMode::Hash => "hash",
        GroupMode::Partials if merges => "partials",
        GroupMode::Partials => "partial1",
        GroupMode::Final if merges || group_by.calls.iter().all(|(call, _)| call.distinct) => "mergepartial",
        GroupMode::Final => "complete",
    };
    let sets = group_by.grouping.iter().flat_map(|grouping| &grouping.sets).map(u64::to_string);
    vec![
        ("aggregations", list(group_by.calls.iter().map(aggregation), ", ")),
        ("keys", names.typed(&group_by.keys)),
        ("grouping sets", list(sets, ", ")),
        ("mode", mode.into()),
    ]
}

fn reduce_output(shuffle: &ReduceOutput, output: &Schema, names: Names) -> Details {
    let columns = || output.iter().map(|(id, _)| *id).zip(&shuffle.expressions);
    let expr = |wanted: ColumnId| columns().find(|(id, _)| *id == wanted).map(|(_, expr)| expr);
    let partitioning = match &shuffle.partitioning {
        Partitioning::Hash { columns, .. } => names.typed(columns.iter().copied().filter_map(expr)),
        Partitioning::Random => "rand() (type: double)".into(),
    };
    let values = columns().filter(|(id, _)| !shuffle.sort.iter().any(|(key, _)| key == id));
    vec![
        ("key expressions", names.typed(shuffle.sort.iter().filter_map(|(id, _)| expr(*id)))),
        (
            "sort order",
            shuffle.sort.iter().map(|(_, direction)| if direction.descending { '-' } else { '+' }).collect(),
        ),
        ("Map-reduce partition columns", partitioning),
        ("TopN", shuffle.top.map(|top| top.to_string()).unwrap_or_default()),
        ("value expressions", names.typed(values.map(|(_, expr)| expr))),
    ]
}

fn joining(join: &Join, names: Names) -> Details {
    vec![
        ("condition map", format!("{} 0 to 1", join_name(join.kind))),
        ("keys 0", names.typed(join.keys.iter().map(|key| &key.streamed))),
        ("keys 1", names.typed(join.keys.iter().map(|key| &key.held))),
        ("BucketMapJoin", join.by_bucket.map_or("", |_| "true").into()),
        ("residual filter predicates", names.exprs(&join.residual)),
    ]
}

pub fn join_name(kind: JoinKind) -> &'static str {
    match kind {
        JoinKind::Inner => "Inner Join",
        JoinKind::Left | JoinKind::Single => "Left Outer Join",
        JoinKind::Right => "Right Outer Join",
        JoinKind::Full => "Outer Join",
        JoinKind::Semi => "Left Semi Join",
        JoinKind::Anti => "Anti Join",
        JoinKind::Mark(_) => "Existence Join",
    }
}

pub fn sort_key(key: &str, Direction { descending, nulls_first }: Direction) -> String {
    format!("{key} {} NULLS {}", if descending { "DESC" } else { "ASC" }, if nulls_first { "FIRST" } else { "LAST" })
}

pub fn window_call(call: &WindowCall, names: Names) -> String {
    let arguments = names.exprs(&call.arguments);
    let framed = |name: &str| format!("{name}({arguments}) {}", frame(call.frame));
    match &call.function {
        WindowFunction::RowNumber => "row_number()".into(),
        WindowFunction::Rank => "rank()".into(),
        WindowFunction::DenseRank => "dense_rank()".into(),
        WindowFunction::PercentRank => "percent_rank()".into(),
        WindowFunction::CumeDist => "cume_dist()".into(),
        WindowFunction::Ntile(tiles) => format!("ntile({tiles})"),
        WindowFunction::Shift(by) => {
            format!("{}({arguments}) by {}", if *by < 0 { "lag" } else { "lead" }, by.unsigned_abs())
        }
        WindowFunction::FirstValue { .. } => framed("first_value"),
        WindowFunction::LastValue { .. } => framed("last_value"),
        WindowFunction::Aggregate { name, .. } => framed(name),
    }
}

fn frame(Frame { unit, start, end }: Frame) -> String {
    let bound = |bound: Option<i64>, unbounded: &str| match bound {
        None => format!("{unbounded}(MAX)"),
        Some(0) => "CURRENT".into(),
        Some(by) => format!("{}({})", if by < 0 { "PRECEDING" } else { "FOLLOWING" }, by.unsigned_abs()),
    };
    format!(
        "{} {}~{}",
        if unit == FrameUnit::Rows { "ROWS" } else { "RANGE" },
        bound(start, "PRECEDING"),
        bound(end, "FOLLOWING")
    )
}
