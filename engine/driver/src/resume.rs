//! What a host keeps of a session outside its engine, so that another engine can carry on from there.

use std::rc::Rc;

use serde::{Deserialize, Deserializer};
use skep_error::Result;

use crate::{Client, Host, Session, UndoStep};

/// Called after each statement and each other commit, for the host to save what has changed.
pub type Keeper = Rc<dyn Fn(&Session)>;

/// Where the Undo history stands: the generation that it leads up to, and the id of the last receipt.
pub type HistoryMark = (u64, u64);

impl Session {
    /// Carries on where another session stopped. Its Undo `steps` are dropped if the warehouse has changed since.
    pub async fn resume(host: Host, client: Client, mark: HistoryMark, steps: Vec<UndoStep>) -> Result<Self> {
        let mut session = Self::unopened(host, client);
        session.warehouse.generation = mark.0;
        session.warehouse.history.resume(mark.1, steps);
        session.start().await?;
        Ok(session)
    }

    /// With its temporary tables. None while the session is lent to another client.
    pub fn saved_client(&self) -> Option<Client> {
        let tables = || Some(self.metastore().temporary_records().clone());
        self.client.is_first.then(|| Client { temporary_tables: tables(), ..self.client.clone() })
    }

    pub fn history_mark(&self) -> HistoryMark {
        (self.warehouse.generation, self.warehouse.history.last_id())
    }

    /// Oldest first.
    pub fn undo_steps(&self) -> impl Iterator<Item = &UndoStep> {
        self.warehouse.history.steps()
    }

    pub(crate) fn call_keeper(&self) {
        self.keeper.iter().for_each(|keeper| keeper(self));
    }
}

pub(crate) fn catalog<'de, D: Deserializer<'de>>(input: D) -> Result<skep_ddl::Session, D::Error> {
    let mut catalog = skep_ddl::Session::deserialize(input)?;
    catalog.parse_macros();
    Ok(catalog)
}

/// Temporary tables, in the JSON that the store has for the others.
pub(crate) mod tables {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use skep_metastore::{Metastore, Table};
    use skep_store::{Journal, Records};

    pub fn serialize<S: Serializer>(tables: &Option<Records<Table>>, output: S) -> Result<S::Ok, S::Error> {
        tables.as_ref().map(Journal::stored).unwrap_or_default().serialize(output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Records<Table>>, D::Error> {
        let mut tables = Metastore::default().replace_temporary_tables(None);
        tables.load(&Vec::deserialize(input)?).map_err(D::Error::custom)?;
        Ok(Some(tables))
    }
}
