//! The lessons on offer: those built in, and the files that the student has opened, which the browser keeps.

use serde::{Deserialize, Serialize};
use skep_protocol::Failure;

use crate::bridge::{self, from_js};
use crate::engine::thrown;
use crate::place::Place;

const KEY: &str = "lessons";
/// Sets the name of a student's own file apart from any built-in lesson's.
const OWN: &str = "file/";

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub markdown: String,
}

impl Entry {
    pub fn is_own(&self) -> bool {
        self.name.starts_with(OWN)
    }
}

pub async fn load(place: &Place) -> Result<Vec<Entry>, Failure> {
    let mut lessons: Vec<Entry> = from_js(bridge::load_course().await.map_err(thrown)?).unwrap_or_default();
    lessons.extend(own(place));
    Ok(lessons)
}

fn own(place: &Place) -> Vec<Entry> {
    place.read(KEY).unwrap_or_default()
}

/// Adds a file, in place of any of that name. Gives the lesson's name, or `None` if the browser cannot keep it.
pub fn keep(place: &Place, file_name: &str, markdown: String) -> Option<String> {
    let (name, mut lessons) = (format!("{OWN}{}", file_name.trim_end_matches(".md")), own(place));
    lessons.retain(|lesson| lesson.name != name);
    lessons.push(Entry { name: name.clone(), markdown });
    place.write(KEY, &lessons).ok();
    own(place).iter().any(|lesson| lessons.last() == Some(lesson)).then_some(name)
}
