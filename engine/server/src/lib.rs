//! HiveServer2 over Skep's engine.
//!
//! Each connection has a thread, on which [`service`] answers calls. It sends statements to the one [`dispatcher`], which
//! runs several at once, and follows each through an [`operation`]. [`handles`] holds what outlives a connection.

mod config;
mod dispatcher;
mod handles;
mod listener;
mod operation;
mod pages;
mod service;
mod shared_store;
mod work;

use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::executor::block_on;
use skep_driver::Host;
use skep_error::{Error, Result};

pub use config::Config;
use dispatcher::{Dispatcher, Order};
use handles::Handles;

pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
    dispatcher: Dispatcher,
    orders: UnboundedReceiver<Order>,
}

/// What every thread of the server sees.
struct Shared {
    config: Config,
    handles: Mutex<Handles>,
    orders: UnboundedSender<Order>,
}

impl Server {
    /// Takes the port and opens the warehouse. `new_host` must give hosts with one store and one disk between them.
    pub fn open(config: Config, new_host: Box<dyn Fn() -> Host>) -> Result<Self> {
        let listener = listener::bind(&config)?;
        let dispatcher = block_on(Dispatcher::open(new_host, config.settings.clone()))?;
        let (sender, orders) = unbounded();
        let shared = Arc::new(Shared { config, handles: Mutex::default(), orders: sender });
        Ok(Self { listener, shared, dispatcher, orders })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        self.listener.local_addr().map_err(|cause| Error::system(cause.to_string()))
    }

    /// A function that closes every session, after which [`run`](Self::run) returns.
    pub fn stopper(&self) -> impl Fn() + Send + use<> {
        let shared = self.shared.clone();
        move || {
            shared.close_sessions(|_, _| true);
            shared.order(Order::Stop);
        }
    }

    /// Runs statements on this thread.
    pub fn run(self) {
        let Self { listener, shared, dispatcher, orders } = self;
        let watched = shared.clone();
        thread::spawn(move || listener::accept_all(&listener, &shared));
        thread::spawn(move || watched.watch());
        block_on(dispatcher.run(orders));
    }
}

/// What these locks guard is whole between any two statements of the code that holds them.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
