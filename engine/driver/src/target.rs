//! `table [PARTITION (..)]`, as LOAD, EXPORT and ANALYZE read it.

use std::rc::Rc;

use skep_ddl::Access;
use skep_error::{Error, Result, text};
use skep_metastore::{PartitionSpec, Privilege, Table};
use skep_parser::ast::{self, TableOrPartition};
use skep_settings::keys;

use crate::execution::Execution;

impl Execution<'_, '_> {
    /// The spec is empty if there is no clause.
    pub fn target(&mut self, target: &TableOrPartition) -> Result<(Rc<Table>, PartitionSpec)> {
        self.with_ddl(|cx| {
            let name = &target.table.name;
            let table = cx.table(&target.table).map_err(|error| {
                let message = format!("Table not found '{}'", name.written);
                Error::coded(10001, message).at(target.table.span()).with_hint(error.hint().cloned())
            })?;
            let Some(written) = &target.partition else { return Ok((table, PartitionSpec::default())) };
            let spec = skep_ddl::partition_spec(cx.settings, cx.files.actor().now_millis, &table, written)?;
            spec.validate(&table, false).map_err(|error| error.about(written.span))?;
            Ok((table, spec))
        })
    }

    pub fn authorize(&mut self, operation: &str, table: &Rc<Table>, privileges: &[Privilege]) -> Result<()> {
        let accesses: Vec<_> =
            privileges.iter().map(|&privilege| Access { table, privilege, with_grant: false }).collect();
        self.with_ddl(|cx| skep_ddl::authorize(cx, operation, &accesses))
    }

    /// Checks a clause that must name every partition column, and leave only the last ones without a value.
    pub fn check_partition_clause(
        &self,
        table: &Table,
        written: &ast::PartitionSpec,
        spec: &PartitionSpec,
        is_write: bool,
    ) -> Result<()> {
        let place = written.values.first().map_or(written.span, |entry| entry.column.span);
        // Hive quotes the clause's last word.
        let last = written.values.last().map(|it| it.value.as_ref().map_or(it.column.span, |value| value.expr.span));
        let last = last.unwrap_or(written.span).text(&self.outcome.statement);
        let names: Vec<_> = table.partition_columns.iter().map(|column| column.name.as_str()).collect();
        let hint = text!("{} is partitioned by ({}).", "{} 的分区列是 ({})。", table.full_name(), names.join(", "));

        if spec.entries().iter().all(|(_, value)| value.is_some()) {
            if spec.values(table).is_none_or(|values| values.iter().any(String::is_empty)) {
                return Err(Error::coded(10006, format!("Partition not found '{last}'")).at(place).with_hint(hint));
            }
            return Ok(());
        }
        let error = if is_write
            && spec.entries().iter().all(|(_, value)| value.is_none())
            && self.settings().is(keys::DYNAMIC_PARTITION_MODE, "strict")
        {
            Error::coded(
                10096,
                "Dynamic partition strict mode requires at least one static partition column. To turn this off set hive.exec.dynamic.partition.mode=nonstrict",
            )
        } else if spec.entries().len() < names.len() {
            Error::coded(
                10125,
                "Partition columns in partition specification are not the same as that defined in the table schema. The names and orders have to be exactly the same.",
            )
        } else if !names.iter().is_sorted_by_key(|name| spec.value(name).is_none()) {
            Error::coded(10094, format!("Dynamic partition cannot be the parent of a static partition '{last}'"))
                .at(place)
        } else {
            return Ok(());
        };
        Err(error.about(written.span).with_hint(hint))
    }
}
