//! The `sys` database, in which the metastore can be queried under the names of its own tables.
//!
//! A database that a user creates under that name hides it.

use std::rc::Rc;

use skep_java::StableSort;
use skep_metastore::{
    Column, Database, Metastore, Parameters, Partition, Principal, Securable, Storage, Table, TableKind,
};
use skep_types::{Field, HiveType, StorageFormat, Value};

use crate::directories::shown;

pub const NAME: &str = "sys";

type Rows = Vec<Vec<Value>>;

/// A name, the columns with `:` and a type after those that are not strings, and the rows.
type Definition = (&'static str, &'static str, fn(&Metastore) -> Rows);

/// In order of name.
const TABLES: &[Definition] = &[
    ("bucketing_cols", "sd_id:bigint bucket_col_name integer_idx:int", |metastore| {
        numbered(metastore, &|storage| {
            storage.bucketing.iter().flat_map(|by| &by.columns).map(|name| vec![text(name)]).collect()
        })
    }),
    ("columns_v2", "cd_id:bigint comment column_name type_name integer_idx:int", |metastore| {
        let mut rows = Rows::new();
        for sd in descriptors(metastore).iter().filter(|sd| sd.id == sd.columns_id) {
            rows.extend(indexed(sd.id, sd.storage.columns.iter().map(column).collect()));
        }
        rows
    }),
    ("database_params", "db_id:bigint param_key param_value", |metastore| {
        metastore.databases().flat_map(|database| parameters(database.id, &database.parameters)).collect()
    }),
    (
        "db_privs",
        "db_id:bigint create_time:int grant_option:int grantor grantor_type principal_name principal_type db_priv",
        |metastore| {
            metastore
                .databases()
                .flat_map(|database| grants(metastore, database.id, Securable::Database(database.id)))
                .collect()
        },
    ),
    ("dbs", "db_id:bigint db_location_uri name owner_name owner_type", |metastore| {
        let row = |database: &Rc<Database>| {
            let Database { id, name, location, owner, .. } = &**database;
            vec![number(*id), text(&shown(location)), text(name), text(owner.name()), text(owner.kind())]
        };
        by_id(metastore.databases().map(row).collect())
    }),
    ("partition_key_vals", "part_id:bigint part_key_val integer_idx:int", |metastore| {
        let values = |partition: &Partition| partition.values.iter().map(|value| vec![text(value)]).collect();
        partitions(metastore).into_iter().flat_map(|(_, partition)| indexed(partition.id, values(partition))).collect()
    }),
    ("partition_keys", "tbl_id:bigint pkey_comment pkey_name pkey_type integer_idx:int", |metastore| {
        metastore
            .permanent_tables()
            .flat_map(|table| indexed(table.id, table.partition_columns.iter().map(column).collect()))
            .collect()
    }),
    ("partition_params", "part_id:bigint param_key param_value", |metastore| {
        partitions(metastore)
            .into_iter()
            .flat_map(|(_, partition)| parameters(partition.id, &partition.parameters))
            .collect()
    }),
    (
        "partitions",
        "part_id:bigint create_time:int last_access_time:int part_name sd_id:bigint tbl_id:bigint",
        |metastore| {
            let row = |(table, partition): (&Table, &Partition)| {
                let (id, created, name) = (partition.id, Value::long(partition.created), text(&partition.name(table)));
                vec![number(id), created, number(0), name, number(partition_descriptor(partition)), number(table.id)]
            };
            by_id(partitions(metastore).into_iter().map(row).collect())
        },
    ),
    (
        "sds",
        "sd_id:bigint cd_id:bigint input_format is_compressed:boolean is_storedassubdirectories:boolean location \
         num_buckets:int output_format serde_id:bigint",
        |metastore| {
            let row = |&Descriptor { id, columns_id, storage, location }: &Descriptor| {
                vec![
                    number(id),
                    number(columns_id),
                    text(&storage.format.input_format),
                    Value::Boolean(false),
                    Value::Boolean(storage.skew.as_ref().is_some_and(|skew| skew.stored_as_directories)),
                    if location.is_empty() { Value::Null } else { text(&shown(location)) },
                    Value::long(storage.bucketing.as_ref().map_or(-1, |bucketing| bucketing.count.into())),
                    text(&storage.format.output_format),
                    number(id),
                ]
            };
            descriptors(metastore).iter().map(row).collect()
        },
    ),
    ("serde_params", "serde_id:bigint param_key param_value", |metastore| {
        descriptors(metastore).iter().flat_map(|sd| parameters(sd.id, &sd.storage.format.properties)).collect()
    }),
    ("serdes", "serde_id:bigint name slib", |metastore| {
        let serde = |storage: &Storage| optional(Some(&storage.format.serde).filter(|class| !class.is_empty()));
        descriptors(metastore).iter().map(|sd| vec![number(sd.id), Value::Null, serde(sd.storage)]).collect()
    }),
    ("sort_cols", "sd_id:bigint column_name order:int integer_idx:int", |metastore| {
        numbered(metastore, &|storage| {
            let sorts = storage.bucketing.iter().flat_map(|bucketing| &bucketing.sorted_by);
            sorts.map(|sort| vec![text(&sort.name), number(sort.ascending.into())]).collect()
        })
    }),
    ("table_params", "tbl_id:bigint param_key param_value", |metastore| {
        metastore.permanent_tables().flat_map(|table| parameters(table.id, &table.parameters)).collect()
    }),
    (
        "tbl_privs",
        "tbl_id:bigint create_time:int grant_option:int grantor grantor_type principal_name principal_type tbl_priv",
        |metastore| {
            metastore
                .permanent_tables()
                .flat_map(|table| grants(metastore, table.id, Securable::Table(table.id)))
                .collect()
        },
    ),
    (
        "tbls",
        "tbl_id:bigint create_time:int db_id:bigint last_access_time:int owner retention:int sd_id:bigint tbl_name tbl_type \
         view_expanded_text view_original_text is_rewrite_enabled:boolean",
        |metastore| {
            let row = |table: &Rc<Table>| {
                let view = table.view.as_ref();
                vec![
                    number(table.id),
                    Value::long(table.created),
                    metastore.database(&table.database).map_or(Value::Null, |database| number(database.id)),
                    number(0),
                    text(table.owner.name()),
                    number(0),
                    number(table_descriptor(table)),
                    text(&table.name),
                    text(table.kind.hive_name()),
                    optional(view.map(|view| &view.expanded_text)),
                    optional(view.map(|view| &view.original_text)),
                    Value::Boolean(view.is_some_and(|view| view.rewrite_enabled)),
                ]
            };
            by_id(metastore.permanent_tables().map(row).collect())
        },
    ),
];

/// The columns and rows of `sys.name`.
pub fn table(metastore: &Metastore, name: &str) -> Option<(Vec<Field>, Rows)> {
    let (_, columns, rows) = TABLES.iter().find(|(known, ..)| *known == name && metastore.database(NAME).is_none())?;
    Some((fields(columns), rows(metastore)))
}

/// What USE and DESCRIBE see of the database. Like its tables, it has no id.
pub(crate) fn database() -> Database {
    let comment = Some("The metastore, read-only".into());
    Database {
        id: 0,
        name: NAME.into(),
        comment,
        location: String::new(),
        owner: owner(),
        parameters: Parameters::new(),
    }
}

pub(crate) fn definitions() -> impl Iterator<Item = Table> {
    TABLES.iter().map(|(name, columns, _)| {
        let storage = Storage::new(crate::table::query_columns(&fields(columns)), StorageFormat::text());
        Table { kind: TableKind::External, ..Table::new(NAME, name, storage, owner(), 0) }
    })
}

fn owner() -> Principal {
    Principal::Role(skep_metastore::ADMIN_ROLE.into())
}

fn fields(columns: &str) -> Vec<Field> {
    let field = |column: &str| match column.split_once(':') {
        Some((name, "bigint")) => Field::new(name, HiveType::BigInt),
        Some((name, "int")) => Field::new(name, HiveType::Int),
        Some((name, _)) => Field::new(name, HiveType::Boolean),
        None => Field::new(column, HiveType::String),
    };
    columns.split(' ').map(field).collect()
}

/// The storage of one table or partition. Its id is that of its SerDe too.
struct Descriptor<'a> {
    id: u64,
    /// Partitions share their table's list of columns for as long as they can.
    columns_id: u64,
    storage: &'a Storage,
    location: &'a str,
}

fn table_descriptor(table: &Table) -> u64 {
    table.id * 2 - 1
}

fn partition_descriptor(partition: &Partition) -> u64 {
    partition.id * 2
}

fn descriptors(metastore: &Metastore) -> Vec<Descriptor<'_>> {
    let mut all = Vec::new();
    for table in metastore.permanent_tables() {
        let shared = table_descriptor(table);
        all.push(Descriptor { id: shared, columns_id: shared, storage: &table.storage, location: &table.location });
        for partition in metastore.partitions(table) {
            let (id, storage) = (partition_descriptor(partition), partition.storage(table));
            let columns_id = if storage.columns == table.storage.columns { shared } else { id };
            all.push(Descriptor { id, columns_id, storage, location: &partition.location });
        }
    }
    all.stable_sort_by_key(|descriptor| descriptor.id);
    all
}

fn partitions(metastore: &Metastore) -> Vec<(&Table, &Partition)> {
    let tables = metastore.permanent_tables();
    tables.flat_map(|table| metastore.partitions(table).map(move |partition| (&**table, &**partition))).collect()
}

fn number(value: u64) -> Value {
    Value::Integer(value.into())
}

fn text(value: &str) -> Value {
    Value::text(value)
}

fn optional(value: Option<&String>) -> Value {
    value.map_or(Value::Null, Value::text)
}

fn column(column: &Column) -> Vec<Value> {
    vec![optional(column.comment.as_ref()), text(&column.name), text(&column.ty.to_string())]
}

fn by_id(mut rows: Rows) -> Rows {
    rows.stable_sort();
    rows
}

/// Puts `id` before each row, and its place in the list after it.
fn indexed(id: u64, rows: Rows) -> Rows {
    rows.into_iter().zip(0..).map(|(row, index)| [vec![number(id)], row, vec![number(index)]].concat()).collect()
}

/// The [`indexed`] list that each descriptor has.
fn numbered(metastore: &Metastore, list: &dyn Fn(&Storage) -> Rows) -> Rows {
    descriptors(metastore).iter().flat_map(|sd| indexed(sd.id, list(sd.storage))).collect()
}

fn parameters(id: u64, parameters: &Parameters) -> Rows {
    parameters.iter().map(|(key, value)| vec![number(id), text(key), text(value)]).collect()
}

fn grants(metastore: &Metastore, id: u64, on: Securable) -> Rows {
    let row = |grant: &skep_metastore::Grant| {
        let numbers = [number(id), Value::long(grant.granted), number(grant.grant_option.into())];
        let (grantor, grantee) = (&grant.grantor, &grant.grantee);
        let names = [grantor.name(), grantor.kind(), grantee.name(), grantee.kind(), grant.privilege.name()];
        numbers.into_iter().chain(names.map(text)).collect()
    };
    metastore.grants(on).iter().map(row).collect()
}
