//! Reads a lesson from its Markdown.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use skep_error::{Error, Language, Result};
use skep_protocol::{ExerciseView, LessonPart, LessonView};

use crate::fences::{Block, blocks};
use crate::rule::Rule;

const MAX_BYTES: usize = 5 << 20;

#[derive(Clone, Debug, Default)]
pub struct Lesson {
    pub view: LessonView,
    /// Paths on the local disk, and their text.
    pub files: Vec<(String, String)>,
    /// Scripts that each turn the lesson's data into other data, on which an answer must be right too.
    pub variants: Vec<String>,
    pub exercises: Vec<Exercise>,
}

#[derive(Clone, Debug, Default)]
pub struct Exercise {
    pub view: ExerciseView,
    pub(crate) rules: Vec<Rule>,
}

impl Lesson {
    pub fn parse(markdown: &str, language: Language) -> Result<Self> {
        if markdown.len() > MAX_BYTES {
            return Err(Error::command(format!("A lesson can have at most {} MB", MAX_BYTES >> 20)));
        }
        let mut lesson = Self::default();
        for block in blocks(markdown) {
            lesson
                .add(&block, language)
                .map_err(|problem| Error::command(format!("Line {}: {problem}", block.line)))?;
        }
        let mut exercises = lesson.exercises.iter();
        for part in &mut lesson.view.parts {
            if let LessonPart::Exercise(view) = part {
                *view = exercises.next().expect("each has a part").view.clone();
            }
        }
        let data = BuildHasherDefault::<DefaultHasher>::default().hash_one((&lesson.files, &lesson.view.setup));
        lesson.view.data_version = format!("{data:x}");
        Ok(lesson)
    }

    pub fn exercise(&self, name: &str) -> Result<&Exercise> {
        let exercise = self.exercises.iter().find(|exercise| exercise.view.name == name);
        exercise.ok_or_else(|| Error::command(format!("The lesson has no exercise {name}")))
    }

    fn add(&mut self, block: &Block, language: Language) -> Result<(), String> {
        let text = block.body.trim_end().to_owned();
        match block.info.as_deref() {
            None => self.add_prose(&in_language(&block.body, language)),
            Some(&["file", path, ref rest @ ..]) if matches!(rest, [] | ["hidden"]) => {
                self.files.push((path.into(), block.body.clone()));
                self.view.parts.extend(rest.is_empty().then(|| LessonPart::File { path: path.into(), text }));
            }
            Some(["hql"]) => self.view.parts.push(LessonPart::Cell { hql: text, fails: false }),
            Some(["hql", "fails"]) => self.view.parts.push(LessonPart::Cell { hql: text, fails: true }),
            Some(["hql", "setup"]) => self.view.setup += &block.body,
            Some(["hql", "variant"]) => self.variants.push(text),
            Some(&["hql", "exercise", name]) => {
                if self.exercise(name).is_ok() {
                    return Err(format!("there is already an exercise {name}"));
                }
                let view = ExerciseView { name: name.into(), starter: text, ..ExerciseView::default() };
                self.exercises.push(Exercise { view, rules: Vec::new() });
                self.view.parts.push(LessonPart::Exercise(ExerciseView::default()));
            }
            Some(["hql", "solution"]) => self.current()?.view.solution = Some(text),
            Some(["hint"]) => self.current()?.view.hints.push(in_language(&text, language).trim().into()),
            Some(["check"]) => {
                for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
                    let rule = Rule::parse(line)
                        .ok_or_else(|| format!("`{line}` is not a check. There are: {}", Rule::FORMS))?;
                    self.current()?.rules.push(rule);
                }
            }
            Some(["hql" | "file", ..]) => {
                return Err(
                    "a block is one of: file PATH [hidden], hql [fails | setup | variant | exercise NAME | solution]"
                        .into(),
                );
            }
            Some(_) => self.add_prose(&block.source),
        }
        Ok(())
    }

    fn add_prose(&mut self, markdown: &str) {
        if self.view.title.is_empty() {
            self.view.title =
                markdown.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or_default().trim().into();
        }
        match self.view.parts.last_mut() {
            Some(LessonPart::Prose(prose)) => *prose += markdown,
            _ if markdown.trim().is_empty() => {}
            _ => self.view.parts.push(LessonPart::Prose(markdown.into())),
        }
    }

    fn current(&mut self) -> Result<&mut Exercise, String> {
        self.exercises.last_mut().ok_or_else(|| "this block must follow an exercise".into())
    }
}

/// The lesson as homework: without the solutions, and without the checks and other data that would give them away.
pub fn without_solutions(markdown: &str) -> String {
    let is_secret = |block: &Block| matches!(block.info.as_deref(), Some(["hql", "solution" | "variant"] | ["check"]));
    blocks(markdown).into_iter().filter(|block| !is_secret(block)).map(|block| block.source).collect()
}

/// The statements of a set-up whose effects end with the session, and so must run at each visit.
pub fn session_part(setup: &str) -> String {
    let mut part = String::new();
    for statement in skep_parser::split_script(setup) {
        let words: Vec<_> = statement.text.split_whitespace().take(3).map(str::to_ascii_lowercase).collect();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        if matches!(words[..], ["set" | "use" | "add" | "compile", ..] | ["create", "temporary", "macro" | "function"])
        {
            part.extend([&setup[statement.range], ";\n"]);
        }
    }
    part
}

/// A line `<!-- en -->` or `<!-- zh -->` gives the language of what follows it, up to the next block.
fn in_language(prose: &str, wanted: Language) -> String {
    let mut language = wanted;
    let is_shown = |line: &&str| match line.trim() {
        marker @ ("<!-- en -->" | "<!-- zh -->") => {
            language = if marker.contains("zh") { Language::Zh } else { Language::En };
            false
        }
        _ => language == wanted,
    };
    prose.split_inclusive('\n').filter(is_shown).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_later_visit_runs_what_ended_with_the_session() {
        let setup = "create database d; -- now\nUSE d;\ncreate table settings (s string); set a='x;y';
            CREATE TEMPORARY MACRO m() 1; insert into settings values ('use')";
        assert_eq!(super::session_part(setup), "USE d;\nset a='x;y';\nCREATE TEMPORARY MACRO m() 1;\n");
    }
}
