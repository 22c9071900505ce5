//! What the page keeps between visits, apart from the warehouse: scripts, history and layout.

use serde::{Deserialize, Serialize};
use skep_protocol::Language;

const KEPT_HISTORY: usize = 100;
/// Longer runs stay out of the history, which shares a small quota with the scripts.
const LONGEST_RECORDED: usize = 16_000;

/// The first visit's script, in English and Chinese: its name and its text.
pub const WELCOME: [(&str, &str); 2] =
    [("Welcome", include_str!("../../../www/welcome/en.hql")), ("欢迎", include_str!("../../../www/welcome/zh.hql"))];

const WELCOME_TO_SERVER: [&str; 2] =
    [include_str!("../../../www/welcome/server-en.hql"), include_str!("../../../www/welcome/server-zh.hql")];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Saved {
    /// Until they are chosen, the language and the theme follow the browser.
    pub language: Option<Language>,
    pub theme: Option<Theme>,
    pub sidebar_width: i32,
    pub editor_height: i32,
    /// Closed scripts stay here. At least one is open.
    pub scripts: Vec<Script>,
    pub shown: u32,
    /// Newest first.
    pub history: Vec<Run>,
    /// The script that the embedding page gave at the last visit.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub given: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Script {
    pub id: u32,
    /// Empty until the user gives it one.
    pub name: String,
    pub text: String,
    pub closed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub text: String,
    /// Milliseconds since 1970.
    pub at: f64,
}

impl Default for Saved {
    fn default() -> Self {
        let scripts = vec![Script { id: 1, ..Script::default() }];
        Self {
            language: None,
            theme: None,
            sidebar_width: 320,
            editor_height: 310,
            scripts,
            shown: 1,
            history: vec![],
            given: String::new(),
        }
    }
}

impl Saved {
    pub fn first_visit(language: Language, is_sandbox: bool) -> Self {
        let (name, text) = WELCOME[language as usize];
        let text = if is_sandbox { text } else { WELCOME_TO_SERVER[language as usize] };
        Self { scripts: vec![Script { id: 1, name: name.into(), text: text.into(), closed: false }], ..Self::default() }
    }

    pub fn script(&self) -> Script {
        self.scripts.iter().find(|script| script.id == self.shown).cloned().unwrap_or_default()
    }

    pub fn add_script(&mut self, name: &str, text: &str) {
        self.shown = self.scripts.iter().map(|script| script.id).max().unwrap_or(0) + 1;
        self.scripts.push(Script { id: self.shown, name: name.into(), text: text.into(), closed: false });
    }

    /// Shows a script that the teacher has changed: in place of the last, unless the student has edited that.
    pub fn follow(&mut self, given: &str) {
        let last = std::mem::replace(&mut self.given, given.into());
        if given == last || given.is_empty() {
            return;
        }
        match self.scripts.iter_mut().find(|script| script.text == last) {
            Some(script) => (script.text, script.closed, self.shown) = (given.into(), false, script.id),
            None => self.add_script("", given),
        }
    }

    /// Adds the scripts that are new. Unless it is a `reset`, none of the user's own is lost.
    pub fn take_in(&mut self, scripts: Vec<Script>, reset: bool) {
        let old = self.scripts.len();
        for script in scripts {
            if reset || self.scripts.iter().all(|own| own.text != script.text) {
                let shown = self.shown;
                self.add_script(&script.name, &script.text);
                if script.closed {
                    self.change(self.shown, |added| added.closed = true);
                    self.shown = shown;
                }
            }
        }
        if reset {
            self.scripts.drain(..old);
            self.history.clear();
        }
    }

    pub fn change(&mut self, id: u32, change: impl FnOnce(&mut Script)) {
        if let Some(script) = self.scripts.iter_mut().find(|script| script.id == id) {
            change(script);
        }
    }

    pub fn show(&mut self, id: u32) {
        self.change(id, |script| script.closed = false);
        self.shown = id;
    }

    /// An empty script is never kept.
    pub fn close(&mut self, id: u32, keep: bool) {
        self.change(id, |script| script.closed = true);
        if self.shown == id {
            let open = self.scripts.iter().filter(|script| !script.closed);
            match open.map(|script| script.id).min_by_key(|other| other.abs_diff(id)) {
                Some(neighbour) => self.shown = neighbour,
                None => self.add_script("", ""),
            }
        }
        self.scripts.retain(|script| script.id != id || (keep && !script.text.trim().is_empty()));
    }

    pub fn record(&mut self, text: String, at: f64) {
        if !text.is_empty() && text.len() <= LONGEST_RECORDED {
            self.history.retain(|run| run.text != text);
            self.history.insert(0, Run { text, at });
            self.history.truncate(KEPT_HISTORY);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closing_keeps_what_was_written_and_leaves_a_script_open() {
        let mut saved = Saved::default();
        saved.add_script("homework", "select 1");
        saved.close(1, true);
        saved.close(2, true);
        let scripts: Vec<_> = saved.scripts.iter().map(|script| (script.id, script.closed)).collect();
        assert_eq!((scripts, saved.shown), (vec![(2, true), (3, false)], 3));
    }

    #[test]
    fn a_teachers_new_script_replaces_the_last_only_if_that_is_unedited() {
        let mut saved = Saved::default();
        ["select 1", "select 2"].into_iter().for_each(|given| saved.follow(given));
        saved.change(1, |script| script.text += "0");
        ["select 2", "select 3"].into_iter().for_each(|given| saved.follow(given));
        assert_eq!(saved.scripts.iter().map(|script| &*script.text).collect::<Vec<_>>(), ["select 20", "select 3"]);
    }

    #[test]
    fn running_again_moves_a_script_to_the_top_of_the_history() {
        let mut saved = Saved::default();
        ["a", "b", "a"].into_iter().for_each(|text| saved.record(text.into(), 0.0));
        assert_eq!(saved.history.iter().map(|run| &*run.text).collect::<Vec<_>>(), ["a", "b"]);
    }
}
