//! Decides what runs when, and lends each session an engine for one statement at a time.
//!
//! An engine is a driver session with a pool of workers. All of them run on one thread, and take turns whenever one
//! waits for its workers. Queries run side by side. Changes run one at a time, in the order that they came, so none is
//! ever overtaken and run again.

use std::collections::{HashMap, HashSet, VecDeque};
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::channel::mpsc::UnboundedReceiver;
use futures::future::LocalBoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt, select_biased};
use skep_driver::{Client, Host, Session};
use skep_error::{Error, Result};
use skep_jdbc::Nature;
use skep_settings::Settings;
use skep_thrift::messages::Identifier;

use crate::operation::Operation;
use crate::shared_store::SharedStore;
use crate::work::{Work, failure};

const MAX_ENGINES: usize = 8;
const MAX_WAITING: usize = 2000;
const WAITING: &str = "INFO  : Waiting for earlier statements to end";
/// After this, the memory of an engine that is not needed is given back.
const SPARE_ENGINE_TIME: Duration = Duration::from_secs(60);

pub enum Order {
    Run(Job),
    Close(Identifier),
    Tidy,
    Stop,
}

pub struct Job {
    session: Identifier,
    /// None drops the session's temporary tables, and ends it.
    asked: Option<(Work, Arc<Operation>)>,
    /// Known once the session's earlier work is done, as that may set variables.
    nature: Option<Nature>,
}

impl Job {
    pub fn new(session: Identifier, work: Work, operation: Arc<Operation>) -> Self {
        Self { session, asked: Some((work, operation)), nature: None }
    }
}

struct Done {
    number: u64,
    session: Identifier,
    client: Option<Client>,
    engine: Option<Session>,
}

pub struct Dispatcher {
    new_host: Box<dyn Fn() -> Host>,
    store: Rc<SharedStore>,
    settings: Settings,
    /// With when each became idle. The last is used first, as it has the latest records and the warmest caches.
    idle_engines: Vec<(Session, Instant)>,
    /// Of the sessions that are running nothing.
    clients: HashMap<Identifier, Client>,
    waiting: VecDeque<Job>,
    /// By number, whether each changes the warehouse.
    running: HashMap<u64, bool>,
}

impl Dispatcher {
    pub async fn open(new_host: Box<dyn Fn() -> Host>, settings: Settings) -> Result<Self> {
        let host = new_host();
        let store = Rc::new(SharedStore::new(host.store.clone()));
        let engine = open_engine(Host { store: store.clone(), ..host }, new_client("root", &settings)).await?;
        store.collect(None).await;
        let (idle_engines, clients, running) = (vec![(engine, Instant::now())], HashMap::new(), HashMap::new());
        Ok(Self { new_host, store, settings, idle_engines, clients, waiting: VecDeque::new(), running })
    }

    pub async fn run(mut self, mut orders: UnboundedReceiver<Order>) {
        let (mut jobs, mut is_stopping) = (FuturesUnordered::new(), false);
        while !(is_stopping && jobs.is_empty()) {
            select_biased! {
                done = jobs.select_next_some() => self.take_back(done).await,
                order = orders.select_next_some() => match order {
                    Order::Run(job) => self.queue(job),
                    Order::Close(session) => self.waiting.push_back(Job { session, asked: None, nature: None }),
                    Order::Tidy => self.tidy(),
                    Order::Stop => is_stopping = true,
                },
            }
            jobs.extend(self.start_what_can());
        }
    }

    fn queue(&mut self, job: Job) {
        match &job.asked {
            Some((Work::Open { user, .. }, _)) => {
                self.clients.insert(job.session.clone(), new_client(user, &self.settings));
            }
            Some((_, operation)) if self.waiting.len() >= MAX_WAITING => {
                let error = Error::system(format!("{MAX_WAITING} statements are waiting already. Try again later"));
                return operation.end(Err(failure(error)));
            }
            _ => {}
        }
        self.waiting.push_back(job);
    }

    fn tidy(&mut self) {
        if self.idle_engines.len() > 1 && self.idle_engines[0].1.elapsed() > SPARE_ENGINE_TIME {
            self.idle_engines.remove(0);
        }
    }

    async fn take_back(&mut self, Done { number, session, client, engine }: Done) {
        self.running.remove(&number);
        self.clients.extend(client.map(|client| (session, client)));
        self.idle_engines.extend(engine.map(|engine| (engine, Instant::now())));
        self.store.collect(self.running.keys().min().copied()).await;
    }

    fn start_what_can(&mut self) -> Vec<LocalBoxFuture<'static, Done>> {
        let (mut started, mut held_up) = (Vec::new(), HashSet::new());
        for mut job in std::mem::take(&mut self.waiting) {
            if job.asked.as_ref().is_some_and(|(_, operation)| operation.progress().state.is_over()) {
                continue;
            }
            if let Some(client) = self.clients.get(&job.session).filter(|_| !held_up.contains(&job.session)) {
                let nature = *job.nature.get_or_insert_with(|| match &job.asked {
                    Some((work, _)) => work.nature(&client.settings),
                    None if client.has_temporary_tables() => Nature::Change,
                    None => Nature::Session,
                });
                let must_wait = nature.writes() && self.running.values().any(|&writes| writes);
                // One more engine is kept for what runs no job, so that long queries cannot shut clients out.
                let is_instant = nature == Nature::Session || matches!(job.asked, Some((Work::Catalog(_), _)));
                if !must_wait && self.running.len() < MAX_ENGINES + usize::from(is_instant) {
                    started.extend(self.start(job, nature));
                    continue;
                }
            }
            if let Some((work, operation)) = &job.asked
                && operation.progress().has_result.is_none()
            {
                let settings = self.clients.get(&job.session).map_or(&self.settings, |client| &client.settings);
                operation.progress().log.extend(skep_jdbc::is_logged(settings).then(|| WAITING.into()));
                operation.acknowledge(job.nature.unwrap_or_else(|| work.nature(settings)).has_result());
            }
            held_up.insert(job.session.clone());
            self.waiting.push_back(job);
        }
        started
    }

    fn start(&mut self, Job { session, asked, .. }: Job, nature: Nature) -> Option<LocalBoxFuture<'static, Done>> {
        let client = self.clients.remove(&session)?;
        let number = self.store.begin_statement();
        self.running.insert(number, nature.writes());
        let engine = match self.idle_engines.pop() {
            Some((engine, _)) => async { Ok(engine) }.boxed_local(),
            None => {
                let host = Host { store: self.store.clone(), ..(self.new_host)() };
                open_engine(host, new_client("root", &self.settings)).boxed_local()
            }
        };
        let job = async move {
            let (unchanged, operation) = (client.clone(), asked.as_ref().map(|(_, operation)| operation.clone()));
            let attempt = AssertUnwindSafe(async { Ok(lend(engine.await?, client, asked, nature).await) });
            let crash = |_| Err(Error::system("The statement crashed, which is a bug in Skep"));
            match attempt.catch_unwind().await.unwrap_or_else(crash) {
                Ok((engine, client)) => {
                    Done { number, session, client: operation.and(Some(client)), engine: Some(engine) }
                }
                Err(error) => {
                    operation.iter().for_each(|operation| operation.end(Err(failure(error.clone()))));
                    Done { number, session, client: operation.and(Some(unchanged)), engine: None }
                }
            }
        };
        Some(job.boxed_local())
    }
}

fn new_client(user: &str, settings: &Settings) -> Client {
    let mut client = Client::new(user);
    let own = std::mem::replace(&mut client.settings, settings.clone());
    (client.settings.system, client.settings.environment) = (own.system, own.environment);
    client.catalog.is_remote = true;
    client
}

async fn open_engine(host: Host, client: Client) -> Result<Session> {
    let mut engine = Session::open(host, client).await?;
    engine.set_working_directory("/root");
    Ok(engine)
}

async fn lend(
    mut engine: Session,
    client: Client,
    asked: Option<(Work, Arc<Operation>)>,
    nature: Nature,
) -> (Session, Client) {
    let own = engine.switch_client(client).await;
    engine.host().cancel.clear();
    match asked {
        Some((work, operation)) if operation.begin(&engine.host().cancel) => {
            operation.end(work.run(&mut engine, nature, &operation).await);
        }
        // Nobody is left to tell of a failure. What stays behind is swept up at a later start.
        None if nature.writes() => drop(engine.end_client().await),
        _ => {}
    }
    let client = engine.switch_client(own).await;
    (engine, client)
}
