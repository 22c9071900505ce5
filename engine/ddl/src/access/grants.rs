//! GRANT, REVOKE and SHOW GRANT.

use skep_error::{Error, Result, text};
use skep_java::StableSort;
use skep_metastore::{Grant, Privilege, Securable, Table};
use skep_parser::ast::{self, PrivilegeChange, PrivilegeObject};
use skep_settings::keys;

use super::enforce::{Need, Object, denial};
use super::{Identity, admin_only, described, grantee, principal, thrift_failure};
use crate::{Context, Listing, failure, java_text, partition};

pub fn grant_to_owner(cx: &mut Context, table: &Table) {
    if table.temporary {
        return;
    }
    let (owner, granted) = (&table.owner, table.created);
    let grant =
        |privilege| Grant { grantee: owner.clone(), privilege, grant_option: true, grantor: owner.clone(), granted };
    cx.metastore.set_grants(Securable::Table(table.id), Privilege::ALL.map(grant).into());
}

pub fn grant(cx: &mut Context, change: &PrivilegeChange) -> Result<()> {
    const PREFIX: &str = "Error granting privileges";
    let privileges = privileges(change)?;
    let object = object(cx, change.object.as_ref())?;
    let needs: Vec<_> = privileges.iter().map(|&privilege| (object.clone(), Need::Grantable(privilege))).collect();
    if let Some(message) = denial(cx, "GRANT_PRIVILEGE", &needs) {
        return Err(failure(message));
    }
    let mut grants = cx.metastore.grants(object.securable()).to_vec();
    for written in &change.principals {
        let grantee = grantee(cx, written, PREFIX)?;
        for &privilege in &privileges {
            let grant = Grant {
                grantee: grantee.clone(),
                privilege,
                grant_option: change.grant_option,
                grantor: cx.principal(),
                granted: cx.now(),
            };
            if grants
                .iter()
                .any(|old| (&old.grantee, old.privilege, &old.grantor) == (&grantee, privilege, &grant.grantor))
            {
                let on = match &object {
                    Object::Database(database) => format!("database {}", database.name),
                    Object::Table(table) => format!("table [{},{}]", table.database, table.name),
                };
                let message = format!("{} is already granted on {on} by {}", privilege.name(), cx.user());
                return Err(thrift_failure(PREFIX, "InvalidObjectException", message).about(written.name.span));
            }
            grants.push(grant);
        }
    }
    grants.stable_sort_by_key(|grant| (grant.grantee.name().to_owned(), grant.privilege));
    cx.metastore.set_grants(object.securable(), grants);
    if !cx.settings.get(keys::AUTHORIZATION_ENABLED) {
        cx.notices.push(text!(
            "Grants are recorded, but restrict nobody until {} is true in hive-site.xml or --hiveconf.",
            "授权已记录，但只有在 hive-site.xml 或 --hiveconf 中把 {} 设为 true 后才会生效。",
            keys::AUTHORIZATION_ENABLED.name()
        ));
    }
    Ok(())
}

/// A user takes back only what they gave.
pub fn revoke(cx: &mut Context, change: &PrivilegeChange) -> Result<()> {
    let privileges = privileges(change)?;
    let object = object(cx, change.object.as_ref())?;
    let mut grants = cx.metastore.grants(object.securable()).to_vec();
    for written in &change.principals {
        let (grantee, grantor) = (principal(written), cx.principal());
        for &privilege in &privileges {
            let is_it =
                |grant: &Grant| (&grant.grantee, grant.privilege, &grant.grantor) == (&grantee, privilege, &grantor);
            match grants.iter().position(is_it) {
                Some(index) if change.grant_option => grants[index].grant_option = false,
                Some(index) => drop(grants.remove(index)),
                None => {
                    return Err(failure(format!(
                        "Cannot find privilege Privilege [name={}, columns=null] for {} on {object} granted by {}",
                        privilege.name(),
                        described(&grantee),
                        grantor.name()
                    )));
                }
            }
        }
    }
    cx.metastore.set_grants(object.securable(), grants);
    Ok(())
}

fn privileges(change: &PrivilegeChange) -> Result<Vec<Privilege>> {
    let mut privileges = Vec::new();
    for (privilege, columns) in &change.privileges {
        let unsupported = |name: &str| {
            Err(failure(format!("Unsupported privilege type {name}")).with_hint(text!(
                "The privileges are SELECT, INSERT, UPDATE, DELETE and ALL. Creating, altering and dropping are for owners.",
                "可授予的权限只有 SELECT、INSERT、UPDATE、DELETE 和 ALL；创建、修改和删除由所有者执行。"
            )))
        };
        let named: &[Privilege] = match privilege {
            ast::Privilege::All => &Privilege::ALL,
            ast::Privilege::Select => &[Privilege::Select],
            ast::Privilege::Insert => &[Privilege::Insert],
            ast::Privilege::Update => &[Privilege::Update],
            ast::Privilege::Delete => &[Privilege::Delete],
            ast::Privilege::Alter => return unsupported("ALTER"),
            ast::Privilege::Create => return unsupported("CREATE"),
            ast::Privilege::Drop => return unsupported("DROP"),
            ast::Privilege::Lock => return unsupported("LOCK"),
            ast::Privilege::ShowDatabase => return unsupported("SHOW_DATABASE"),
        };
        if let Some(first) = columns.first() {
            let message = format!(
                "Privilege with columns are not currently supported with sql standard authorization:Privilege [name={}, \
                 columns={}]",
                if named.len() > 1 { "ALL" } else { named[0].name() },
                java_text::list(columns.iter().map(|column| &column.name))
            );
            return Err(failure(message).about(first.span).with_hint(text!(
                "Create a view of those columns, and grant on the view.",
                "可以为这些列创建一个视图，再对视图授权。"
            )));
        }
        privileges.extend(named);
    }
    privileges.stable_sort();
    privileges.dedup();
    Ok(privileges)
}

fn object(cx: &Context, written: Option<&PrivilegeObject>) -> Result<Object> {
    match written {
        Some(PrivilegeObject::Database(name)) => {
            cx.metastore.database(&name.name).cloned().map(Object::Database).ok_or_else(|| {
                failure(format!("Error getting object from metastore for Object [type=DATABASE, name={}]", name.name))
                    .about(name.span)
            })
        }
        Some(PrivilegeObject::Table(target)) => {
            let table = cx.qualified_table(&target.table)?;
            if let Some(spec) = &target.partition {
                partition::find(cx, &table, spec)?;
                return Err(Error::unsupported("grants on a partition").about(spec.span));
            }
            if table.id == 0 {
                return Err(Error::unsupported("grants on temporary or system tables").about(target.table.span()));
            }
            Ok(Object::Table(table))
        }
        Some(PrivilegeObject::Uri(_) | PrivilegeObject::Server(_)) => {
            Err(Error::semantic("Hive authorization does not support the URI or SERVER objects"))
        }
        Some(PrivilegeObject::All) | None => Err(failure("Grant on the whole server is not supported").with_hint(
            text!("Add ON TABLE or ON DATABASE, and a name.", "请加上 ON TABLE 表名 或 ON DATABASE 库名。"),
        )),
    }
}

pub fn show(cx: &Context, grantee: Option<&ast::Principal>, object: Option<&PrivilegeObject>) -> Result<Listing> {
    const PREFIX: &str = "Error showing privileges: ";
    let (identity, grantee) = (Identity::of(cx), grantee.map(principal));
    match &grantee {
        Some(grantee) => identity.check_may_inspect(grantee, PREFIX)?,
        None if identity.is_admin() => {}
        None => {
            return Err(admin_only(format!(
                "{PREFIX}User : {} has to specify a user name or role in the show grant.",
                cx.user()
            )));
        }
    }
    let wanted = match object {
        Some(PrivilegeObject::Database(name)) => Some((name.name.clone(), String::new())),
        Some(PrivilegeObject::Table(target)) => Some(cx.qualify(&target.table)),
        _ => None,
    };
    let databases =
        cx.metastore.databases().map(|database| (database.name.as_str(), "", Securable::Database(database.id)));
    let tables = cx
        .metastore
        .permanent_tables()
        .map(|table| (table.database.as_str(), table.name.as_str(), Securable::Table(table.id)));
    let mut objects: Vec<_> = databases.chain(tables).collect();
    objects.retain(|(database, table, _)| {
        wanted.as_ref().is_none_or(|wanted| (&*wanted.0, &*wanted.1) == (*database, *table))
    });

    let mut lines = Vec::new();
    for (database, table, securable) in objects {
        for grant in cx
            .metastore
            .grants(securable)
            .iter()
            .filter(|grant| grantee.as_ref().is_none_or(|only| *only == grant.grantee))
        {
            let Grant { grantee, privilege, grant_option, grantor, granted } = grant;
            let (name, kind, privilege) = (grantee.name(), grantee.kind(), privilege.name());
            let (time, grantor) = (granted * 1000, grantor.name());
            lines.push(format!(
                "{database}\t{table}\t\t\t{name}\t{kind}\t{privilege}\t{grant_option}\t{time}\t{grantor}"
            ));
        }
    }
    let columns =
        "database table partition column principal_name principal_type privilege grant_option grant_time grantor";
    Ok(Listing::new(&columns.split(' ').collect::<Vec<_>>(), lines))
}
