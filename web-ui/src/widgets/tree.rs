//! An ARIA tree, drawn from a flat list of the rows that are showing.

use yew::prelude::*;

use super::Icon;
use crate::dom;

#[derive(Clone, PartialEq)]
pub struct TreeRow {
    pub depth: usize,
    pub icon: Icon,
    pub label: AttrValue,
    /// Drawn at the right, such as a size.
    pub detail: AttrValue,
    /// `None` for a leaf.
    pub expanded: Option<bool>,
    /// A CSS class, and the word that says the same to those who cannot see it.
    pub mark: Option<(&'static str, AttrValue)>,
}

impl TreeRow {
    pub fn new(depth: usize, icon: Icon, label: AttrValue, detail: AttrValue) -> Self {
        Self { depth, icon, label, detail, expanded: None, mark: None }
    }
}

/// Each callback is given a row's index.
#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: AttrValue,
    pub rows: Vec<TreeRow>,
    pub selected: Option<usize>,
    pub on_select: Callback<usize>,
    pub on_toggle: Callback<usize>,
    /// A click or Enter.
    pub on_open: Callback<usize>,
}

#[component]
pub fn Tree(props: &Props) -> Html {
    let Props { label, rows, selected, on_select, on_toggle, on_open } = props;
    let node = use_node_ref();
    let current = selected.unwrap_or(0);
    use_effect_with((node.clone(), *selected), |(node, _)| {
        if dom::find(node, ":focus").is_some() {
            dom::focus(dom::find(node, "[tabindex='0']"));
        }
        dom::reveal(dom::find(node, "[aria-selected=true]"));
    });

    let onclick = with!([on_select, on_toggle, on_open] move |event: MouseEvent| {
        let Some(index) = dom::index_at(&event) else { return };
        on_select.emit(index);
        if dom::closest(&event, ".twisty").is_some() { on_toggle.emit(index) } else { on_open.emit(index) }
    });
    let row = rows.get(current);
    let expanded = row.and_then(|row| row.expanded);
    let parent = row.and_then(|row| rows[..current].iter().rposition(|above| above.depth < row.depth));
    let last = rows.len().saturating_sub(1);
    let onkeydown = with!([on_select, on_toggle, on_open] move |event: KeyboardEvent| {
        match (&*event.key(), expanded) {
            ("ArrowRight", Some(false)) | ("ArrowLeft", Some(true)) => on_toggle.emit(current),
            ("ArrowDown", _) | ("ArrowRight", Some(true)) => on_select.emit(last.min(current + 1)),
            ("ArrowUp", _) => on_select.emit(current.saturating_sub(1)),
            ("ArrowLeft", _) => on_select.emit(parent.unwrap_or(current)),
            ("Home", _) => on_select.emit(0),
            ("End", _) => on_select.emit(last),
            ("Enter" | " ", _) => on_open.emit(current),
            _ => return,
        }
        event.prevent_default();
    });

    let item = |(index, row): (usize, &TreeRow)| {
        let (class, mark) = row.mark.clone().unzip();
        html! {
            <div key={index} role="treeitem" {class} data-index={index.to_string()} ~style={format!("--depth:{}", row.depth)}
                aria-level={(row.depth + 1).to_string()} aria-expanded={row.expanded.map(dom::aria)}
                aria-selected={dom::aria(*selected == Some(index))} tabindex={if index == current { "0" } else { "-1" }}>
                <span class={if row.expanded.is_some() { "twisty" } else { "leaf" }}>{Icon::Chevron.html()}</span>
                {row.icon.html()}
                <span class="name" title={&row.label}>{&row.label}</span>
                {for mark.map(|word| super::span("mark", word))}
                {super::span("detail", &row.detail)}
            </div>
        }
    };
    html! {
        <div ref={node} class="tree" role="tree" aria-label={label} {onclick} {onkeydown}>
            {for rows.iter().enumerate().map(item)}
        </div>
    }
}
