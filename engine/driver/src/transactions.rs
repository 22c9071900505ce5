//! The statements about locks and transactions, none of which Hive carries out as it is set up.

use skep_error::{Error, Result, text};
use skep_parser::ast::Transaction;

use crate::execution::Execution;

impl Execution<'_, '_> {
    pub fn run_transaction_command(&mut self, command: &Transaction) -> Result<()> {
        let operation = match command {
            Transaction::Start => "START_TRANSACTION",
            Transaction::Commit => "COMMIT",
            Transaction::Rollback => "ROLLBACK",
            Transaction::SetAutocommit(_) => "SET_AUTOCOMMIT",
            // No transaction is ever open between statements, and Hive passes over ids that are not.
            Transaction::Abort(_) => return Ok(()),
            _ if skep_ddl::has_transactions(self.settings()) => {
                let manager = self.settings().get(skep_settings::keys::TRANSACTION_MANAGER);
                let message =
                    "Current transaction manager does not support explicit lock requests.  Transaction manager:";
                return Err(Error::execution("DDLTask", 1, format!("{message}   {manager}")));
            }
            _ => return Err(Error::execution("DDLTask", 1, "LockManager cannot be acquired")),
        };
        Err(Error::exception("IllegalStateException", format!("{operation} is not supported yet."))
            .with_hint(text!("In Hive, each statement commits by itself.", "Hive 中每条语句都会自动提交。")))
    }
}
