//! A dialog box. The browser traps the focus in it, and gives the focus back afterwards.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Button, Icon, failure_view};
use crate::dom;
use crate::env::use_env;
use crate::state::{Action, Notice};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: AttrValue,
    #[prop_or_default]
    pub wide: bool,
    /// Escape is left to the content, which has work that would be lost.
    #[prop_or_default]
    pub guarded: bool,
    #[prop_or_default]
    pub footer: Option<Html>,
    pub children: Html,
}

#[component]
pub fn Modal(props: &Props) -> Html {
    let env = use_env();
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let opener = dom::focused().map(wasm_bindgen::JsCast::unchecked_into);
        if let Some(dialog) = node.cast::<HtmlDialogElement>() {
            dialog.show_modal().ok();
            dom::focus(dom::find(node, ".cm-content, input, textarea"));
        }
        move || wasm_bindgen_futures::spawn_local(async { dom::focus(opener) })
    });
    let guarded = props.guarded;
    let oncancel = move |event: Event| {
        if guarded {
            event.prevent_default();
        }
    };
    let onclose = env.actions.reform(|_| Action::ShowDialog(None));
    html! {
        <dialog ref={node} class={classes!(props.wide.then_some("wide"))} aria-labelledby="dialog-title" {oncancel} {onclose}>
            <div class="heading">
                <h2 id="dialog-title">{&props.title}</h2>
                {Button::new(t!(env, "Close", "关闭"), env.on(Action::ShowDialog(None))).only(Icon::Close).html()}
            </div>
            <div class="content">{props.children.clone()}</div>
            if let Some(Notice::Failed(failure)) = env.notice.as_deref() { {failure_view(&env, failure, Html::default())} }
            if let Some(footer) = props.footer.clone() { <div class="footer">{footer}</div> }
        </dialog>
    }
}
