//! Roles and who belongs to them.

use skep_error::{Result, did_you_mean};
use skep_java::StableSort;
use skep_metastore::{ADMIN_ROLE, Membership, PUBLIC_ROLE, Principal, Role};
use skep_parser::ast::{self, Ident, RoleChange};

use super::{Identity, RoleChoice, admin_only, grantee, principal, roles_of, thrift_failure};
use crate::{Context, Listing, failure};

fn require_admin(cx: &Context, action: &str) -> Result<()> {
    if Identity::of(cx).is_admin() {
        return Ok(());
    }
    Err(admin_only(format!("Current user : {} is not allowed {action}.", cx.user())))
}

/// An admin manages every role, and others those that they hold WITH ADMIN OPTION.
fn require_manager(cx: &Context, roles: &[Ident], action: &str) -> Result<()> {
    let identity = Identity::of(cx);
    let manages = |name: &Ident| {
        let members = cx.metastore.role(&name.name).map_or(&[][..], |role| &role.members);
        identity.roles.contains(&name.name)
            && members.iter().any(|held| held.admin_option && identity.includes(&held.member))
    };
    if roles.iter().all(manages) {
        return Ok(());
    }
    require_admin(cx, action).map_err(|error| {
        let otherwise = "Otherwise, grantor need to have ADMIN OPTION on role being granted and have it as a current role \
                         for this action.";
        failure(format!("{error} {otherwise}")).with_hint(error.hint().cloned())
    })
}

pub fn create(cx: &mut Context, role: &Ident) -> Result<()> {
    require_admin(cx, "to add roles")?;
    let name = &role.name;
    if ["all", "default", "none"].contains(&name.as_str()) {
        return Err(failure("Role name cannot be one of the reserved roles: [ALL, DEFAULT, NONE]").about(role.span));
    }
    if cx.metastore.role(name).is_some() {
        let error =
            thrift_failure("Error create role", "InvalidObjectException", format!("Role {name} already exists."));
        return Err(error.about(role.span));
    }
    cx.metastore.put_role(Role { name: name.clone(), members: Vec::new() });
    Ok(())
}

pub fn drop(cx: &mut Context, role: &Ident) -> Result<()> {
    require_admin(cx, "to drop role")?;
    if [ADMIN_ROLE, PUBLIC_ROLE].contains(&role.name.as_str()) {
        return Err(failure("Error dropping role: public,admin roles can't be dropped.").about(role.span));
    }
    cx.metastore.remove_role(&role.name);
    Ok(())
}

pub fn set(cx: &mut Context, role: &Ident) -> Result<()> {
    let choice = match role.name.as_str() {
        "all" => RoleChoice::All,
        "none" => RoleChoice::None,
        name if roles_of(cx.metastore, cx.principal()).contains(name) => RoleChoice::Only(name.into()),
        name => return Err(failure(format!("{} doesn't belong to role {name}", cx.user())).about(role.span)),
    };
    cx.session.role = Some((cx.user().into(), choice));
    Ok(())
}

pub fn grant(cx: &mut Context, change: &RoleChange) -> Result<()> {
    const PREFIX: &str = "Error granting role";
    require_manager(cx, &change.roles, "to grant role")?;
    for written in &change.principals {
        let member = grantee(cx, written, PREFIX)?;
        for Ident { name, span, .. } in &change.roles {
            let Some(mut role) = cx.metastore.role(name).map(|role| (**role).clone()) else {
                let hint = did_you_mean(name, cx.metastore.roles().map(|role| role.name.as_str()));
                let error = thrift_failure(PREFIX, "NoSuchObjectException", format!("{name} role can not be found."));
                return Err(error.about(*span).with_hint(hint));
            };
            let other = member.name();
            if name == PUBLIC_ROLE {
                let reason = "No user can be added to public. Since all users implicitly belong to public role.";
                return Err(failure(format!("{PREFIX}: {reason}")).about(*span));
            }
            if matches!(member, Principal::Role(_))
                && (other == name || roles_of(cx.metastore, Principal::Role(name.clone())).contains(other))
            {
                let reason =
                    format!("Cannot grant role {other} to {name} as {name} already belongs to the role {other}.");
                return Err(failure(format!("{PREFIX}: {reason} (no cycles allowed)")).about(*span));
            }
            if role.members.iter().any(|held| held.member == member) {
                let message = format!("Principal {other} already has the role {name}");
                return Err(thrift_failure(PREFIX, "InvalidObjectException", message).about(*span));
            }
            let (admin_option, grantor, granted) = (change.admin_option, cx.principal(), cx.now());
            role.members.push(Membership { member: member.clone(), admin_option, grantor, granted });
            role.members.stable_sort_by(|a, b| a.member.name().cmp(b.member.name()));
            cx.metastore.put_role(role);
        }
    }
    Ok(())
}

pub fn revoke(cx: &mut Context, change: &RoleChange) -> Result<()> {
    require_manager(cx, &change.roles, "to revoke role")?;
    let members: Vec<_> = change.principals.iter().map(principal).collect();
    for Ident { name, span, .. } in &change.roles {
        if name == PUBLIC_ROLE {
            return Err(failure("Error revoking role: public role can't be revoked.").about(*span));
        }
        let Some(mut role) = cx.metastore.role(name).map(|role| (**role).clone()) else { continue };
        role.members.retain_mut(|held| {
            let is_named = members.contains(&held.member);
            held.admin_option &= !is_named;
            !is_named || change.admin_option
        });
        cx.metastore.put_role(role);
    }
    Ok(())
}

pub fn show_all(cx: &Context) -> Result<Listing> {
    require_admin(cx, "to list roles")?;
    Ok(Listing::new(&["role"], cx.metastore.roles().map(|role| role.name.clone()).collect()))
}

pub fn show_held(cx: &Context, written: &ast::Principal) -> Result<Listing> {
    let member = principal(written);
    let prefix = format!("Error getting role grant information for user {}: ", member.name());
    Identity::of(cx).check_may_inspect(&member, &prefix)?;
    let line = |role: &std::rc::Rc<Role>| {
        if role.name == PUBLIC_ROLE && matches!(member, Principal::User(_)) {
            return Some(format!("{PUBLIC_ROLE}\tfalse\t0\t"));
        }
        let held = role.members.iter().find(|held| held.member == member)?;
        Some(format!("{}\t{}\t{}\t{}", role.name, held.admin_option, held.granted * 1000, held.grantor.name()))
    };
    Ok(Listing::new(
        &["role", "grant_option", "grant_time", "grantor"],
        cx.metastore.roles().filter_map(line).collect(),
    ))
}

pub fn show_members(cx: &Context, role: &Ident) -> Result<Listing> {
    require_manager(cx, std::slice::from_ref(role), "get principals in a role")?;
    let line = |Membership { member, admin_option, grantor, granted }: &Membership| {
        let (name, kind) = (member.name(), member.kind());
        format!("{name}\t{kind}\t{admin_option}\t{}\t{}\t{}", grantor.name(), grantor.kind(), granted * 1000)
    };
    let lines = cx.metastore.role(&role.name).iter().flat_map(|role| &role.members).map(line).collect();
    Ok(Listing::new(
        &["principal_name", "principal_type", "grant_option", "grantor", "grantor_type", "grant_time"],
        lines,
    ))
}
