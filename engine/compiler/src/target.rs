//! The table and partition that an INSERT writes.

use skep_error::{Error, Result, text};
use skep_metastore::Table;
use skep_parser::ast;
use skep_plan::{Buckets, Effect, FileLayout, Transaction};
use skep_settings::{Settings, keys};
use skep_types::Direction;

use crate::compiler::Compiler;
use crate::expression::token;

/// How a query's rows become files of `table`. Hive hashes rows into buckets with Murmur3 only where it does not
/// vectorize the statement, as with `literal_rows`.
pub fn table_layout(table: &Table, dynamic_partitions: usize, literal_rows: bool, settings: &Settings) -> FileLayout {
    let storage = &table.storage;
    let buckets = storage.bucketing.as_ref().map(|bucketing| {
        let sort_key = |column: &skep_metastore::SortColumn| {
            let direction = if column.ascending { Direction::ASCENDING } else { Direction::DESCENDING };
            Some((storage.column_index(&column.name)?, direction))
        };
        Buckets {
            count: bucketing.count,
            columns: bucketing.columns.iter().filter_map(|name| storage.column_index(name)).collect(),
            sorted_by: bucketing.sorted_by.iter().filter_map(sort_key).collect(),
            murmur: table.bucketing_version() == 2 && (literal_rows || !settings.get(keys::VECTORIZED_EXECUTION)),
        }
    });
    let format = table.effective_format(storage);
    let effect = if table.has_row_ids() { Effect::Inserts } else { Effect::PlainRows };
    let transaction = table.is_transactional().then_some(Transaction { effect, write_id: 0, statement: 0 });
    FileLayout { name: table.full_name(), format, fields: storage.fields(), dynamic_partitions, buckets, transaction }
}

/// What Hive quotes for `table PARTITION (..)`: its last word.
pub(crate) fn last_token(target: &ast::TableOrPartition) -> String {
    let last = target.partition.as_ref().and_then(|spec| spec.values.last());
    let of_partition = |last: &ast::PartitionValue| {
        last.value.as_ref().map_or(last.column.written.clone(), |value| token(&value.expr))
    };
    last.map_or(target.table.name.written.clone(), of_partition)
}

impl Compiler<'_> {
    /// The values of the static partition columns. Without a PARTITION clause, all are dynamic.
    pub fn static_partition(
        &self,
        table: &Table,
        target: &ast::TableOrPartition,
        if_not_exists: bool,
    ) -> Result<Vec<String>> {
        let Some(written) = &target.partition else { return Ok(Vec::new()) };
        let first = written.values.first().map_or(written.span, |first| first.column.span);
        let at_spec = |code, message: &str| {
            Error::coded(code, format!("{message} '{}'", last_token(target))).at(first.to(written.span))
        };
        let spec = skep_ddl::partition_spec(self.env.settings, self.env.context.now_millis, table, written)?;
        spec.validate(table, false).map_err(|error| error.about(written.span))?;
        let keys = &table.partition_columns;
        let is_dynamic = spec.entries().iter().any(|(_, value)| value.is_none());
        if is_dynamic && !self.enabled(keys::DYNAMIC_PARTITION) {
            let message = "Dynamic partition is disabled. Either enable it by setting hive.exec.dynamic.partition=true or \
                           specify partition column values";
            return Err(Error::semantic(message).near(written.span));
        }
        let names = keys.iter().map(|key| key.name.as_str()).collect::<Vec<_>>().join(", ");
        let all_keys = text!(
            "Name every partition column, with a value or without: ({names}).",
            "请写出所有分区列（可带值或不带值）：({names})。"
        );
        let skips_parent = is_dynamic
            && !keys.iter().take(spec.entries().len()).all(|key| spec.columns().any(|name| name == key.name));
        if (spec.entries().len() < keys.len() && !skips_parent)
            || spec.entries().iter().any(|(_, value)| value.as_deref() == Some(""))
        {
            let error = match is_dynamic {
                true => Error::coded(10125, format!("Partition columns in partition specification are not the same as that defined in the table schema. The names and orders have to be exactly the same. Partition columns in the table schema are: ({names})")).about(written.span),
                false => at_spec(10006, "Partition not found"),
            };
            return Err(error.with_hint(all_keys));
        }
        let values: Vec<_> = keys.iter().map_while(|key| spec.value(&key.name).map(str::to_owned)).collect();
        if skips_parent || keys[values.len()..].iter().any(|key| spec.value(&key.name).is_some()) {
            return Err(at_spec(10094, "Dynamic partition cannot be the parent of a static partition").with_hint(
                text!(
                    "Partitions nest in the order ({names}), so those with values must come first.",
                    "分区按 ({names}) 的顺序嵌套，带值的静态分区列必须在前。"
                ),
            ));
        }
        if is_dynamic && values.is_empty() && self.env.settings.is(keys::DYNAMIC_PARTITION_MODE, "strict") {
            let message = "Dynamic partition strict mode requires at least one static partition column. To turn this off set \
                           hive.exec.dynamic.partition.mode=nonstrict";
            return Err(Error::coded(10096, message).about(written.span));
        }
        if is_dynamic && if_not_exists {
            let given = keys
                .iter()
                .zip(&values)
                .map(|(key, value)| format!("{}={value}", key.name))
                .collect::<Vec<_>>()
                .join(", ");
            let message = format!(
                "Dynamic partitions do not support IF NOT EXISTS. Specified partitions with value : {{{given}}}"
            );
            return Err(Error::coded(10127, message).about(written.span));
        }
        Ok(values)
    }
}
