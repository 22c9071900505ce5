//! Short ways to the parts of the browser that many components use.

use wasm_bindgen::JsCast;
use web_sys::{Document, Element, Event, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition, Window};
use yew::NodeRef;

pub fn window() -> Window {
    web_sys::window().expect("the workbench runs in a page")
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
}

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// The value of the input, select or text area that an event came from.
pub fn value(event: &Event) -> String {
    let value = event.target().and_then(|target| js_sys::Reflect::get(&target, &"value".into()).ok());
    value.and_then(|value| value.as_string()).unwrap_or_default()
}

/// The nearest element that matches `selector`, from an event's target outwards.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub fn find(within: &NodeRef, selector: &str) -> Option<HtmlElement> {
    within.cast::<Element>()?.query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

/// The element with the focus, even inside a shadow root.
pub fn focused() -> Option<Element> {
    std::iter::successors(document().active_element(), |host| host.shadow_root()?.active_element()).last()
}

pub fn focus(element: Option<HtmlElement>) {
    if let Some(element) = element {
        element.focus().ok();
    }
}

/// Scrolls no further than it takes to show the element.
pub fn reveal(element: Option<HtmlElement>) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if let Some(element) = element {
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// ARIA's spelling of a boolean.
pub fn aria(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

/// The `data-index` of the item that an event happened in, so that a long list needs one handler.
pub fn index_at(event: &Event) -> Option<usize> {
    closest(event, "[data-index]")?.get_attribute("data-index")?.parse().ok()
}

pub fn files(list: Option<web_sys::FileList>) -> Vec<web_sys::File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|at| list.get(at))).collect()
}
