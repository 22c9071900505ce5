//! A runnable piece of HQL in a page of prose. Cells share the engine of the `Env` around them, and each keeps the
//! output of its own last run.

use skep_protocol::Scope;
use yew::prelude::*;

use crate::editor::{EditorHandle, HqlEditor};
use crate::env::{Env, use_env};
use crate::state::{Action, Panel, Source, State};
use crate::widgets::{Button, Icon, Tab, tabs};
use crate::workbench::output;

/// More rows than this scroll.
const MOST_ROWS_SHOWN: u64 = 12;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// What Reset goes back to.
    pub original: AttrValue,
    pub text: AttrValue,
    pub on_change: Callback<String>,
    pub panels: Vec<Panel>,
    /// More buttons, after Run.
    #[prop_or_default]
    pub tools: Html,
    /// At the far end of the buttons.
    #[prop_or_default]
    pub status: Html,
}

#[component]
pub fn Cell(Props { original, text, on_change, panels, tools, status }: &Props) -> Html {
    let outer = use_env();
    let state = use_reducer(|| State { panel: panels.first().copied().unwrap_or_default(), ..State::default() });
    let handle = (*use_memo((), |()| EditorHandle::default())).clone();
    let actions = use_callback(
        outer.actions.clone(),
        with!([state] move |action, page: &Callback<Action>| match action {
            Action::Notify(_) | Action::ShowDialog(_) | Action::WarehouseChanged => page.emit(action),
            Action::Record { .. } => {}
            Action::EndWork | Action::Undone(_) => {
                state.dispatch(action);
                page.emit(Action::WarehouseChanged);
            }
            Action::BeginScript { source: Some(_), .. } => {
                state.dispatch(Action::ForgetStatements);
                state.dispatch(action);
            }
            _ => state.dispatch(action),
        }),
    );
    let env = Env { busy: outer.busy || state.work.is_some(), actions, ..outer };

    let source = Source { script: 0, text: text.clone() };
    let last = state.statements.last().filter(|last| last.source.as_ref() == Some(&source));
    let failure = last.and_then(|last| last.failure.clone());
    let on_run = Callback::from(with!([env] move |scope: Scope| env.run(source.clone(), scope)));
    let run = Button::new(t!(env, "Run", "运行"), on_run.reform(|_| Scope::All)).icon(Icon::Play).look("primary");
    let reset =
        Button::new(t!(env, "Reset", "还原"), on_change.reform(with!([original] move |_| original.to_string())));
    // As written, a cell may use tables that earlier cells have yet to make, or be meant to fail.
    let checking = text != original;
    html! {
        <ContextProvider<Env> context={env.clone()}>
            <div class="cell">
                <HqlEditor {handle} document=0 text={text.clone()} {checking} {failure} {on_change} {on_run} />
                <div class="tools">
                    {run.disabled(env.busy).title("Ctrl+Enter".into()).html()}
                    {tools.clone()}
                    if checking { {reset.icon(Icon::Undo).look("quiet").html()} }
                    {status.clone()}
                </div>
                if state.work.is_some() || !state.statements.is_empty() { {cell_output(&env, &state, panels)} }
            </div>
        </ContextProvider<Env>>
    }
}

fn cell_output(env: &Env, state: &State, panels: &[Panel]) -> Html {
    let tab =
        |&panel: &Panel| Tab::new(output::name(env, panel), state.panel == panel, env.on(Action::ShowPanel(panel)));
    let subject = (state.panel == Panel::Subject).then_some(&Panel::Subject);
    let rows = state.statement().and_then(|statement| statement.result.as_ref()).map(|result| u64::from(result.rows));
    let class = match state.panel {
        Panel::Results if rows.is_some() => "rows",
        Panel::Results => "message",
        _ => "tall",
    };
    html! {
        <>
            <div class="tabbar">
                {tabs("tabs", t!(env, "Output", "输出"), panels.iter().chain(subject).map(tab).collect())}
                <span class="gap" />
                if state.statements.len() > 1 { {output::statement_list(env, state)} }
            </div>
            <div class="progress-slot">{state.work.as_ref().map(|work| output::progress(env, state, work))}</div>
            <div class={classes!("panel", class)} role="tabpanel" aria-label={output::name(env, state.panel)}
                ~style={rows.map(|rows| format!("--rows:{}", rows.clamp(2, MOST_ROWS_SHOWN)))}>
                {output::panel(env, state)}
            </div>
        </>
    }
}
