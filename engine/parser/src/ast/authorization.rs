//! Roles and privileges.

use super::{Ident, TableOrPartition};

#[derive(Clone, Debug, PartialEq)]
pub enum Authorization {
    CreateRole(Ident),
    DropRole(Ident),
    /// The name may be `all` or `none`.
    SetRole(Ident),
    /// `grant_option` is WITH GRANT OPTION.
    Grant(PrivilegeChange),
    /// `grant_option` is GRANT OPTION FOR.
    Revoke(PrivilegeChange),
    /// `admin_option` is WITH ADMIN OPTION.
    GrantRoles(RoleChange),
    /// `admin_option` is ADMIN OPTION FOR.
    RevokeRoles(RoleChange),
    ShowRoles,
    ShowCurrentRoles,
    ShowRoleGrant(Principal),
    ShowPrincipals(Ident),
    /// `columns` follow the table's name.
    ShowGrant {
        principal: Option<Principal>,
        object: Option<PrivilegeObject>,
        columns: Vec<Ident>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct PrivilegeChange {
    /// Each with the columns that it is limited to.
    pub privileges: Vec<(Privilege, Vec<Ident>)>,
    pub object: Option<PrivilegeObject>,
    pub principals: Vec<Principal>,
    pub grant_option: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoleChange {
    pub roles: Vec<Ident>,
    pub principals: Vec<Principal>,
    pub admin_option: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Privilege {
    All,
    Alter,
    Update,
    Create,
    Drop,
    Lock,
    Select,
    ShowDatabase,
    Insert,
    Delete,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PrivilegeObject {
    /// `ON ALL`, in SHOW GRANT.
    All,
    Database(Ident),
    Table(TableOrPartition),
    Uri(String),
    Server(Ident),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Principal {
    pub kind: PrincipalKind,
    pub name: Ident,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrincipalKind {
    User,
    Group,
    Role,
}
