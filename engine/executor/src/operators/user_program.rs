//! The user's JavaScript as the command of a TRANSFORM: text in, and whole lines out.

use std::sync::Arc;

use skep_error::Result;
use skep_functions::scripts::{Instance, Invocation, Script};
use skep_types::{Column, HiveType};

pub struct UserProgram {
    instance: Instance,
    state: State,
}

#[derive(PartialEq)]
enum State {
    /// It has had no row yet, or has ended.
    Stopped,
    Reading,
    Ending,
}

impl UserProgram {
    pub fn new(script: &Arc<Script>) -> Self {
        Self { instance: Instance::new(script), state: State::Stopped }
    }

    /// The lines that it has printed since the last call.
    pub fn feed(&mut self, lines: &[u8]) -> Result<Vec<u8>> {
        self.state = State::Reading;
        Ok(self.call("input", lines)?.unwrap_or_default())
    }

    pub fn end_input(&mut self) {
        if self.state == State::Reading {
            self.state = State::Ending;
        }
    }

    pub fn is_ending(&self) -> bool {
        self.state == State::Ending
    }

    /// The rest of what it prints. `None` while it is still running.
    pub fn last_words(&mut self) -> Result<Option<Vec<u8>>> {
        Ok(self.call("end", &[])?.inspect(|_| self.state = State::Stopped))
    }

    fn call(&mut self, method: &'static str, text: &[u8]) -> Result<Option<Vec<u8>>> {
        let (inputs, types) = (&[Column::from_iter([Some(text)])], &[HiveType::Binary]);
        let invocation = Invocation { method, inputs, input_types: types, rows: 1, output_types: types };
        let printed = self.instance.call(invocation)?.remove(0);
        Ok((!printed.is_null(0)).then(|| printed.strings().get(0).to_vec()))
    }
}
