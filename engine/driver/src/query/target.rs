//! Where each sink's rows go: checked before the jobs run, and filled after.

use skep_compiler::{Compiled, Destination, TableWrite};
use skep_ddl::Access;
use skep_error::{Error, Result, text};
use skep_hdfs::{Content, Disk, Uri};
use skep_metastore::{PartitionSpec, Privilege, Table};
use skep_parser::ast::CreateTable;
use skep_plan::explain::Details;
use skep_plan::logical::Sink;
use skep_plan::{Columns, FileLayout};
use skep_scheduler::{NamedFile, SinkFiles};
use skep_settings::keys;
use skep_types::Field;

use crate::execution::Execution;
use crate::write::WrittenFile;

pub enum Target {
    User,
    Files(Place, Box<FileLayout>),
}

pub enum Place {
    Table(TableWrite),
    NewTable(Box<Table>),
    Directory(Uri),
}

impl Target {
    /// Of its Move Operator in EXPLAIN.
    pub fn details(&self) -> Details {
        match self {
            Self::User => Vec::new(),
            Self::Files(Place::Table(write), _) => {
                let entry = |(key, value): &(String, Option<String>)| {
                    format!("{key}={}", value.as_deref().unwrap_or("(dynamic)"))
                };
                let partition = spec(write).entries().iter().map(entry).collect::<Vec<_>>().join("/");
                let details = [
                    ("table", write.table.full_name()),
                    ("partition", partition),
                    ("replace", write.overwrite.to_string()),
                ];
                details.into_iter().filter(|(_, value)| !value.is_empty()).collect()
            }
            Self::Files(Place::NewTable(table), _) => {
                vec![("create table", table.full_name()), ("destination", table.location.clone())]
            }
            Self::Files(Place::Directory(uri), _) => vec![("destination", uri.to_string())],
        }
    }
}

/// The columns whose names Hive prints as a header, which it does for an INSERT too.
pub fn headers(sink: &Sink, destination: &Destination, columns: &Columns) -> Vec<Field> {
    match destination {
        Destination::Rows(result) => {
            result.iter().map(|column| Field::new(&column.header, column.field.ty.clone())).collect()
        }
        _ => sink
            .columns
            .iter()
            .enumerate()
            .map(|(at, &id)| Field::new(format!("_col{at}"), columns.ty(id).clone()))
            .collect(),
    }
}

fn spec(write: &TableWrite) -> PartitionSpec {
    let keys = write.table.partition_columns.iter().enumerate();
    keys.map(|(at, key)| (key.name.clone(), write.static_values.get(at).cloned())).collect()
}

impl Execution<'_, '_> {
    pub(super) fn authorize_query(&mut self, compiled: &Compiled) -> Result<()> {
        let access = |table, privilege| Access { table, privilege, with_grant: false };
        let reads = compiled.reads.iter().filter(|read| read.direct);
        let mut accesses: Vec<Access> = reads.map(|read| access(&read.table, Privilege::Select)).collect();
        for destination in &compiled.destinations {
            if let Destination::Table(write) = destination {
                accesses.push(access(&write.table, write.privilege));
                accesses.extend(write.overwrite.then(|| access(&write.table, Privilege::Delete)));
            }
        }
        let mut tables =
            compiled.reads.iter().map(|read| &read.table).chain(accesses.iter().map(|access| access.table));
        self.with_ddl(|cx| {
            tables.try_for_each(|table| skep_ddl::check_manager(cx, table))?;
            skep_ddl::authorize(cx, "QUERY", &accesses)
        })
    }

    /// `None` if an IF NOT EXISTS finds it there already.
    pub(super) fn sink_target(
        &mut self,
        sink: &mut Sink,
        destination: Destination,
        new_table: Option<&CreateTable>,
        earlier: &[Sink],
    ) -> Result<Option<Target>> {
        let place = match (destination, new_table) {
            (Destination::Rows(_), None) => return Ok(Some(Target::User)),
            (Destination::Rows(result), Some(statement)) => {
                let fields: Vec<Field> = result.into_iter().map(|column| column.field).collect();
                let Some(table) = self.with_ddl(|cx| skep_ddl::table_for_query(cx, statement, &fields))? else {
                    return Ok(None);
                };
                sink.files = Some(skep_compiler::table_layout(&table, 0, false, self.settings()));
                self.number_write(sink, &table, earlier)?;
                Place::NewTable(Box::new(table))
            }
            (Destination::Table(write), _) => {
                if write.if_not_exists
                    && self.session.metastore().partition(&write.table, &write.static_values).is_some()
                {
                    return Ok(None);
                }
                self.check_mutable(&write)?;
                self.number_write(sink, &write.table, earlier)?;
                Place::Table(write)
            }
            (Destination::Directory { local, path }, _) => {
                let uri = self.session.files().resolve(&path.value, if local { Disk::Local } else { Disk::Hdfs })?;
                Place::Directory(uri)
            }
        };
        let layout = sink.files.as_mut().expect("a sink with a place writes files");
        layout.format = super::catalog::with_session_properties(layout.format.clone(), self.settings());
        if self.settings().get(keys::COMPRESS_OUTPUT) {
            let chosen = [keys::OUTPUT_CODEC, keys::OUTPUT_COMPRESSION_TYPE, keys::AVRO_OUTPUT_CODEC];
            layout.format.properties.extend(chosen.map(|key| (key.name().into(), self.settings().get(key))));
        }
        // Before any job runs, this refuses a format that cannot be written.
        skep_formats::encoder(&layout.format, &layout.fields)?;
        Ok(Some(Target::Files(place, Box::new(layout.clone()))))
    }

    fn check_mutable(&self, write: &TableWrite) -> Result<()> {
        let table = &write.table;
        if write.overwrite || !table.parameter("immutable").is_some_and(|value| value.eq_ignore_ascii_case("true")) {
            return Ok(());
        }
        let is_filled = match table.is_partitioned() {
            true => !self.session.metastore().matching_partitions(table, &spec(write)).is_empty(),
            false => self.session.files().data_summary(&table.location.parse()?)?.0 > 0,
        };
        if !is_filled {
            return Ok(());
        }
        Err(Error::coded(10256, format!("Inserting into a non-empty immutable table is not allowed {}", table.name))
            .with_hint(text!(
                "Use INSERT OVERWRITE, or set 'immutable'='false'.",
                "请改用 INSERT OVERWRITE，或设置 'immutable'='false'。"
            )))
    }

    pub(super) async fn deliver(&mut self, target: Target, mut files: SinkFiles) -> Result<()> {
        let Target::Files(place, layout) = target else { return Ok(()) };
        let is_local = matches!(&place, Place::Directory(uri) if uri.disk() == Disk::Local);
        if !is_local && let Some((before, after)) = files.merge_small(&layout, self.settings()) {
            self.log(format!("Merged {before} small files into {after}"));
        }
        let written = |file: NamedFile| WrittenFile {
            name: file.name,
            partition: file.partition,
            content: Content { blocks: file.file.blocks, bucket: file.bucket },
            rows: file.file.rows,
            raw_bytes: file.file.raw_bytes,
        };
        let mut files = files.into_named(&layout).into_iter().map(written).collect();
        let mut overwrite = matches!(&place, Place::Table(write) if write.overwrite);
        let write_id = layout.transaction.as_ref().map(|transaction| transaction.write_id);
        if let Some(transaction) = &layout.transaction {
            files = self.place_in_transaction(transaction, std::mem::take(&mut overwrite), files).await?;
        }
        match place {
            Place::Table(write) => {
                write_id.into_iter().for_each(|id| self.record_write(&write.table, id));
                self.move_into_table(&write.table, &spec(&write), overwrite, files)
            }
            Place::NewTable(table) => {
                let table = Table { last_write_id: write_id.unwrap_or(0), ..*table };
                let table = self.with_ddl(|cx| skep_ddl::register_table(cx, table))?;
                self.move_into_new_table(&table, files)
            }
            Place::Directory(uri) => self.move_into_directory(&uri, files),
        }
    }
}
