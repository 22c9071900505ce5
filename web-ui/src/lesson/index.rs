//! The list of lessons, with how far the student has come in each.

use skep_protocol::{Failure, LessonPart, Reply, Request};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::address;
use super::progress::Progress;
use super::shelf::{self, Entry};
use crate::dom;
use crate::env::{Env, Shared, use_env};
use crate::hooks::use_answer;
use crate::widgets::{Icon, span};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub lessons: Shared<Vec<Entry>>,
}

#[component]
pub fn Index(Props { lessons }: &Props) -> Html {
    let env = use_env();
    let row = |lesson: &Entry| html! { <Row name={lesson.name.clone()} markdown={lesson.markdown.clone()} /> };
    let onchange = with!([env] move |event: Event| {
        let file = event.target_unchecked_into::<HtmlInputElement>().files().and_then(|files| files.get(0));
        spawn_local(with!([env] async move { open_file(&env, file).await.unwrap_or_else(|failure| env.complain(failure)) }));
    });
    html! {
        <>
            <div class="prose">
                <h2>{t!(env, "A course in Hive", "Hive 课程")}</h2>
                <p>{t!(env, "Each lesson has cells to run and exercises that check themselves. It has its own warehouse, so you can break nothing.",
                    "每一课都有可以直接运行的代码和自动判题的练习。每课使用独立的仓库，可以放心尝试。")}</p>
            </div>
            <ol class="lessons">{for lessons.iter().map(row)}</ol>
            <label class="own-file">
                {t!(env, "Open a lesson file from your teacher", "打开老师发的课程文件")}
                <input type="file" accept=".md,text/markdown" {onchange} />
            </label>
        </>
    }
}

async fn open_file(env: &Env, file: Option<web_sys::File>) -> Result<(), Failure> {
    let Some(file) = file else { return Ok(()) };
    let markdown = env.text_of(&file).await?;
    env.engine.ask(&Request::ReadLesson { markdown: markdown.clone(), language: env.language }).await?;
    let refusal =
        || Failure::new(&t!(env, "The browser has no room to keep this lesson", "浏览器没有空间保存这份课程"));
    let name = shelf::keep(&env.place, &file.name(), markdown).ok_or_else(refusal)?;
    dom::window().location().assign(&address(&name)).map_err(crate::engine::thrown)
}

#[derive(Properties, PartialEq)]
struct RowProps {
    name: AttrValue,
    markdown: AttrValue,
}

#[component]
fn Row(RowProps { name, markdown }: &RowProps) -> Html {
    let env = use_env();
    let read = use_answer(Some(Request::ReadLesson { markdown: markdown.to_string(), language: env.language }));
    let lesson = if let Some(Reply::Lesson(lesson)) = read.reply() { Some(lesson) } else { None };
    let progress = Progress::load(&env.place, name);
    let (mut solved, mut checkable) = (0, 0);
    for part in lesson.iter().flat_map(|lesson| &lesson.parts) {
        if let LessonPart::Exercise(exercise) = part {
            solved += usize::from(progress.solved.contains(&exercise.name));
            checkable += usize::from(exercise.solution.is_some());
        }
    }
    let title = lesson.map(|lesson| lesson.title.clone()).filter(|title| !title.is_empty());
    html! {
        <li>
            <a href={address(name)}>
                {span("title", title.map_or_else(|| name.clone(), AttrValue::from))}
                if checkable > 0 && solved >= checkable { {Icon::Check.html()} }
                if checkable > 0 { {span("muted", t!(env, "{solved} of {checkable} solved", "已完成 {solved}/{checkable}"))} }
            </a>
        </li>
    }
}
