//! What the engine takes for granted of its own records, checked for those that a workspace file brings.

use skep_metastore::{Bucketing, Metastore, Storage, Table};
use skep_types::HiveType;

/// The name of the first table that no statement could have made.
pub fn unsound_table(metastore: &Metastore) -> Option<String> {
    let is_sound = |table: &Table| {
        is_sound_storage(&table.storage)
            && table.partition_columns.iter().all(|column| column.ty.is_primitive() && is_sound_type(&column.ty))
            && metastore.partitions(table).all(|partition| {
                partition.values.len() == table.partition_columns.len()
                    && partition.own_storage.as_deref().is_none_or(is_sound_storage)
            })
    };
    metastore.permanent_tables().find(|table| !is_sound(table)).map(|table| table.full_name())
}

fn is_sound_storage(storage: &Storage) -> bool {
    let has_buckets = |bucketing: &Bucketing| (1..=skep_ddl::MAX_BUCKETS).contains(&bucketing.count);
    storage.columns.iter().all(|column| is_sound_type(&column.ty)) && storage.bucketing.as_ref().is_none_or(has_buckets)
}

fn is_sound_type(ty: &HiveType) -> bool {
    match ty {
        HiveType::Decimal { precision, scale } => {
            (1..=HiveType::MAX_PRECISION).contains(precision) && scale <= precision
        }
        HiveType::Array(item) => is_sound_type(item),
        HiveType::Map(key, value) => is_sound_type(key) && is_sound_type(value),
        HiveType::Struct(fields) => fields.iter().all(|field| is_sound_type(&field.ty)),
        HiveType::Union(options) => options.iter().all(is_sound_type),
        _ => true,
    }
}
