//! What the terminal holds: its scrollback, its prompt, and the lines that wait their turn.

use std::collections::VecDeque;

use skep_protocol::{Prompt, Typed};

/// Past either, the oldest output scrolls away.
const MOST_RUNS: usize = 1500;
const MOST_BYTES: usize = 400_000;
/// Output joins the run before it up to this size, so that a chatty command makes few elements.
const RUN_BYTES: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Prompt,
    Plain,
    Faint,
}

pub struct Run {
    pub id: u32,
    pub ink: Ink,
    pub text: String,
}

#[derive(Default)]
pub struct Screen {
    pub runs: VecDeque<Run>,
    bytes: usize,
    last_id: u32,
    /// `None` until the shell has given its first.
    pub prompt: Option<Prompt>,
    pub waiting: VecDeque<Typed>,
    pub working: bool,
    /// How far back in the history the input is, and what was being typed before.
    recalled: Option<(usize, String)>,
}

impl Screen {
    pub fn print(&mut self, ink: Ink, text: &str) {
        match self.runs.back_mut().filter(|run| run.ink == ink && run.text.len() < RUN_BYTES) {
            Some(run) => run.text.push_str(text),
            None => {
                self.last_id += 1;
                self.runs.push_back(Run { id: self.last_id, ink, text: text.to_owned() });
            }
        }
        self.bytes += text.len();
        while (self.runs.len() > MOST_RUNS || self.bytes > MOST_BYTES)
            && let Some(oldest) = self.runs.pop_front()
        {
            self.bytes -= oldest.text.len();
        }
    }

    pub fn clear(&mut self) {
        (self.runs, self.bytes) = Default::default();
    }

    /// Moves the prompt, and what was typed at it, into the scrollback.
    pub fn echo(&mut self, typed: &str) {
        let (prompt, secret) =
            self.prompt.as_ref().map(|prompt| (prompt.text.clone(), prompt.secret)).unwrap_or_default();
        self.end_line();
        self.print(Ink::Prompt, &prompt);
        self.print(Ink::Plain, &format!("{}\n", if secret { "" } else { typed }));
        self.recalled = None;
    }

    pub fn end_line(&mut self) {
        if self.runs.back().is_some_and(|run| !run.text.ends_with('\n')) {
            self.print(Ink::Plain, "\n");
        }
    }

    /// The line one step back or forward in the history, if there is one.
    pub fn recall(&mut self, back: bool, current: String) -> Option<String> {
        let history = &self.prompt.as_ref()?.history;
        let (steps, draft) = self.recalled.clone().unwrap_or((0, current));
        let steps = if back { steps + 1 } else { steps.checked_sub(1)? };
        let line = if steps == 0 { &draft } else { history.get(history.len().checked_sub(steps)?)? }.clone();
        self.recalled = (steps > 0).then_some((steps, draft));
        Some(line)
    }
}

/// What all of `words` begin with.
pub fn common_start<'a>(words: &[&'a str]) -> &'a str {
    let shared = |start: &'a str, word: &&str| {
        let same = start.chars().zip(word.chars()).take_while(|(one, other)| one == other);
        &start[..same.map(|(character, _)| character.len_utf8()).sum()]
    };
    words.iter().fold(words.first().copied().unwrap_or_default(), shared)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn history_leads_back_to_the_unfinished_line() {
        let prompt = Prompt { history: vec!["one".into(), "two".into()], ..Prompt::default() };
        let mut screen = Screen { prompt: Some(prompt), ..Screen::default() };
        let lines = [true, true, true, false, false, false].map(|back| screen.recall(back, "draft".into()));
        assert_eq!(
            lines.each_ref().map(Option::as_deref),
            [Some("two"), Some("one"), None, Some("two"), Some("draft"), None]
        );
    }

    #[test]
    fn completion_stops_between_characters() {
        assert_eq!(common_start(&["成绩.txt", "成绪.txt"]), "成");
    }
}
