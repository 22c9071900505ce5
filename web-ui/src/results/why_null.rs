//! Why a cell is NULL: the line of the file that it came from, the cause and the fix.

use skep_protocol::{Arrangement, NullCause, Reply, Request, ResultId, SourceLine};
use yew::prelude::*;

use super::geometry::Cell;
use crate::env::{Env, use_env};
use crate::figures;
use crate::hooks::{use_answer, use_local};
use crate::state::{Action, Subject};
use crate::warehouse::raw_line;
use crate::widgets::{Button, Icon, pending};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub result: ResultId,
    pub arrangement: Arrangement,
    pub cell: Cell,
}

/// Tracing reads the table's files again, so it waits to be asked.
#[component]
pub fn WhyNull(Props { result, arrangement, cell }: &Props) -> Html {
    let env = use_env();
    let request =
        Request::WhyNull { result: *result, arrangement: arrangement.clone(), row: cell.row, column: cell.column };
    let asked = use_local::<Option<Request>>();
    let is_asked = asked.get().as_ref() == Some(&request);
    let answer = use_answer(is_asked.then(|| request.clone()));
    let content = match answer.reply().filter(|_| answer.request() == Some(&request)) {
        _ if !is_asked => {
            let ask = asked.on(move |asked, _| *asked = Some(request.clone()));
            Button::new(t!(env, "Why is this NULL?", "为什么是 NULL？"), ask).icon(Icon::Search).html()
        }
        Some(Reply::NullCause(Some(cause))) => explanation(&env, cause),
        Some(_) => html! { <p>{t!(env, "This value was not read from a table.", "这个值不是从表中读出的。")}</p> },
        None => pending(&env, &answer),
    };
    html! { <div class="why" aria-live="polite">{content}</div> }
}

fn explanation(env: &Env, NullCause { cause, fix, line }: &NullCause) -> Html {
    let fix = fix.clone().map(|fix| {
        let run = with!([env, fix] move |_| env.run_for_user(fix.clone()));
        let run = Button::new(t!(env, "Run this fix", "运行这条修复语句"), run).icon(Icon::Wand).disabled(env.busy);
        html! { <><pre class="code">{fix}</pre>{run.html()}</> }
    });
    html! { <><p>{env.say(cause)}</p>{for line.as_ref().map(|line| source(env, line))}{fix}</> }
}

fn source(env: &Env, SourceLine { file, number, bytes, alike }: &SourceLine) -> Html {
    let place = t!(env, "{}, line {}", "{}，第 {} 行", file.name(), figures::count(*number));
    let open = Button::new(place, env.on(Action::Inspect(Some(Subject::File(file.clone())))));
    html! {
        <>
            {open.look("link").title(file.path.clone().into()).html()}
            <pre class="code">{raw_line(bytes)}</pre>
            if *alike > 1 {
                <p class="muted">{t!(env, "It is one of {} lines that fit this row.", "共有 {} 行与该行结果相符，这是其中之一。", figures::count(*alike))}</p>
            }
        </>
    }
}
