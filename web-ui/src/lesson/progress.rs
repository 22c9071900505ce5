//! What a student has typed and solved in one lesson, kept in the browser's local storage.

use js_sys::JSON;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::bridge::{from_js, to_js};
use crate::workbench::storage::storage;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The edited cells and exercises, by key.
    texts: Vec<(String, String)>,
    /// The exercises that have passed their checks.
    pub solved: Vec<String>,
    pub student: String,
}

impl Progress {
    pub fn load(lesson: &str) -> Self {
        read(&key(lesson)).unwrap_or_default()
    }

    /// Changes what is stored, rather than this tab's copy, so that two tabs keep each other's work.
    /// Tells whether the browser kept it.
    pub fn change(&mut self, lesson: &str, change: &dyn Fn(&mut Self)) -> bool {
        change(self);
        let mut stored = Self::load(lesson);
        change(&mut stored);
        write(&key(lesson), &stored)
    }

    pub fn text<'a>(&'a self, key: &str, original: &'a str) -> &'a str {
        self.texts.iter().find(|(known, _)| known == key).map_or(original, |(_, text)| text)
    }

    /// Text that is back to the original is forgotten, so that it follows the teacher's later edits.
    pub fn set_text(&mut self, key: &str, text: &str, original: &str) {
        self.texts.retain(|(known, _)| known != key);
        self.texts.extend((text != original).then(|| (key.into(), text.into())));
    }
}

fn key(lesson: &str) -> String {
    format!("skep.lesson.{lesson}")
}

pub fn read<T: DeserializeOwned>(key: &str) -> Option<T> {
    from_js(JSON::parse(&storage()?.get_item(key).ok()??).ok()?)
}

pub fn write(key: &str, value: &impl Serialize) -> bool {
    let text = JSON::stringify(&to_js(value)).map(String::from).unwrap_or_default();
    storage().is_some_and(|storage| storage.set_item(key, &text).is_ok())
}
