//! The worker that owns the session. It takes the page's calls in turn, and runs no jobs, so it can always hear a cancel.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use futures::channel::oneshot;
use skep_driver::Cancel;
use skep_error::Error;
use skep_scheduler::Workers;
use skep_views::Views;
use wasm_bindgen_futures::spawn_local;

use crate::calls::{Api, answer_alone};
use crate::js::{on_message, scope};
use crate::page::{self, Call, CallId, Greeting, Message};
use crate::storage::PageAnswers;

#[derive(Default)]
struct Coordinator {
    waiting: RefCell<VecDeque<(CallId, Call)>>,
    /// Set while there is nothing to do.
    wake: Cell<Option<oneshot::Sender<()>>>,
    running: Cell<Option<CallId>>,
    cancel: Cancel,
    workers: OnceCell<Rc<dyn Workers>>,
    views: Rc<Views>,
    answers: Rc<PageAnswers>,
}

pub fn serve(greeting: Greeting) {
    let coordinator = Rc::new(Coordinator::default());
    let receiver = coordinator.clone();
    on_message(&scope(), move |message| receiver.receive(page::decode(message))).forget();
    spawn_local(async move { coordinator.run(&greeting).await });
}

impl Coordinator {
    fn receive(&self, message: Message) {
        match message {
            Message::Call(id, call) => {
                if let Some(reply) = answer_alone(&self.views, &call) {
                    return page::post_reply(id, reply);
                }
                self.waiting.borrow_mut().push_back((id, call));
                self.wake.take();
            }
            Message::Cancel(id) => self.cancel(id),
            Message::Memory(answer) => self.answers.deliver(answer),
        }
    }

    fn cancel(&self, id: CallId) {
        page::post("cancelling", id.into(), None);
        let mut waiting = self.waiting.borrow_mut();
        if let Some(at) = waiting.iter().position(|(call, _)| *call == id) {
            waiting.remove(at);
            page::post_failure(id, &Error::cancelled());
        } else if self.running.get() == Some(id) {
            self.cancel.request();
            self.workers.get().inspect(|workers| workers.cancel());
        }
    }

    async fn next_call(&self) -> (CallId, Call) {
        loop {
            if let Some(next) = self.waiting.borrow_mut().pop_front() {
                return next;
            }
            let (wake, woken) = oneshot::channel();
            self.wake.set(Some(wake));
            // Dropping the sender is the signal.
            let _ = woken.await;
        }
    }

    async fn open(&self, greeting: &Greeting) -> skep_error::Result<Api> {
        let host = crate::host::open(greeting, self.answers.clone(), self.cancel.clone()).await?;
        self.workers.get_or_init(|| host.workers.clone());
        Api::open(host, &greeting.state, self.views.clone()).await
    }

    async fn run(&self, greeting: &Greeting) {
        let mut api = self.open(greeting).await;
        loop {
            let (id, call) = self.next_call().await;
            self.cancel.clear();
            self.running.set(Some(id));
            let reply = match &mut api {
                Ok(api) => api.answer(id, call).await,
                Err(error) => Err(error.clone()),
            };
            self.running.set(None);
            match reply {
                Ok(reply) => page::post_reply(id, reply),
                Err(error) => page::post_failure(id, &error),
            }
        }
    }
}
