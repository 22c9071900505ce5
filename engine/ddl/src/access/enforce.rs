//! What each statement needs of its user.

use std::fmt;
use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_metastore::{Database, Privilege, Securable, Table};
use skep_parser::ast::{self, Ddl, Describe, Ident, Show, TableChange, TableName};
use skep_settings::keys;

use super::{Identity, described};
use crate::{Context, java_text, show};

/// One use of a table. A query of a view uses the view, and not what the view reads.
pub struct Access<'a> {
    pub table: &'a Rc<Table>,
    pub privilege: Privilege,
    pub with_grant: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Object {
    Database(Rc<Database>),
    Table(Rc<Table>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    Privilege(Privilege),
    Grantable(Privilege),
    Ownership,
    Admin,
}

impl Object {
    pub fn securable(&self) -> Securable {
        match self {
            Self::Database(database) => Securable::Database(database.id),
            Self::Table(table) => Securable::Table(table.id),
        }
    }

    /// Only what belongs to `sys` has no id.
    fn is_system(&self) -> bool {
        match self {
            Self::Database(database) => database.id == 0,
            Self::Table(table) => table.id == 0 && !table.temporary,
        }
    }
}

impl fmt::Display for Object {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Database(database) => write!(out, "Object [type=DATABASE, name={}]", database.name),
            Self::Table(table) => write!(out, "Object [type=TABLE_OR_VIEW, name={}]", table.full_name()),
        }
    }
}

impl Need {
    fn name(self) -> String {
        match self {
            Self::Privilege(privilege) => privilege.name().into(),
            Self::Grantable(privilege) => format!("{} with grant", privilege.name()),
            Self::Ownership => "OBJECT OWNERSHIP".into(),
            Self::Admin => "ADMIN PRIVILEGE".into(),
        }
    }
}

/// Hive's words for the needs that the current user does not meet, if there are any. A grant on a database gives
/// nothing on its tables.
pub(super) fn denial(cx: &Context, operation: &str, needs: &[(Object, Need)]) -> Option<String> {
    let identity = Identity::of(cx);
    let is_met = |object: &Object, need: Need| {
        let mut held = cx.metastore.grants(object.securable()).iter().filter(|grant| identity.includes(&grant.grantee));
        match (object, need) {
            (Object::Table(table), _) if table.temporary => true,
            (_, Need::Privilege(privilege)) => held.any(|grant| grant.privilege == privilege),
            (_, Need::Grantable(privilege)) => held.any(|grant| grant.privilege == privilege && grant.grant_option),
            (Object::Database(database), Need::Ownership) => identity.includes(&database.owner),
            (Object::Table(table), Need::Ownership) => identity.includes(&table.owner),
            (_, Need::Admin) => false,
        }
    };
    let mut unmet = std::collections::BTreeMap::<String, std::collections::BTreeSet<String>>::new();
    for (object, need) in needs.iter().filter(|(object, need)| !identity.is_admin() && !is_met(object, *need)) {
        unmet.entry(object.to_string()).or_default().insert(need.name());
    }
    let list = java_text::list(unmet.iter().map(|(object, needs)| format!("{} on {object}", java_text::list(needs))));
    let user = described(&cx.principal());
    (!unmet.is_empty()).then(|| {
        format!("Permission denied: {user} does not have following privileges for operation {operation} {list}")
    })
}

fn require(cx: &Context, operation: &str, needs: &[(Object, Need)]) -> Result<()> {
    let changes = |need: Need| !matches!(need, Need::Privilege(Privilege::Select) | Need::Grantable(Privilege::Select));
    if needs.iter().any(|(object, need)| object.is_system() && changes(*need)) {
        return Err(Error::semantic("The sys database is read-only").with_hint(text!(
            "It shows the metastore, which only DDL changes.",
            "它是元数据的视图，只会随 DDL 语句而改变。"
        )));
    }
    if !cx.settings.get(keys::AUTHORIZATION_ENABLED) {
        return Ok(());
    }
    let Some(message) = denial(cx, operation, needs) else { return Ok(()) };
    let hint = match needs {
        [(Object::Table(table), Need::Privilege(privilege))] => Some(text!(
            "Its owner or an admin can run: GRANT {} ON TABLE {} TO USER {};",
            "表的所有者或管理员可以执行：GRANT {} ON TABLE {} TO USER {};",
            privilege.name(),
            table.full_name(),
            cx.user()
        )),
        _ => None,
    };
    Err(Error::exception("HiveAccessControlException", message).with_hint(hint))
}

/// Checks a statement that reads or writes rows. `operation` is Hive's name for it, such as `QUERY` or `LOAD`.
pub fn authorize(cx: &Context, operation: &str, accesses: &[Access]) -> Result<()> {
    let need = |&Access { table, privilege, with_grant }: &Access| {
        (Object::Table(table.clone()), if with_grant { Need::Grantable(privilege) } else { Need::Privilege(privilege) })
    };
    require(cx, operation, &accesses.iter().map(need).collect::<Vec<_>>())
}

/// Only a database's owner makes tables in it. Everyone owns `default`.
pub fn authorize_creation(cx: &Context, operation: &str, database: &str) -> Result<()> {
    require(cx, operation, &[(Object::Database(cx.database(database)?), Need::Ownership)])
}

pub fn authorize_owner(cx: &Context, operation: &str, table: &Rc<Table>) -> Result<()> {
    require(cx, operation, &[(Object::Table(table.clone()), Need::Ownership)])
}

/// What does not exist needs nothing: the statement itself reports it.
pub fn authorize_ddl(cx: &Context, statement: &Ddl) -> Result<()> {
    const SELECT: Need = Need::Privilege(Privilege::Select);
    let table = |name: &TableName, need| cx.find_table(name).map(|table| (Object::Table(table), need));
    let database = |name: &Ident, need| cx.database(&name.name).ok().map(|database| (Object::Database(database), need));
    let home = |name: &TableName| {
        cx.database(&cx.qualify(name).0).ok().map(|found| (Object::Database(found), Need::Ownership))
    };
    let mut second = None;
    let (operation, first) = match statement {
        Ddl::AlterDatabase { name, .. } => ("ALTERDATABASE", database(name, Need::Admin)),
        Ddl::DropDatabase { name, .. } => ("DROPDATABASE", database(name, Need::Ownership)),
        Ddl::CreateTable(create) => ("CREATETABLE", home(&create.name)),
        Ddl::Drop { kind: ast::TableKind::Table, name, .. } => ("DROPTABLE", table(name, Need::Ownership)),
        Ddl::Drop { name, .. } => ("DROPVIEW", table(name, Need::Ownership)),
        Ddl::Truncate { target, .. } => ("TRUNCATETABLE", table(&target.table, Need::Ownership)),
        Ddl::Msck { table: Some(name), .. } => ("MSCK", table(name, Need::Privilege(Privilege::Insert))),
        Ddl::AlterTable(alter) => {
            second = match &alter.change {
                TableChange::Rename(name) => home(name),
                TableChange::ExchangePartition { source, .. } => table(source, Need::Privilege(Privilege::Delete)),
                _ => None,
            };
            let (operation, need) = alteration(&alter.change);
            (operation, table(&alter.table, need))
        }
        Ddl::Describe(Describe::Table { target, .. }) => ("DESCTABLE", table(&target.table, SELECT)),
        Ddl::Show(Show::Partitions(target)) => ("SHOWPARTITIONS", table(&target.table, SELECT)),
        Ddl::Show(Show::Properties { table: name, .. }) => ("SHOW_TBLPROPERTIES", table(name, SELECT)),
        Ddl::Show(Show::CreateTable(name)) => ("SHOW_CREATETABLE", table(name, Need::Grantable(Privilege::Select))),
        Ddl::Show(Show::Columns { table: name, database, .. }) => {
            ("SHOWCOLUMNS", table(&show::columns_target(name, database)?, SELECT))
        }
        _ => return Ok(()),
    };
    require(cx, operation, &first.into_iter().chain(second).collect::<Vec<_>>())
}

fn alteration(change: &TableChange) -> (&'static str, Need) {
    let operation = match change {
        TableChange::AddPartitions { .. } => return ("ALTERTABLE_ADDPARTS", Need::Privilege(Privilege::Insert)),
        TableChange::DropPartitions { .. } => return ("ALTERTABLE_DROPPARTS", Need::Privilege(Privilege::Delete)),
        TableChange::ExchangePartition { .. } => {
            return ("ALTERTABLE_EXCHANGEPARTITION", Need::Privilege(Privilege::Insert));
        }
        TableChange::Rename(_) => "ALTERTABLE_RENAME",
        TableChange::AddColumns { replace: true, .. } => "ALTERTABLE_REPLACECOLS",
        TableChange::AddColumns { .. } => "ALTERTABLE_ADDCOLS",
        TableChange::ChangeColumn(_) => "ALTERTABLE_RENAMECOL",
        TableChange::RenamePartition(_) => "ALTERTABLE_RENAMEPART",
        TableChange::SetLocation(_) => "ALTERTABLE_LOCATION",
        TableChange::SetFileFormat(_) => "ALTERTABLE_FILEFORMAT",
        TableChange::SetOwner(_) => "ALTERTABLE_OWNER",
        _ => "ALTERTABLE_PROPERTIES",
    };
    (operation, Need::Ownership)
}
