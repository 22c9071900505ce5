//! EXPLAIN.

use skep_error::{Error, Result};
use skep_java::StableSort;
use skep_parser::ast::{Explain, ExplainOption, Statement};
use skep_plan::jobs::Source;

use super::{Planned, Prepared};
use crate::Output;
use crate::execution::Execution;

/// What any statement that runs no job comes to.
const NO_JOBS: [&str; 6] =
    ["STAGE DEPENDENCIES:", "  Stage-0 is a root stage", "", "STAGE PLANS:", "  Stage: Stage-0", "    Runs no job"];

impl Execution<'_, '_> {
    pub async fn run_explain(&mut self, explain: &Explain) -> Result<()> {
        use ExplainOption::*;
        if let Some(option) = explain
            .options
            .iter()
            .find(|option| matches!(option, Formatted | Authorization | Reoptimization | Locks | Ast | Rewrite))
        {
            return Err(Error::unsupported(format!("EXPLAIN {option:?}").to_uppercase()));
        }
        let prepared = match &explain.statement {
            query @ (Statement::Query(_)
            | Statement::Insert(_)
            | Statement::CreateTableAs { .. }
            | Statement::RebuildView(_)
            | Statement::Update(_)
            | Statement::Delete(_)
            | Statement::Merge(_)) => self.prepare(query, true)?,
            Statement::Ddl(_) | Statement::Authorization(_) | Statement::CreateView(_) => None,
            Statement::Load(_) | Statement::Export(_) | Statement::Import(_) => None,
            _ => return Err(Error::unsupported("EXPLAIN of this kind of statement")),
        };
        let lines = match &prepared {
            None => NO_JOBS.map(str::to_owned).into(),
            Some(prepared) if explain.options.contains(&Logical) => logical(&prepared.planned),
            Some(prepared) if explain.options.contains(&Dependency) => vec![self.dependencies(&prepared.planned)],
            Some(prepared) if explain.options.contains(&Analyze) => self.analyzed(prepared).await?,
            Some(prepared) => prepared.planned.explanation().lines,
        };
        self.outcome.output = Output::lines("Explain", lines.iter().map(String::as_bytes));
        Ok(())
    }

    /// Runs the jobs, leaves their files unused, and adds the rows that each operator emitted.
    async fn analyzed(&mut self, prepared: &Prepared) -> Result<Vec<String>> {
        let profile = self.run_jobs(prepared).await?.profile;
        let explanation = prepared.planned.explanation();
        let mut lines = explanation.lines;
        for shown in explanation.stages.iter().flat_map(|stage| &stage.operators) {
            if let Some(counters) = profile.operators.get(shown.id) {
                let skipped = Some(counters.skipped_parts).filter(|&parts| parts > 0);
                let skipped =
                    skipped.map_or(String::new(), |parts| format!(", stripes or row groups skipped: {parts}"));
                lines[shown.lines.start] +=
                    &format!(" (rows in: {}, out: {}{skipped})", counters.rows_in, counters.rows_out);
            }
        }
        self.outcome.profile = Some(profile);
        Ok(lines)
    }

    fn dependencies(&self, planned: &Planned) -> String {
        let (mut tables, mut partitions) = (Vec::new(), Vec::new());
        for input in planned.plan.jobs.iter().flat_map(|job| &job.inputs) {
            let Source::Table(scan) = &input.source else { continue };
            let name = format!("{}@{}", scan.database, scan.table);
            let kind = self.session.metastore().table(&scan.database, &scan.table).map(|table| table.kind.hive_name());
            let named = scan.partitions.iter().flatten().filter(|partition| !partition.name.is_empty());
            partitions.extend(named.map(|partition| {
                serde_json::json!({ "partitionName": format!("{name}@{}", partition.name) }).to_string()
            }));
            tables.push(serde_json::json!({ "tablename": name, "tabletype": kind }).to_string());
        }
        let distinct = |mut entries: Vec<String>| {
            entries.stable_sort();
            entries.dedup();
            entries.join(",")
        };
        format!(r#"{{"input_tables":[{}],"input_partitions":[{}]}}"#, distinct(tables), distinct(partitions))
    }
}

fn logical(planned: &Planned) -> Vec<String> {
    let tree = planned.trace.last().map_or("", |(_, tree)| tree);
    ["LOGICAL PLAN:"].into_iter().chain(tree.lines()).map(str::to_owned).collect()
}
