//! What a shell remembers between commands, and what a subshell gets a copy of.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use skep_driver::Session;
use skep_error::Error;
use skep_hdfs::{Disk, Uri};

use super::{Flow, Stop};
use crate::syntax::Function;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Variable {
    pub value: Rc<str>,
    pub exported: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub user: String,
    pub directory: Uri,
    pub variables: BTreeMap<String, Variable>,
    pub functions: BTreeMap<String, Function>,
    /// `$0`, then `$1` and on.
    pub arguments: Vec<String>,
    /// `$?`
    pub status: u8,
    /// Those of `set`: `e`, `u` and `x`, and `p` for `pipefail`.
    pub options: String,
    /// What `local` hid in each running function.
    #[serde(skip)]
    pub hidden: Vec<Vec<(String, Option<Variable>)>>,
    /// How many conditions the running command is within. `set -e` spares them.
    pub conditions: usize,
    /// Bytes, since the variables were last added up.
    #[serde(skip)]
    assigned: usize,
    /// The commands typed, unless no person is typing. Subshells share it.
    pub history: Option<Rc<RefCell<Vec<String>>>>,
}

impl State {
    /// A shell of the session's user, in its working directory and with its environment.
    pub fn new(session: &Session) -> Self {
        let exported = |(name, value): (&String, &String)| {
            (name.clone(), Variable { value: value.as_str().into(), exported: true })
        };
        let mut state = Self {
            user: session.client.user.clone(),
            directory: session.files().base(Disk::Local),
            variables: session.client.settings.environment.iter().map(exported).collect(),
            functions: BTreeMap::new(),
            arguments: vec!["bash".into()],
            status: 0,
            options: String::new(),
            hidden: Vec::new(),
            conditions: 0,
            assigned: 0,
            history: Some(Rc::default()),
        };
        state.change_directory(state.directory.clone());
        state
    }

    /// That of a script that this shell starts.
    pub fn child(&self, arguments: Vec<String>) -> Self {
        let mut child = Self {
            functions: BTreeMap::new(),
            arguments,
            status: 0,
            options: String::new(),
            conditions: 0,
            ..self.clone()
        };
        child.variables.retain(|_, variable| variable.exported);
        child.hidden.clear();
        child
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(|variable| &*variable.value)
    }

    pub fn set(&mut self, name: &str, value: &str) {
        let exported = self.variables.get(name).is_some_and(|variable| variable.exported);
        self.assign(name, value, exported);
    }

    pub fn export(&mut self, name: &str, value: &str) {
        self.assign(name, value, true);
    }

    fn assign(&mut self, name: &str, value: &str, exported: bool) {
        self.assigned += value.len();
        self.variables.insert(name.into(), Variable { value: value.into(), exported });
    }

    /// Puts back variables that were set for a while.
    pub fn restore(&mut self, hidden: Vec<(String, Option<Variable>)>) {
        for (name, variable) in hidden.into_iter().rev() {
            match variable {
                Some(variable) => self.variables.insert(name, variable),
                None => self.variables.remove(&name),
            };
        }
    }

    /// Adds the variables up, each time that enough has been assigned to make a difference.
    pub fn check_size(&mut self) -> Flow<()> {
        const MAX_BYTES: usize = 128 << 20;
        if self.assigned < MAX_BYTES / 16 {
            return Ok(());
        }
        self.assigned = 0;
        let all = self.variables.values().chain(self.hidden.iter().flatten().filter_map(|(_, old)| old.as_ref()));
        let refusal = || Error::command(format!("the variables hold at most {} MiB in all", MAX_BYTES >> 20));
        let bytes: usize = all.map(|variable| variable.value.len()).sum();
        if bytes > MAX_BYTES { Err(Stop::Abort(refusal())) } else { Ok(()) }
    }

    pub fn environment(&self) -> impl Iterator<Item = (String, String)> {
        let exported = self.variables.iter().filter(|(_, variable)| variable.exported);
        exported.map(|(name, variable)| (name.clone(), variable.value.to_string()))
    }

    pub fn home(&self) -> Uri {
        Uri::local(self.get("HOME").unwrap_or("/"))
    }

    pub fn change_directory(&mut self, directory: Uri) {
        self.export("PWD", directory.path());
        self.directory = directory;
    }

    /// How deep the `hive` that started this shell was, so that `!hive ..` cannot recurse for ever.
    pub fn inherited_depth(&self) -> usize {
        self.get("SHLVL").and_then(|level| level.parse().ok()).unwrap_or(0)
    }

    /// Whom Hadoop takes the user for.
    pub fn hadoop_user(&self) -> &str {
        self.get("HADOOP_USER_NAME").filter(|name| !name.is_empty()).unwrap_or(&self.user)
    }
}
