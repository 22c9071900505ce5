//! The warehouse as the optimizer sees it.

use std::sync::Arc;

use skep_error::{Error, Result};
use skep_hdfs::{Content, FileSystems, Status};
use skep_metastore::{Metastore, Storage};
use skep_optimizer::Catalog;
use skep_plan::{DataFile, Partition, Scan};
use skep_settings::{Settings, keys};
use skep_types::cast::cast_value;
use skep_types::{HiveType, StorageFormat, Value};

use crate::transactional::Snapshot;

pub struct WarehouseCatalog<'a> {
    pub metastore: &'a Metastore,
    pub files: &'a FileSystems,
    pub settings: &'a Settings,
}

/// ORC and Parquet also take these from the session, where the table does not have them.
pub(super) fn with_session_properties(mut format: StorageFormat, settings: &Settings) -> StorageFormat {
    for key in ["orc.compress", "orc.force.positional.evolution", "parquet.compression", "parquet.column.index.access"]
    {
        if let Some(value) = settings.text(key) {
            format.properties.entry(key.into()).or_insert_with(|| value.into());
        }
    }
    format
}

impl Catalog for WarehouseCatalog<'_> {
    fn partitions(&self, database: &str, name: &str) -> Result<Vec<Partition>> {
        let table = self
            .metastore
            .table(database, name)
            .ok_or_else(|| Error::coded(10001, format!("Table not found {name}")))?;
        let stored_as = |storage: &Storage| Partition {
            name: String::new(),
            location: table.location.clone(),
            values: Vec::new(),
            format: Arc::new(with_session_properties(table.effective_format(storage), self.settings)),
            fields: Arc::new(storage.fields()),
            files: Vec::new(),
        };
        let whole = stored_as(&table.storage);
        if !table.is_partitioned() {
            return Ok(vec![whole]);
        }
        // A string key keeps the default partition's name as its value. Any other is NULL.
        let default_name = self.settings.get(keys::DEFAULT_PARTITION_NAME);
        let value = |(text, key): (&String, &skep_metastore::Column)| match *text == default_name && !key.ty.is_text() {
            true => Ok(Value::Null),
            false => cast_value(&Value::text(text), &HiveType::String, &key.ty),
        };
        // An Avro or ORC file has its own schema, whose fields are matched with the table's columns by name.
        let goes_by_name = |own: &Storage| {
            own.format.serde == whole.format.serde
                && [".AvroSerDe", ".OrcSerde"].iter().any(|serde| own.format.serde.ends_with(serde))
        };
        let partition = |partition: &std::rc::Rc<skep_metastore::Partition>| {
            Ok(Partition {
                name: partition.name(table),
                location: partition.location.clone(),
                values: partition.values.iter().zip(&table.partition_columns).map(value).collect::<Result<_>>()?,
                ..partition
                    .own_storage
                    .as_deref()
                    .filter(|own| !goes_by_name(own))
                    .map_or_else(|| whole.clone(), stored_as)
            })
        };
        self.metastore.partitions(table).map(partition).collect()
    }

    fn files(&self, scan: &Scan, location: &str) -> Result<Vec<DataFile>> {
        if let Some(table) = self.metastore.table(&scan.database, &scan.table).filter(|table| table.is_transactional())
        {
            return Snapshot::of(self.files, &location.parse()?)?.data_files(self.files, table.has_row_ids());
        }
        let file = |status: Status| {
            let Content { blocks, bucket } = self.files.content(&status.uri)?;
            Ok(DataFile { uri: status.uri.to_string(), blocks, bucket, versioned: None })
        };
        self.files.data_files(&location.parse()?)?.into_iter().map(file).collect()
    }
}
