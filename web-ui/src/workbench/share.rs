//! Links that carry a script. It travels in the fragment, which no server sees, and opening it runs nothing.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::dom;
use crate::env::{Env, use_env};
use crate::state::Action;
use crate::widgets::{Button, Icon, Modal};

const MARKER: &str = "#script=";

fn address() -> String {
    dom::window().location().href().unwrap_or_default()
}

pub fn open_from_address(env: &Env) {
    let address = address();
    let Some((page, encoded)) = address.split_once(MARKER) else { return };
    dom::window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(page))).ok();
    let Ok(text) = js_sys::decode_uri_component(encoded) else {
        return env.complain(skep_protocol::Failure::new(&t!(
            env,
            "This link was cut short or damaged",
            "这个链接不完整或已损坏"
        )));
    };
    env.dispatch(Action::NewScript { name: t!(env, "Shared", "分享的脚本"), text: String::from(text).into() });
    env.notify(t!(
        env,
        "Someone shared this script. Read it before you run it.",
        "这是别人分享的脚本，请先阅读再运行。"
    ));
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub text: AttrValue,
}

#[component]
pub fn ShareDialog(Props { text }: &Props) -> Html {
    let env = use_env();
    let address = address();
    let page = address.split('#').next().unwrap_or_default();
    let link = format!("{page}{MARKER}{}", String::from(js_sys::encode_uri_component(text)));
    let copy = with!([env, link] move |_| {
        env.copy(&link);
        env.dispatch(Action::ShowDialog(None));
    });
    let footer = Button::new(t!(env, "Copy link", "复制链接"), copy).icon(Icon::Link).look("primary").html();
    let explanation = t!(
        env,
        "The link holds the script's text, not your tables or files. It opens in a new editor tab and does not run.",
        "链接中只有脚本文本，不含你的表和文件。它会在新的编辑器标签页中打开，不会自动运行。"
    );
    html! {
        <Modal title={t!(env, "Share this script", "分享这个脚本")} {footer}>
            <p>{explanation}</p>
            <input type="text" class="code" readonly=true aria-label={t!(env, "Link", "链接")} value={link} />
        </Modal>
    }
}
