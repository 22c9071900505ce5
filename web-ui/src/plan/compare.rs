//! Two runs side by side: their figures, and their graphs.

use skep_protocol::OperatorView;
use yew::prelude::*;

use super::graph::Graph;
use super::{jobs, operators};
use crate::env::{Env, Shared, use_env};
use crate::figures;
use crate::hooks::use_local;
use crate::state::Statement;
use crate::widgets::{choice, facts, span};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub statement: Shared<Statement>,
    pub others: Vec<Shared<Statement>>,
}

#[component]
pub fn Compare(Props { statement, others }: &Props) -> Html {
    let env = use_env();
    let local = use_local::<u32>();
    let chosen = others.iter().position(|other| other.id == *local.get());
    let same_text = others.iter().rposition(|other| other.text.trim() == statement.text.trim());
    let index = chosen.or(same_text).unwrap_or(others.len() - 1);
    let on_choose = local.on(with!([others] move |id: &mut u32, index: usize| *id = others[index].id));
    let picker = choice(t!(env, "With", "对比"), others.iter().map(|other| other.title()).collect(), index, on_choose);
    html! { <>{side(&env, statement, span("status", statement.title()))}{side(&env, &others[index], picker)}</> }
}

fn side(env: &Env, statement: &Shared<Statement>, heading: Html) -> Html {
    let plan = statement.plan.clone().unwrap_or_default();
    let named = |name: &'static str| {
        operators(&plan)
            .filter(move |operator| operator.name.starts_with(name))
            .filter_map(|operator: &OperatorView| operator.counters)
    };
    let figures = vec![
        (t!(env, "Time", "用时"), figures::duration(statement.milliseconds.unwrap_or(0.0)).into()),
        (t!(env, "Jobs", "作业数"), jobs(&plan).to_string().into()),
        (t!(env, "Read", "读取"), figures::size(named("TableScan").filter_map(|counters| counters.bytes).sum()).into()),
        (
            t!(env, "Shuffled", "Shuffle"),
            figures::rows(env, named("Reduce Output").map(|counters| counters.rows).sum::<u64>()),
        ),
    ];
    html! {
        <div class="panel compared">
            <div class="toolbar">{heading}</div>
            {facts(figures)}
            <Graph key={statement.id} statement={statement.clone()} />
        </div>
    }
}
