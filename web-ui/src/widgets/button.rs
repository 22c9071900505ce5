//! Buttons, and menus of them.

use wasm_bindgen::JsCast;
use web_sys::{Element, Node};
use yew::prelude::*;

use super::Icon;
use crate::dom;

/// Built in one expression and drawn by one function, which keeps the download small.
pub struct Button {
    label: AttrValue,
    onclick: Callback<MouseEvent>,
    icon: Option<Icon>,
    class: &'static str,
    title: Option<AttrValue>,
    disabled: bool,
    pressed: Option<bool>,
}

impl Button {
    pub fn new(label: AttrValue, onclick: impl Into<Callback<MouseEvent>>) -> Self {
        Self { label, onclick: onclick.into(), icon: None, class: "", title: None, disabled: false, pressed: None }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Shows the icon alone. The label becomes its tooltip and its name.
    pub fn only(self, icon: Icon) -> Self {
        Self { class: "only-icon", title: Some(self.label.clone()), ..self.icon(icon) }
    }

    /// `primary`, `danger`, `quiet` or `link`.
    pub fn look(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn title(self, title: AttrValue) -> Self {
        Self { title: Some(title), ..self }
    }

    pub fn disabled(self, disabled: bool) -> Self {
        Self { disabled, ..self }
    }

    pub fn pressed(self, pressed: bool) -> Self {
        Self { pressed: Some(pressed), ..self }
    }

    pub fn html(self) -> Html {
        let Self { label, onclick, icon, class, title, disabled, pressed } = self;
        html! {
            <button type="button" class={classes!("button", class)} {title} {disabled} {onclick}
                aria-pressed={pressed.map(dom::aria)}>
                {for icon.map(Icon::html)}
                <span class="label">{label}</span>
            </button>
        }
    }
}

/// A button that opens a list of others. It closes on a choice, on Escape, and when the focus leaves.
pub fn menu(label: AttrValue, icon: Icon, items: Vec<Button>) -> Html {
    fn close(event: &Event) {
        let Some(menu) = dom::closest(event, ".menu[open]") else { return };
        menu.remove_attribute("open").ok();
        dom::focus(menu.first_element_child().map(Element::unchecked_into));
    }
    let onkeydown = |event: KeyboardEvent| {
        if event.key() == "Escape" {
            close(&event);
        }
    };
    let onfocusout = |event: FocusEvent| {
        let next: Option<Node> = event.related_target().map(JsCast::unchecked_into);
        if let Some(menu) = dom::closest(&event, ".menu").filter(|menu| !menu.contains(next.as_ref())) {
            menu.remove_attribute("open").ok();
        }
    };
    html! {
        <details class="menu" {onkeydown} {onfocusout}>
            <summary class="button only-icon" title={label.clone()}>{icon.html()}<span class="label">{label}</span></summary>
            <div class="items" tabindex="-1" onclick={|event: MouseEvent| close(&event)}>
                {for items.into_iter().map(Button::html)}
            </div>
        </details>
    }
}
