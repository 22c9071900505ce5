//! The Plan panel: the graph beside its EXPLAIN text, the steps that made it, its tasks, and a comparison.

mod compare;
mod graph;
mod journeys;
mod layout;
mod steps;
mod tasks;

use skep_protocol::{OperatorView, Phase, PlanView};
use yew::prelude::*;

use self::graph::Graph;
use crate::env::{Env, Shared, use_env};
use crate::hooks::use_local;
use crate::state::Statement;
use crate::widgets::{Button, Icon, empty, span};
use crate::{dom, figures};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub statement: Option<Shared<Statement>>,
    /// The other statements that have a plan, to compare it with.
    pub others: Vec<Shared<Statement>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Graph,
    Steps,
    Tasks,
    Rows,
    Compare,
}

#[derive(Default)]
struct View {
    mode: Mode,
    explaining: bool,
    /// A statement and one of its operators.
    chosen: Option<(u32, u32)>,
}

#[component]
pub fn PlanPanel(Props { statement, others }: &Props) -> Html {
    let env = use_env();
    let node = use_node_ref();
    let local = use_local::<View>();
    let view = local.get();
    use_effect_with(
        (view.chosen, view.explaining),
        with!([node] move |_: &_| dom::reveal(dom::find(&node, ".explain .chosen"))),
    );
    let Some((statement, plan)) = statement.as_ref().and_then(|statement| Some((statement, statement.plan.as_ref()?)))
    else {
        let advice = t!(
            env,
            "Run a query to see its stages and operators, with the rows that passed through each.",
            "运行一条查询，即可看到它的各个阶段和算子，以及流经每个算子的行数。"
        );
        return empty(Icon::Graph, t!(env, "No plan to show", "没有执行计划"), advice);
    };

    let modes = [
        (Mode::Graph, t!(env, "Graph", "图"), true),
        (Mode::Steps, t!(env, "Steps", "编译步骤"), !plan.steps.is_empty()),
        (Mode::Tasks, t!(env, "Tasks", "任务"), plan.stages.iter().any(|stage| !stage.tasks.is_empty())),
        (Mode::Rows, t!(env, "Rows", "数据流向"), plan.stages.iter().any(|stage| stage.journeys.is_some())),
        (Mode::Compare, t!(env, "Compare", "对比"), !others.is_empty()),
    ];
    let mode =
        if modes.iter().any(|(mode, _, possible)| *mode == view.mode && *possible) { view.mode } else { Mode::Graph };
    let switch = |(choice, label, possible): (Mode, AttrValue, bool)| {
        possible.then(|| Button::new(label, local.on(move |view, _| view.mode = choice)).pressed(mode == choice).html())
    };
    let id = statement.id;
    let chosen = view.chosen.filter(|chosen| chosen.0 == id).map(|chosen| chosen.1);
    let on_choose = local.on(move |view, operator| (view.chosen, view.explaining) = (Some((id, operator)), true));
    let explain_switch = Button::new("EXPLAIN".into(), local.on(|view, _| view.explaining ^= true));
    html! {
        <div ref={node} class="panel">
            <div class="toolbar wrapping">
                <span class="segmented">{for modes.into_iter().filter_map(switch)}</span>
                {span("status", summary(&env, statement, plan))}
                if mode == Mode::Graph { {explain_switch.icon(Icon::Text).pressed(view.explaining).html()} }
            </div>
            <div class="beside">
                {match mode {
                    Mode::Graph => html! { <Graph key={id} statement={statement.clone()} {chosen} on_choose={on_choose.clone()} /> },
                    Mode::Steps => html! { <steps::Steps key={id} plan={plan.clone()} /> },
                    Mode::Tasks => tasks::tasks(&env, plan),
                    Mode::Rows => html! { <journeys::RowJourneys key={id} plan={plan.clone()} /> },
                    Mode::Compare => html! { <compare::Compare statement={statement.clone()} others={others.clone()} /> },
                }}
                if mode == Mode::Graph && view.explaining { {explain(plan, chosen, &on_choose)} }
            </div>
        </div>
    }
}

fn operators(plan: &PlanView) -> impl Iterator<Item = &OperatorView> {
    plan.stages.iter().flat_map(|stage| &stage.operators)
}

fn jobs(plan: &PlanView) -> u64 {
    plan.stages.iter().filter(|stage| stage.is_job).count() as u64
}

fn phase_name(env: &Env, phase: Phase) -> AttrValue {
    match phase {
        Phase::Map => "Map".into(),
        Phase::Reduce => "Reduce".into(),
        Phase::Client => t!(env, "Client", "客户端"),
    }
}

fn summary(env: &Env, statement: &Statement, plan: &PlanView) -> String {
    let mut parts = vec![figures::counted(env, jobs(plan), "job", "个作业")];
    for read in statement.reads.iter().filter(|read| read.partitions > 0) {
        let (table, some, all) =
            (&read.table.name, figures::count(read.partitions_read), figures::count(read.partitions));
        parts.push(t!(env, "{table}: {some} of {all} partitions", "{table}：读取 {some}/{all} 个分区"));
    }
    if let skipped @ 1.. =
        operators(plan).filter_map(|operator| operator.counters).map(|counters| counters.skipped_parts).sum::<u64>()
    {
        parts.push(t!(env, "stripes or row groups skipped: {skipped}", "按统计信息跳过 {skipped} 个条带或行组"));
    }
    parts.iter().map(|part| &**part).collect::<Vec<_>>().join(" · ")
}

/// The EXPLAIN text, in which each operator's lines choose it in the graph.
fn explain(plan: &PlanView, chosen: Option<u32>, on_choose: &Callback<u32>) -> Html {
    let lines: Vec<&str> = plan.explain.lines().collect();
    let mut owners = vec![None; lines.len()];
    for operator in operators(plan) {
        owners
            .iter_mut()
            .take(operator.lines.end as usize)
            .skip(operator.lines.start as usize)
            .for_each(|owner| *owner = Some(operator.id));
    }
    let mut rest = &lines[..];
    let block = |owners: &[Option<u32>]| {
        let text = rest.split_off(..owners.len()).unwrap_or_default().join("\n") + "\n";
        let class = (owners[0].is_some() && owners[0] == chosen).then_some("chosen");
        html! { <div {class} data-index={owners[0].map(|id| id.to_string())}>{text}</div> }
    };
    let onclick = choose_on_click(on_choose.clone());
    html! {
        <div class="aside explain scroller" role="group" aria-label="EXPLAIN" tabindex="0" lang="en" {onclick}>
            {for owners.chunk_by(PartialEq::eq).map(block)}
        </div>
    }
}

fn phase_class(phase: Phase) -> &'static str {
    ["map", "reduce", "client"][phase as usize]
}

fn choose_on_click(on_choose: Callback<u32>) -> Callback<MouseEvent> {
    Callback::from(move |event: MouseEvent| dom::index_at(&event).into_iter().for_each(|id| on_choose.emit(id as u32)))
}
