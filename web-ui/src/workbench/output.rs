//! The lower pane: its tabs, the choice of statement, the progress bar, and the panel on show.

use yew::prelude::*;

use crate::changes::ChangesPanel;
use crate::env::Env;
use crate::figures::{self, percent};
use crate::log::LogPanel;
use crate::plan::PlanPanel;
use crate::results::results_panel;
use crate::state::{Action, Panel, State, Subject, Work, WorkKind};
use crate::terminal::TerminalPanel;
use crate::warehouse::{FileDetail, FileTree, PartitionedTables, TableDetail};
use crate::widgets::{Button, Icon, Tab, choice, span, tabs};

pub fn output(env: &Env, state: &State) -> Html {
    let tab = |panel, label| Tab::new(label, state.panel == panel, env.on(Action::ShowPanel(panel)));
    let always: &[Panel] = match env.engine.is_sandbox() {
        true => &[Panel::Results, Panel::Plan, Panel::Changes, Panel::Log, Panel::Terminal],
        false => &[Panel::Results, Panel::Log],
    };
    let mut panels: Vec<_> = always.iter().map(|&panel| tab(panel, name(env, panel))).collect();
    panels.extend(state.subject.as_ref().map(|subject| {
        let (icon, name) = match subject {
            Subject::Table(table) => (Icon::Table, &*table.name),
            Subject::File(file) => (Icon::File, file.name()),
        };
        Tab { icon: Some(icon), ..tab(Panel::Subject, name.to_owned().into()) }
    }));
    let label = panels.iter().find(|tab| tab.selected).map(|tab| tab.label.clone());
    let about_a_statement = matches!(state.panel, Panel::Results | Panel::Plan);
    html! {
        <section class="panel output" aria-label={t!(env, "Output", "输出")}>
            <div class="tabbar">
                {tabs("tabs", t!(env, "Output", "输出"), panels)}
                if state.subject.is_some() {
                    {Button::new(t!(env, "Close details", "关闭详情"), env.on(Action::Inspect(None))).only(Icon::Close).html()}
                }
                <span class="gap" />
                if about_a_statement && state.statements.len() > 1 { {statement_list(env, state)} }
            </div>
            <div class="progress-slot">{state.work.as_ref().map(|work| progress(env, state, work))}</div>
            <div class="panel" role="tabpanel" aria-label={label}>
                {panel(env, state)}
                <TerminalPanel shown={state.panel == Panel::Terminal} cancel={state.work.as_ref().and_then(|work| work.cancel.clone())} />
            </div>
        </section>
    }
}

pub fn name(env: &Env, panel: Panel) -> AttrValue {
    match panel {
        Panel::Results => t!(env, "Results", "结果"),
        Panel::Plan => t!(env, "Plan", "执行计划"),
        Panel::Changes => t!(env, "Changes", "变更"),
        Panel::Log => t!(env, "Log", "日志"),
        Panel::Terminal => t!(env, "Terminal", "终端"),
        Panel::Files => t!(env, "Files", "文件"),
        Panel::Partitions => t!(env, "Partitions", "分区"),
        Panel::Subject => t!(env, "Details", "详情"),
    }
}

pub fn panel(env: &Env, state: &State) -> Html {
    let reads = || state.statement().map(|statement| statement.reads.clone()).unwrap_or_default();
    match (state.panel, &state.subject) {
        (Panel::Plan, _) => {
            let planned = state
                .statements
                .iter()
                .filter(|other| other.id != state.selected && other.plan.is_some() && !other.is_running());
            html! { <PlanPanel statement={state.statement().cloned()} others={planned.cloned().collect::<Vec<_>>()} /> }
        }
        (Panel::Changes, _) => html! { <ChangesPanel statements={state.statements.clone()} /> },
        (Panel::Terminal, _) => Html::default(),
        (Panel::Files, _) => html! { <FileTree reads={reads()} shown={None} /> },
        (Panel::Partitions, _) => html! { <PartitionedTables reads={reads()} /> },
        (Panel::Log, _) => html! { <LogPanel statements={state.statements.clone()} /> },
        (Panel::Subject, Some(Subject::Table(name))) => html! { <TableDetail name={name.clone()} /> },
        (Panel::Subject, Some(Subject::File(file))) => html! { <FileDetail file={file.clone()} /> },
        _ => html! { <>{notices(env, state)}{results_panel(env, state.statement())}</> },
    }
}

/// Those of every statement that ran with the selected one, since a LOAD's warning explains the rows of a later query.
fn notices(env: &Env, state: &State) -> Html {
    const MOST_SHOWN: usize = 3;
    let run = state.statement().map(|selected| selected.run);
    let statements =
        state.statements.iter().rev().filter(|statement| Some(statement.run) == run && statement.id <= state.selected);
    let banner = |notice| html! { <div class="banner" role="note">{Icon::Alert.html()}<p>{env.say(notice)}</p></div> };
    statements.flat_map(|statement| &statement.notices).take(MOST_SHOWN).map(banner).collect()
}

pub fn statement_list(env: &Env, state: &State) -> Html {
    let first = state.statements.first().map_or(0, |first| first.id);
    let titles = state.statements.iter().map(|statement| statement.title()).collect();
    let on_choose = env.actions.reform(move |index| Action::Select(first + index as u32));
    choice(t!(env, "Statement", "语句"), titles, state.selected.saturating_sub(first) as usize, on_choose)
}

pub fn progress(env: &Env, state: &State, work: &Work) -> Html {
    let running = state.statements.last().filter(|last| last.is_running());
    let (what, figure, share) = match (&work.kind, running.and_then(|running| running.progress.last())) {
        (WorkKind::Upload { name, bytes_done, bytes }, _) => {
            let figure = format!("{} / {}", figures::size(*bytes_done as u64), figures::size(*bytes as u64));
            (t!(env, "Uploading {name}", "正在上传 {name}"), figure, Some(percent(*bytes_done, *bytes)))
        }
        (WorkKind::Transfer(words), _) => (words.clone(), String::new(), None),
        (_, stage) => {
            let what =
                running.map_or_else(|| t!(env, "Running…", "正在运行…"), |running| figures::gist(&running.text).into());
            let figure = stage
                .map(|stage| format!("{} map {}%, reduce {}%", stage.stage, stage.map_percent, stage.reduce_percent));
            let share = stage.map(|stage| {
                percent(f64::from(stage.map_percent) * 0.8 + f64::from(stage.reduce_percent) * 0.2, 100.0)
            });
            (what, figure.unwrap_or_default(), share)
        }
    };
    let cancel = work.cancel.clone();
    let cancel =
        Button::new(t!(env, "Cancel", "取消"), move |_| cancel.iter().for_each(|controller| controller.abort()));
    html! {
        <div class="progress">
            <div role="progressbar" aria-label={what.clone()} aria-valuenow={share.as_ref().map(|share| share.replace('%', ""))}
                ~style={share.map(|share| format!("--share:{share}"))} />
            <span class="spinner" />{span("what", what)}{span("figure", figure)}{cancel.icon(Icon::Stop).html()}
        </div>
    }
}
