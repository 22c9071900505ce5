//! The coordinator's handle on one task worker.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::sync::{self, Arc};

use futures::channel::mpsc;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use skep_error::{Error, Result};
use skep_plan::task::{self, TaskSpec};
use wasm_bindgen::JsValue;
use web_sys::{EventTarget, Worker, WorkerOptions};

use crate::js::{field, object, on_message};
use crate::scripts::{Confined, Heard};
use crate::spares;
use crate::wire::{Notice, Order, Parcel, TaskId, pack, spares_of, unpack};

/// How long a worker may take to stop a task, before it is terminated.
const PATIENCE_MILLIS: u32 = 400;

/// What a worker is started from.
pub struct Program {
    pub module: JsValue,
    /// The URL of the glue.
    pub script: String,
}

pub enum News {
    Notice(Notice, Parcel),
    Died(String),
}

enum Line {
    Trusted(Worker),
    /// It runs the user's scripts.
    Confined(Confined),
}

pub struct Process {
    line: Line,
    /// Every task that the worker has not said `Done` of.
    tasks: RefCell<HashMap<TaskId, mpsc::UnboundedSender<News>>>,
    last_task: Cell<TaskId>,
    last_program: RefCell<sync::Weak<task::Program>>,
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
        Ok(Self::on(Line::Trusted(worker)))
    }

    pub fn confined(line: Confined) -> Rc<Self> {
        Self::on(Line::Confined(line))
    }

    fn on(line: Line) -> Rc<Self> {
        Rc::new_cyclic(|this: &Weak<Self>| {
            let (receiver, mourner) = (this.clone(), this.clone());
            let target: &EventTarget = match &line {
                Line::Trusted(worker) => worker,
                Line::Confined(confined) => &confined.port,
            };
            let listeners = [
                on_message(target, move |data| receiver.upgrade().into_iter().for_each(|this| this.receive(&data))),
                EventListener::new(target, "error", move |_| {
                    mourner.upgrade().inspect(|this| this.terminate("its script did not load"));
                }),
            ];
            Self {
                line,
                tasks: RefCell::default(),
                last_task: Cell::new(0),
                last_program: RefCell::default(),
                alive: Cell::new(true),
                _listeners: listeners,
            }
        })
    }

    pub fn is_alive(&self) -> bool {
        self.alive.get()
    }

    pub fn is_idle(&self) -> bool {
        self.tasks.borrow().is_empty()
    }

    /// Whether its last task was of this program.
    pub fn has_run(&self, program: &Arc<task::Program>) -> bool {
        self.last_program.borrow().as_ptr() == Arc::as_ptr(program)
    }

    pub fn run(&self, spec: TaskSpec, parcel: Parcel) -> (TaskId, mpsc::UnboundedReceiver<News>) {
        self.last_program.replace(Arc::downgrade(&spec.program));
        let task = self.last_task.get().wrapping_add(1);
        self.last_task.set(task);
        let (sender, news) = mpsc::unbounded();
        self.tasks.borrow_mut().insert(task, sender);
        if let Line::Confined(confined) = &self.line {
            confined.admit(task, &spec);
        }
        self.order(task, &Order::Run(spec), parcel);
        (task, news)
    }

    pub fn order(&self, task: TaskId, order: &Order, parcel: Parcel) {
        let parcel = if matches!(self.line, Line::Confined(_)) { parcel.trimmed() } else { parcel };
        let packed = pack(task, order, parcel);
        let posted = match &self.line {
            Line::Trusted(worker) => worker.post_message_with_transfer(&packed, &packed),
            Line::Confined(confined) => confined.port.post_message_with_transferable(&packed, &packed),
        };
        posted.expect("buffers can be transferred");
    }

    /// Asks first, since a terminated worker loses its cache and may hold its core for two more seconds.
    pub fn stop(self: &Rc<Self>, task: TaskId) {
        if !self.tasks.borrow().contains_key(&task) {
            return;
        }
        self.order(task, &Order::Fail(Error::cancelled()), Parcel::default());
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
        match &self.line {
            Line::Trusted(worker) => worker.terminate(),
            Line::Confined(confined) => confined.terminate(),
        }
        for (_, news) in self.tasks.take() {
            // Nobody listens to a task that was stopped.
            let _ = news.unbounded_send(News::Died(cause.to_owned()));
        }
    }

    /// Terminates it, and ends its tasks with an error, so that they are not tried again.
    pub fn fail(&self, error: &Error) {
        for (_, news) in self.tasks.take() {
            let _ = news.unbounded_send(News::Notice(
                Notice::Done { outcome: Err(error.clone()), memory_bytes: 0 },
                Parcel::default(),
            ));
        }
        self.terminate(error.message());
    }

    fn receive(&self, data: &JsValue) {
        let (task, notice, parcel) = match &self.line {
            Line::Trusted(_) => match field(data, "died").as_string() {
                Some(cause) => return self.terminate(&cause),
                None => {
                    let (task, notice, parcel) = unpack(data).expect("both ends run the same module");
                    spares_of(data, &parcel).for_each(spares::keep);
                    (task, notice, parcel)
                }
            },
            Line::Confined(_) if !self.is_alive() => return,
            Line::Confined(confined) => match confined.hear(data) {
                Heard::Notice(task, notice, parcel) => (task, notice, parcel),
                Heard::Nothing => return,
                Heard::Failure(error) => return self.fail(&error),
            },
        };
        let mut tasks = self.tasks.borrow_mut();
        let news = if matches!(notice, Notice::Done { .. }) { tasks.remove(&task) } else { tasks.get(&task).cloned() };
        if let Some(news) = news {
            let _ = news.unbounded_send(News::Notice(notice, parcel));
        }
    }
}
