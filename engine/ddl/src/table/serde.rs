//! The SerDes that Hive ships, and what each makes of a table's columns.

use skep_error::{Error, Result, text};
use skep_java::Pattern;
use skep_metastore::{Column, Storage, Table};
use skep_types::{HiveType, StorageFormat};

use crate::failure;

pub const ORC: &str = "org.apache.hadoop.hive.ql.io.orc.OrcSerde";
pub const PARQUET: &str = "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe";
pub const AVRO: &str = "org.apache.hadoop.hive.serde2.avro.AvroSerDe";
pub const JSON: &str = "org.apache.hadoop.hive.serde2.JsonSerDe";
const COLUMNAR: &str = "org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe";
const MULTI_DELIMIT: &str = "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe";
const OPEN_CSV: &str = "org.apache.hadoop.hive.serde2.OpenCSVSerde";
const REGEX: &str = "org.apache.hadoop.hive.serde2.RegexSerDe";
const CONTRIB_REGEX: &str = "org.apache.hadoop.hive.contrib.serde2.RegexSerDe";

/// Those whose columns are simply what the metastore says.
const TRUSTING: [&str; 6] = [
    StorageFormat::LAZY_SIMPLE_SERDE,
    COLUMNAR,
    ORC,
    PARQUET,
    "org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe",
    "org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe",
];

/// Those that Hive asks for the columns, and that give no comments back.
const UNCOMMENTED: [&str; 5] =
    [JSON, OPEN_CSV, CONTRIB_REGEX, "org.apache.hive.hcatalog.data.JsonSerDe", MULTI_DELIMIT];

pub const FROM_DESERIALIZER: &str = "from deserializer";

pub fn has_metastore_schema(serde: &str) -> bool {
    TRUSTING.contains(&serde)
}

pub fn can_replace_columns(serde: &str) -> bool {
    [StorageFormat::LAZY_SIMPLE_SERDE, COLUMNAR, ORC, PARQUET].contains(&serde)
}

/// The Avro schema that decides the columns, if there is one.
pub fn external_schema(format: &StorageFormat) -> Option<&String> {
    format.properties.get(skep_formats::AVRO_SCHEMA_PROPERTY).filter(|json| format.serde == AVRO && *json != "none")
}

/// The columns as DESCRIBE and SHOW CREATE TABLE give them.
pub fn described_columns(storage: &Storage) -> Vec<Column> {
    let mut columns = storage.columns.clone();
    if UNCOMMENTED.contains(&storage.format.serde.as_str()) {
        columns.iter_mut().for_each(|column| column.comment = Some(FROM_DESERIALIZER.into()));
    }
    columns
}

/// Checks that the SerDe of `storage` can start, and gives the columns the types that it will read.
pub fn initialize(table: &Table, storage: &mut Storage) -> Result<()> {
    let format = table.effective_format(storage);
    match format.serde.as_str() {
        OPEN_CSV => storage.columns.iter_mut().for_each(|column| column.ty = HiveType::String),
        REGEX | CONTRIB_REGEX => check_regex(&format, &storage.columns)?,
        AVRO => storage.columns = avro_columns(&format, storage)?,
        StorageFormat::LAZY_SIMPLE_SERDE | MULTI_DELIMIT => {
            let as_text = StorageFormat { serde: format.serde, properties: format.properties, ..StorageFormat::text() };
            skep_formats::encoder(&as_text, &storage.fields()).map_err(|cause| rejected(cause.message()))?;
        }
        serde if TRUSTING.contains(&serde) || UNCOMMENTED.contains(&serde) => {}
        serde => return Err(unknown(serde)),
    }
    if storage.columns.is_empty() {
        return Err(failure(
            "org.apache.hadoop.hive.ql.metadata.HiveException: at least one column must be specified for the table",
        ));
    }
    Ok(())
}

fn avro_columns(format: &StorageFormat, storage: &Storage) -> Result<Vec<Column>> {
    let Some(json) = external_schema(format) else {
        let mut columns = storage.columns.clone();
        columns.iter_mut().for_each(|column| widen_for_avro(&mut column.ty));
        let unsupported = |cause| failure(format!("java.lang.UnsupportedOperationException: {cause}"));
        return skep_formats::avro_schema(&storage.fields()).map(|_| columns).map_err(unsupported);
    };
    let columns = skep_formats::avro_columns(json).map_err(|cause| bad_avro_schema("exception", &cause))?;
    Ok(columns.into_iter().map(|(field, comment)| Column { name: field.name, ty: field.ty, comment }).collect())
}

/// `kind` is what Hive says that it caught.
pub fn bad_avro_schema(kind: &str, cause: &str) -> Error {
    rejected(format!("Encountered {kind} determining schema. Returning signal schema to indicate problem: {cause}"))
}

fn widen_for_avro(ty: &mut HiveType) {
    match ty {
        HiveType::TinyInt | HiveType::SmallInt => *ty = HiveType::Int,
        HiveType::Array(inner) | HiveType::Map(_, inner) => widen_for_avro(inner),
        HiveType::Struct(fields) => fields.iter_mut().for_each(|field| widen_for_avro(&mut field.ty)),
        HiveType::Union(options) => options.iter_mut().for_each(widen_for_avro),
        _ => {}
    }
}

fn rejected(message: impl std::fmt::Display) -> Error {
    let exception = "org.apache.hadoop.hive.serde2.SerDeException";
    failure(format!("java.lang.RuntimeException: MetaException(message:{exception} {message})"))
}

fn check_regex(format: &StorageFormat, columns: &[Column]) -> Result<()> {
    match format.properties.get("input.regex") {
        Some(regex) => {
            Pattern::new(regex).map_err(|cause| failure(format!("java.util.regex.PatternSyntaxException: {cause}")))?;
        }
        None if format.serde == REGEX => {
            return Err(rejected("This table does not have serde property \"input.regex\"!").with_hint(text!(
                "Add WITH SERDEPROPERTIES ('input.regex' = '..'), with one group for each column.",
                "请加上 WITH SERDEPROPERTIES ('input.regex' = '..')，每列对应一个捕获组。"
            )));
        }
        None => {}
    }
    let (accepts, complaint): (fn(&HiveType) -> bool, _) = match format.serde.as_str() {
        REGEX => (HiveType::is_primitive, "doesn't allow"),
        _ => (|ty| *ty == HiveType::String, "only accepts string columns, but"),
    };
    match columns.iter().enumerate().find(|(_, column)| !accepts(&column.ty)) {
        Some((index, Column { name, ty, .. })) => {
            Err(rejected(format!("{} {complaint} column [{index}] named {name} with type {ty}", format.serde)))
        }
        None => Ok(()),
    }
}

fn unknown(serde: &str) -> Error {
    let simple_name = |class: &str| class.rsplit('.').next().unwrap_or_default().to_lowercase();
    let mut known = UNCOMMENTED.into_iter().chain(TRUSTING).chain([REGEX, AVRO]);
    let hint = match known.find(|class| simple_name(class) == simple_name(serde)) {
        Some(class) => text!("Did you mean {class}?", "是不是 {class}？"),
        None => text!(
            "Skep runs no Java classes. It has Hive's own SerDes, such as {JSON}, {OPEN_CSV} and {REGEX}.",
            "Skep 不能运行 Java 类，但内置了 Hive 自带的 SerDe，如 {JSON}、{OPEN_CSV} 和 {REGEX}。"
        ),
    };
    failure(format!("Cannot validate serde: {serde}")).with_hint(hint)
}
