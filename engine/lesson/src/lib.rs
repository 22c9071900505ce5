//! Lessons: Markdown with data files, a set-up script, cells and exercises. docs/lessons.md describes the format.

mod check;
mod compare;
mod document;
mod fences;
mod rule;
mod sandbox;

pub use check::{Unverified, check_answer, prepare, set_up, unless_it_needs_browser, verify};
pub use document::{Exercise, Lesson, session_part, without_solutions};
