//! Who may do what, as Hive's SQL-standard authorizer records it.

use serde::{Deserialize, Serialize};

pub const ADMIN_ROLE: &str = "admin";
pub const PUBLIC_ROLE: &str = "public";

/// The names of users and groups keep their case; those of roles do not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Principal {
    Group(String),
    Role(String),
    User(String),
}

impl Principal {
    pub fn name(&self) -> &str {
        let (Self::User(name) | Self::Role(name) | Self::Group(name)) = self;
        name
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::User(_) => "USER",
            Self::Role(_) => "ROLE",
            Self::Group(_) => "GROUP",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Role {
    pub name: String,
    pub members: Vec<Membership>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Membership {
    pub member: Principal,
    pub admin_option: bool,
    pub grantor: Principal,
    pub granted: i64,
}

/// A database or a table, by its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Securable {
    Database(u64),
    Table(u64),
}

impl Securable {
    pub(crate) fn key(self) -> String {
        match self {
            Self::Database(id) => format!("database/{id}"),
            Self::Table(id) => format!("table/{id}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Privilege {
    Delete,
    Insert,
    Select,
    Update,
}

impl Privilege {
    pub const ALL: [Self; 4] = [Self::Delete, Self::Insert, Self::Select, Self::Update];

    pub fn name(self) -> &'static str {
        match self {
            Self::Delete => "DELETE",
            Self::Insert => "INSERT",
            Self::Select => "SELECT",
            Self::Update => "UPDATE",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grant {
    pub grantee: Principal,
    pub privilege: Privilege,
    pub grant_option: bool,
    pub grantor: Principal,
    pub granted: i64,
}
