//! One lesson: its prose, cells and exercises, over a warehouse that holds its data.

use js_sys::JSON;
use skep_protocol::{Failure, LessonPart, LessonView, Reply, Request};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::exercise::Exercise;
use super::progress::{Recorder, use_progress};
use super::prose;
use crate::bridge::object;
use crate::cell::Cell;
use crate::commands::download_bytes;
use crate::dom;
use crate::env::{Env, use_env};
use crate::hooks::{use_answer, use_local};
use crate::page::preparing;
use crate::preparation::{Data, Source, prepare};
use crate::state::{Action, Panel};
use crate::widgets::{Button, Icon, failure_view, pending, scroller, span};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub name: AttrValue,
    pub markdown: AttrValue,
    pub panels: Vec<Panel>,
    /// The address of the lesson after this one.
    #[prop_or_default]
    pub next: Option<AttrValue>,
}

#[derive(Default)]
struct Sitting {
    /// `None` while the warehouse is being prepared.
    prepared: Option<Result<(), Failure>>,
    /// Goes up when the student starts over, so that the cells forget their output.
    round: u32,
}

#[component]
pub fn Reading(props: &Props) -> Html {
    let Props { name, markdown, next, .. } = props;
    let outer = use_env();
    let local = use_local::<Sitting>();
    let recorder = use_progress(&outer, name);
    let read = use_answer(Some(Request::ReadLesson { markdown: markdown.to_string(), language: outer.language }));
    let lesson = if let Some(Reply::Lesson(lesson)) = read.reply() { Some(lesson) } else { None };
    use_effect_with(
        (lesson.map(|lesson| (lesson.data_version.clone(), lesson.setup.clone())), local.get().round),
        with!([outer, local, markdown] move |(data, round): &(Option<(String, String)>, u32)| {
            local.update(|sitting| sitting.prepared = None);
            let (Some((version, setup)), is_forced) = (data.clone(), *round > 0) else { return };
            spawn_local(async move {
                let data = Data { version, setup, source: Source::Lesson(markdown.to_string()) };
                let prepared = prepare(&outer.engine, data, is_forced).await;
                local.update(|sitting| sitting.prepared = Some(prepared));
                outer.dispatch(Action::WarehouseChanged);
            });
        }),
    );
    use_effect_with(lesson.filter(|_| outer.place.embedder.is_none()).map(|lesson| lesson.title.clone()), |title| {
        title.iter().for_each(|title| dom::document().set_title(&format!("{title} · Skep")));
    });
    let Some(lesson) = lesson else { return pending(&outer, &read) };

    let sitting = local.get();
    let env = Env { busy: outer.busy || !matches!(sitting.prepared, Some(Ok(()))), ..outer };
    let start_over = reset_button(&env, local.on(|sitting, _| sitting.round += 1));
    html! {
        <ContextProvider<Env> context={env.clone()}>
            if let Some(Err(failure)) = &sitting.prepared { {failure_view(&env, failure, Html::default())} }
            <div class="parts" key={sitting.round}>{parts(lesson, props, &recorder)}</div>
            if sitting.prepared.is_none() { {preparing(&env)} }
            <footer>
                {hand_in(&env, name, lesson, &recorder)}
                <span class="gap" />
                {start_over.disabled(sitting.prepared.is_none()).html()}
                if let Some(next) = next { <a class="button primary" href={next}>{t!(env, "Next lesson", "下一课")}</a> }
            </footer>
        </ContextProvider<Env>>
    }
}

pub fn reset_button(env: &Env, onclick: impl Into<Callback<MouseEvent>>) -> Button {
    let meaning = t!(
        env,
        "Puts this lesson's tables and files back as they were. What you typed stays.",
        "把本课的表和文件恢复原样，你输入的内容会保留。"
    );
    Button::new(t!(env, "Reset the data", "重置数据"), onclick).title(meaning).icon(Icon::Database).look("quiet")
}

fn parts(lesson: &LessonView, Props { markdown, panels, .. }: &Props, recorder: &Recorder) -> Html {
    let part = |(at, part): (usize, &LessonPart)| match part {
        LessonPart::Prose(text) => html! { <Prose markdown={text.clone()} /> },
        LessonPart::File { path, text } => html! {
            <figure>
                <figcaption>{Icon::File.html()}{span("code", path.clone())}</figcaption>
                {scroller("", path.clone().into(), html! { <pre>{text.clone()}</pre> })}
            </figure>
        },
        LessonPart::Cell { hql, .. } => {
            // By its text, so that an edit stays with its cell when the teacher adds another above.
            let twins = lesson.parts[..at].iter().filter(|earlier| *earlier == part).count();
            let (original, text, on_change) = recorder.editing(format!("{twins} {hql}"), hql);
            html! { <Cell {original} {text} {on_change} panels={panels.clone()} /> }
        }
        LessonPart::Exercise(exercise) => {
            let name = exercise.name.clone();
            let (_, text, on_change) = recorder.editing(name.clone(), &exercise.starter);
            let is_solved = recorder.progress.get().solved.contains(&name);
            let on_solved = Callback::from(with!([recorder] move |()| recorder.change(&|progress| {
                progress.solved.retain(|other| *other != name);
                progress.solved.push(name.clone());
            })));
            html! { <Exercise exercise={exercise.clone()} markdown={markdown.clone()} {text}
            panels={panels.clone()} {is_solved} {on_change} {on_solved} /> }
        }
    };
    lesson.parts.iter().enumerate().map(part).collect()
}

#[derive(Properties, PartialEq)]
struct ProseProps {
    markdown: AttrValue,
}

/// A component, so that typing in a cell does not render all the Markdown again.
#[component]
fn Prose(ProseProps { markdown }: &ProseProps) -> Html {
    prose(&use_env(), markdown)
}

/// The file that `skep lesson grade` reads.
fn hand_in(env: &Env, name: &str, lesson: &LessonView, recorder: &Recorder) -> Html {
    let progress = recorder.progress.get();
    let answers: Vec<(String, JsValue)> = (lesson.parts.iter())
        .filter_map(|part| if let LessonPart::Exercise(exercise) = part { Some(exercise) } else { None })
        .map(|exercise| (exercise.name.clone(), progress.text(&exercise.name, &exercise.starter).into()))
        .collect();
    if answers.is_empty() {
        return Html::default();
    }
    let student = progress.student.trim().to_owned();
    let (is_unnamed, file) =
        (student.is_empty(), format!("{}-{student}.json", name.rsplit('/').next().unwrap_or(name)));
    let download = move |_| {
        let answers = object(&answers.iter().map(|(name, text)| (name.as_str(), text)).collect::<Vec<_>>());
        let json = JSON::stringify(&object(&[("student", &student.as_str().into()), ("answers", &answers)]));
        download_bytes(&file, json.map(String::from).unwrap_or_default().as_bytes());
    };
    let oninput =
        with!([recorder] move |event: InputEvent| recorder.change(&|progress| progress.student = dom::value(&event)));
    let label = t!(env, "Your name", "你的姓名");
    html! {
        <>
            <input type="text" aria-label={label.clone()} placeholder={label} value={progress.student.clone()} {oninput} />
            {Button::new(t!(env, "Hand in", "交作业"), download).icon(Icon::Download).disabled(is_unnamed)
                .title(t!(env, "Downloads your answers as one file for your teacher", "把你的答案下载为一个文件，交给老师")).html()}
        </>
    }
}
