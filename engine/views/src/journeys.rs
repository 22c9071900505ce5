//! The way of each row of a small job: from its split, by its key, to a reducer and that reducer's file.

use skep_driver::Receipt;
use skep_plan::ColumnId;
use skep_plan::jobs::{Job, Plan};
use skep_plan::operator::{Destination, OperatorKind, Partitioning};
use skep_protocol::{Journeys, Record, ReducerView};
use skep_scheduler::JobProfile;
use skep_types::{Batch, print, sorted_rows};

/// Past this the page would be a wall of empty reducers, or of file names.
const MOST_TASKS: usize = 64;
const MOST_NAMES: usize = 6;

pub fn journeys(plan: &Plan, job: &Job, profile: &JobProfile, receipt: Option<&Receipt>) -> Option<Journeys> {
    let (trace, reduce) = (profile.trace.as_ref()?, job.reduce.as_ref()?);
    if trace.rows.is_empty() || profile.mappers.max(profile.reducers as usize) > MOST_TASKS {
        return None;
    }
    let mut journeys =
        Journeys { splits: trace.splits.iter().map(|files| split_names(files)).collect(), ..Journeys::default() };
    let writes_files = plan
        .downstream(&reduce.roots)
        .iter()
        .any(|operator| matches!(operator.kind, OperatorKind::FileOutput(Destination::Files { .. })));
    for reducer in 0..profile.reducers {
        let files = receipt.filter(|_| writes_files).map(|receipt| files_of(reducer, receipt));
        journeys.reducers.push(ReducerView { received: Vec::new(), files });
    }

    for (tag, &sender) in reduce.inputs.iter().enumerate() {
        let (operator, sent) = (&plan.operators[sender], || trace.rows.iter().filter(|(route, _)| route.tag == tag));
        let (OperatorKind::ReduceOutput(output), Some(_)) = (&operator.kind, sent().next()) else { continue };
        let position = |id: &ColumnId| operator.output.iter().position(|(other, _)| other == id);
        let hashed = if let Partitioning::Hash { columns, .. } = &output.partitioning { &columns[..] } else { &[] };
        let mut keys: Vec<usize> = hashed.iter().filter_map(position).collect();
        keys.extend(output.sort.iter().filter(|(id, _)| !hashed.contains(id)).filter_map(|(id, _)| position(id)));
        let values: Vec<usize> = (0..operator.output.len()).filter(|at| !keys.contains(at)).collect();

        let batch = Batch::concat(&sent().map(|(_, batch)| batch.clone()).collect::<Vec<_>>());
        let print = |columns: &[usize], row| {
            let cells =
                columns.iter().map(|&at| print::cell_to_string(&batch.columns[at], &operator.output[at].1, row));
            cells.collect::<Vec<_>>().join(", ")
        };
        let first = journeys.records.len() as u32;
        let routes = sent().flat_map(|(route, batch)| std::iter::repeat_n(route, batch.rows));
        journeys.records.extend(routes.enumerate().map(|(row, route)| Record {
            mapper: route.mapper as u32,
            reducer: route.reducer as u32,
            key: print(&keys, row),
            value: print(&values, row),
        }));
        let sort: Vec<_> = output
            .sort
            .iter()
            .filter_map(|(id, direction)| Some((&batch.columns[position(id)?], *direction)))
            .collect();
        let order = if sort.is_empty() { (0..batch.rows as u32).collect() } else { sorted_rows(&sort, batch.rows) };
        for record in order.into_iter().map(|row| first + row) {
            journeys.reducers[journeys.records[record as usize].reducer as usize].received.push(record);
        }
    }
    Some(journeys)
}

fn split_names(files: &[(String, u64)]) -> Vec<String> {
    let name = |(uri, offset): &(String, u64)| {
        if *offset == 0 { short_name(uri) } else { format!("{} @{offset}", short_name(uri)) }
    };
    files.iter().take(MOST_NAMES).map(name).chain((files.len() > MOST_NAMES).then(|| "…".into())).collect()
}

/// A reducer's files begin with its number.
fn files_of(reducer: u32, receipt: &Receipt) -> Vec<String> {
    let number = format!("{reducer:06}_");
    let written = receipt
        .files
        .iter()
        .filter(|file| file.action != skep_driver::Action::Deleted && file.uri.name().starts_with(&number));
    written.take(MOST_NAMES).map(|file| short_name(file.uri.path())).collect()
}

/// The file's name, after that of its directory.
fn short_name(path: &str) -> String {
    path[path.rmatch_indices('/').nth(1).map_or(0, |(slash, _)| slash + 1)..].to_owned()
}
