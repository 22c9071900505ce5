//! Plans as text, in the layout of Hive's EXPLAIN.

mod expression;
mod logical;
mod operator;

use std::collections::BTreeMap;
use std::ops::Range;

pub use logical::logical_tree;

use crate::jobs::{Job, JobKind, MapInput, Plan, Source, stage_name};
use crate::operator::{Destination, HeldSide, Join, OperatorId, OperatorKind, Schema};
use skep_java::StableSort;

/// Labels and values.
pub type Details = Vec<(&'static str, String)>;

#[derive(Clone, Debug, Default)]
pub struct Explanation {
    pub lines: Vec<String>,
    pub stages: Vec<Stage>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub name: String,
    pub kind: &'static str,
    pub depends_on: Vec<String>,
    /// Each after its inputs.
    pub operators: Vec<Shown>,
}

#[derive(Clone, Debug)]
pub struct Shown {
    /// Those past the plan's own operators fetch rows or move files.
    pub id: OperatorId,
    pub name: &'static str,
    pub phase: Phase,
    /// Where its rows come from, in this stage or an earlier one.
    pub inputs: Vec<OperatorId>,
    pub details: Details,
    pub lines: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Map,
    Reduce,
    Client,
}

/// `moves` says, for each sink that writes files, where they go afterwards.
pub fn explain(plan: &Plan, moves: &[Details]) -> Explanation {
    let mut writer = Writer { plan, inputs: inputs(plan), out: Explanation::default() };
    let is_fetch_only = plan.jobs.iter().all(|job| job.kind == JobKind::Fetch);
    let jobs = plan.jobs.iter().enumerate().filter(|_| !is_fetch_only);
    let mut dependencies: Vec<(String, Vec<String>)> = jobs
        .clone()
        .map(|(at, job)| (stage_name(at), job.depends_on.iter().copied().map(stage_name).collect()))
        .collect();
    let is_last = |at: &usize| !plan.jobs.iter().any(|job| job.depends_on.contains(at)) || writer.writes_files(*at);
    dependencies.push(("Stage-0".into(), jobs.clone().map(|(at, _)| at).filter(is_last).map(stage_name).collect()));

    writer.line(0, "STAGE DEPENDENCIES:");
    for (name, needs) in &dependencies {
        let relation = if needs.is_empty() {
            "is a root stage".into()
        } else {
            format!("depends on stages: {}", needs.join(", "))
        };
        writer.line(2, format!("{name} {relation}"));
    }
    writer.line(0, "");
    writer.line(0, "STAGE PLANS:");
    let mut jobs = jobs.map(|(_, job)| job);
    for (name, depends_on) in dependencies {
        writer.line(2, format!("Stage: {name}"));
        writer.out.stages.push(Stage { name, kind: "", depends_on, operators: Vec::new() });
        match jobs.next() {
            Some(job) => writer.job(job),
            None if plan.fetch.is_some() => writer.fetch(is_fetch_only),
            None => writer.moves(moves),
        }
        writer.stage().operators.stable_sort_by_key(|shown| (shown.phase == Phase::Reduce, shown.id));
        writer.line(0, "");
    }
    writer.out
}

/// The parents of each operator, across shuffles and scratch too. The rows that stream through come first.
fn inputs(plan: &Plan) -> BTreeMap<OperatorId, Vec<OperatorId>> {
    let mut inputs: BTreeMap<OperatorId, Vec<OperatorId>> = BTreeMap::new();
    let mut scratch_writers = BTreeMap::new();
    for operator in &plan.operators {
        operator.children.iter().for_each(|&child| inputs.entry(child).or_default().push(operator.id));
        if let OperatorKind::FileOutput(Destination::Scratch(id) | Destination::HashTable(id)) = operator.kind {
            scratch_writers.insert(id, operator.id);
        }
    }
    for job in &plan.jobs {
        let shuffled = job.reduce.as_ref().map_or(&[][..], |reduce| &reduce.inputs);
        job.reduce
            .iter()
            .flat_map(|reduce| &reduce.roots)
            .for_each(|&root| inputs.entry(root).or_default().push(shuffled[0]));
        for input in &job.inputs {
            if let Source::Scratch(id) = input.source {
                inputs.entry(input.root).or_default().push(scratch_writers[&id]);
            }
        }
        for operator in plan.downstream(&job.roots()) {
            inputs.entry(operator.id).or_default().extend(match operator.kind {
                OperatorKind::Join(Join { held: HeldSide::Broadcast(id), .. }) => Some(scratch_writers[&id]),
                OperatorKind::Join(Join { held: HeldSide::Shuffled(tag), .. }) => Some(shuffled[tag]),
                _ => None,
            });
        }
    }
    inputs
}

struct Writer<'a> {
    plan: &'a Plan,
    inputs: BTreeMap<OperatorId, Vec<OperatorId>>,
    out: Explanation,
}

impl Writer<'_> {
    fn line(&mut self, indent: usize, text: impl AsRef<str>) {
        self.out.lines.push(" ".repeat(indent) + text.as_ref());
    }

    fn stage(&mut self) -> &mut Stage {
        self.out.stages.last_mut().expect("a stage is open")
    }

    fn writes_files(&self, job: usize) -> bool {
        let operators = self.plan.downstream(&self.plan.jobs[job].roots());
        operators.iter().any(|operator| matches!(operator.kind, OperatorKind::FileOutput(Destination::Files { .. })))
    }

    fn job(&mut self, job: &Job) {
        let (kind, heading) = match job.kind {
            JobKind::Local => ("Map Reduce Local Work", "Alias -> Map Local Operator Tree:"),
            _ => ("Map Reduce", "Map Operator Tree:"),
        };
        self.stage().kind = kind;
        self.line(4, kind);
        self.line(6, heading);
        job.inputs.iter().for_each(|input| self.tree(input.root, Some(input), Phase::Map, 10));
        if let Some(reduce) = &job.reduce {
            self.line(6, "Reduce Operator Tree:");
            reduce.roots.iter().for_each(|&root| self.tree(root, None, Phase::Reduce, 8));
        }
    }

    fn fetch(&mut self, is_fetch_only: bool) {
        let plan = self.plan;
        let Some(fetch) = plan.fetch else { return };
        let mut details = vec![("limit", fetch.limit.map_or("-1".into(), |limit| limit.to_string()))];
        details.extend((fetch.offset > 0).then(|| ("offset", fetch.offset.to_string())));
        self.stage().kind = "Fetch Operator";
        let kind = OperatorKind::FileOutput(Destination::Scratch(fetch.scratch));
        let inputs =
            plan.operators.iter().filter(|operator| operator.kind == kind).map(|operator| operator.id).collect();
        self.show(
            Shown {
                id: plan.operators.len(),
                name: "Fetch Operator",
                phase: Phase::Client,
                inputs,
                details,
                lines: 0..0,
            },
            4,
        );
        self.line(6, "Processor Tree:");
        match plan.jobs.first().filter(|_| is_fetch_only) {
            Some(job) => job.inputs.iter().for_each(|input| self.tree(input.root, Some(input), Phase::Client, 8)),
            None => self.line(8, "ListSink"),
        }
    }

    fn moves(&mut self, moves: &[Details]) {
        self.stage().kind = "Move Operator";
        for operator in &self.plan.operators {
            if let OperatorKind::FileOutput(Destination::Files { sink, .. }) = operator.kind {
                let (id, details) = (self.plan.operators.len() + sink, moves[sink].clone());
                self.show(
                    Shown {
                        id,
                        name: "Move Operator",
                        phase: Phase::Client,
                        inputs: vec![operator.id],
                        details,
                        lines: 0..0,
                    },
                    4,
                );
            }
        }
    }

    /// As in Hive, what follows a union is printed again under each of its inputs.
    fn tree(&mut self, id: OperatorId, source: Option<&MapInput>, phase: Phase, indent: usize) {
        let plan = self.plan;
        let inputs = self.inputs.get(&id).cloned().unwrap_or_default();
        let none = Schema::new();
        let input = inputs.first().map_or(&none, |&parent| &plan.operators[parent].output);
        let (name, details) =
            operator::describe(plan, &plan.operators[id], input, source.map(|input| &input.source), phase);
        self.show(Shown { id, name, phase, inputs, details, lines: 0..0 }, indent);
        plan.operators[id].children.iter().for_each(|&child| self.tree(child, None, phase, indent + 2));
    }

    fn show(&mut self, shown: Shown, indent: usize) {
        let start = self.out.lines.len();
        self.line(indent, shown.name);
        shown.details.iter().for_each(|(label, value)| self.line(indent + 2, format!("{label}: {value}")));
        let lines = start..self.out.lines.len();
        if !self.stage().operators.iter().any(|known| known.id == shown.id) {
            self.stage().operators.push(Shown { lines, ..shown });
        }
    }
}
