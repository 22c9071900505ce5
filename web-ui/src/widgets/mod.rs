//! Controls that know nothing of Hive.

mod button;
mod icon;
mod modal;
mod placeholder;
mod splitter;
mod tabs;
mod tree;

pub use button::{Button, menu};
pub use icon::Icon;
pub use modal::Modal;
pub use placeholder::{empty, failure_view, loading, pending};
pub use splitter::Splitter;
pub use tabs::{Tab, tabs};
pub use tree::{Tree, TreeRow};
use yew::prelude::*;

pub fn search_box(label: AttrValue, value: AttrValue, on_input: Callback<String>) -> Html {
    let oninput = on_input.reform(|event: InputEvent| crate::dom::value(&event));
    html! {
        <label class="search">
            {Icon::Search.html()}
            <input type="search" aria-label={label.clone()} placeholder={label} {value} {oninput} />
        </label>
    }
}

/// A labelled drop-down list, which reports the index chosen.
pub fn choice(label: AttrValue, options: Vec<AttrValue>, chosen: usize, on_choose: Callback<usize>) -> Html {
    let onchange = on_choose.reform(|event: Event| crate::dom::value(&event).parse().unwrap_or_default());
    // An option's `selected` attribute is only its first state, so the key replaces the one that becomes chosen.
    let option = |(index, words): (usize, AttrValue)| {
        let selected = index == chosen;
        html! { <option key={index * 2 + usize::from(selected)} value={index.to_string()} {selected}>{words}</option> }
    };
    html! {
        <label class="choice">
            <span>{label}</span>
            <select {onchange}>{for options.into_iter().enumerate().map(option)}</select>
        </label>
    }
}

/// Names and their values, in two columns.
pub fn facts(pairs: Vec<(AttrValue, AttrValue)>) -> Html {
    let pair = |(name, value)| html! { <div><dt>{name}</dt><dd>{value}</dd></div> };
    html! { <dl class="facts">{for pairs.into_iter().map(pair)}</dl> }
}

/// A plain table, for lists short enough to draw whole.
pub fn table(headings: Vec<AttrValue>, rows: Vec<Vec<Html>>) -> Html {
    let row = |cells: Vec<Html>| html! { <tr>{for cells.into_iter().map(|cell| html! { <td>{cell}</td> })}</tr> };
    html! {
        <table class="list">
            <thead><tr>{for headings.into_iter().map(|heading| html! { <th scope="col">{heading}</th> })}</tr></thead>
            <tbody>{for rows.into_iter().map(row)}</tbody>
        </table>
    }
}

pub fn span(class: &'static str, text: impl Into<AttrValue>) -> Html {
    classed_text(class, text.into())
}

fn classed_text(class: &'static str, text: AttrValue) -> Html {
    html! { <span {class}>{text}</span> }
}

/// A figure beside a bar whose length is its share of the largest.
pub fn meter(part: u64, largest: u64, figure: AttrValue) -> Html {
    let style = format!("width:{}", crate::figures::percent(part as f64, largest as f64));
    html! { <span class="meter"><span class="figure">{figure}</span><span class="track"><span ~style={style} /></span></span> }
}

/// A region that scrolls, and so must be reachable by keyboard.
pub fn scroller(class: &'static str, label: AttrValue, content: Html) -> Html {
    html! { <div class={classes!("scroller", class)} role="group" aria-label={label} tabindex="0">{content}</div> }
}
