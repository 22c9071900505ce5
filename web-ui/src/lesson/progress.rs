//! What a student has typed and solved in one lesson, kept in the browser's local storage.

use serde::{Deserialize, Serialize};
use skep_protocol::Failure;
use yew::prelude::*;

use crate::env::Env;
use crate::hooks::{Local, use_local_from};
use crate::place::Place;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The edited cells and exercises, by key.
    texts: Vec<(String, String)>,
    /// The exercises that have passed their checks.
    pub solved: Vec<String>,
    pub student: String,
    #[serde(skip)]
    has_failed_to_save: bool,
}

impl Progress {
    pub fn load(place: &Place, lesson: &str) -> Self {
        place.read(&key(lesson)).unwrap_or_default()
    }

    pub fn text<'a>(&'a self, key: &str, original: &'a str) -> &'a str {
        self.texts.iter().find(|(known, _)| known == key).map_or(original, |(_, text)| text)
    }

    /// Text that is back to the original is forgotten, so that it follows the teacher's later edits.
    fn set_text(&mut self, key: &str, text: &str, original: &str) {
        self.texts.retain(|(known, _)| known != key);
        self.texts.extend((text != original).then(|| (key.into(), text.into())));
    }
}

fn key(lesson: &str) -> String {
    format!("lesson.{lesson}")
}

/// A component's copy of the progress, whose changes are saved.
#[derive(Clone)]
pub struct Recorder {
    env: Env,
    lesson: AttrValue,
    pub progress: Local<Progress>,
}

#[hook]
pub fn use_progress(env: &Env, lesson: &str) -> Recorder {
    let progress = use_local_from(|| Progress::load(&env.place, lesson));
    Recorder { env: env.clone(), lesson: lesson.to_owned().into(), progress }
}

impl Recorder {
    /// Changes what is stored, as well as this copy, so that two tabs keep each other's work.
    pub fn change(&self, change: &dyn Fn(&mut Progress)) {
        let Self { env, lesson, progress } = self;
        let mut stored = Progress::load(&env.place, lesson);
        change(&mut stored);
        let has_failed = env.place.write(&key(lesson), &stored).is_err();
        progress.update(|progress| {
            change(progress);
            if !std::mem::replace(&mut progress.has_failed_to_save, has_failed) && has_failed {
                env.complain(Failure::new(&t!(
                    env,
                    "The browser is not saving your answers",
                    "浏览器无法保存你的答案"
                )));
            }
        });
    }

    /// A cell's original text, its text now, and what to do when it is edited.
    pub fn editing(&self, key: String, original: &str) -> (AttrValue, AttrValue, Callback<String>) {
        let text = self.progress.get().text(&key, original).to_owned().into();
        let (recorder, original) = (self.clone(), AttrValue::from(original.to_owned()));
        let on_change = with!([original] move |text: String| {
            recorder.change(&|progress| progress.set_text(&key, &text, &original));
        });
        (original, text, on_change.into())
    }
}
