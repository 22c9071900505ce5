//! The seam between the engine and whatever runs JavaScript.

use std::cell::Cell;
use std::sync::Arc;

use skep_error::{Error, Result, text};
use skep_types::{Column, HiveType};

use super::Script;

/// One method of a script, for one batch. www/scripts says what each method takes and gives.
pub struct Invocation<'a> {
    pub method: &'static str,
    pub inputs: &'a [Column],
    pub input_types: &'a [HiveType],
    pub rows: usize,
    pub output_types: &'a [HiveType],
}

pub type Running = Box<dyn FnMut(Invocation) -> Result<Vec<Column>>>;

type Runtime = fn(Arc<Script>) -> Running;

thread_local! {
    static RUNTIME: Cell<Option<Runtime>> = const { Cell::new(None) };
}

/// Lets this thread run scripts. Only a worker that is shut off from storage and the network may call it.
pub fn install(runtime: Runtime) {
    RUNTIME.set(Some(runtime));
}

pub fn needs_browser() -> Error {
    Error::unsupported("JavaScript on the command line: scripts need the browser").with_hint(text!(
        "Run this in Skep's page. For a function that is one expression, CREATE TEMPORARY MACRO works here too.",
        "请在 Skep 网页中运行。若函数只是一个表达式，在这里也可以改用 CREATE TEMPORARY MACRO。"
    ))
}

/// A script with variables of its own. It starts at its first call, since the compiler binds functions too.
pub struct Instance {
    script: Arc<Script>,
    running: Option<Running>,
}

impl Instance {
    pub fn new(script: &Arc<Script>) -> Self {
        Self { script: script.clone(), running: None }
    }

    pub fn call(&mut self, invocation: Invocation) -> Result<Vec<Column>> {
        let running = match &mut self.running {
            Some(running) => running,
            empty => empty.insert(RUNTIME.get().ok_or_else(needs_browser)?(self.script.clone())),
        };
        running(invocation)
    }
}
