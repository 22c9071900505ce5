//! Keeps [`Saved`] in the browser's local storage.

use std::cell::Cell;

use js_sys::JSON;
use skep_protocol::{Failure, Language};
use web_sys::Storage;

use crate::bridge::{from_js, to_js};
use crate::dom;
use crate::env::Env;
use crate::state::{Saved, Theme};

const KEY: &str = "skep.workbench";

thread_local! {
    /// What was loaded is not written back, since another tab may have typed more meanwhile.
    static LAST_SEEN: Cell<String> = const { Cell::new(String::new()) };
    static FAILING: Cell<bool> = const { Cell::new(false) };
}

/// `None` where the browser blocks storage, which the header already reports.
pub fn storage() -> Option<Storage> {
    dom::window().local_storage().ok().flatten()
}

pub fn load() -> Saved {
    let text = storage().and_then(|storage| storage.get_item(KEY).ok()?);
    let saved = text.as_deref().and_then(from_json).unwrap_or_else(|| Saved::first_visit(browser_language()));
    LAST_SEEN.set(text.unwrap_or_default());
    saved
}

pub fn save(env: &Env, saved: &Saved) {
    let text = to_json(saved);
    if LAST_SEEN.replace(text.clone()) == text {
        return;
    }
    let failed = storage().is_some_and(|storage| storage.set_item(KEY, &text).is_err());
    if !FAILING.replace(failed) && failed {
        env.complain(Failure::new(&t!(
            env,
            "Your scripts are too large for the browser to save. Download or delete the longest.",
            "脚本太大，浏览器无法保存。请下载或删除最长的脚本。"
        )));
    }
}

pub fn from_json(text: &str) -> Option<Saved> {
    from_js(JSON::parse(text).ok()?)
}

pub fn to_json(saved: &Saved) -> String {
    JSON::stringify(&to_js(saved)).map(String::from).unwrap_or_default()
}

pub fn browser_language() -> Language {
    let chinese = dom::window().navigator().language().is_some_and(|tag| tag.starts_with("zh"));
    if chinese { Language::Zh } else { Language::En }
}

pub fn browser_theme() -> Theme {
    if dom::media_matches("(prefers-color-scheme: dark)") { Theme::Dark } else { Theme::Light }
}
