//! An exercise: a cell with Check, hints and a solution.

use skep_protocol::{Answer, ExerciseView, Mistake, Reply, Request};
use web_sys::AbortController;
use yew::prelude::*;

use super::prose;
use crate::cell::Cell;
use crate::commands::new_controller;
use crate::env::{Env, use_env};
use crate::hooks::use_local;
use crate::state::Panel;
use crate::widgets::{Button, Icon, failure_view, scroller, span};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub exercise: ExerciseView,
    /// The whole lesson.
    pub markdown: AttrValue,
    pub text: AttrValue,
    pub panels: Vec<Panel>,
    pub is_solved: bool,
    pub on_change: Callback<String>,
    pub on_solved: Callback<()>,
}

#[derive(Default)]
struct Attempt {
    checking: Option<AbortController>,
    /// With the text that it is about.
    verdict: Option<(AttrValue, Answer)>,
    hints_shown: usize,
    shows_solution: bool,
}

#[component]
pub fn Exercise(Props { exercise, markdown, text, panels, is_solved, on_change, on_solved }: &Props) -> Html {
    let env = use_env();
    let local = use_local::<Attempt>();
    let attempt = local.get();
    let name = &exercise.name;
    let check = with!([env, local, markdown, name, text, on_solved] move |_| {
        let request = Request::CheckAnswer { markdown: markdown.to_string(), exercise: name.clone(), answer: text.to_string() };
        let cancel = new_controller();
        local.update(|attempt| (attempt.checking, attempt.verdict) = (Some(cancel.clone()), None));
        wasm_bindgen_futures::spawn_local(with!([env, local, name, text, on_solved] async move {
            let answer = env.engine.follow(&request, &cancel.signal(), Box::new(drop)).await;
            if let Ok(Reply::Mistake(mistake)) = &answer {
                let (name, text, is_right) = (name.into(), text.as_str().into(), mistake.is_none());
                env.place.tell("check", &[("exercise", &name), ("answer", &text), ("isRight", &is_right.into())]);
                if is_right {
                    on_solved.emit(());
                }
            }
            let verdict = (!cancel.signal().aborted()).then_some((text, answer));
            local.update(|attempt| (attempt.checking, attempt.verdict) = (None, verdict));
        }));
    });
    let check = match attempt.checking.clone() {
        Some(cancel) => Button::new(t!(env, "Stop checking", "停止检查"), move |_| cancel.abort()).icon(Icon::Stop),
        None => Button::new(t!(env, "Check", "检查"), check).icon(Icon::Check).disabled(env.busy),
    };
    let hint = Button::new(t!(env, "Hint", "提示"), local.on(|attempt, _| attempt.hints_shown += 1));
    let solution = Button::new(t!(env, "Solution", "答案"), local.on(|attempt, _| attempt.shows_solution ^= true));
    let tools = html! {
        <>
            if exercise.solution.is_some() { {check.html()} }
            if attempt.hints_shown < exercise.hints.len() { {hint.look("quiet").html()} }
            if exercise.solution.is_some() { {solution.look("quiet").pressed(attempt.shows_solution).html()} }
        </>
    };
    let verdict = attempt.verdict.as_ref().filter(|(checked, _)| checked == text);
    html! {
        <section class="exercise" aria-label={t!(env, "Exercise {name}", "练习 {name}")}>
            <p class="heading">
                {t!(env, "Your answer", "你的答案")}
                if *is_solved { <span class="solved">{Icon::Check.html()}{t!(env, "Solved", "已完成")}</span> }
            </p>
            <Cell original={exercise.starter.clone()} text={text.clone()} panels={panels.clone()} {on_change} {tools} />
            <div role="status">{verdict.map(|(_, answer)| verdict_view(&env, answer))}</div>
            {for exercise.hints.iter().take(attempt.hints_shown).map(|hint| html! { <div class="aid">{prose(&env, hint)}</div> })}
            if let Some(solution) = exercise.solution.as_ref().filter(|_| attempt.shows_solution) {
                <pre class="aid">{solution.clone()}</pre>
            }
        </section>
    }
}

fn verdict_view(env: &Env, answer: &Answer) -> Html {
    let differing = |heading: AttrValue, lines: &[String]| {
        let row = |line: &String| html! { <tr>{for line.split('\t').map(|value| html! { <td>{value.to_owned()}</td> })}</tr> };
        let table =
            html! { <table><caption>{heading.clone()}</caption><tbody>{for lines.iter().map(row)}</tbody></table> };
        (!lines.is_empty()).then(|| scroller("", heading, table))
    };
    match answer {
        Ok(Reply::Mistake(Some(Mistake { message, missing, extra }))) => html! {
            <div class="verdict wrong">
                <p>{Icon::Alert.html()}{span("", env.say(message))}</p>
                {differing(t!(env, "Expected, but missing", "应该有，但缺少"), missing)}
                {differing(t!(env, "Given, but not expected", "不该有，却多出"), extra)}
            </div>
        },
        Ok(_) => {
            html! { <div class="verdict right"><p>{Icon::Check.html()}{t!(env, "That is right.", "回答正确。")}</p></div> }
        }
        Err(failure) => failure_view(env, failure, Html::default()),
    }
}
