//! What a name in FROM reads, and TABLESAMPLE.

use std::rc::Rc;

use skep_error::{Error, Result, Text, did_you_mean, text};
use skep_metastore::Table;
use skep_parser::ast::{self, SampleKind};
use skep_plan::logical::Rel;
use skep_plan::{Expr, Op, Sample, Scan, ScanColumn};
use skep_settings::keys;
use skep_types::{Comparison, Field, HiveType, RowId, Value};

use crate::Read;
use crate::compiler::{Compiler, null};
use crate::scope::{Named, Relation, Scope};
use crate::view_text::quoted;

impl Compiler<'_> {
    pub(super) fn table(
        &mut self,
        name: &ast::TableName,
        alias: &str,
        sample: Option<&ast::Sample>,
    ) -> Result<Relation> {
        let cte = self.ctes.iter().rev().find(|cte| name.database.is_none() && cte.name.name == name.name.name);
        if let Some(cte) = cte.cloned() {
            return self.cte(&cte, alias);
        }
        let database = name.database.as_ref().map_or(&self.env.context.database, |database| &database.name);
        if database == skep_ddl::sys::NAME
            && let Some((fields, rows)) = skep_ddl::sys::table(self.env.metastore, &name.name.name)
        {
            self.rewrite(name.span(), || format!("{}.{}", quoted(database), quoted(&name.name.name)));
            self.count_expansion(rows.len() + 1000)?;
            let columns: Vec<_> = fields.into_iter().map(|field| self.columns.add(field.name, field.ty)).collect();
            let scope = self.scope_of(&columns);
            return self.aliased(Relation { rel: Rel::Values { columns, rows }, scope }, alias);
        }
        let table = self.find_table(name)?;
        self.rewrite(name.span(), || format!("{}.{}", quoted(&table.database), quoted(&table.name)));
        let direct = self.open_views.is_empty();
        match self.reads.iter_mut().find(|read| Rc::ptr_eq(&read.table, &table)) {
            Some(read) => read.direct |= direct,
            None => self.reads.push(Read { table: table.clone(), direct }),
        }
        if table.is_view() {
            return self.view(&table, name, alias);
        }
        let mut relation = self.scan(&table, alias)?;
        if let Some(sample) = sample {
            self.sample(&mut relation, &table, sample)?;
        }
        Ok(relation)
    }

    pub fn find_table(&self, name: &ast::TableName) -> Result<Rc<Table>> {
        let database = name.database.as_ref().map_or(&self.env.context.database, |database| &database.name);
        let table = self.env.metastore.table(database, &name.name.name).cloned().ok_or_else(|| {
            let error = Error::coded(10001, format!("Table not found '{}'", name.name.written));
            error.at(name.span()).with_hint(self.missing_table_hint(database, &name.name.name))
        })?;
        if table.storage.format.input_format.starts_with("java.") {
            return Err(Error::semantic("Input format must implement InputFormat").near(name.span()));
        }
        Ok(table)
    }

    fn missing_table_hint(&self, database: &str, name: &str) -> Option<Text> {
        let metastore = self.env.metastore;
        if metastore.database(database).is_none() {
            let near = did_you_mean(database, metastore.databases().map(|known| known.name.as_str()));
            return near.or_else(|| Some(text!("There is no database {database}.", "不存在数据库 {database}。")));
        }
        if let Some(other) = metastore.databases().find(|other| metastore.table(&other.name, name).is_some()) {
            let other = &other.name;
            return Some(text!(
                "{name} is in the database {other}, not {database}. Write {other}.{name}, or run USE {other};",
                "{name} 在数据库 {other} 中，不在 {database} 中。请写 {other}.{name}，或先执行 USE {other};"
            ));
        }
        if name == "dual" {
            return Some(text!(
                "Hive has no dual table. Leave out the FROM clause.",
                "Hive 没有 dual 表，省略 FROM 子句即可。"
            ));
        }
        let tables = metastore.tables(database).into_iter().map(|table| table.name.as_str());
        did_you_mean(name, tables.chain(self.ctes.iter().map(|cte| cte.name.name.as_str())))
    }

    fn scan(&mut self, table: &Table, alias: &str) -> Result<Relation> {
        let stored =
            table.storage.columns.iter().enumerate().map(|(at, column)| (column.field(), ScanColumn::Stored(at)));
        let keys =
            table.partition_columns.iter().enumerate().map(|(at, column)| (column.field(), ScanColumn::Partition(at)));
        let virtual_columns = [
            (Field::new("block__offset__inside__file", HiveType::BigInt), ScanColumn::Offset),
            (Field::new("input__file__name", HiveType::String), ScanColumn::FileName),
        ];
        let row_id = table.has_row_ids().then(|| (Field::new("row__id", RowId::hive_type()), ScanColumn::RowId));
        let (mut columns, mut scope) = (Vec::new(), Scope::default());
        for (field, origin) in stored.chain(keys).chain(virtual_columns).chain(row_id) {
            // Only ORC and Parquet keep the capitals in the names of a struct's members.
            let keeps_case =
                [".OrcSerde", ".ParquetHiveSerDe"].iter().any(|serde| table.storage.format.serde.ends_with(serde));
            let ty = self.zoned(&if keeps_case { field.ty } else { field.ty.with_lower_case_names() });
            let (id, read) = self.new_column(&field.name, ty);
            let named = Named::new(Some(alias), &field.name, read);
            scope.0.push(if matches!(origin, ScanColumn::Offset | ScanColumn::FileName | ScanColumn::RowId) {
                named.hidden()
            } else {
                named
            });
            columns.push((id, origin));
        }
        if !table.has_row_ids() {
            scope.0.push(Named::new(Some(alias), "row__id", null(&RowId::hive_type())).hidden());
        }
        // A scan weighs more than its columns: each is a branch of the plan.
        self.count_expansion(columns.len() + 1000)?;
        let (database, table) = (table.database.clone(), table.name.clone());
        let scan = Scan { database, table, alias: alias.to_owned(), columns, sample: None, partitions: None };
        Ok(Relation { rel: Rel::Scan(scan), scope })
    }

    fn sample(&mut self, relation: &mut Relation, table: &Table, sample: &ast::Sample) -> Result<()> {
        self.planner.decline();
        let mut conditions = Vec::new();
        let kind = match &sample.kind {
            SampleKind::Bucket { bucket, out_of, on } => {
                conditions.push(self.in_bucket(&relation.scope, table, (*bucket, *out_of), on, sample.span)?);
                Sample::Bucket { murmur: table.bucketing_version() == 2 }
            }
            SampleKind::Percent(percent) if !(0.0..=100.0).contains(percent) => {
                return Err(Error::semantic("Sampling percentage should be between 0 and 100").near(sample.span));
            }
            SampleKind::Percent(percent) => Sample::Percent(*percent),
            SampleKind::Rows(rows) => Sample::Rows(*rows),
            SampleKind::Bytes(bytes) => Sample::Bytes(*bytes),
        };
        let input_format = self.env.settings.get(keys::INPUT_FORMAT);
        if matches!(kind, Sample::Percent(_) | Sample::Bytes(_)) && !input_format.ends_with("CombineHiveInputFormat") {
            let kind = if matches!(kind, Sample::Percent(_)) { "Percentage" } else { "Total Length" };
            return Err(
                Error::semantic(format!("{kind} sampling is not supported in {input_format}")).near(sample.span)
            );
        }
        if let Rel::Scan(scan) = &mut relation.rel {
            scan.sample = Some(kind);
        }
        relation.rel = relation.rel.take().filter(conditions);
        Ok(())
    }

    /// `(hash(keys) & 2147483647) % out_of = bucket - 1`, with the hash that the table is labelled with.
    fn in_bucket(
        &mut self,
        scope: &Scope,
        table: &Table,
        (bucket, out_of): (u32, u32),
        on: &[ast::Expr],
        span: skep_error::Span,
    ) -> Result<Expr> {
        let name = &table.name;
        if bucket > out_of {
            let message = format!("Numerator should not be bigger than denominator in sample clause for table {name}");
            return Err(Error::coded(10061, message).about(span));
        }
        let keys: Vec<Expr> = match (on, &table.storage.bucketing) {
            ([], None) => {
                let error = Error::coded(10060, format!("Sampling expression needed for non-bucketed table {name}"));
                return Err(error
                    .about(span)
                    .with_hint(text!("Add ON a column, or ON rand().", "请加上 ON 某一列，或 ON rand()。")));
            }
            ([_, _, _, ..], _) => return Err(Error::semantic("Cannot SAMPLE on more than two columns").near(span)),
            ([], Some(bucketing)) => {
                bucketing.columns.iter().flat_map(|name| scope.named(name)).map(|column| column.value.clone()).collect()
            }
            _ => on.iter().map(|key| self.scalar(key, scope)).collect::<Result<_>>()?,
        };
        let int = |value: i64| Expr::literal(Value::long(value), HiveType::Int);
        let hash = self.call(if table.bucketing_version() == 2 { "murmur_hash" } else { "hash" }, keys, span)?;
        let positive = self.call("&", vec![hash, int(i32::MAX.into())], span)?;
        let remainder = self.call("%", vec![positive, int(out_of.min(i32::MAX as u32).into())], span)?;
        Ok(Expr::test(Op::Compare(Comparison::Equal), vec![remainder, int(i64::from(bucket) - 1)]))
    }
}
