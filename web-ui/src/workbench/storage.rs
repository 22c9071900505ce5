//! Keeps [`Saved`] in the browser's local storage.

use std::cell::Cell;

use skep_protocol::{Failure, Language};

use crate::bridge::connected_server;
use crate::dom;
use crate::env::Env;
use crate::place::{Place, from_json, to_json};
use crate::state::{Saved, Theme};

#[derive(Default)]
pub struct Keeper {
    /// What was loaded is not written back, since another tab may have typed more meanwhile.
    last_seen: Cell<String>,
    is_failing: Cell<bool>,
}

impl Keeper {
    pub fn load(&self, place: &Place, language: Language) -> Saved {
        let text = place.scripts_key.as_ref().and_then(|key| place.read_text(key));
        let mut saved = text.as_deref().and_then(from_json).unwrap_or_else(|| first_visit(place, language));
        saved.follow(&given_script(place));
        self.last_seen.set(text.unwrap_or_default());
        saved
    }

    pub fn save(&self, env: &Env, saved: &Saved) {
        let (Some(key), text) = (&env.place.scripts_key, to_json(saved)) else { return };
        if self.last_seen.replace(text.clone()) == text {
            return;
        }
        let failed = env.place.write_text(key, &text).is_err();
        if !self.is_failing.replace(failed) && failed {
            env.complain(Failure::new(&t!(
                env,
                "Your scripts are too large for the browser to save. Download or delete the longest.",
                "脚本太大，浏览器无法保存。请下载或删除最长的脚本。"
            )));
        }
    }
}

/// What a teacher has written inside `<skep-workbench>`.
fn given_script(place: &Place) -> String {
    place.embedder.as_ref().map(|embedder| embedder.text()).unwrap_or_default()
}

pub fn first_visit(place: &Place, language: Language) -> Saved {
    let is_welcomed = place.embedder.as_ref().is_none_or(|embedder| embedder.is_bare());
    let mut saved =
        if is_welcomed { Saved::first_visit(language, connected_server().is_none()) } else { Saved::default() };
    saved.follow(&given_script(place));
    if place.embedder.is_some() {
        (saved.sidebar_width, saved.editor_height) = (250, 220);
    }
    saved
}

pub fn browser_language() -> Language {
    let chinese = dom::window().navigator().language().is_some_and(|tag| tag.starts_with("zh"));
    if chinese { Language::Zh } else { Language::En }
}

pub fn browser_theme() -> Theme {
    if dom::media_matches("(prefers-color-scheme: dark)") { Theme::Dark } else { Theme::Light }
}
