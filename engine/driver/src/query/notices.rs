//! Remarks on answers that would puzzle a student, here or on a cluster.

use skep_error::text;
use skep_metastore::statistics;
use skep_plan::jobs::{Plan, Source};
use skep_plan::operator::OperatorKind;
use skep_plan::{Sample, Scan};
use skep_settings::keys;
use skep_types::Batch;

use crate::execution::Execution;

impl Execution<'_, '_> {
    pub(super) fn note_bucket_samples(&mut self, plan: &Plan) {
        for input in plan.jobs.iter().flat_map(|job| &job.inputs) {
            if let Source::Table(Scan { table, sample: Some(Sample::Bucket { murmur: true }), partitions, .. }) =
                &input.source
                && partitions
                    .iter()
                    .flatten()
                    .flat_map(|it| &it.files)
                    .flat_map(|file| &file.bucket)
                    .any(|mark| !mark.murmur)
            {
                self.notice(text!(
                    "This sample is not one of the files of {table}: Hive 3.1.3 fills buckets by hash(key) and samples \
                     them by murmur_hash(key). ALTER TABLE {table} SET TBLPROPERTIES ('bucketing_version'='1') makes them agree.",
                    "这次抽样的结果并不对应 {table} 的某个文件：Hive 3.1.3 按 hash(key) 分桶，却按 murmur_hash(key) 抽样。\
                     执行 ALTER TABLE {table} SET TBLPROPERTIES ('bucketing_version'='1') 可使二者一致。"
                ));
            }
        }
    }

    /// Hive answers a bare `count(*)` from the statistics, which do not see a file that is put in the directory.
    pub(super) fn note_stale_count(&mut self, plan: &Plan, rows: &[Batch]) {
        if let Some((table, recorded)) = self.recorded_count(plan)
            && let [Batch { columns, rows: 1 }] = rows
            && let [count] = &columns[..]
            && count.value(0).as_wide() != Some(recorded.into())
        {
            self.notice(text!(
                "Hive would answer {recorded}, from statistics that are out of date because files of {table} were \
                 changed directly. ANALYZE TABLE {table} COMPUTE STATISTICS corrects them.",
                "Hive 会根据统计信息回答 {recorded}；{table} 的文件被直接改动过，统计信息已过期。\
                 可用 ANALYZE TABLE {table} COMPUTE STATISTICS 更新。"
            ));
        }
    }

    fn recorded_count(&self, plan: &Plan) -> Option<(String, u64)> {
        let only_counts = |kind: &OperatorKind| match kind {
            OperatorKind::GroupBy(group_by) => {
                group_by.keys.is_empty() && matches!(&group_by.calls[..], [(call, _)] if call.name == "count")
            }
            OperatorKind::TableScan { columns } => columns.is_empty(),
            OperatorKind::Select { expressions } => expressions.iter().all(|expr| expr.as_column().is_some()),
            kind => matches!(kind, OperatorKind::ReduceOutput(_) | OperatorKind::FileOutput(_)),
        };
        let [job] = &plan.jobs[..] else { return None };
        let Source::Table(scan) = &job.inputs.first()?.source else { return None };
        let table = self.session.metastore().table(&scan.database, &scan.table)?;
        let uses_statistics = self.settings().get(keys::QUERY_USING_STATS)
            && job.reduce.is_some()
            && scan.sample.is_none()
            && table.kind == skep_metastore::TableKind::Managed
            && plan.operators.iter().all(|operator| only_counts(&operator.kind))
            && statistics::are_accurate(&table.parameters);
        Some((
            table.name.clone(),
            statistics::figure(&table.parameters, statistics::NUM_ROWS).filter(|_| uses_statistics)?,
        ))
    }
}
