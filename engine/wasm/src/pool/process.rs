//! The coordinator's handle on one task worker.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use futures::channel::mpsc;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::ArrayBuffer;
use skep_error::{Error, Result};
use skep_plan::task::TaskSpec;
use wasm_bindgen::JsValue;
use web_sys::{Worker, WorkerOptions};

use crate::js::{field, object, on_message};
use crate::wire::{Notice, Order, TaskId, pack, unpack};

/// How long a worker may take to stop a task, before it is terminated.
const PATIENCE_MILLIS: u32 = 400;

/// What a worker is started from.
pub struct Program {
    pub module: JsValue,
    /// The URL of the glue.
    pub script: String,
}

pub enum News {
    Notice(Notice, Option<ArrayBuffer>),
    Died(String),
}

pub struct Process {
    worker: Worker,
    /// Every task that the worker has not said `Done` of.
    tasks: RefCell<HashMap<TaskId, mpsc::UnboundedSender<News>>>,
    last_task: Cell<TaskId>,
    alive: Cell<bool>,
    _listeners: [EventListener; 2],
}

impl Process {
    pub fn start(Program { module, script }: &Program, cache_bytes: usize) -> Result<Rc<Self>> {
        let options = WorkerOptions::new();
        options.set_name("skep-task");
        let greeting = object(&[("module", module), ("role", &"work".into()), ("cacheBytes", &cache_bytes.into())]);
        let worker = Worker::new_with_options(script, &options)
            .and_then(|worker| worker.post_message(&greeting).map(|()| worker))
            .map_err(|_| Error::system("The browser would not start a worker"))?;
        Ok(Rc::new_cyclic(|this: &Weak<Self>| {
            let (receiver, mourner) = (this.clone(), this.clone());
            let listeners = [
                on_message(&worker, move |data| receiver.upgrade().into_iter().for_each(|this| this.receive(&data))),
                EventListener::new(&worker, "error", move |_| {
                    mourner.upgrade().inspect(|this| this.terminate("its script did not load"));
                }),
            ];
            Self {
                worker,
                tasks: RefCell::default(),
                last_task: Cell::new(0),
                alive: Cell::new(true),
                _listeners: listeners,
            }
        }))
    }

    pub fn is_alive(&self) -> bool {
        self.alive.get()
    }

    pub fn is_idle(&self) -> bool {
        self.tasks.borrow().is_empty()
    }

    pub fn run(&self, spec: TaskSpec) -> (TaskId, mpsc::UnboundedReceiver<News>) {
        let task = self.last_task.get().wrapping_add(1);
        self.last_task.set(task);
        let (sender, news) = mpsc::unbounded();
        self.tasks.borrow_mut().insert(task, sender);
        self.order(&Order::Run(task, spec), None);
        (task, news)
    }

    pub fn order(&self, order: &Order, block: Option<ArrayBuffer>) {
        let packed = pack(order, block);
        self.worker.post_message_with_transfer(&packed, &packed).expect("buffers can be transferred");
    }

    /// Asks first, since a terminated worker loses its cache and may hold its core for two more seconds.
    pub fn stop(self: &Rc<Self>, task: TaskId) {
        if !self.tasks.borrow().contains_key(&task) {
            return;
        }
        self.order(&Order::Fail(task, Error::cancelled()), None);
        let this = self.clone();
        Timeout::new(PATIENCE_MILLIS, move || {
            if this.tasks.borrow().contains_key(&task) {
                this.terminate("it would not stop");
            }
        })
        .forget();
    }

    /// Ends the news of every task, whose receivers then call [`stop`](Self::stop).
    pub fn hang_up(&self) {
        self.tasks.borrow().values().for_each(mpsc::UnboundedSender::close_channel);
    }

    pub fn terminate(&self, cause: &str) {
        self.alive.set(false);
        self.worker.terminate();
        for (_, news) in self.tasks.take() {
            // Nobody listens to a task that was stopped.
            let _ = news.unbounded_send(News::Died(cause.to_owned()));
        }
    }

    fn receive(&self, data: &JsValue) {
        if let Some(cause) = field(data, "died").as_string() {
            return self.terminate(&cause);
        }
        let ((task, notice), block) = unpack::<(TaskId, Notice)>(data.clone());
        let mut tasks = self.tasks.borrow_mut();
        let news = if matches!(notice, Notice::Done { .. }) { tasks.remove(&task) } else { tasks.get(&task).cloned() };
        if let Some(news) = news {
            let _ = news.unbounded_send(News::Notice(notice, block));
        }
    }
}
