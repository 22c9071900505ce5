//! UPDATE, DELETE and MERGE. As in Hive, each becomes a multi-insert: of the `ROW__ID`s that go, and the rows that come.

mod syntax;

use std::rc::Rc;

use skep_error::{Error, Result, Span, Text, did_you_mean, text};
use skep_metastore::{Privilege, Table};
use skep_parser::ast::{
    self, Assignment, BinaryOp, Expr, ExprKind, FromClause, Ident, IsTest, MergeAction, SourceKind, Statement,
    TableName,
};
use skep_plan::logical::Rel;
use skep_plan::{Buckets, Effect, FileLayout};
use skep_settings::keys;
use skep_types::{Field, RowId};

use crate::compiler::Compiler;
use crate::{Compiled, Destination, Environment, TableWrite, table_layout};

/// If one of the destinations is `Rows`, it gets the rows of a MERGE's target that more than one source row matches.
pub fn compile_row_change(statement: &Statement, source: &str, env: Environment) -> Result<Compiled> {
    let (name, alias) = match statement {
        Statement::Update(update) => (&update.table, None),
        Statement::Delete(delete) => (&delete.table, None),
        Statement::Merge(merge) => (&merge.target, merge.alias.as_ref()),
        _ => unreachable!("only these change rows"),
    };
    let table = changed_table(name, env).map_err(|error| error.about(name.span()))?;
    let alias = alias.unwrap_or(&name.name).clone();
    let mut rewrite = Rewrite { table, name, alias, span: name.span(), branches: Vec::new(), roles: Vec::new() };
    let from = match statement {
        Statement::Update(update) => {
            rewrite.update(&update.assignments, None)?;
            rewrite.chosen_rows(update.filter.clone())
        }
        Statement::Delete(delete) => {
            rewrite.delete(Privilege::Delete, None)?;
            rewrite.chosen_rows(delete.filter.clone())
        }
        Statement::Merge(merge) => rewrite.merge(merge, source, env.settings.get(keys::MERGE_CARDINALITY_CHECK))?,
        _ => unreachable!("only these change rows"),
    };

    let Rewrite { table, branches, roles, .. } = rewrite;
    let insert = ast::Insert { with: Vec::new(), from: Some(from), branches };
    let (compiler, (shared, mut outputs)) = Compiler::run(env, |compiler| compiler.insert(&insert, true))?;
    for ((sink, destination), role) in outputs.iter_mut().zip(roles) {
        // An update's delete and its insert each test the clause's condition, and must agree.
        let is_random = |rel: &Rel| matches!(rel, Rel::Filter { predicate, .. } if predicate.is_volatile());
        if matches!(role, Role::Deletes(_)) && sink.input.contains(&is_random) {
            return Err(Error::unsupported("a function such as rand() in WHEN MATCHED AND").with_hint(text!(
                "Compute it as a column of the USING subquery.",
                "请在 USING 的子查询中把它算成一列。"
            )));
        }
        match (role, &mut *destination) {
            (Role::Inserts(privilege), Destination::Table(write)) => write.privilege = privilege,
            (Role::Deletes(privilege), _) => {
                sink.files = Some(delete_layout(&table, env));
                *destination = Destination::Table(TableWrite { privilege, ..TableWrite::new(table.clone(), false) });
            }
            _ => {}
        }
    }
    Ok(compiler.finish(shared, outputs))
}

fn changed_table(name: &TableName, env: Environment) -> Result<Rc<Table>> {
    let by_rewriting = text!(
        "Otherwise, write the table anew: INSERT OVERWRITE TABLE t SELECT .. FROM t.",
        "否则请重写整张表：INSERT OVERWRITE TABLE t SELECT .. FROM t。"
    );
    if !skep_ddl::has_transactions(env.settings) {
        let message =
            "Attempt to do update or delete using transaction manager that does not support these operations.";
        let hint = skep_ddl::transactions_hint();
        let hint = Text { en: format!("{} {}", hint.en, by_rewriting.en), zh: hint.zh + &by_rewriting.zh };
        return Err(Error::coded(10294, message).with_hint(hint));
    }
    let database = name.database.as_ref().map_or(&env.context.database, |database| &database.name);
    let (_, table) = Compiler::run(env, |compiler| compiler.find_table(name)).map_err(|error| {
        Error::coded(10001, format!("Table not found {database}.{}", name.name.name)).with_hint(error.hint().cloned())
    })?;
    if table.view.is_some() {
        return Err(Error::coded(10402, "You cannot update or delete records in a view"));
    }
    Ok(table)
}

/// One reducer sorts the ids, and the last key sends each to the file that is numbered as its row's.
fn delete_layout(table: &Table, env: Environment) -> FileLayout {
    let mut layout = table_layout(table, table.partition_columns.len() + 1, false, env.settings);
    let row = std::mem::replace(&mut layout.fields, vec![Field::new("row__id", RowId::hive_type())]);
    layout.transaction.as_mut().expect("the table is transactional").effect = Effect::Deletes(row);
    FileLayout { buckets: Some(Buckets { count: 1, columns: vec![0], sorted_by: Vec::new(), murmur: false }), ..layout }
}

/// What a branch is for, with the privilege that it needs.
enum Role {
    Inserts(Privilege),
    Deletes(Privilege),
    Check,
}

struct Rewrite<'a> {
    table: Rc<Table>,
    name: &'a TableName,
    alias: Ident,
    /// For the nodes that nobody wrote.
    span: Span,
    branches: Vec<ast::InsertBranch>,
    roles: Vec<Role>,
}

impl Rewrite<'_> {
    fn delete(&mut self, privilege: Privilege, filter: Option<Expr>) -> Result<()> {
        self.check_table(true)?;

        let packed = self.member(self.column("row__id"), "bucketid");
        let shifted = self.call("shiftright", vec![packed, self.number(RowId::FILE_SHIFT)]);
        let file = self.binary(BinaryOp::BitAnd, shifted, self.number(RowId::MAX_NUMBER));
        let select = self.select(self.identity().into_iter().chain([file]).collect(), filter);
        self.add(Role::Deletes(privilege), select);
        Ok(())
    }

    fn update(&mut self, assignments: &[Assignment], filter: Option<Expr>) -> Result<()> {
        self.delete(Privilege::Update, filter.clone())?;
        assignments.iter().try_for_each(|assignment| self.check_assignable(&assignment.column))?;
        let value = |column: &skep_metastore::Column| match assignments.iter().rfind(|it| it.column.name == column.name)
        {
            Some(assignment) => self.or_default(&assignment.value, column),
            None => Ok(self.column(&column.name)),
        };
        let select = self.select(self.table.all_columns().map(value).collect::<Result<_>>()?, filter);
        self.add(Role::Inserts(Privilege::Update), select);
        Ok(())
    }

    fn merge(&mut self, merge: &ast::Merge, source: &str, checks_cardinality: bool) -> Result<FromClause> {
        check_clauses(&merge.clauses, source)?;
        self.check_table(false)?;
        let is_matched = |this: &Self, negated| {
            this.node(ExprKind::Is { operand: Box::new(this.column("row__id")), negated, test: IsTest::Null })
        };
        // A matched row goes to the first clause that will have it.
        let mut unclaimed = vec![is_matched(self, true)];
        let mut kind = ast::JoinKind::Inner;
        for ast::MergeClause { condition, action } in &merge.clauses {
            let inserts = matches!(action, MergeAction::Insert(_));
            let tests = if inserts { vec![is_matched(self, false)] } else { unclaimed.clone() };
            let filter = Some(self.all(tests.into_iter().chain(condition.clone()).collect()));
            match action {
                MergeAction::Update(assignments) => self.update(assignments, filter)?,
                MergeAction::Delete => self.delete(Privilege::Delete, filter)?,
                MergeAction::Insert(values) => {
                    kind = ast::JoinKind::Right;
                    let table = self.table.clone();
                    let mut columns = table.all_columns();
                    let value =
                        |value| columns.next().map_or(Ok(Expr::clone(value)), |column| self.or_default(value, column));
                    let select = self.select(values.iter().map(value).collect::<Result<_>>()?, filter);
                    self.add(Role::Inserts(Privilege::Insert), select);
                }
            }
            let negated =
                |test: &Expr| self.node(ExprKind::Unary { op: ast::UnaryOp::Not, operand: Box::new(test.clone()) });
            unclaimed.extend(condition.as_ref().map(negated));
        }
        if checks_cardinality && self.roles.iter().any(|role| matches!(role, Role::Deletes(_))) {
            let count = self.call("count", vec![self.node(ExprKind::Star(None))]);

            let select = ast::Select {
                group_by: Some(ast::GroupBy { keys: self.identity(), grouping: ast::Grouping::Plain, span: self.span }),
                having: Some(self.binary(BinaryOp::Greater, count.clone(), self.number(1))),
                ..self.select(vec![count], Some(is_matched(self, true)))
            };
            self.add(Role::Check, select);
        }
        let constraint = ast::JoinConstraint::On(merge.on.clone());
        let join = ast::Join { kind, source: merge.source.clone(), constraint, span: merge.on.span };
        Ok(FromClause { joins: vec![join], ..self.from(self.whole_table()) })
    }

    fn check_table(&self, changes_rows: bool) -> Result<()> {
        let (code, what) = match () {
            () if !self.table.is_transactional() => (10297, "not transactional"),
            () if changes_rows && self.table.is_insert_only() => (10414, "insert-only transactional"),
            () => return Ok(()),
        };
        let message = format!("Attempt to do update or delete on table {} that is {what}", self.table.full_name());
        Err(Error::coded(code, message).about(self.span).with_hint(text!(
            "Rows can change only in a table that is STORED AS ORC TBLPROPERTIES ('transactional'='true').",
            "只有以 STORED AS ORC TBLPROPERTIES ('transactional'='true') 创建的表才能修改或删除行。"
        )))
    }

    fn check_assignable(&self, Ident { name, span, .. }: &Ident) -> Result<()> {
        let Table { storage, partition_columns, .. } = &*self.table;
        let moving = text!("DELETE the row, and INSERT it with the new value.", "请先 DELETE 该行，再用新值 INSERT。");
        let error = if partition_columns.iter().any(|column| column.name == *name) {
            Error::coded(10292, "Updating values of partition columns is not supported").with_hint(moving)
        } else if storage.bucketing.as_ref().is_some_and(|bucketing| bucketing.columns.contains(name)) {
            Error::coded(10302, format!("Updating values of bucketing columns is not supported.  Column {name}."))
                .with_hint(moving)
        } else if storage.column_index(name).is_none() {
            let message =
                format!("Target column \"{name}\" of set clause is not found in table \"{}\".", self.table.full_name());
            Error::coded(10408, message)
                .with_hint(did_you_mean(name, storage.columns.iter().map(|column| &*column.name)))
        } else {
            return Ok(());
        };
        Err(error.about(*span))
    }

    fn or_default(&self, value: &Expr, column: &skep_metastore::Column) -> Result<Expr> {
        match &value.kind {
            ExprKind::Name(name) if name.name == "default" && !name.quoted => {
                skep_parser::parse_expr(self.table.default_value(&column.name).unwrap_or("null"))
            }
            _ => Ok(value.clone()),
        }
    }

    /// The rows that WHERE picks, chosen once for all branches.
    fn chosen_rows(&self, filter: Option<Expr>) -> FromClause {
        let select = self.select(vec![self.column("row__id"), self.node(ExprKind::Star(None))], filter);
        let query = self.query(ast::Select { from: Some(self.from(self.whole_table())), ..select });
        self.from(SourceKind::Subquery(Box::new(query)))
    }

    /// What tells one row of the table from all others.
    fn identity(&self) -> Vec<Expr> {
        let keys = self.table.partition_columns.iter().map(|column| column.name.as_str());
        ["row__id"].into_iter().chain(keys).map(|name| self.column(name)).collect()
    }

    fn add(&mut self, role: Role, select: ast::Select) {
        let destination = match role {
            Role::Inserts(_) => {
                let target = ast::TableOrPartition { table: self.name.clone(), partition: None };
                ast::Destination::Table { target, overwrite: false, if_not_exists: false, columns: Vec::new() }
            }
            Role::Deletes(_) | Role::Check => ast::Destination::Console,
        };
        self.branches.push(ast::InsertBranch { destination, query: self.query(select), span: self.span });
        self.roles.push(role);
    }
}

fn check_clauses(clauses: &[ast::MergeClause], source: &str) -> Result<()> {
    let count = |wanted: fn(&MergeAction) -> bool| clauses.iter().filter(|clause| wanted(&clause.action)).count();
    let updates = count(|action| matches!(action, MergeAction::Update(_)));
    let deletes = count(|action| matches!(action, MergeAction::Delete));
    let (code, message) = if deletes > 1 {
        (10405, "MERGE statment can have at most 1 WHEN MATCHED ... DELETE clause:")
    } else if updates > 1 {
        (10406, "MERGE statment can have at most 1 WHEN MATCHED ... UPDATE clause:")
    } else if updates + deletes == 2 && clauses[0].condition.is_none() {
        (
            10404,
            "MERGE statement with both UPDATE and DELETE clauses requires \"AND <boolean>\" on the 1st WHEN MATCHED clause of",
        )
    } else {
        return Ok(());
    };
    Err(Error::coded(code, format!("{message} <{source}>")))
}
