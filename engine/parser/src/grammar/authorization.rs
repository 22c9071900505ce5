//! GRANT, REVOKE and roles.

use skep_error::Result;

use super::Parser;
use super::statement::DDL;
use crate::ast::{
    Authorization, Ident, Principal, PrincipalKind, Privilege, PrivilegeChange, PrivilegeObject, RoleChange,
    TableOrPartition,
};
use crate::tokens::Kind;

impl Parser<'_> {
    pub(super) fn grant_or_revoke(&mut self) -> Result<Authorization> {
        let is_grant = self.taken(self.is("grant"));
        let preposition = if is_grant { "to" } else { "from" };
        if self.privilege_kind().is_some() || !is_grant && self.is("grant") {
            if !matches!(self.word_at(1), "on" | "," | "(" | "to" | "from" | "option") {
                return Err(self.unrecognized_after(DDL));
            }
            self.rule = if is_grant { "grant privileges" } else { "revoke privileges" };
            let option_only = !is_grant && self.begins("grant option for")?;
            let privileges = self.list(Self::privilege)?;
            let object = self.after("on", Self::privilege_object)?;
            self.expect(preposition)?;
            let principals = self.list(Self::principal)?;
            let grant_option = option_only || is_grant && self.begins("with grant option")?;
            let change = PrivilegeChange { privileges, object, principals, grant_option };
            return Ok(if is_grant { Authorization::Grant(change) } else { Authorization::Revoke(change) });
        }
        self.rule = if is_grant { "grant role" } else { "revoke role" };
        let option_only = !is_grant && self.eat("admin option for");
        if self.token(1).kind == Kind::Name {
            self.eat("role");
        }
        let roles = self.list(Self::ident)?;
        self.expect(preposition)?;
        let principals = self.list(Self::principal)?;
        let admin_option = option_only || is_grant && self.begins("with admin option")?;
        let change = RoleChange { roles, principals, admin_option };
        Ok(if is_grant { Authorization::GrantRoles(change) } else { Authorization::RevokeRoles(change) })
    }

    fn privilege_kind(&self) -> Option<Privilege> {
        Some(match self.word() {
            "all" => Privilege::All,
            "alter" => Privilege::Alter,
            "update" => Privilege::Update,
            "create" => Privilege::Create,
            "drop" => Privilege::Drop,
            "lock" => Privilege::Lock,
            "select" => Privilege::Select,
            "show_database" => Privilege::ShowDatabase,
            "insert" => Privilege::Insert,
            "delete" => Privilege::Delete,
            _ => return None,
        })
    }

    fn privilege(&mut self) -> Result<(Privilege, Vec<Ident>)> {
        let Some(privilege) = self.privilege_kind() else { return Err(self.unrecognized("privilege type")) };
        Ok((self.taken(privilege), if self.is("(") { self.column_names()? } else { Vec::new() }))
    }

    fn privilege_object(&mut self) -> Result<PrivilegeObject> {
        Ok(match (self.word(), self.token(1).kind) {
            ("database", _) | ("schema", Kind::Name) if self.eat_database() => PrivilegeObject::Database(self.ident()?),
            (_, Kind::String) if self.eat("uri") => PrivilegeObject::Uri(self.string()?),
            (_, Kind::Name) if self.eat("server") => PrivilegeObject::Server(self.ident()?),
            _ => {
                self.eat("table");
                PrivilegeObject::Table(self.table_or_partition()?)
            }
        })
    }

    fn principal_kind(&self) -> Option<PrincipalKind> {
        match self.word() {
            "user" => Some(PrincipalKind::User),
            "group" => Some(PrincipalKind::Group),
            "role" => Some(PrincipalKind::Role),
            _ => None,
        }
    }

    pub(super) fn principal(&mut self) -> Result<Principal> {
        self.within("user|group|role name", |parser| match parser.principal_kind() {
            Some(kind) => Ok(Principal { kind: parser.taken(kind), name: parser.ident()? }),
            None => Err(parser.unrecognized(parser.rule)),
        })
    }

    pub(super) fn set_role(&mut self) -> Result<Authorization> {
        let is_keyword = matches!(self.word(), "all" | "none");
        Ok(Authorization::SetRole(if is_keyword { self.any_word() } else { self.within("set role", Self::ident)? }))
    }

    /// What follows SHOW, if it is about roles or privileges.
    pub(super) fn show_authorization(&mut self) -> Result<Option<Authorization>> {
        Ok(Some(match self.word() {
            _ if self.eat("roles") => Authorization::ShowRoles,
            _ if self.begins("current roles")? => Authorization::ShowCurrentRoles,
            _ if self.begins("role grant")? => Authorization::ShowRoleGrant(self.principal()?),
            _ if self.eat("principals") => Authorization::ShowPrincipals(self.ident()?),
            _ if self.eat("grant") => {
                let principal = self.principal_kind().map(|_| self.principal()).transpose()?;
                let mut object = if self.eat("on all") {
                    Some(PrivilegeObject::All)
                } else {
                    self.after("on", Self::privilege_object)?
                };
                let mut columns = Vec::new();
                if let Some(PrivilegeObject::Table(TableOrPartition { partition: partition @ None, .. })) = &mut object
                    && self.is("(")
                {
                    columns = self.column_names()?;
                    *partition = self.optional_partition()?;
                }
                Authorization::ShowGrant { principal, object, columns }
            }
            _ => return Ok(None),
        }))
    }
}
