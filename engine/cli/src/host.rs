//! Puts the native host together, and opens a session on it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{SystemTime, UNIX_EPOCH};

use async_trait::async_trait;
use skep_driver::{Cancel, Client, Clock, Host, Session};
use skep_error::{Error, Result};
use skep_hdfs::HostDisk;
use skep_store::Writers;

use crate::arguments::Place;
use crate::disk::RealDisk;
use crate::store::{NativeStore, io_error};
use crate::threads::Threads;

pub struct SystemClock;

#[async_trait(?Send)]
impl Clock for SystemClock {
    fn now_millis(&self) -> f64 {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64() * 1e3
    }
}

/// What the sessions of one process share.
pub struct Machine {
    store: Rc<NativeStore>,
    pub disk: Rc<dyn HostDisk>,
}

impl Machine {
    pub fn open(place: &Place) -> Result<Self> {
        let home = home(place)?;
        let store = NativeStore::open(home.as_deref())?;
        let root = place.local_root.as_deref().unwrap_or(Path::new("/"));
        let writers = Writers::new(fastrand::u64(..), SystemClock.now_millis() as i64);
        let disk = RealDisk::new(root, home.as_deref(), store.blocks.clone(), writers)?;
        Ok(Self { store: Rc::new(store), disk: Rc::new(disk) })
    }

    pub fn new_host(&self) -> Host {
        let cancel = Cancel::default();
        self.store.sessions.update(|count| count + 1);
        Host {
            workers: Rc::new(Threads::new(self.store.blocks.clone(), cancel.clone())),
            store: self.store.clone(),
            clock: Rc::new(SystemClock),
            disk: Some(self.disk.clone()),
            seed: fastrand::u64(..),
            cancel,
            keeps_history: false,
        }
    }
}

pub async fn open(place: &Place) -> Result<Session> {
    let host = Machine::open(place)?.new_host();
    host.cancel.interrupt_this_thread();
    let mut client = Client::new("root");
    let mut directory = "/root".to_owned();
    if place.local_root.is_none() {
        directory = std::env::current_dir().map_err(|cause| io_error(Path::new("."), &cause))?.display().to_string();
        let variables =
            std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        client.settings.environment = variables.collect();
        client.settings.system.insert("user.dir".into(), directory.clone());
        client
            .settings
            .system
            .extend(std::env::home_dir().map(|home| ("user.home".into(), home.display().to_string())));
    }
    let mut session = Session::open(host, client).await?;
    session.set_working_directory(&directory);
    Ok(session)
}

fn home(place: &Place) -> Result<Option<PathBuf>> {
    if place.memory {
        return Ok(None);
    }
    let home = place.home.clone().or_else(|| Some(std::env::home_dir()?.join(".skep")));
    home.map(Some).ok_or_else(|| Error::command("There is no home directory to save in. Give --home DIR or --memory."))
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::*;

    #[test]
    fn a_second_session_of_the_process_leaves_the_first_its_temporary_tables() {
        let folder = tempfile::tempdir().unwrap();
        let (home, local_root) = (Some(folder.path().join("home")), Some(folder.path().into()));
        let machine = Machine::open(&Place { home, local_root, ..Place::default() }).unwrap();
        let open = || block_on(Session::open(machine.new_host(), Client::new("root"))).unwrap();
        let mut first = open();
        assert_eq!(block_on(first.execute("create temporary table draft (id int)", &mut |_| {})).error, None);
        open();
        assert_eq!(block_on(first.execute("describe draft", &mut |_| {})).error, None);
    }
}
