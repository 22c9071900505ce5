//! The coordinator's side of the frame: its supervisor, and the workers that it has started for scripts.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Array;
use skep_error::{Error, text};
use skep_functions::scripts::{Role, Script, simple_name};
use skep_plan::task::Program;
use wasm_bindgen::JsValue;
use web_sys::{MessageChannel, MessagePort};

use super::Confined;
use crate::js::{field, object, on_message, scope};
use crate::pool::Process;

/// Workers inherit the policy; the Zstandard decoder fetches its own code from a `data:` URL.
///
/// The script starts worker 0, the supervisor, and then starts and ends the workers that it asks for. It could not do so
/// itself: under Firefox's debugger, a worker that starts a child can hang. A site with a policy of its own
/// allows the script by its hash, so any change to it breaks such sites.
const FRAME: &str = "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; \
    script-src 'unsafe-inline' 'unsafe-eval' 'wasm-unsafe-eval'; worker-src blob:; connect-src data:\"><script>\
    let all={},obey=({data,ports})=>{let id=data.id;\
    if(!data.source)return all[id].terminate(),URL.revokeObjectURL(all[id].url),delete all[id];\
    let url=URL.createObjectURL(data.source),worker=all[id]=new Worker(url);\
    worker.url=url;worker.postMessage(data,ports);\
    worker.onerror=e=>{e.preventDefault();all[0].postMessage({id,lineno:e.lineno,message:e.message})}};\
    onmessage=e=>{if(e.source==parent)obey(e),all[0].onmessage=obey}\
    </script>";

const TICK_MILLIS: u32 = 1000;
/// A frame that crashes, or that the page's policy blocks, says nothing. Ticks, unlike the time, stop in a sleeping tab.
const MOST_SILENT_TICKS: u32 = 10;
const MOST_LOGGED_LINES: usize = 1000;
/// For the block cache of a worker that lasts for one phase of a job.
const CACHE_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Sandbox {
    /// Started for the first script.
    supervisor: RefCell<Option<(MessagePort, EventListener)>>,
    workers: RefCell<Vec<ScriptWorker>>,
    is_ticking: Cell<bool>,
    silent_ticks: Cell<u32>,
    pub log: Rc<Log>,
}

struct ScriptWorker {
    seat: usize,
    /// It runs the tasks of no other, so nothing that a script leaves behind meets a later statement.
    program: Arc<Program>,
    process: Rc<Process>,
}

#[derive(Default)]
pub struct Log {
    statement: Cell<u64>,
    count: Cell<usize>,
    lines: RefCell<Vec<String>>,
}

impl Log {
    pub fn push(&self, line: String) {
        let line = match self.count.replace(self.count.get().saturating_add(1)) {
            ..MOST_LOGGED_LINES => line,
            MOST_LOGGED_LINES => format!("Only the first {MOST_LOGGED_LINES} lines that scripts log are shown."),
            _ => return,
        };
        self.lines.borrow_mut().push(line);
    }

    pub fn take(&self) -> Vec<String> {
        self.lines.take()
    }
}

fn channel() -> (MessagePort, MessagePort) {
    let channel = MessageChannel::new().expect("workers have message channels");
    channel.port1().start();
    (channel.port1(), channel.port2())
}

/// As an `Order` of www/scripts/supervisor.ts has it.
fn describe(script: &Script) -> JsValue {
    let (class, arguments) = match &script.role {
        Role::Declaration(class) => (class.as_deref(), None),
        Role::Function(class) => (Some(class.name.as_str()), None),
        Role::Program(arguments) => (None, Some(arguments.iter().map(JsValue::from).collect::<Array>())),
    };
    object(&[
        ("name", &script.name.as_str().into()),
        ("file", &script.file.name.as_str().into()),
        ("source", &script.file.source.as_str().into()),
        ("className", &class.map(simple_name).into()),
        ("arguments", &arguments.into()),
    ])
}

impl Sandbox {
    /// The worker for a task of `program` that has this seat in the pool.
    pub fn process(self: &Rc<Self>, seat: usize, program: &Arc<Program>) -> Rc<Process> {
        let serves = |worker: &&ScriptWorker| {
            worker.seat == seat && Arc::ptr_eq(&worker.program, program) && worker.process.is_alive()
        };
        if let Some(worker) = self.workers.borrow().iter().find(serves) {
            return worker.process.clone();
        }
        self.end_workers(&|worker| worker.seat == seat);
        if self.log.statement.replace(program.statement) != program.statement {
            self.log.count.set(0);
        }
        let (ours, theirs) = channel();
        let scripts: Array = program.context.scripts.0.iter().map(|script| describe(script)).collect();
        let order = object(&[("port", &theirs), ("cacheBytes", &CACHE_BYTES.into()), ("scripts", &scripts)]);
        self.supervisor().post_message_with_transferable(&order, &Array::of1(&theirs)).expect("a port can be moved");

        let process = Process::confined(Confined::new(ours, program.context.scripts.clone(), self.log.clone()));
        self.workers.borrow_mut().push(ScriptWorker { seat, program: program.clone(), process: process.clone() });
        self.tick_later();
        process
    }

    /// At once, since a script in an endless loop will not hear a request to stop.
    pub fn cancel(&self) {
        self.fail(&Error::cancelled());
    }

    fn fail(&self, error: &Error) {
        self.workers.take().into_iter().for_each(|worker| worker.process.fail(error));
    }

    /// Those that are `chosen` and have nothing to do.
    fn end_workers(&self, chosen: &dyn Fn(&ScriptWorker) -> bool) {
        let mut workers = self.workers.borrow_mut();
        let ended = workers.extract_if(.., |worker| chosen(worker) && worker.process.is_idle());
        ended.for_each(|worker| worker.process.terminate("it was idle"));
    }

    fn supervisor(self: &Rc<Self>) -> MessagePort {
        let start = || {
            let ((ours, theirs), this) = (channel(), Rc::downgrade(self));
            let request = object(&[("frame", &object(&[("port", &theirs), ("srcdoc", &FRAME.into())]))]);
            scope().post_message_with_transfer(&request, &Array::of1(&theirs)).expect("a port can be moved");
            self.silent_ticks.set(0);
            let listener = on_message(&ours, move |data| {
                let Some(this) = this.upgrade() else { return };
                this.silent_ticks.set(0);
                field(&data, "died").as_string().inspect(|cause| this.give_up(cause));
            });
            (ours, listener)
        };
        self.supervisor.borrow_mut().get_or_insert_with(start).0.clone()
    }

    /// The next script gets a new frame.
    fn give_up(&self, cause: &str) {
        self.supervisor.take();
        self.fail(&Error::system(format!("The frame that runs scripts failed: {cause}")).with_hint(text!(
            "A script has used up the memory, or this site's Content-Security-Policy does not allow Skep's scripts.",
            "可能是脚本耗尽了内存，也可能是本网站的 Content-Security-Policy 不允许 Skep 运行脚本。"
        )));
    }

    fn tick_later(self: &Rc<Self>) {
        if !self.is_ticking.replace(true) {
            let this = self.clone();
            Timeout::new(TICK_MILLIS, move || this.tick()).forget();
        }
    }

    fn tick(self: &Rc<Self>) {
        self.is_ticking.set(false);
        self.end_workers(&|_| true);
        if self.workers.borrow().is_empty() {
            return;
        }
        if self.silent_ticks.replace(self.silent_ticks.get() + 1) >= MOST_SILENT_TICKS {
            return self.give_up("it does not answer");
        }
        self.supervisor().post_message(&"ping".into()).expect("a string can be posted");
        self.tick_later();
    }
}
