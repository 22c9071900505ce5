//! ANALYZE TABLE: brings statistics up to date by reading the files.

mod columns;

use std::collections::BTreeMap;

use skep_error::{Error, Result};
use skep_formats::Codec;
use skep_metastore::statistics::{self, ColumnStatistics, NUM_FILES, NUM_ROWS, RAW_DATA_SIZE, TOTAL_SIZE};
use skep_metastore::{Parameters, Partition, Privilege, Storage, Table, TableKind};
use skep_parser::ast::{Analyze, AnalyzeKind};
use skep_types::{StorageFormat, print};

use crate::execution::Execution;
use crate::sql_text::table_name;

/// A table without partitions, or one partition.
#[derive(Clone, Copy)]
struct Subject<'a> {
    table: &'a Table,
    partition: Option<&'a Partition>,
}

impl Subject<'_> {
    fn location(&self) -> &str {
        self.partition.map_or(&self.table.location, |partition| &partition.location)
    }

    fn storage(&self) -> &Storage {
        self.partition.map_or(&self.table.storage, |partition| partition.storage(self.table))
    }
}

impl Execution<'_, '_> {
    pub async fn analyze(&mut self, Analyze { target, kind }: &Analyze) -> Result<()> {
        let table = self.with_ddl(|cx| cx.table(&target.table))?;
        if table.is_view() {
            return Err(Error::coded(10091, "ANALYZE is not supported for views").about(target.table.span()));
        }
        let (_, spec) = self.target(target)?;
        self.authorize("ANALYZE_TABLE", &table, &[Privilege::Select, Privilege::Insert])?;
        let partitions = self.session.metastore().matching_partitions(&table, &spec);
        let columns = match (kind, &target.partition) {
            (AnalyzeKind::CacheMetadata, _) => {
                let message = "Caching file metadata is not supported by metastore or for this file format";
                return Err(Error::execution("DDLTask", 1, message));
            }
            (AnalyzeKind::Columns(_), Some(written)) if partitions.is_empty() && spec.values(&table).is_some() => {
                let message = format!("Invalid partitioning key/value specified in ANALYZE statement : {spec}");
                return Err(Error::coded(30007, message).about(written.span));
            }
            (AnalyzeKind::Columns(names), _) => self.columns_to_analyze(&table, names)?,
            (_, Some(written)) => self.check_partition_clause(&table, written, &spec, false).map(|()| Vec::new())?,
            (_, None) => Vec::new(),
        };

        let whole = (!table.is_partitioned()).then_some(None);
        for partition in partitions.iter().map(|partition| Some(&**partition)).chain(whole) {
            let subject = Subject { table: &table, partition };
            let (files, bytes) = self.session.files().data_summary(&subject.location().parse()?)?;
            let mut figures = vec![(NUM_FILES, files), (TOTAL_SIZE, bytes)];
            let mut found = BTreeMap::new();
            if *kind != AnalyzeKind::NoScan {
                let rows;
                (rows, found) = self.measure(subject, &columns).await?;
                figures.push((NUM_ROWS, rows));
                figures.extend(self.raw_size(subject).await?.map(|size| (RAW_DATA_SIZE, size)));
            }
            self.update_statistics(subject, &mut |parameters, known| {
                figures.iter().for_each(|&(key, figure)| statistics::set_figure(parameters, key, figure));
                let mut accurate = statistics::accurate_columns(parameters);
                accurate.extend(found.keys().cloned());
                statistics::mark_accurate(parameters);
                statistics::set_accurate_columns(parameters, &accurate);
                known.append(&mut found);
            });
        }
        Ok(())
    }

    /// The one row of `SELECT aggregates` over the subject, as text.
    async fn aggregate(&mut self, subject: Subject<'_>, aggregates: &[String]) -> Result<Vec<Option<String>>> {
        let Subject { table, .. } = subject;
        let storage = Storage::new(table.storage.columns.clone(), table.effective_format(subject.storage()));
        let blank = Table::new(
            &table.database,
            &format!("{}__analyzed__", table.name),
            storage,
            table.owner.clone(),
            table.created,
        );
        let alone = Table { kind: TableKind::External, temporary: true, location: subject.location().into(), ..blank };
        let alone = self.metastore().put_table(alone);
        let output =
            self.run_rewritten(format!("SELECT {} FROM {}", aggregates.join(", "), table_name(&alone)), &[]).await?;
        self.metastore().remove_table(&alone);
        let cells = output
            .batches
            .iter()
            .filter(|batch| batch.rows > 0)
            .flat_map(|batch| batch.columns.iter().zip(&output.columns));
        Ok(cells
            .map(|(column, field)| (!column.is_null(0)).then(|| print::cell_to_string(column, &field.ty, 0)))
            .collect())
    }

    /// The bytes of a text table's lines, less their ends. Other SerDes report no such figure when they read.
    async fn raw_size(&self, subject: Subject<'_>) -> Result<Option<u64>> {
        let (files, format) = (self.session.files(), &subject.storage().format);
        if format.serde != StorageFormat::LAZY_SIMPLE_SERDE || format.input_format != StorageFormat::TEXT_INPUT {
            return Ok(None);
        }
        let count = |bytes: &[u8]| bytes.iter().filter(|byte| !matches!(byte, b'\n' | b'\r')).count() as u64;
        let mut size = 0;
        let entries = files.list(&subject.location().parse()?).unwrap_or_default();
        for file in entries.iter().filter(|entry| entry.is_file() && !entry.uri.is_hidden()) {
            if let Some(codec) = Codec::of_file(file.uri.name()) {
                let plain = codec.decompress(&files.read(&file.uri).await?);
                size += count(&plain.map_err(|cause| Error::runtime(format!("{}: {cause}", file.uri)))?);
                continue;
            }
            for block in files.content(&file.uri)?.blocks {
                self.session.host.checkpoint().await?;
                size += count(&files.store().get_block(block.id).await?);
            }
        }
        Ok(Some(size))
    }

    fn update_statistics(
        &mut self,
        subject: Subject,
        change: &mut dyn FnMut(&mut Parameters, &mut BTreeMap<String, ColumnStatistics>),
    ) {
        if let Some(mut partition) = subject.partition.cloned() {
            change(&mut partition.parameters, &mut partition.column_statistics);
            self.metastore().put_partition(subject.table, partition);
        } else {
            let mut table = subject.table.clone();
            change(&mut table.parameters, &mut table.column_statistics);
            self.metastore().put_table(table);
        }
    }
}
