//! One statement that ran, built up from the engine's events.

use skep_protocol::{Changes, Event, Failure, Outcome, PlanView, ResultSummary, StageProgress, TableRead, Text};
use yew::AttrValue;

use crate::env::Shared;

/// A script of the editor, as it was when it ran.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub script: u32,
    pub text: AttrValue,
}

#[derive(Clone, Default)]
pub struct Statement {
    pub id: u32,
    pub text: AttrValue,
    /// The id of the first statement that ran with it.
    pub run: u32,
    pub source: Option<Source>,
    pub log: Vec<AttrValue>,
    pub progress: Vec<StageProgress>,
    pub plan: Option<Shared<PlanView>>,
    pub result: Option<Shared<ResultSummary>>,
    pub reads: Shared<Vec<TableRead>>,
    pub changes: Option<Shared<Changes>>,
    pub undone: bool,
    pub notices: Vec<Text>,
    pub failure: Option<Failure>,
    /// Known once it has ended.
    pub milliseconds: Option<f64>,
}

impl Statement {
    /// How lists name it.
    pub fn title(&self) -> AttrValue {
        format!("{}. {}", self.id, crate::figures::gist(&self.text)).into()
    }

    pub fn is_running(&self) -> bool {
        self.milliseconds.is_none()
    }

    pub fn hear(&mut self, event: Event) {
        match event {
            Event::Started { .. } | Event::Printed { .. } | Event::Cleared | Event::Edit { .. } => {}
            Event::Log(line) => self.log.push(line.into()),
            Event::Planned(plan) => self.plan = Some(Shared::new(plan)),
            Event::Progress(progress) => {
                let stages = self.plan.iter_mut().flat_map(|plan| &mut plan.edit().stages);
                for operator in
                    stages.filter(|stage| stage.name == progress.stage).flat_map(|stage| &mut stage.operators)
                {
                    operator.counters = progress.counters.get(operator.id as usize).copied();
                }
                self.progress.retain(|earlier| earlier.stage != progress.stage);
                self.progress.push(progress);
            }
            Event::Finished(outcome) => {
                let Outcome { milliseconds, result, plan, reads, changes, notices, failure } = *outcome;
                self.milliseconds = Some(milliseconds);
                self.result = result.map(Shared::new);
                self.plan = plan.map(Shared::new).or(self.plan.take());
                self.reads = Shared::new(reads);
                self.changes = changes.map(Shared::new);
                self.notices = notices;
                self.failure = failure;
            }
        }
    }

    /// The engine stopped before it could say how the statement ended.
    pub fn abandon(&mut self) {
        self.milliseconds = Some(0.0);
        self.failure = Some(Failure::new("FAILED: The engine stopped answering during this statement"));
    }
}
