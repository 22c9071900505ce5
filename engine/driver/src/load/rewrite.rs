//! Hive 3's way with a LOAD whose rows must be spread over buckets or partitions: INSERT .. SELECT from the files.

use skep_error::{Result, text};
use skep_hdfs::Uri;
use skep_metastore::{PartitionSpec, Storage, Table, TableKind};
use skep_parser::ast::Load;
use skep_settings::keys;
use skep_types::StorageFormat;

use super::Source;
use crate::execution::Execution;
use crate::sql_text::{partition_clause, table_name};
use crate::write::free_name;

impl Execution<'_, '_> {
    pub(super) async fn load_by_query(
        &mut self,
        load: &Load,
        table: &Table,
        spec: &PartitionSpec,
        source: &Source,
    ) -> Result<()> {
        // Copies share their blocks, and these are gone again before the commit.
        let scratch = free_name(self.session.files(), &Uri::hdfs("/"), "load");
        let root = self.session.files().require(&Uri::hdfs("/"))?;
        self.files().mkdirs(&scratch)?;
        for file in source.entries.iter().filter(|entry| entry.is_file()) {
            let copy = free_name(self.session.files(), &scratch, file.uri.name());
            self.files().copy(&file.uri, &copy)?;
        }
        let staging = staging_table(load, table, spec, &scratch);
        self.warn_if_misread(table, &staging.storage, &self.session.files().list(&scratch)?).await?;
        let staging = self.metastore().put_table(staging);

        let sql = format!(
            "INSERT INTO TABLE {}{} SELECT * FROM {}",
            table_name(table),
            partition_clause(table, spec),
            table_name(&staging)
        );
        let nonstrict = [(keys::DYNAMIC_PARTITION_MODE.name(), "nonstrict")];
        self.run_rewritten(sql, &nonstrict).await?;

        self.metastore().remove_table(&staging);
        self.files().delete(&scratch)?;
        self.files().set_attributes(&root.uri, root.attributes.clone())?;
        if load.overwrite {
            self.notice(text!(
                "Hive 3.1.3 runs this LOAD as INSERT INTO and ignores OVERWRITE, so any old rows stay. To replace them, TRUNCATE first.",
                "Hive 3.1.3 会把这条 LOAD 改写为 INSERT INTO 并忽略 OVERWRITE，原有数据仍会保留。如需替换，请先 TRUNCATE。"
            ));
        }
        if let Some(skipped) = source.entries.iter().find(|entry| entry.is_directory()) {
            let path = skipped.uri.path();
            self.notice(text!("LOAD skips subdirectories, such as {path}.", "LOAD 会跳过子目录，例如 {path}。"));
        }
        Ok(())
    }
}

/// A table over the files. They end with the values of the partition columns that the statement does not give.
fn staging_table(load: &Load, table: &Table, spec: &PartitionSpec, directory: &Uri) -> Table {
    let columns = table.all_columns().filter(|column| spec.value(&column.name).is_none()).cloned().collect();
    let mut format = table.effective_format(&table.storage);
    if let Some((input_format, serde)) = load.input_format.clone() {
        format = StorageFormat { input_format, serde, ..format };
    }
    let name = format!("{}__temp_table_for_load_data__", table.name);
    let blank = Table::new(&table.database, &name, Storage::new(columns, format), table.owner.clone(), table.created);
    Table { kind: TableKind::External, temporary: true, location: directory.location(), ..blank }
}
