//! The user's own functions and TRANSFORM programs, which are JavaScript.
//!
//! They bind and run like built-in functions, but only in a worker whose host has [installed](install) a runtime.

mod bind;
mod instance;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skep_types::HiveType;

pub use bind::{DECLARATION_MEMBERS, binder};
pub use instance::{Instance, Invocation, Running, install, needs_browser};

/// In a session, its functions. In a task, those functions and programs that it calls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scripts(pub Vec<Arc<Script>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    /// What plans call it: a function's [`call_name`], or a program's whole command.
    pub name: String,
    pub file: ScriptFile,
    pub role: Role,
}

/// A file as it was when it was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptFile {
    /// Without its directory.
    pub name: String,
    pub uri: String,
    pub source: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// A scalar function that gives what this class says of itself. With no class, the file is parsed and not run.
    Declaration(Option<String>),
    Function(Class),
    /// With the arguments that follow the file in the command.
    Program(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    /// As CREATE FUNCTION wrote it, perhaps with a package.
    pub name: String,
    pub kind: Kind,
    /// `None` takes any arguments as they are.
    pub parameters: Option<Vec<HiveType>>,
    /// For a table function, a struct of its columns.
    pub returns: HiveType,
    pub is_deterministic: bool,
    pub description: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Scalar,
    Aggregate { partial: HiveType },
    Table { closes: bool },
}

/// `Lower` of `com.example.Lower`. JavaScript has no packages.
pub fn simple_name(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}

/// A function may hide a built-in one from the user, but not from the calls that the compiler makes itself.
pub fn call_name(name: &str) -> String {
    if crate::find(name).is_some() { format!("`{name}`") } else { name.into() }
}

impl Script {
    pub fn class(&self) -> Option<&Class> {
        if let Role::Function(class) = &self.role { Some(class) } else { None }
    }

    /// What the user calls it.
    pub fn written_name(&self) -> &str {
        self.name.trim_matches('`')
    }

    /// Whether it may remember earlier rows, and so must see all of a mapper's.
    pub fn has_memory(&self) -> bool {
        self.class().is_none_or(|class| !class.is_deterministic || class.kind == Kind::Table { closes: true })
    }
}

impl Scripts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// By the name that plans call it.
    pub fn get(&self, name: &str) -> Option<&Arc<Script>> {
        self.0.iter().find(|script| script.name == name)
    }

    /// By the lower-case name that the user calls it.
    pub fn function(&self, name: &str) -> Option<&Arc<Script>> {
        self.0.iter().find(|script| script.written_name() == name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|script| script.written_name())
    }

    pub fn insert(&mut self, script: Script) {
        self.remove(script.written_name());
        self.0.push(Arc::new(script));
    }

    /// Whether there was such a function.
    pub fn remove(&mut self, name: &str) -> bool {
        let before = self.0.len();
        self.0.retain(|script| script.written_name() != name);
        self.0.len() < before
    }
}
