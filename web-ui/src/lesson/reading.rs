//! One lesson: its prose, cells and exercises, over a warehouse that holds its data.

use std::rc::Rc;

use js_sys::{JSON, Uint8Array};
use skep_protocol::{Disk, Failure, FileEdit, LessonPart, LessonView, Location, Reply, Request};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::exercise::Exercise;
use super::progress::Progress;
use super::prose;
use crate::bridge::object;
use crate::cell::Cell;
use crate::commands::download_bytes;
use crate::dom;
use crate::env::{Env, use_env};
use crate::hooks::{Local, use_answer, use_local};
use crate::state::Action;
use crate::widgets::{Button, Icon, failure_view, pending, scroller, span};

/// Holds the version of the data that the warehouse was prepared with, and so lasts exactly as long as that does.
const VERSION_FILE: &str = "/tmp/.lesson";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub name: AttrValue,
    pub markdown: AttrValue,
    /// The address of the lesson after this one.
    pub next: Option<AttrValue>,
}

#[derive(Default)]
struct Sitting {
    progress: Progress,
    /// `None` while the warehouse is being prepared.
    prepared: Option<Result<(), Failure>>,
    /// Goes up when the student starts over, so that the cells forget their output.
    round: u32,
    has_failed_to_save: bool,
}

/// Applies a change to the student's progress, and saves it.
type Recorder = Rc<dyn Fn(&dyn Fn(&mut Progress))>;

#[component]
pub fn Reading(Props { name, markdown, next }: &Props) -> Html {
    let outer = use_env();
    let local = use_local::<Sitting>();
    let read = use_answer(Some(Request::ReadLesson { markdown: markdown.to_string(), language: outer.language }));
    let lesson = if let Some(Reply::Lesson(lesson)) = read.reply() { Some(lesson) } else { None };
    use_effect_with(
        (lesson.map(|lesson| lesson.data_version.clone()), local.get().round),
        with!([outer, local, name, markdown] move |(version, round): &(Option<String>, u32)| {
            local.update(|sitting| (sitting.progress, sitting.prepared) = (Progress::load(&name), None));
            let (Some(version), is_forced) = (version.clone(), *round > 0) else { return };
            spawn_local(async move {
                let prepared = prepare(&outer, &markdown, version, is_forced).await;
                local.update(|sitting| sitting.prepared = Some(prepared));
                outer.dispatch(Action::WarehouseChanged);
            });
        }),
    );
    use_effect_with(lesson.map(|lesson| lesson.title.clone()), |title| {
        title.iter().for_each(|title| dom::document().set_title(&format!("{title} · Skep")));
    });
    let Some(lesson) = lesson else { return pending(&outer, &read) };

    let sitting = local.get();
    let env = Env { busy: outer.busy || !matches!(sitting.prepared, Some(Ok(()))), ..outer };
    let record = recorder(&env, &local, name);
    let start_over = Button::new(t!(env, "Reset the data", "重置数据"), local.on(|sitting, _| sitting.round += 1))
        .title(t!(
            env,
            "Puts this lesson's tables and files back as they were. What you typed stays.",
            "把本课的表和文件恢复原样，你输入的内容会保留。"
        ));
    html! {
        <ContextProvider<Env> context={env.clone()}>
            if let Some(Err(failure)) = &sitting.prepared { {failure_view(&env, failure, Html::default())} }
            <div class="parts" key={sitting.round}>{parts(lesson, markdown, &sitting.progress, &record)}</div>
            if sitting.prepared.is_none() {
                <p class="preparing toast" role="status"><span class="spinner" />{t!(env, "Preparing the data…", "正在准备数据…")}</p>
            }
            <footer>
                {hand_in(&env, name, lesson, &sitting.progress, &record)}
                <span class="gap" />
                {start_over.icon(Icon::Undo).look("quiet").disabled(sitting.prepared.is_none()).html()}
                if let Some(next) = next { <a class="button primary" href={next}>{t!(env, "Next lesson", "下一课")}</a> }
            </footer>
        </ContextProvider<Env>>
    }
}

async fn prepare(env: &Env, markdown: &str, version: String, is_forced: bool) -> Result<(), Failure> {
    let file = Location { disk: Disk::Local, path: VERSION_FILE.into() };
    let stored = env.engine.read(&file).await.map(|bytes| bytes.unchecked_into::<Uint8Array>().to_vec());
    if is_forced || !stored.is_ok_and(|stored| stored == version.as_bytes()) {
        env.engine.ask(&Request::PrepareLesson { markdown: markdown.into() }).await?;
        env.engine.ask(&Request::Edit(FileEdit::Write { file, text: version })).await?;
    }
    Ok(())
}

fn recorder(env: &Env, local: &Local<Sitting>, name: &AttrValue) -> Recorder {
    Rc::new(with!([env, local, name] move |change: &dyn Fn(&mut Progress)| local.update(|sitting| {
        if !sitting.progress.change(&name, change) && !std::mem::replace(&mut sitting.has_failed_to_save, true) {
            env.complain(Failure::new(&t!(env, "The browser is not saving your answers", "浏览器无法保存你的答案")));
        }
    })))
}

fn parts(lesson: &LessonView, markdown: &AttrValue, progress: &Progress, record: &Recorder) -> Html {
    let editing = |key: String, original: &str| {
        let (text, original) =
            (AttrValue::from(progress.text(&key, original).to_owned()), AttrValue::from(original.to_owned()));
        let on_change = Callback::from(with!([record, original] move |text: String| {
            record(&|progress| progress.set_text(&key, &text, &original));
        }));
        (original, text, on_change)
    };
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
            let (original, text, on_change) = editing(format!("{twins} {hql}"), hql);
            html! { <Cell {original} {text} {on_change} /> }
        }
        LessonPart::Exercise(exercise) => {
            let name = exercise.name.clone();
            let (_, text, on_change) = editing(name.clone(), &exercise.starter);
            let is_solved = progress.solved.contains(&name);
            let on_solved = Callback::from(with!([record] move |()| record(&|progress| {
                progress.solved.retain(|other| *other != name);
                progress.solved.push(name.clone());
            })));
            html! { <Exercise exercise={exercise.clone()} markdown={markdown.clone()} {text} {is_solved} {on_change} {on_solved} /> }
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
    prose(markdown)
}

/// The file that `skep lesson grade` reads.
fn hand_in(env: &Env, name: &str, lesson: &LessonView, progress: &Progress, record: &Recorder) -> Html {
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
    let oninput = with!([record] move |event: InputEvent| record(&|progress| progress.student = dom::value(&event)));
    let label = t!(env, "Your name", "你的姓名");
    html! {
        <>
            <input type="text" aria-label={label.clone()} placeholder={label} value={progress.student.clone()} {oninput} />
            {Button::new(t!(env, "Hand in", "交作业"), download).icon(Icon::Download).disabled(is_unnamed)
                .title(t!(env, "Downloads your answers as one file for your teacher", "把你的答案下载为一个文件，交给老师")).html()}
        </>
    }
}
