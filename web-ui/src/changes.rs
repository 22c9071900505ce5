//! The Changes panel: what each statement did to the metastore and the files, with Undo.

use skep_protocol::{Change, Changes, Reply, Request, Thing, Verb};
use yew::prelude::*;

use crate::env::{Env, Shared, use_env};
use crate::figures;
use crate::hooks::use_answer;
use crate::state::{Action, Statement};
use crate::widgets::{Button, Icon, empty, scroller, span};

/// The statements before these are only counted, to keep the panel quick.
const MOST_DETAILED: usize = 20;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub statements: Vec<Shared<Statement>>,
}

#[component]
pub fn ChangesPanel(Props { statements }: &Props) -> Html {
    let env = use_env();
    let answer = use_answer(Some(Request::Undoable));
    let undoable = if let Some(Reply::Undoable(commits)) = answer.reply() { &commits[..] } else { &[] };
    let changed = statements.iter().rev().filter_map(|statement| Some((statement, statement.changes.as_ref()?)));
    let entries: Vec<Html> = changed
        .enumerate()
        .map(|(index, (statement, changes))| entry(&env, statement, changes, undoable, index < MOST_DETAILED))
        .collect();
    if entries.is_empty() {
        let advice = t!(
            env,
            "CREATE, LOAD, INSERT and DROP list their metastore entries and files here, and can be undone.",
            "CREATE、LOAD、INSERT、DROP 改动的元数据和文件会列在这里，并且可以撤销。"
        );
        return empty(Icon::Undo, t!(env, "Nothing has changed yet", "还没有任何变更"), advice);
    }
    scroller("changes", t!(env, "Changes", "变更"), entries.into_iter().collect())
}

fn entry(env: &Env, statement: &Statement, changes: &Changes, undoable: &[u64], detailed: bool) -> Html {
    let commit = changes.commit;
    let undo = undoable.iter().rev().position(|other| *other == commit).filter(|_| !statement.undone).map(|later| {
        let label = if later == 0 {
            t!(env, "Undo", "撤销")
        } else {
            t!(env, "Undo this and {later} later", "撤销此项及其后 {later} 项")
        };
        let undone = env.actions.reform(move |_| Action::Undone(commit));
        let undo = with!([env] move |_| env.ask_then(Request::Undo { commit }, undone.clone()));
        Button::new(label, undo).icon(Icon::Undo).look(if later == 0 { "" } else { "quiet" }).disabled(env.busy).html()
    });
    let listed = if detailed { &changes.listed[..] } else { &[] };
    let unlisted = changes.total - listed.len() as u32;
    html! {
        <article key={statement.id} class={statement.undone.then_some("undone")}>
            <div class="toolbar">
                <h2 class="status code">{statement.title()}</h2>
                if statement.undone { {span("badge", t!(env, "undone", "已撤销"))} }
                {undo}
            </div>
            <ul>{for listed.iter().map(|change| line(env, change))}</ul>
            if unlisted > 0 { <p class="aside-note">{t!(env, "{} not listed", "另有 {} 项未列出", figures::count(unlisted))}</p> }
        </article>
    }
}

fn line(env: &Env, Change { thing, name, verb }: &Change) -> Html {
    let (class, verb, name) = match verb {
        Verb::Added => ("verb added", t!(env, "added", "新增"), name.clone()),
        Verb::Changed => ("verb", t!(env, "changed", "修改"), name.clone()),
        Verb::Moved { from } => ("verb moved", t!(env, "moved", "移动"), format!("{from} → {name}")),
        Verb::Deleted => ("verb deleted", t!(env, "deleted", "删除"), name.clone()),
    };
    let kind = match thing {
        Thing::Database => t!(env, "database", "数据库"),
        Thing::Table => t!(env, "table", "表"),
        Thing::Partition => t!(env, "partition", "分区"),
        Thing::Role => t!(env, "role", "角色"),
        Thing::Grants => t!(env, "grants", "授权"),
        Thing::Directory => t!(env, "directory", "目录"),
        Thing::File { .. } => t!(env, "file", "文件"),
    };
    let size = if let Thing::File { bytes } = thing { Some(span("muted", figures::size(*bytes))) } else { None };
    html! { <li>{span(class, verb)}{span("muted", kind)}{span("code", name)}{size}</li> }
}
