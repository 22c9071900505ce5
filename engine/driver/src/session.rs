//! The engine's front door.

use std::pin::Pin;
use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_hdfs::{Actor, FileSystems, Uri};
use skep_metastore::Metastore;
use skep_settings::keys;

use crate::client::HIVE_HOME;
use crate::execution::Execution;
use crate::warehouse::{Ending, Kind, Warehouse};
use crate::{Client, Host, Keeper, Observer, Outcome, Receipt, ShellEscape, Watcher};

pub struct Session {
    pub(crate) host: Host,
    pub(crate) warehouse: Warehouse,
    pub client: Client,
    pub watcher: Option<Rc<dyn Watcher>>,
    pub keeper: Option<Keeper>,
    /// What runs `!command`.
    pub shell: Option<ShellEscape>,
}

impl Session {
    /// Opens the warehouse in the host's store, or starts one there.
    pub async fn open(host: Host, client: Client) -> Result<Self> {
        let mut session = Self::unopened(host, client);
        session.start().await?;
        session.drop_abandoned_tables().await.ok();
        Ok(session)
    }

    pub(crate) fn unopened(host: Host, mut client: Client) -> Self {
        let mut warehouse = Warehouse::new(&host, actor(&host, &client));
        warehouse.metastore.replace_temporary_tables(client.temporary_tables.take());
        client.is_first = true;
        Self { host, warehouse, client, watcher: None, keeper: None, shell: None }
    }

    pub(crate) async fn start(&mut self) -> Result<()> {
        self.install().await?;
        // Old data is worth reading even where nothing can be deleted.
        self.warehouse.sweep(false).await.ok();
        Ok(())
    }

    fn install(&mut self) -> Pin<Box<dyn Future<Output = Result<()>> + '_>> {
        Box::pin(async { self.transact(Kind::Final, async |session| session.furnish().await).await.map(drop) })
    }

    /// Gives a warehouse that has no default database all that a new installation has.
    pub(crate) async fn furnish(&mut self) -> Result<()> {
        if self.read_site_file().await.is_err() {
            // The first statement then reports it. A damaged file must not lock its owner out.
            self.client.site_version = None;
        }
        if self.metastore().databases().next().is_some() {
            return Ok(());
        }
        let Warehouse { metastore, files, .. } = &mut self.warehouse;
        files.format();
        let directory = files.resolve(&self.client.settings.get(keys::WAREHOUSE_DIR), skep_hdfs::Disk::Hdfs)?;
        files.mkdirs(&directory)?;
        metastore.initialize(&directory.location(), files.actor().now_millis / 1000);
        let site = Uri::local(HIVE_HOME).join("conf/hive-site.xml");
        if !files.is_on_host(&site) {
            files.write(&site, include_bytes!("hive-site.xml")).await?;
            let logging = site.join("../hive-log4j2.properties.template");
            files.write(&logging, include_bytes!("hive-log4j2.properties.template")).await?;
        }
        Ok(())
    }

    /// Takes in `hive-site.xml` if it has changed. A malformed one is reported once, and leaves the settings alone.
    pub(crate) async fn read_site_file(&mut self) -> Result<()> {
        let status = self.client.site_file().and_then(|uri| self.files().status(&uri)).filter(|it| it.is_file());
        let version = status.as_ref().map(|status| (status.attributes.modified, status.length));
        if version == self.client.site_version {
            return Ok(());
        }
        let xml = match status {
            Some(status) => self.files().read(&status.uri).await?,
            None => b"<configuration/>".to_vec(),
        };
        self.client.site_version = version;
        self.client.settings.load_site(&String::from_utf8_lossy(&xml))
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    /// As of the last statement or [`refresh`](Self::refresh).
    pub fn metastore(&self) -> &Metastore {
        &self.warehouse.metastore
    }

    /// As of the last statement or [`refresh`](Self::refresh).
    pub fn files(&self) -> &FileSystems {
        &self.warehouse.files
    }

    /// Where relative paths of the local disk start.
    pub fn set_working_directory(&mut self, path: &str) {
        self.warehouse.files.set_working_directory(path);
    }

    /// Catches up with other tabs and processes. Each statement does so by itself.
    pub fn refresh(&mut self) -> Pin<Box<dyn Future<Output = Result<()>> + '_>> {
        Box::pin(async {
            self.warehouse.refresh().await?;
            if self.metastore().databases().next().is_none() {
                // The store has been cleared from outside.
                self.client.catalog.database = skep_metastore::DEFAULT_DATABASE.into();
                self.install().await?;
            }
            Ok(())
        })
    }

    /// Runs one statement or command, given without its `;`. If it fails, it has changed nothing.
    ///
    /// Boxed, or the whole driver would be compiled again into each crate that awaits it.
    pub fn execute<'a>(
        &'a mut self,
        statement: &'a str,
        observer: &'a mut Observer<'_>,
    ) -> Pin<Box<dyn Future<Output = Outcome> + 'a>> {
        Box::pin(self.execute_watched(statement, observer))
    }

    async fn execute_watched(&mut self, statement: &str, observer: &mut Observer<'_>) -> Outcome {
        let watcher = self.watcher.clone();
        let mut observer = |event: crate::Event<'_>| {
            watcher.iter().for_each(|watcher| watcher.heard(event));
            observer(event);
        };
        Execution::new(self, &mut observer, 0).run(statement).await
    }

    /// Runs a script's statements, up to and including the first that fails.
    pub async fn run_script(&mut self, script: &str, observer: &mut Observer<'_>) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for statement in skep_parser::split_script(script) {
            outcomes.push(self.execute(&statement.text, observer).await);
            if outcomes.last().is_some_and(|outcome| self.ends_script(outcome)) {
                break;
            }
        }
        outcomes
    }

    /// Whether a script goes no further after `outcome`.
    pub fn ends_script(&self, outcome: &Outcome) -> bool {
        let ignores_errors = self.client.settings.get(keys::CLI_ERRORS_IGNORE) && !self.host.cancel.is_requested();
        outcome.quits || (outcome.error.is_some() && !ignores_errors)
    }

    /// Changes files outside any statement, as one commit. `change` runs again if another tab commits meanwhile.
    pub async fn change_files<T>(&mut self, mut change: impl AsyncFnMut(&mut FileSystems) -> Result<T>) -> Result<T> {
        let (value, _) =
            self.transact(Kind::Change, async |session| change(&mut session.warehouse.files).await).await?;
        Ok(value)
    }

    /// The ids of the commits that can still be undone, as their [`Receipt`]s have them. Oldest first.
    pub fn undoable(&self) -> impl Iterator<Item = u64> {
        self.warehouse.history.steps().map(|step| step.id)
    }

    /// Takes back the commit of the [`Receipt`] with this id, and all later ones. Returns what that changed.
    pub async fn undo(&mut self, receipt: u64) -> Result<Option<Rc<Receipt>>> {
        let restore = async |session: &mut Self| {
            if !session.undoable().any(|id| id == receipt) {
                return Err(Error::system("This change can no longer be undone").with_hint(text!(
                    "Undo keeps only this tab's latest changes, and ends when another tab makes one.",
                    "撤销只保留本标签页最近的改动；其他标签页一旦改动，就无法再撤销。"
                )));
            }
            let steps = session.warehouse.history.steps().rev().take_while(|step| step.id >= receipt);
            let writes: Vec<_> = steps.flat_map(|step| step.writes.clone()).collect();
            writes.iter().try_for_each(|write| session.warehouse.restore(&write.key, write.before.as_deref()))
        };
        let ((), undone) = self.transact(Kind::Undo, restore).await?;
        self.warehouse.forget_history_from(receipt).await;
        self.call_keeper();
        Ok(undone)
    }

    /// Hands the session to another client, such as a `hive` started in the terminal. Returns the one that had it.
    pub async fn switch_client(&mut self, mut client: Client) -> Client {
        let previous = self.warehouse.metastore.replace_temporary_tables(client.temporary_tables.take());
        let is_temporary = |write: &skep_store::Write| write.key.starts_with("temporary:");
        if self.warehouse.history.steps().flat_map(|step| &step.writes).any(is_temporary) {
            self.warehouse.forget_history_from(0).await;
        }
        Client { temporary_tables: Some(previous), ..std::mem::replace(&mut self.client, client) }
    }

    /// Drops the client's temporary tables, as Hive does when it exits.
    pub async fn end_client(&mut self) -> Result<()> {
        let drop_tables = async |session: &mut Self| skep_ddl::drop_temporary_tables(&mut session.ddl_context(""));
        self.transact(Kind::Final, drop_tables).await.map(drop)
    }

    pub(crate) fn ddl_context<'a>(&'a mut self, source: &'a str) -> skep_ddl::Context<'a> {
        let (Warehouse { metastore, files, .. }, Client { settings, catalog, .. }) =
            (&mut self.warehouse, &mut self.client);

        skep_ddl::Context {
            metastore,
            files,
            settings,
            session: catalog,
            source,
            examine: crate::query::examine,
            log: Vec::new(),
            notices: Vec::new(),
        }
    }

    /// Starts a transaction on the latest state of the store.
    pub(crate) async fn begin(&mut self) -> Result<()> {
        self.warehouse.refresh().await?;
        self.warehouse.files.begin(actor(&self.host, &self.client));
        Ok(())
    }

    pub(crate) async fn transact<T>(
        &mut self,
        kind: Kind,
        mut work: impl AsyncFnMut(&mut Self) -> Result<T>,
    ) -> Result<(T, Option<Rc<Receipt>>)> {
        let mut attempts = self.warehouse.attempts();
        loop {
            attempts.begin_next()?;
            self.begin().await?;
            let value = work(self).await;
            if let Ending::Done(receipt) = self.warehouse.end(value.as_ref().map(|_| kind)).await? {
                // An undo has yet to shorten the history.
                if kind != Kind::Undo {
                    self.call_keeper();
                }
                return Ok((value?, receipt));
            }
        }
    }
}

fn actor(host: &Host, client: &Client) -> Actor {
    let replication = client.settings.get(keys::REPLICATION).clamp(1, 512) as u16;
    Actor { user: client.user.clone(), now_millis: host.clock.now_millis() as i64, replication }
}
