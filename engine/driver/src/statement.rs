//! Sends each kind of HiveQL statement to the part that runs it.

use skep_ddl::{Context, Listing};
use skep_error::Result;
use skep_parser::ast::{Ddl, Describe, DescribeStyle, Statement, TableChange};
use skep_types::{Batch, Field, HiveType};

use crate::Output;
use crate::execution::Execution;

impl Execution<'_, '_> {
    pub async fn run_statement(&mut self, statement: &Statement) -> Result<()> {
        match statement {
            Statement::Query(_)
            | Statement::Insert(_)
            | Statement::CreateTableAs { .. }
            | Statement::RebuildView(_)
            | Statement::Update(_)
            | Statement::Delete(_)
            | Statement::Merge(_) => self.run_query(statement).await,
            Statement::CreateView(view) => self.create_view(view).await,
            Statement::Explain(explain) => self.run_explain(explain).await,
            Statement::Ddl(ddl) => {
                if let Ddl::AlterTable(alter) = &**ddl
                    && matches!(alter.change, TableChange::Concatenate | TableChange::Compact { .. })
                {
                    return self.merge_files(alter).await;
                }
                if let Ddl::Describe(Describe::Table { target, column, style: DescribeStyle::Formatted }) = &**ddl
                    && let [column] = &column[..]
                {
                    self.fill_in_column_statistics(target, &column.name).await?;
                }
                let ddl = self.with_avro_schema(ddl).await?;
                self.run_listing(&|cx| skep_ddl::execute(cx, &ddl))?;
                match &ddl {
                    Ddl::AlterTable(alter) => self.check_view_partitions(alter),
                    Ddl::Truncate { target, columns } if !columns.is_empty() => {
                        self.truncate_columns(target, columns).await
                    }
                    Ddl::CreateFunction(create) => Box::pin(self.create_function(create)).await,
                    _ => Ok(()),
                }
            }
            Statement::Authorization(command) => self.run_listing(&|cx| skep_ddl::authorization(cx, command)),
            Statement::Load(load) => self.load(load).await,
            Statement::Export(export) => self.export(export).await,
            Statement::Import(import) => self.import(import).await,
            Statement::Analyze(analyze) => self.analyze(analyze).await,
            Statement::Transaction(command) => self.run_transaction_command(command),
        }
    }

    /// Runs, within this statement, one that Skep has written for it, under some settings of its own.
    pub async fn run_rewritten(&mut self, sql: String, overrides: &[(&str, &str)]) -> Result<Output> {
        let (settings, written) = (self.settings().clone(), std::mem::replace(&mut self.outcome.statement, sql));
        let result = async {
            overrides.iter().try_for_each(|(name, value)| self.session.client.settings.set(name, value))?;
            let statement = skep_parser::parse(&self.outcome.statement)?;
            Box::pin(self.run_statement(&statement)).await
        };
        let result = result.await;
        self.session.client.settings = settings;
        // An error's span is of the rewritten text, which then stays.
        result?;
        self.outcome.statement = written;
        Ok(std::mem::take(&mut self.outcome.output))
    }

    /// Lends the session to the `ddl` crate, and passes on what it logs.
    pub fn with_ddl<T>(&mut self, work: impl FnOnce(&mut Context) -> T) -> T {
        let mut context = self.session.ddl_context(&self.outcome.statement);
        let result = work(&mut context);
        let Context { log, notices, .. } = context;
        log.into_iter().for_each(|line| self.log(line));
        notices.into_iter().for_each(|notice| self.notice(notice));
        result
    }

    fn run_listing(&mut self, work: &dyn Fn(&mut Context) -> Result<Option<Listing>>) -> Result<()> {
        self.outcome.output = self.with_ddl(work)?.map(listing_output).unwrap_or_default();
        Ok(())
    }
}

fn listing_output(Listing { columns, rows }: Listing) -> Output {
    let column = |at: usize| rows.iter().map(|row| row[at].as_deref().map(str::as_bytes)).collect();
    let batch = Batch::new((0..columns.len()).map(column).collect(), rows.len());
    let line = |row: &Vec<Option<String>>| {
        row.iter().map(|cell| cell.as_deref().unwrap_or(Listing::NULL)).collect::<Vec<_>>().join("\t") + "\n"
    };
    let fields = columns.iter().map(|name| Field::new(*name, HiveType::String)).collect();
    Output { text: Some(rows.iter().map(line).collect::<String>().into_bytes()), ..Output::rows(fields, vec![batch]) }
}
