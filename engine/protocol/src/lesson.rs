//! A lesson as the page shows it, and what a check says about an answer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Text;

/// In one language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LessonView {
    pub title: String,
    pub parts: Vec<LessonPart>,
    pub setup: String,
    /// Differs when the files or the set-up do, so that the lesson's warehouse must be prepared again.
    pub data_version: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LessonPart {
    /// Markdown. HTML in it is to be shown as text.
    Prose(String),
    /// A file that the lesson has put on the local disk.
    File {
        path: String,
        text: String,
    },
    Cell {
        hql: String,
        fails: bool,
    },
    Exercise(ExerciseView),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExerciseView {
    /// Unique in the lesson, and the same in each language.
    pub name: String,
    pub starter: String,
    /// Markdown, the gentlest first.
    pub hints: Vec<String>,
    /// `None` in homework, whose answers only the teacher can check.
    pub solution: Option<String>,
}

/// The first thing that is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub message: Text,
    /// Some of the lines that the solution gives and the answer does not, and the reverse. Tabs part their values.
    pub missing: Vec<String>,
    pub extra: Vec<String>,
}

/// What a student hands in, as a JSON file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    pub student: String,
    /// By the exercise's name.
    pub answers: BTreeMap<String, String>,
}
