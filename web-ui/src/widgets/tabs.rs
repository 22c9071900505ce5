//! A row of tabs, with one tab stop and arrow keys between them.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::Icon;
use crate::dom;

pub struct Tab {
    pub label: AttrValue,
    pub icon: Option<Icon>,
    pub selected: bool,
    pub onclick: Callback<MouseEvent>,
}

impl Tab {
    pub fn new(label: AttrValue, selected: bool, onclick: Callback<MouseEvent>) -> Self {
        Self { label, icon: None, selected, onclick }
    }
}

pub fn tabs(class: &'static str, label: AttrValue, tabs: Vec<Tab>) -> Html {
    let tab = |(index, Tab { label, icon, selected, onclick }): (usize, Tab)| {
        html! {
            <button key={index} type="button" role="tab" aria-selected={dom::aria(selected)}
                tabindex={if selected { "0" } else { "-1" }} {onclick}>
                {for icon.map(Icon::html)}<span>{label}</span>
            </button>
        }
    };
    html! {
        <div {class} role="tablist" aria-label={label} onkeydown={step}>{for tabs.into_iter().enumerate().map(tab)}</div>
    }
}

fn step(event: KeyboardEvent) {
    let Some(tab) = dom::closest(&event, "[role=tab]") else { return };
    let list = tab.parent_element();
    let next = match &*event.key() {
        "ArrowRight" => tab.next_element_sibling().or_else(|| list?.first_element_child()),
        "ArrowLeft" => tab.previous_element_sibling().or_else(|| list?.last_element_child()),
        _ => None,
    };
    if let Some(next) = next.map(JsCast::unchecked_into::<HtmlElement>) {
        next.click();
        dom::focus(Some(next));
    }
}
