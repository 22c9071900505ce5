//! A lesson's Markdown: read, published and checked.

use skep_error::Language;
use skep_lesson::{Lesson, without_solutions};
use skep_protocol::Request;

use crate::sandbox::Sandbox;

pub fn seeds() -> Vec<Vec<u8>> {
    crate::contents("www/lessons", ".md")
}

/// Publishing keeps a lesson readable and leaves no solution in it. Checking an answer changes nothing.
pub fn check(input: &[u8]) {
    let markdown = String::from_utf8_lossy(input).into_owned();
    let Ok(lesson) = Lesson::parse(&markdown, Language::Zh) else { return };
    let published = Lesson::parse(&without_solutions(&markdown), Language::En).unwrap();
    assert!(published.exercises.iter().all(|exercise| exercise.view.solution.is_none()));

    let Some(exercise) = lesson.exercises.last().map(|exercise| exercise.view.clone()) else { return };
    let mut sandbox = Sandbox::new();
    let before = sandbox.generation();
    sandbox.ask(Request::CheckAnswer { markdown, exercise: exercise.name, answer: exercise.starter }).ok();
    assert_eq!(sandbox.generation(), before);
}
