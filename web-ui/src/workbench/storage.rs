//! Keeps [`Saved`] in the browser's local storage.

use std::cell::{Cell, RefCell};

use skep_protocol::{Failure, Language};

use crate::bridge::connected_server;
use crate::dom;
use crate::env::{Env, Shared};
use crate::place::{Place, from_json, to_json};
use crate::state::{Action, Saved, Theme};

#[derive(Default)]
pub struct Keeper {
    /// What was loaded is not written back, since another tab may have typed more meanwhile.
    last_seen: RefCell<String>,
    is_failing: Cell<bool>,
}

impl Keeper {
    pub fn load(&self, place: &Place, language: Language) -> Saved {
        let text = place.scripts_key.as_ref().and_then(|key| place.read_text(key));
        let mut saved = text.as_deref().and_then(from_json).unwrap_or_else(|| first_visit(place, language));
        saved.follow(&given_script(place));
        self.last_seen.replace(text.unwrap_or_default());
        saved
    }

    pub fn save(&self, env: &Env, saved: &Saved) {
        let text = to_json(saved);
        if self.last_seen.replace(text.clone()) != text {
            self.write(env, &text);
        }
    }

    /// To be called when the storage has changed from outside. Takes in another tab's scripts, unless this one has
    /// some that it could not save. If the browser has deleted them, saves them again.
    pub fn catch_up(&self, env: &Env) {
        let Some(key) = &env.place.scripts_key else { return };
        let own = self.last_seen.borrow().clone();
        match env.place.read_text(key) {
            None => self.write(env, &own),
            Some(text) if text == own || self.is_failing.get() => {}
            Some(_) => env.dispatch(Action::Adopt(Shared::new(self.load(&env.place, env.language)))),
        }
    }

    fn write(&self, env: &Env, text: &str) {
        let failed = env.place.scripts_key.as_ref().is_some_and(|key| env.place.write_text(key, text).is_err());
        if self.is_failing.replace(failed) != failed {
            env.dispatch(Action::ScriptsUnsaved(failed));
            if failed {
                env.complain(Failure::new(&crate::saving::scripts_too_large(env)));
            }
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
