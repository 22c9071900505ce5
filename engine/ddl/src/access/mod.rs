//! Hive's SQL-standard authorization. Roles and grants are always kept and checked among themselves; other statements
//! heed them once `hive.security.authorization.enabled` is on.

mod enforce;
mod grants;
mod roles;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use skep_error::{Error, Result, text};
use skep_metastore::{ADMIN_ROLE, Metastore, PUBLIC_ROLE, Principal};
use skep_parser::ast::{self, Authorization, PrincipalKind};

pub use enforce::{Access, authorize, authorize_creation, authorize_ddl, authorize_owner};
pub use grants::grant_to_owner;

use crate::{Context, Listing, failure};

const ADMIN_ONLY: &str = "User has to belong to ADMIN role and have it as current role, for this action.";

/// What SET ROLE chose.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RoleChoice {
    /// Every role of the user's but admin.
    All,
    None,
    Only(String),
}

/// Runs `statement`, and returns its rows if it is one that has any.
pub fn authorization(cx: &mut Context, statement: &Authorization) -> Result<Option<Listing>> {
    match statement {
        Authorization::ShowRoles => return roles::show_all(cx).map(Some),
        Authorization::ShowCurrentRoles => {
            return Ok(Some(Listing::new(&["role"], Identity::of(cx).roles.into_iter().collect())));
        }
        Authorization::ShowRoleGrant(principal) => return roles::show_held(cx, principal).map(Some),
        Authorization::ShowPrincipals(role) => return roles::show_members(cx, role).map(Some),
        Authorization::ShowGrant { principal, object, columns: _ } => {
            return grants::show(cx, principal.as_ref(), object.as_ref()).map(Some);
        }
        Authorization::CreateRole(name) => roles::create(cx, name),
        Authorization::DropRole(name) => roles::drop(cx, name),
        Authorization::SetRole(name) => roles::set(cx, name),
        Authorization::GrantRoles(change) => roles::grant(cx, change),
        Authorization::RevokeRoles(change) => roles::revoke(cx, change),
        Authorization::Grant(change) => grants::grant(cx, change),
        Authorization::Revoke(change) => grants::revoke(cx, change),
    }?;
    Ok(None)
}

/// The current user, with the roles that are in force.
struct Identity {
    user: String,
    roles: BTreeSet<String>,
}

impl Identity {
    fn of(cx: &Context) -> Self {
        let user = cx.user().to_owned();
        let mut held = roles_of(cx.metastore, cx.principal());
        let chosen = cx.session.role.as_ref().filter(|(chooser, _)| *chooser == user).map(|(_, choice)| choice);
        match chosen {
            // Unlike on a cluster, root need not SET ROLE before a tutorial's GRANT.
            None if user == "root" && held.contains(ADMIN_ROLE) => held.retain(|role| role == ADMIN_ROLE),
            None | Some(RoleChoice::All) => held.retain(|role| role != ADMIN_ROLE),
            Some(RoleChoice::None) => held.clear(),
            Some(RoleChoice::Only(only)) => held.retain(|role| role == only),
        }
        Self { user, roles: held }
    }

    fn is_admin(&self) -> bool {
        self.roles.contains(ADMIN_ROLE)
    }

    fn includes(&self, principal: &Principal) -> bool {
        match principal {
            Principal::User(name) => *name == self.user,
            Principal::Role(name) => self.roles.contains(name),
            Principal::Group(_) => false,
        }
    }

    /// Only an admin may look at what others have been given.
    fn check_may_inspect(&self, principal: &Principal, prefix: &str) -> Result<()> {
        let (user, other) = (&self.user, principal.name());
        let complaint = match principal {
            _ if self.is_admin() || self.includes(principal) => return Ok(()),
            Principal::Role(_) => format!("is not allowed check privileges of a role it does not belong to : {other}"),
            _ => format!("is not allowed check privileges of another user : {other}"),
        };
        Err(admin_only(format!("{prefix}User : {user} {complaint}.")))
    }
}

/// Every role that a principal belongs to, directly or through another. A user is always in `public`.
fn roles_of(metastore: &Metastore, principal: Principal) -> BTreeSet<String> {
    let mut found = BTreeSet::from_iter(matches!(principal, Principal::User(_)).then(|| PUBLIC_ROLE.to_owned()));
    let mut pending = vec![principal];
    while let Some(member) = pending.pop() {
        for role in metastore.roles().filter(|role| role.members.iter().any(|held| held.member == member)) {
            if found.insert(role.name.clone()) {
                pending.push(Principal::Role(role.name.clone()));
            }
        }
    }
    found
}

fn admin_only(complaint: String) -> Error {
    failure(format!("{complaint} {ADMIN_ONLY}"))
        .with_hint(text!("Do this as root, after SET ROLE admin.", "请以 root 用户执行，并先运行 SET ROLE admin。"))
}

pub fn principal(principal: &ast::Principal) -> Principal {
    match principal.kind {
        PrincipalKind::User => Principal::User(principal.name.written.clone()),
        PrincipalKind::Group => Principal::Group(principal.name.written.clone()),
        PrincipalKind::Role => Principal::Role(principal.name.name.clone()),
    }
}

fn described(principal: &Principal) -> String {
    format!("Principal [name={}, type={}]", principal.name(), principal.kind())
}

/// A user, or a role that exists. `prefix` opens the complaint about one that does not.
fn grantee(cx: &Context, written: &ast::Principal, prefix: &str) -> Result<Principal> {
    let principal = principal(written);
    let error = match &principal {
        Principal::Group(_) => failure(format!("Invalid principal type in principal {}", described(&principal)))
            .with_hint(text!("Use a role in place of the group.", "请用角色（ROLE）代替用户组。")),
        Principal::Role(name) if cx.metastore.role(name).is_none() => {
            thrift_failure(prefix, "NoSuchObjectException", format!("Role {name} does not exist"))
        }
        _ => return Ok(principal),
    };
    Err(error.about(written.name.span))
}

fn thrift_failure(prefix: &str, exception: &str, message: String) -> Error {
    failure(format!("{prefix}: Got exception: org.apache.hadoop.hive.metastore.api.{exception} {message}"))
}
