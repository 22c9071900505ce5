//! What a binder knows about one call.

use serde::{Deserialize, Serialize};
use skep_error::{Error, Span, Text, text};
use skep_types::{HiveType, Value};

use crate::scripts::{self, Scripts};
use crate::{Binder, Function};

/// All that a function may know of the session. It is fixed for one statement.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Context {
    pub database: String,
    pub user: String,
    /// Whether the user came through HiveServer2.
    pub is_remote: bool,
    /// When the statement began, in milliseconds since 1970.
    pub now_millis: i64,
    /// The session's zone, by name.
    pub time_zone: String,
    /// For `rand()` and `uuid()`. It differs for each call in each task.
    pub seed: u64,
    pub scripts: Scripts,
}

impl Context {
    /// The name by which a plan calls what the user calls `name`.
    pub fn callee<'a>(&'a self, name: &'a str) -> &'a str {
        self.scripts.function(name).map_or(name, |script| &script.name)
    }

    /// Of a built-in function or one of the user's, by the name that plans call it.
    pub fn binder(&self, name: &str) -> Option<Binder> {
        crate::find(name).map(|function| function.binder).or_else(|| scripts::binder(self.scripts.get(name)?))
    }
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub ty: HiveType,
    /// Its value, if that is known before any row is read.
    pub constant: Option<Value>,
    /// The token that Hive quotes when it rejects this argument. Empty when a task binds.
    pub token: String,
    pub span: Span,
}

pub struct Call<'a> {
    /// The lower-case name that the user called it by.
    pub name: &'a str,
    pub arguments: &'a [Argument],
    pub span: Span,
    pub context: &'a Context,
}

impl Call<'_> {
    pub fn types(&self) -> Vec<HiveType> {
        self.arguments.iter().map(|argument| argument.ty.clone()).collect()
    }

    pub fn ty(&self, index: usize) -> &HiveType {
        &self.arguments[index].ty
    }

    /// Hive's `UDFArgumentException`.
    pub fn wrong_arguments(&self, message: impl AsRef<str>) -> Error {
        self.rejection(10014, "Wrong arguments", message.as_ref())
    }

    /// Hive's `UDFArgumentLengthException`.
    pub fn wrong_count(&self, message: impl AsRef<str>) -> Error {
        self.rejection(10015, "Arguments length mismatch", message.as_ref())
    }

    /// Hive's `UDFArgumentTypeException`.
    pub fn wrong_type(&self, index: usize, message: impl AsRef<str>) -> Error {
        let Argument { token, span, .. } = &self.arguments[index];
        Error::coded(10016, format!("Argument type mismatch '{token}': {}", message.as_ref()))
            .at(*span)
            .with_hint(self.usage())
    }

    fn rejection(&self, code: u32, kind: &str, message: &str) -> Error {
        let token = self.arguments.last().map_or(self.name, |last| &last.token);
        Error::coded(code, format!("{kind} '{token}': {message}")).at(self.span).with_hint(self.usage())
    }

    /// Hive's `UDFArgumentException` from a table function, which has no code.
    pub fn wrong_table_arguments(&self, message: impl Into<String>) -> Error {
        Error::exception("UDFArgumentException", message).about(self.span).with_hint(self.usage())
    }

    fn usage(&self) -> Option<Text> {
        let Function { usage, help: [en, zh], .. } = crate::find(self.name)?;
        Some(text!("Usage: {usage}. {en}", "用法：{usage}。{zh}"))
    }
}
