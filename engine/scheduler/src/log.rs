//! The lines that Hive's console shows while jobs run, with this engine's own figures.

use skep_plan::jobs::{JobKind, Plan, stage_name};
use skep_plan::operator::{HeldSide, OperatorKind};
use skep_types::print::value_to_string;
use skep_types::{HiveType, Value};

use crate::Profile;

pub fn opening(plan: &Plan) -> Vec<String> {
    let mut lines = Vec::new();
    for (at, job) in plan.jobs.iter().enumerate() {
        for operator in plan.downstream(&job.roots()) {
            if let OperatorKind::Join(join) = &operator.kind
                && join.keys.is_empty()
            {
                let name =
                    if matches!(join.held, HeldSide::Broadcast(_)) { "Map Join MAPJOIN" } else { "Shuffle Join JOIN" };
                lines.push(format!(
                    "Warning: {name}[{}] in task '{}:MAPRED' is a cross product",
                    operator.id,
                    stage_name(at)
                ));
            }
        }
    }
    lines.extend((job_count(plan) > 0).then(|| format!("Total jobs = {}", job_count(plan))));
    lines
}

pub fn job_count(plan: &Plan) -> usize {
    plan.jobs.iter().filter(|job| job.kind == JobKind::MapReduce).count()
}

pub const REDUCER_ADVICE: [&str; 6] = [
    "In order to change the average load for a reducer (in bytes):",
    "  set hive.exec.reducers.bytes.per.reducer=<number>",
    "In order to limit the maximum number of reducers:",
    "  set hive.exec.reducers.max=<number>",
    "In order to set a constant number of reducers:",
    "  set mapreduce.job.reduces=<number>",
];

/// `local_millis` is the time on the user's clock.
pub fn progress(local_millis: i64, job: usize, map: u8, reduce: u8) -> String {
    let second = value_to_string(
        &Value::Integer(i128::from(local_millis.div_euclid(1000)) * 1_000_000_000),
        &HiveType::Timestamp,
    );
    format!("{second},{:03} {} map = {map}%,  reduce = {reduce}%", local_millis.rem_euclid(1000), stage_name(job))
}

pub fn closing(plan: &Plan, profile: &Profile) -> Vec<String> {
    let launched =
        plan.jobs.iter().zip(&profile.jobs).enumerate().filter(|(_, (job, _))| job.kind == JobKind::MapReduce);
    let lines = launched.map(|(at, (_, job))| {
        let reducers = if job.reducers > 0 { format!("Reduce: {}  ", job.reducers) } else { String::new() };
        let (read, written) = (job.bytes_read, job.bytes_written);
        format!(
            "Stage-{}: Map: {}  {reducers} HDFS Read: {read} HDFS Write: {written} SUCCESS",
            stage_name(at),
            job.mappers
        )
    });
    (job_count(plan) > 0).then(|| "MapReduce Jobs Launched: ".into()).into_iter().chain(lines).collect()
}
