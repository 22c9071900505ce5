//! ALTER.

use skep_error::Result;

use super::Parser;
use super::statement::DDL;
use crate::ast::{
    AlterDatabase, AlterTable, ChangeColumn, ColumnPosition, Ddl, PartitionFilter, PartitionSpec, Statement,
    TableChange, TableKind,
};

const ALTER_TABLE: &str = "alter table statement";
const ALTER_PARTITION: &str = "alter table partition statement suffix";

impl Parser<'_> {
    pub(super) fn alter(&mut self) -> Result<Statement> {
        self.refuse_workload_management()?;
        self.advance();
        if self.eat_database() {
            return Ok(self.within("alter database statement", Self::alter_database)?.into());
        }
        let Some(kind) = self.table_kind() else { return Err(self.unrecognized_after(DDL)) };
        let table = self.table_name()?;
        let mut partition = None;
        let change = match kind {
            TableKind::MaterializedView if self.eat("rebuild") => return Ok(Statement::RebuildView(table)),
            TableKind::MaterializedView => match self.either("enable rewrite", "disable rewrite") {
                Some(enabled) => TableChange::SetRewrite(enabled),
                None => return Err(self.unrecognized("alter materialized view statement")),
            },
            TableKind::View => {
                self.eat("as");
                self.rule = "alter view statement";
                match self.shared_change()? {
                    Some(change) => change,
                    None => return self.redefined_view(table),
                }
            }
            TableKind::Table if self.is("partition (") => {
                partition = Some(self.partition_spec()?);
                self.partition_change(ALTER_PARTITION)?
            }
            TableKind::Table => self.table_change()?,
        };
        Ok(Ddl::AlterTable(Box::new(AlterTable { kind, table, partition, change })).into())
    }

    fn alter_database(&mut self) -> Result<Ddl> {
        let name = self.ident()?;
        let change = match self.word() {
            _ if self.eat("set dbproperties") => AlterDatabase::SetProperties(self.properties()?),
            _ if self.eat("set owner") => AlterDatabase::SetOwner(self.principal()?),
            _ if self.eat("set location") => AlterDatabase::SetLocation(self.quoted_string()?),
            word => {
                self.at -= 1;
                return Err(self.unrecognized_at(1 + usize::from(word == "set"), self.rule));
            }
        };
        Ok(Ddl::AlterDatabase { name, change })
    }

    /// What applies to both tables and views.
    fn shared_change(&mut self) -> Result<Option<TableChange>> {
        Ok(Some(match (self.word(), self.word_at(1)) {
            ("rename", _) if self.word_at(2) != "partition" => {
                self.within("rename statement", |parser| parser.expect("rename to"))?;
                TableChange::Rename(self.table_name()?)
            }
            _ if self.eat("set tblproperties") => TableChange::SetProperties(self.properties()?),
            _ if self.begins("unset tblproperties")? => {
                let if_exists = self.if_exists()?;
                let keys = self.properties()?.into_iter().map(|(key, _)| key).collect();
                TableChange::UnsetProperties { keys, if_exists }
            }
            ("add", "partition" | "if") => self.within("add partition statement", Self::add_partitions)?,
            ("drop", "partition" | "if") => self.within("drop partition statement", Self::drop_partitions)?,
            _ => return Ok(None),
        }))
    }

    fn table_change(&mut self) -> Result<TableChange> {
        self.rule = ALTER_TABLE;
        if let Some(change) = self.shared_change()? {
            return Ok(change);
        }
        Ok(match self.word() {
            "skewed" => TableChange::Skew(self.skew()?),
            _ if self.eat("not skewed") => TableChange::NotSkewed,
            _ if self.eat("not stored as directories") => TableChange::NotStoredAsDirectories,
            _ if self.eat("touch") => TableChange::Touch(self.partition_specs()?),
            _ if self.eat("archive") => TableChange::Archive(self.partition_specs()?),
            _ if self.eat("unarchive") => TableChange::Unarchive(self.partition_specs()?),
            _ if self.eat("set owner") => TableChange::SetOwner(self.principal()?),
            _ if self.eat("drop constraint") => TableChange::DropConstraint(self.ident()?),
            "add" if self.word_at(1) == "constraint" => {
                self.advance();
                TableChange::AddConstraint(Box::new(self.table_constraint()?))
            }
            _ if self.eat("partition column") => {
                self.rule = "alter partition key type";
                TableChange::ChangePartitionColumn(self.parenthesized(Self::column)?)
            }
            _ if self.eat("exchange") => {
                let partition = self.partition_spec()?;
                self.expect("with table")?;
                TableChange::ExchangePartition { partition, source: self.table_name()? }
            }
            _ => self.partition_change(ALTER_TABLE)?,
        })
    }

    /// What applies to a table or to one of its partitions.
    fn partition_change(&mut self, rule: &'static str) -> Result<TableChange> {
        self.rule = rule;
        Ok(match self.word() {
            word @ ("add" | "replace") if self.word_at(1) == "columns" => {
                self.at += 2;
                self.rule = "add column statement";
                let columns = self.parenthesized_list(Self::column)?;
                TableChange::AddColumns { columns, replace: word == "replace", cascade: self.cascade() }
            }
            _ if self.eat("change") => self.within("rename column name", Self::change_column)?,
            _ if self.eat("update columns") => TableChange::UpdateColumns { cascade: self.cascade() },
            _ if self.eat("update statistics") => {
                let column = self.after("for", |parser| {
                    parser.eat("column");
                    parser.ident()
                })?;
                self.expect("set")?;
                let values = self.properties()?;
                self.comment()?;
                TableChange::UpdateStatistics { column, values }
            }
            _ if self.begins("rename to")? => TableChange::RenamePartition(self.partition_spec()?),
            _ if self.eat("set location") => {
                TableChange::SetLocation(self.within("alter location", Self::quoted_string)?)
            }
            _ if self.eat("set fileformat") => TableChange::SetFileFormat(
                self.within("file format specification", |parser| parser.named_or_classes(true))?,
            ),
            _ if self.eat("set serde") => TableChange::SetSerde {
                class: self.string()?,
                properties: self.properties_after("with serdeproperties")?,
            },
            _ if self.eat("set serdeproperties") => TableChange::SetSerdeProperties(self.properties()?),
            _ if self.eat("set skewed location") => {
                TableChange::SetSkewedLocations(self.parenthesized_list(|parser| {
                    let key = parser.skewed_key()?;
                    parser.expect("=")?;
                    Ok((key, parser.quoted_string()?))
                })?)
            }
            "clustered" => TableChange::Cluster(self.buckets()?),
            "into" => TableChange::SetBucketCount(self.bucket_count()?),
            _ if self.eat("not clustered") => TableChange::NotClustered,
            _ if self.eat("not sorted") => TableChange::NotSorted,
            _ if self.eat("concatenate") => TableChange::Concatenate,
            _ if self.eat("compact") => TableChange::Compact {
                kind: self.quoted_string()?,
                wait: self.begins("and wait")?,
                properties: self.properties_after("with overwrite tblproperties")?,
            },
            word => {
                let is_known = matches!(word, "add" | "drop" | "set" | "not" | "update" | "partition" | "replace");
                return Err(self.unrecognized_at(usize::from(is_known), rule));
            }
        })
    }

    fn change_column(&mut self) -> Result<TableChange> {
        self.eat("column");
        let old = self.ident()?;
        let (column, constraint) = self.constrained_column()?;
        let position = match self.eat("first") {
            true => Some(ColumnPosition::First),
            false => self.after("after", Self::ident)?.map(ColumnPosition::After),
        };
        let cascade = self.cascade();
        Ok(TableChange::ChangeColumn(Box::new(ChangeColumn { old, column, constraint, position, cascade })))
    }

    fn add_partitions(&mut self) -> Result<TableChange> {
        self.advance();
        let if_not_exists = self.if_not_exists()?;
        let mut partitions = Vec::new();
        while partitions.is_empty() || self.is("partition") {
            partitions.push((self.partition_spec()?, self.location()?));
        }
        Ok(TableChange::AddPartitions { partitions, if_not_exists })
    }

    fn drop_partitions(&mut self) -> Result<TableChange> {
        self.advance();
        let if_exists = self.if_exists()?;
        let filters = self.list(|parser| {
            let start = parser.span();
            parser.expect("partition")?;
            let comparisons =
                parser.parenthesized_list(|parser| Ok((parser.ident()?, parser.comparison()?, parser.constant()?)))?;
            Ok(PartitionFilter { comparisons, span: parser.since(start) })
        })?;
        Ok(TableChange::DropPartitions { filters, if_exists, purge: self.eat("purge") })
    }

    fn partition_specs(&mut self) -> Result<Vec<PartitionSpec>> {
        std::iter::from_fn(|| self.optional_partition().transpose()).collect()
    }
}
