//! What a panel shows in place of its content: empty, loading or failed.

use skep_protocol::Failure;
use yew::prelude::*;

use super::Icon;
use crate::env::Env;
use crate::hooks::Latest;

pub fn empty(icon: Icon, title: AttrValue, advice: AttrValue) -> Html {
    html! { <div class="empty">{icon.html()}<strong>{title}</strong><p>{advice}</p></div> }
}

pub fn loading(words: AttrValue) -> Html {
    html! { <div class="empty loading" role="status"><span class="spinner" /><p>{words}</p></div> }
}

/// For an answer that is not the hoped-for reply: it has failed, or not yet come.
pub fn pending(env: &Env, answer: &Latest) -> Html {
    match answer.failure() {
        Some(failure) => failure_view(env, failure, Html::default()),
        None => loading(t!(env, "Loading…", "正在加载…")),
    }
}

/// Hive's line, then `excerpt`, then the cause and the fix.
pub fn failure_view(env: &Env, failure: &Failure, excerpt: Html) -> Html {
    html! {
        <div class="failure" role="alert">
            {Icon::Alert.html()}
            <div>
                <p class="line" lang="en">{failure.line.clone()}</p>
                {excerpt}
                if let Some(hint) = &failure.hint { <p class="hint">{env.say(hint)}</p> }
            </div>
        </div>
    }
}
