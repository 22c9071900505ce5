//! The statements about locks and transactions, as Hive answers them with its default transaction manager.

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
            _ => return Err(Error::execution("DDLTask", 1, "LockManager cannot be acquired")),
        };
        Err(Error::exception("IllegalStateException", format!("{operation} is not supported yet."))
            .with_hint(text!("In Hive, each statement commits by itself.", "Hive 中每条语句都会自动提交。")))
    }

    /// For UPDATE, DELETE and MERGE.
    pub fn refuse_row_change(&self) -> Error {
        let hint = text!(
            "To change rows, write the table anew: INSERT OVERWRITE TABLE t SELECT .. FROM t.",
            "如需修改数据，请重写整张表：INSERT OVERWRITE TABLE t SELECT .. FROM t。"
        );
        let manager = self.settings().variable("hiveconf:hive.txn.manager");
        if manager.is_some_and(|class| class.ends_with("DbTxnManager")) {
            return Error::unsupported("UPDATE, DELETE and MERGE").with_hint(hint);
        }
        let message =
            "Attempt to do update or delete using transaction manager that does not support these operations.";
        Error::coded(10294, message).with_hint(hint)
    }
}
