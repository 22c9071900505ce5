//! INSERT: matching a query's columns to those of a table or a directory.

use skep_error::{Error, Result, Span, did_you_mean, text};
use skep_metastore::{Column, ConstraintKind, Table, TableKind, partition_name};
use skep_parser::ast::{self, ExprKind, QueryBody};
use skep_plan::logical::{Rel, Sink};
use skep_plan::{Expr, FileLayout, Op};
use skep_settings::keys;
use skep_types::cast::{self, can_cast};
use skep_types::{Comparison, Field, HiveType};

use crate::compiler::{Compiler, null};
use crate::query::{Around, Nesting};
use crate::scope::{Named, Relation, Scope};
use crate::target::{last_token, table_layout};
use crate::{Destination, TableWrite};

type Output = (Sink, Destination);

impl Compiler<'_> {
    /// The source that several branches share, and each branch.
    pub fn insert(&mut self, insert: &ast::Insert, may_repeat_target: bool) -> Result<(Option<Rel>, Vec<Output>)> {
        self.with_ctes(&insert.with, |this| {
            let hints = match insert.branches.first().map(|branch| &branch.query.body) {
                Some(QueryBody::Select(select)) => &select.hints[..],
                _ => &[],
            };
            let mut from =
                insert.from.as_ref().map(|from| this.from(from, Around { hints, outer: None })).transpose()?;
            let source = from.as_mut().filter(|_| insert.branches.len() > 1).map(|from| {
                let reader = Rel::Source { columns: from.rel.output() };
                std::mem::replace(&mut from.rel, reader)
            });
            let (mut outputs, mut places) = (Vec::new(), Vec::new());
            for (number, branch) in insert.branches.iter().enumerate() {
                let output = this.branch(branch, number, from.clone())?;
                this.count_join()?;
                if let Some(place) = place(&output.1).filter(|_| !may_repeat_target) {
                    if places.contains(&place) {
                        let message = format!("The same output cannot be present multiple times:  {}", place.1);
                        return Err(Error::coded(10087, message).about(branch.span));
                    }
                    places.push(place);
                }
                outputs.push(output);
            }
            if this.enabled(keys::MULTI_GROUP_BY_SINGLE_REDUCER) {
                check_shared_grouping(&outputs)?;
            }
            Ok((source, outputs))
        })
    }

    fn branch(&mut self, branch: &ast::InsertBranch, number: usize, from: Option<Relation>) -> Result<Output> {
        match &branch.destination {
            ast::Destination::Console => self.branch_rows(&branch.query, from).map(|rows| self.rows_sink(rows)),
            ast::Destination::Directory { local, path, row_format, file_format } => {
                let rows = self.branch_rows(&branch.query, from)?;
                let format =
                    skep_ddl::storage_format(self.env.settings, row_format.as_ref(), file_format.as_ref(), "textfile")?;
                let field = |(at, value): (usize, Expr)| Field::new(format!("_col{at}"), value.ty);
                let fields = rows.values().into_iter().enumerate().map(field).collect();
                let layout = FileLayout {
                    name: path.value.clone(),
                    format,
                    fields,
                    dynamic_partitions: 0,
                    buckets: None,
                    transaction: None,
                };
                let sink = Sink { columns: rows.ids(), input: rows.rel, files: Some(layout) };
                Ok((sink, Destination::Directory { local: *local, path: path.clone() }))
            }
            ast::Destination::Table { target, overwrite, if_not_exists, columns } => {
                let table = self.find_table(&target.table)?;
                if matches!(table.kind, TableKind::View | TableKind::MaterializedView) {
                    let message = "A view cannot be used as target table for LOAD or INSERT";
                    return Err(Error::coded(10090, message).about(target.table.span()));
                }
                let static_values = self.static_partition(&table, target, *if_not_exists)?;
                let write =
                    TableWrite { static_values, if_not_exists: *if_not_exists, ..TableWrite::new(table, *overwrite) };
                let sink = self.table_sink(
                    &Target { write: &write, written: target, listed: columns, number },
                    &branch.query,
                    from,
                )?;
                Ok((sink, Destination::Table(write)))
            }
        }
    }

    fn branch_rows(&mut self, query: &ast::Query, from: Option<Relation>) -> Result<Relation> {
        match &query.body {
            QueryBody::Select(select) if from.is_some() => self.select(select, &query.ordering, from, Nesting::Top),
            _ => self.query(query, Nesting::Top),
        }
    }

    fn table_sink(&mut self, target: &Target, query: &ast::Query, from: Option<Relation>) -> Result<Sink> {
        let table = &*target.write.table;
        let (all, given) = (target.columns(), target.given_columns()?);
        let rows = match &query.body {
            QueryBody::Values(rows) => {
                self.values_with(rows, &mut |this, at, expr| match (&expr.kind, given.get(at)) {
                    (ExprKind::Name(name), Some(column)) if name.name == "default" => {
                        this.default_value(table, column, expr.span)
                    }
                    _ => this.scalar(expr, &Scope::default()),
                })?
            }
            _ => self.branch_rows(query, from)?,
        };
        let values = rows.values();
        if values.len() != given.len() {
            return Err(target.miscounted(&given, values.len(), query.span));
        }
        let mut scope = Scope::default();
        let mut columns = Vec::new();
        for (position, column) in all.iter().enumerate() {
            let at = if target.listed.is_empty() {
                Some(position)
            } else {
                given.iter().position(|it| it.name == column.name)
            };
            let value = match at {
                Some(at) if position < table.storage.columns.len() => {
                    self.assigned(values[at].clone(), column, position, target)?
                }
                Some(at) if values[at].ty.is_primitive() => values[at].clone(),
                Some(at) => return Err(target.inconvertible(position, &values[at].ty, &column.ty)),
                None => self
                    .default_value(table, column, query.span)
                    .map(|value| self.cast(value, &self.zoned(&column.ty)))?,
            };
            let (id, read) = self.new_column(&column.name, value.ty.clone());
            scope.0.push(Named::new(None, &column.name, read));
            columns.push((id, value));
        }
        let ids = columns.iter().map(|(id, _)| *id).collect();
        let input = rows.rel.project(columns).filter(self.constraint_check(table, &scope, query.span)?);
        let literal_rows = matches!(query.body, QueryBody::Values(_));
        let mut layout = table_layout(table, all.len() - table.storage.columns.len(), literal_rows, self.env.settings);
        layout.fields.iter_mut().for_each(|field| field.ty = self.zoned(&field.ty));
        Ok(Sink { input, columns: ids, files: Some(layout) })
    }

    fn assigned(&self, value: Expr, column: &Column, position: usize, target: &Target) -> Result<Expr> {
        let ty = self.zoned(&column.ty);
        if ty.is_primitive() {
            cast::check(&value.ty, &ty, &column.name).map_err(|error| error.about(target.written.table.span()))?;
        } else if !is_assignable(&value.ty, &ty) {
            return Err(target.inconvertible(position, &value.ty, &ty));
        }
        Ok(self.cast(value, &ty))
    }

    /// What a column gets when a statement leaves it out or says DEFAULT.
    fn default_value(&mut self, table: &Table, column: &Column, span: Span) -> Result<Expr> {
        let text = table.default_value(&column.name);
        text.map_or(Ok(null(&HiveType::Void)), |text| self.stored_expression(text, &Scope::default(), span))
    }

    /// A condition that fails the statement at a row that breaks NOT NULL or CHECK.
    fn constraint_check(&mut self, table: &Table, row: &Scope, span: Span) -> Result<Vec<Expr>> {
        let mut tests = Vec::new();
        for constraint in table.constraints.iter().filter(|constraint| constraint.enabled) {
            let broken = match &constraint.kind {
                ConstraintKind::NotNull => {
                    let columns = constraint.columns.iter().flat_map(|name| row.named(name));
                    columns.map(|column| Expr::test(Op::IsNull, vec![column.value.clone()])).collect()
                }
                ConstraintKind::Check(text) => {
                    let holds = self.stored_expression(text, row, span)?.cast(&HiveType::Boolean);
                    vec![Expr::test(Op::Compare(Comparison::NullSafeEqual), vec![holds, Expr::boolean(false)])]
                }
                _ => Vec::new(),
            };
            tests.extend(broken.into_iter().map(|broken| Expr::test(Op::Not, vec![broken])));
        }
        Expr::all(tests).map(|all| self.call("enforce_constraint", vec![all], span)).into_iter().collect()
    }

    fn stored_expression(&mut self, text: &str, scope: &Scope, span: Span) -> Result<Expr> {
        skep_parser::parse_expr(text).and_then(|expr| self.scalar(&expr, scope)).map_err(|error| error.at(span))
    }
}

/// Hive gives branches with the same keys one reducer, which cannot make grouping sets.
fn check_shared_grouping(outputs: &[Output]) -> Result<()> {
    fn grouping(rel: &Rel) -> Option<(Vec<&Expr>, bool)> {
        match rel {
            Rel::Aggregate { keys, grouping, .. } => {
                Some((keys.iter().map(|(_, key)| key).collect(), grouping.is_some()))
            }
            other => grouping(other.inputs().first()?),
        }
    }
    let groupings: Vec<_> = outputs.iter().filter_map(|(sink, _)| grouping(&sink.input)).collect();
    let is_shared = |keys: &Vec<&Expr>| groupings.iter().filter(|(other, _)| other == keys).count() > 1;
    if !groupings.iter().any(|(keys, has_sets)| *has_sets && is_shared(keys)) {
        return Ok(());
    }
    let message = "Grouping sets aggregations (with rollups or cubes) are not allowed when HIVEMULTIGROUPBYSINGLEREDUCER \
                   is turned on. Set hive.multigroupby.singlereducer=false if you want to use grouping sets";
    Err(Error::coded(10315, message))
}

/// Whether INSERT converts `from` to `to`. It converts nothing inside a nested type.
pub(crate) fn is_assignable(from: &HiveType, to: &HiveType) -> bool {
    if to.is_primitive() { can_cast(from, to) } else { from.to_string().eq_ignore_ascii_case(&to.to_string()) }
}

/// The disk or database that a branch writes to, and what it writes there, unless that depends on the rows.
fn place(destination: &Destination) -> Option<(String, String)> {
    match destination {
        Destination::Rows(_) => None,
        Destination::Directory { local, path } => {
            Some((if *local { "file:" } else { "hdfs:" }.into(), path.value.clone()))
        }
        Destination::Table(TableWrite { table, static_values, .. }) => {
            let partition = partition_name(&table.partition_columns, static_values);
            let separator = if partition.is_empty() { "" } else { "@" };
            (static_values.len() == table.partition_columns.len())
                .then(|| (table.database.clone(), format!("{}{separator}{partition}", table.name)))
        }
    }
}

/// The table of one branch.
struct Target<'a> {
    write: &'a TableWrite,
    written: &'a ast::TableOrPartition,
    /// The column list, if there is one.
    listed: &'a [ast::Ident],
    number: usize,
}

impl Target<'_> {
    /// The stored columns, then the dynamic partition columns.
    fn columns(&self) -> Vec<&Column> {
        let table = &self.write.table;
        table.storage.columns.iter().chain(&table.partition_columns[self.write.static_values.len()..]).collect()
    }

    /// The columns that the query supplies, in its order.
    fn given_columns(&self) -> Result<Vec<&Column>> {
        let (all, table) = (self.columns(), self.write.table.full_name());
        let mut given: Vec<&Column> = Vec::new();
        for name in self.listed {
            let Some(column) = all.iter().find(|column| column.name == name.name) else {
                let message = format!(
                    "'{}' in insert schema specification is not found among regular columns of {table} nor dynamic partition \
                     columns.",
                    name.name
                );
                return Err(Error::semantic(message)
                    .near(name.span)
                    .with_hint(did_you_mean(&name.name, all.iter().map(|it| &*it.name))));
            };
            if given.contains(column) {
                return Err(Error::semantic(format!(
                    "Duplicate column name detected in {table} table schema specification"
                ))
                .near(name.span));
            }
            given.push(column);
        }
        Ok(if given.is_empty() { all } else { given })
    }

    fn mismatch(&self, detail: String) -> Error {
        let near = last_token(self.written);
        let message =
            format!("Cannot insert into target table because column number/types are different '{near}': {detail}");
        Error::coded(10044, message).at(self.written.table.span())
    }

    fn miscounted(&self, expected: &[&Column], found: usize, query: Span) -> Error {
        let (table, number, count) = (&self.write.table, self.number, expected.len());
        let error = match self.listed {
            [] => {
                self.mismatch(format!("Table insclause-{number} has {count} columns, but query has {found} columns."))
            }
            _ => {
                let name = format!("{}@{}", table.database, table.name);
                Error::semantic(format!(
                    "Expected {count} columns for insclause-{number}/{name}; select produces {found} columns"
                ))
                .about(query)
            }
        };
        let names = expected.iter().map(|column| column.name.as_str()).collect::<Vec<_>>().join(", ");
        error.with_hint(match found > count && !self.write.static_values.is_empty() {
            true => text!(
                "A partition column with a value in PARTITION (..) is not selected. Select only ({names}).",
                "已在 PARTITION (..) 中给出值的分区列不能再出现在查询里。请只选出 ({names})。"
            ),
            false => text!("Values are matched by position to ({names}).", "各个值按位置依次对应 ({names})。"),
        })
    }

    fn inconvertible(&self, position: usize, from: &HiveType, to: &HiveType) -> Error {
        let hint = matches!(to, HiveType::Struct(_)).then(|| {
            text!(
                "Build it with named_struct, using the column's own member names.",
                "请用 named_struct 构造，成员名要与该列一致。"
            )
        });
        self.mismatch(format!("Cannot convert column {position} from {from} to {to}.")).with_hint(hint)
    }
}
