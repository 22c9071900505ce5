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

use crate::calls::{Api, answer_alone, small_upload};
use crate::js::{on_message, scope};
use crate::page::{self, Call, CallId, Greeting, Message};
use crate::storage::PageAnswers;

const MOST_UPLOADS_TOGETHER: usize = 500;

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

    async fn until_called(&self) {
        while self.waiting.borrow().is_empty() {
            let (wake, woken) = oneshot::channel();
            self.wake.set(Some(wake));
            // Dropping the sender is the signal.
            let _ = woken.await;
        }
    }

    /// Answers the small uploads at the head of the queue with one commit. If that fails it puts them back, and gives
    /// their number: each must then fail or succeed by itself.
    async fn upload_together(&self, api: &mut Api) -> usize {
        let is_small = |(_, call): &&(CallId, Call)| small_upload(call).is_some();
        let count = self.waiting.borrow().iter().take(MOST_UPLOADS_TOGETHER).take_while(is_small).count();
        if count < 2 {
            return 1;
        }
        let calls: Vec<_> = self.waiting.borrow_mut().drain(..count).collect();
        if api.upload_together(&calls).await {
            return 0;
        }
        calls.into_iter().rev().for_each(|call| self.waiting.borrow_mut().push_front(call));
        count
    }

    async fn open(&self, greeting: &Greeting) -> skep_error::Result<Api> {
        let host = crate::host::open(greeting, self.answers.clone(), self.cancel.clone()).await?;
        self.workers.get_or_init(|| host.workers.clone());
        Api::open(host, &greeting.state, self.views.clone()).await
    }

    async fn run(&self, greeting: &Greeting) {
        let mut api = self.open(greeting).await;
        let mut due_alone = 0;
        loop {
            self.until_called().await;
            self.cancel.clear();
            if let (0, Ok(api)) = (due_alone, &mut api) {
                due_alone = self.upload_together(api).await;
                continue;
            }
            due_alone = due_alone.saturating_sub(1);
            let Some((id, call)) = self.waiting.borrow_mut().pop_front() else { continue };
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
