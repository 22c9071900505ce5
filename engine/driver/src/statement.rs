//! Sends each kind of HiveQL statement to the part that runs it.

use skep_error::{Error, Result};
use skep_parser::ast::Statement;

use crate::execution::Execution;

impl Execution<'_, '_> {
    pub async fn run_statement(&mut self, _statement: &Statement) -> Result<()> {
        Err(Error::unsupported("this kind of statement"))
    }
}
