//! The lessons on offer: those built in, and the files that the student has opened, which the browser keeps.

use serde::{Deserialize, Serialize};
use skep_protocol::Failure;

use super::progress::{read, write};
use crate::bridge::{self, from_js};
use crate::engine::thrown;

const KEY: &str = "skep.lessons";
/// Sets the name of a student's own file apart from any built-in lesson's.
const OWN: &str = "file/";

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub markdown: String,
}

impl Entry {
    pub fn is_own(&self) -> bool {
        self.name.starts_with(OWN)
    }
}

pub async fn load() -> Result<Vec<Entry>, Failure> {
    let mut lessons: Vec<Entry> = from_js(bridge::load_course().await.map_err(thrown)?).unwrap_or_default();
    lessons.extend(own());
    Ok(lessons)
}

fn own() -> Vec<Entry> {
    read(KEY).unwrap_or_default()
}

/// Adds a file, in place of any of that name. Gives the lesson's name, or `None` if the browser cannot keep it.
pub fn keep(file_name: &str, markdown: String) -> Option<String> {
    let (name, mut lessons) = (format!("{OWN}{}", file_name.trim_end_matches(".md")), own());
    lessons.retain(|lesson| lesson.name != name);
    lessons.push(Entry { name: name.clone(), markdown });
    write(KEY, &lessons).then_some(name)
}
