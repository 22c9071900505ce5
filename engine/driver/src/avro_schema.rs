//! `avro.schema.url`. Hive reads that file at every use. Here it is read once, by the statement that names it, and its
//! text is kept as `avro.schema.literal`.

use skep_error::{Result, text};
use skep_formats::AVRO_SCHEMA_PROPERTY;
use skep_hdfs::Disk;
use skep_parser::ast::{Ddl, Properties, RowFormat, TableChange};

use crate::execution::Execution;

const URL_PROPERTY: &str = "avro.schema.url";

fn property_lists(ddl: &mut Ddl) -> Vec<&mut Properties> {
    match ddl {
        Ddl::CreateTable(table) => match &mut table.storage.row_format {
            Some(RowFormat::Serde { properties, .. }) => vec![properties, &mut table.properties],
            _ => vec![&mut table.properties],
        },
        Ddl::AlterTable(alter) => match &mut alter.change {
            TableChange::SetProperties(properties)
            | TableChange::SetSerdeProperties(properties)
            | TableChange::SetSerde { properties, .. } => vec![properties],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

impl Execution<'_, '_> {
    /// The statement with the text of the schema that it names, if it names one and gives no text itself.
    pub async fn with_avro_schema(&mut self, ddl: &Ddl) -> Result<Ddl> {
        let mut ddl = ddl.clone();
        for properties in property_lists(&mut ddl) {
            let value = |key| properties.iter().rfind(|(name, value)| name == key && value != "none");
            let (Some((_, url)), None) = (value(URL_PROPERTY), value(AVRO_SCHEMA_PROPERTY)) else { continue };
            let files = self.session.files();
            let unreadable = |_| {
                skep_ddl::bad_avro_schema(
                    "AvroSerdeException",
                    &format!("Unable to read schema from given path: {url}"),
                )
            };
            let json = files.read(&files.resolve(url, Disk::Hdfs)?).await.map_err(unreadable)?;
            self.notice(text!(
                "The schema was copied from {url} to {AVRO_SCHEMA_PROPERTY}. If the file changes, set {URL_PROPERTY} again.",
                "已把 {url} 中的 schema 复制到 {AVRO_SCHEMA_PROPERTY}。文件改动后，请重新设置 {URL_PROPERTY}。"
            ));
            properties.push((AVRO_SCHEMA_PROPERTY.into(), String::from_utf8_lossy(&json).into()));
        }
        Ok(ddl)
    }
}
