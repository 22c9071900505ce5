//! The Log panel: each statement, and what `hive` would have printed about it.

use web_sys::Element;
use yew::prelude::*;

use crate::env::{Shared, use_env};
use crate::state::Statement;
use crate::widgets::{Icon, empty};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub statements: Vec<Shared<Statement>>,
}

#[component]
pub fn LogPanel(Props { statements }: &Props) -> Html {
    let env = use_env();
    let node = use_node_ref();
    use_effect_with(
        statements.last().cloned(),
        with!([node] move |_: &_| {
            if let Some(log) = node.cast::<Element>() {
                log.set_scroll_top(log.scroll_height());
            }
        }),
    );
    if statements.is_empty() {
        let advice = t!(
            env,
            "Jobs, progress and times appear here, as the hive command prints them.",
            "作业、进度和耗时会按 hive 命令的格式显示在这里。"
        );
        return empty(Icon::Text, t!(env, "Nothing has run yet", "还没有运行过语句"), advice);
    }
    html! {
        <div ref={node} class="console scroller" role="log" aria-label={t!(env, "Log", "日志")} tabindex="0" lang="en">
            {for statements.iter().map(|statement| html! { <Entry key={statement.id} statement={statement.clone()} /> })}
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct EntryProps {
    statement: Shared<Statement>,
}

#[component]
fn Entry(EntryProps { statement }: &EntryProps) -> Html {
    let env = use_env();
    let text = statement.text.trim();
    let shown = &text[..text.floor_char_boundary(2000)];
    let failure = statement.failure.as_ref().map(|failure| failure.line.clone());
    html! {
        <div class="entry">
            <div class="typed"><span class="prompt">{"hive> "}</span>{shown}{if shown == text { ";" } else { "…" }}</div>
            <div>{statement.log.iter().map(|line| &**line).collect::<Vec<_>>().join("\n")}</div>
            {for statement.notices.iter().map(|notice| html! { <div class="prompt">{"Skep: "}{env.say(notice)}</div> })}
            if let Some(line) = failure { <div class="failed">{line}</div> }
        </div>
    }
}
