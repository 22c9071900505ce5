//! The results that the page scrolls through. The engine's views keep them, on a thread of their own as they are not `Send`.

use std::sync::mpsc;
use std::time::{SystemTime, UNIX_EPOCH};

use skep_protocol::{Answer, Request, ResultSummary};
use skep_views::Views;

use crate::rows::Rows;

type Errand = Box<dyn FnOnce(&Views) + Send>;

pub struct Kept(mpsc::Sender<Errand>);

impl Kept {
    pub fn start() -> Self {
        let (sender, errands) = mpsc::channel::<Errand>();
        std::thread::spawn(move || {
            let views = Views::default();
            errands.into_iter().for_each(|errand| errand(&views));
        });
        Self(sender)
    }

    pub fn keep(&self, mut rows: Rows) -> ResultSummary {
        // A page that outlives one bridge must not take the next one's rows for its own.
        let seed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        let type_names = std::mem::take(&mut rows.type_names);
        let mut summary = self.ask(move |views| views.keep(rows.into_output(), seed));
        summary.columns.iter_mut().zip(type_names).for_each(|(column, name)| column.hive_type = name);
        summary
    }

    /// None if the request needs more than the results.
    pub fn answer(&self, request: &Request) -> Option<Answer> {
        let request = request.clone();
        self.ask(move |views| views.answer_alone(&request))
    }

    fn ask<T: Send + 'static>(&self, question: impl FnOnce(&Views) -> T + Send + 'static) -> T {
        let (sender, answer) = mpsc::channel();
        self.0.send(Box::new(move |views| drop(sender.send(question(views))))).ok();
        answer.recv().expect("the thread of the results lasts as long as the bridge")
    }
}
