//! Links that carry a script. It travels in the fragment, which no server sees, and opening it runs nothing.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::footer;
use crate::env::{Env, use_env};
use crate::state::{Action, Dialog};
use crate::widgets::{Button, Icon, Modal};
use crate::{bridge, dom};

const MARKER: &str = "#script=";

pub fn open_from_address(env: &Env) {
    // An embedding page's address is its own affair.
    let address = dom::window().location().href().ok().filter(|_| env.place.embedder.is_none()).unwrap_or_default();
    let Some((page, encoded)) = address.split_once(MARKER) else { return };
    dom::window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(page))).ok();
    let Ok(text) = js_sys::decode_uri_component(encoded) else {
        return env.complain(skep_protocol::Failure::new(&t!(
            env,
            "This link was cut short or damaged",
            "这个链接不完整或已损坏"
        )));
    };
    env.dispatch(Action::ShowDialog(Some(Dialog::Shared(String::from(text).into()))));
}

/// Any page can open a link, so its script joins the user's only when they say so.
pub fn offer_dialog(env: &Env, text: AttrValue) -> Html {
    let add = Action::NewScript { name: t!(env, "Shared", "分享的脚本"), text: text.clone() };
    let confirm = Button::new(t!(env, "Open in the editor", "在编辑器中打开"), env.on(add)).look("primary");
    html! {
        <Modal title={t!(env, "Someone shared this script", "这是别人分享的脚本")} wide=true footer={footer(env, confirm)}>
            <p>{t!(env, "Read it before you run it: it can change or delete your tables.", "请先阅读再运行：它可能修改或删除你的表。")}</p>
            <textarea class="code snippet" readonly=true aria-label={t!(env, "Script", "脚本")} value={text} />
        </Modal>
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub text: AttrValue,
}

#[component]
pub fn ShareDialog(Props { text }: &Props) -> Html {
    let env = use_env();
    let page = bridge::site_address();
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
