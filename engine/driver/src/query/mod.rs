//! Statements that run jobs: compile, optimize, schedule, and hand the files to their tables.

mod catalog;
mod check;
mod explain;
mod notices;
mod subdirectories;
mod target;
mod view;

use std::rc::Rc;

use skep_compiler::{Compiled, Environment};
use skep_error::{Error, Result, text};
use skep_functions::Context;
use skep_hdfs::FileSystems;
use skep_optimizer::Trace;
use skep_parser::ast::Statement;
use skep_plan::explain::{Details, Explanation, explain};
use skep_plan::jobs::Plan;
use skep_scheduler::{Finished, Profile};
use skep_settings::{Settings, keys};
use skep_types::Field;
use skep_types::temporal::Zone;

use crate::execution::Execution;
use crate::{Event, Output};
use catalog::WarehouseCatalog;
use target::Target;
pub(crate) use view::examine;

/// A statement's plan, and how it came about.
#[derive(Debug)]
pub struct Planned {
    pub plan: Plan,
    /// Empty unless the statement is an EXPLAIN, or the session has a watcher.
    pub trace: Trace,
    sinks: Vec<Details>,
}

impl Planned {
    pub fn explanation(&self) -> Explanation {
        explain(&self.plan, &self.sinks)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// A position among the plan's jobs.
    pub job: usize,
    pub map_percent: u8,
    pub reduce_percent: u8,
    pub profile: &'a Profile,
}

/// A query that is ready to run.
struct Prepared {
    planned: Rc<Planned>,
    context: Context,
    /// One for each sink.
    targets: Vec<Target>,
    /// Of the result, or of the last sink.
    columns: Vec<Field>,
}

fn cardinality_violation() -> Error {
    Error::runtime("").with_hint(text!(
        "Cardinality Violation in Merge statement: ON matches a row of the target with more than one row of the source. \
         Remove the duplicates from the source.",
        "MERGE 的 ON 条件让目标表的同一行匹配到了源表的多行（Cardinality Violation）。请先对源数据去重。"
    ))
}

pub fn function_context(catalog: &skep_ddl::Session, files: &FileSystems, settings: &Settings) -> Context {
    Context {
        database: catalog.database.clone(),
        user: files.actor().user.clone(),
        is_remote: catalog.is_remote,
        now_millis: files.actor().now_millis,
        time_zone: Zone::or_utc(&settings.get(keys::LOCAL_TIME_ZONE)).name().to_owned(),
        seed: 0,
        scripts: catalog.functions.clone(),
    }
}

impl Execution<'_, '_> {
    /// SELECT, INSERT, CREATE TABLE AS, REBUILD, UPDATE, DELETE or MERGE.
    pub async fn run_query(&mut self, statement: &Statement) -> Result<()> {
        let Some(mut prepared) = self.prepare(statement, self.session.watcher.is_some())? else { return Ok(()) };
        Box::pin(self.attach_scripts(&prepared.planned.plan, &mut prepared.context.scripts)).await?;
        let Finished { rows, mut files, profile } = self.run_jobs(&prepared).await?;
        if matches!(statement, Statement::Merge(_)) && rows.iter().any(|batch| batch.rows > 0) {
            return Err(cardinality_violation());
        }
        for (sink, target) in prepared.targets.into_iter().enumerate() {
            self.deliver(target, files.remove(&sink).unwrap_or_default()).await?;
        }
        self.note_bucket_samples(&prepared.planned.plan);
        self.note_stale_count(&prepared.planned.plan, &rows);
        self.outcome.profile = Some(profile);
        self.outcome.output = Output::rows(prepared.columns, rows);
        Ok(())
    }

    pub fn function_context(&self) -> Context {
        function_context(&self.session.client.catalog, self.session.files(), self.settings())
    }

    pub fn compiler_environment<'e>(&'e self, context: &'e Context) -> Environment<'e> {
        let macros = &self.session.client.catalog.macros;
        Environment { metastore: self.session.metastore(), settings: self.settings(), context, macros, is_draft: false }
    }

    /// `None` if an IF NOT EXISTS leaves nothing to do.
    fn prepare(&mut self, statement: &Statement, is_traced: bool) -> Result<Option<Prepared>> {
        let context = self.function_context();
        let environment = self.compiler_environment(&context);
        let (compiled, new_table) = match statement {
            Statement::Query(query) => (skep_compiler::compile_query(query, false, environment)?, None),
            Statement::Insert(insert) => (skep_compiler::compile_insert(insert, environment)?, None),
            Statement::CreateTableAs { table, query } => {
                (skep_compiler::compile_query(query, true, environment)?, Some(&**table))
            }
            Statement::RebuildView(name) => (self.compile_rebuild(name)?, None),
            _ => (skep_compiler::compile_row_change(statement, &self.outcome.statement, environment)?, None),
        };
        self.authorize_query(&compiled)?;
        let Compiled { mut query, destinations, warnings, .. } = compiled;
        warnings.into_iter().for_each(|line| self.log(line));

        let (mut sinks, mut targets, mut columns) = (Vec::new(), Vec::new(), Vec::new());
        for (mut sink, destination) in std::mem::take(&mut query.sinks).into_iter().zip(destinations) {
            columns = target::headers(&sink, &destination, &query.columns);
            if let Some(target) = self.sink_target(&mut sink, destination, new_table, &sinks)? {
                sinks.push(sink);
                targets.push(target);
            }
        }
        if sinks.is_empty() {
            return Ok(None);
        }
        query.sinks = sinks;

        let (metastore, files, settings) = (self.session.metastore(), self.session.files(), self.settings());
        let catalog = &WarehouseCatalog { metastore, files, settings };
        let (mut plan, trace) = skep_optimizer::optimize(
            query,
            &skep_optimizer::Environment { catalog, settings, context: &context, is_traced },
        )?;
        self.leave_out_subdirectories(&mut plan)?;
        let planned = Rc::new(Planned { plan, trace, sinks: targets.iter().map(Target::details).collect() });
        (self.observer)(Event::Planned(&planned));
        self.outcome.planned = Some(planned.clone());
        Ok(Some(Prepared { planned, context, targets, columns }))
    }

    async fn run_jobs(&mut self, prepared: &Prepared) -> Result<Finished> {
        let Self { session, observer, outcome, .. } = self;
        let (host, zone) = (&session.host, session.client.zone());
        let environment = skep_scheduler::Environment {
            workers: &*host.workers,
            writers: session.files().writers(),
            settings: &session.client.settings,
            context: &prepared.context,
            local_time: &|| (zone.to_local(host.clock.now_millis() as i128 * 1_000_000) / 1_000_000) as i64,
            is_cancelled: &|| host.cancel.is_requested(),
            traces_rows: session.watcher.is_some(),
        };
        let mut relay = |event: skep_scheduler::Event| match event {
            skep_scheduler::Event::Log(line) => {
                observer(Event::Log(&line));
                outcome.log.push(line);
            }
            skep_scheduler::Event::Progress { job, map_percent, reduce_percent, profile } => {
                observer(Event::Progress(Progress { job, map_percent, reduce_percent, profile }));
            }
        };
        skep_scheduler::run(&prepared.planned.plan, &environment, &mut relay).await
    }
}
