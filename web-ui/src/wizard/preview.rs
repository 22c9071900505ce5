//! The first rows as they would be stored, under each column's name and type.

use skep_protocol::{CellType, ImportChoices, ImportColumn, ImportDraft};
use yew::prelude::*;

use crate::dom;
use crate::env::Env;
use crate::hooks::Local;
use crate::widgets::{choice, scroller, span};

const LONGEST_SHOWN: usize = 120;

pub fn preview(env: &Env, draft: &ImportDraft, local: &Local<ImportChoices>) -> Html {
    let cell = |value: &Option<String>| {
        let shown = value.as_ref().map(|text| span("", text[..text.floor_char_boundary(LONGEST_SHOWN)].to_owned()));
        html! { <td>{shown.unwrap_or_else(|| span("null", "NULL"))}</td> }
    };
    let table = html! {
        <table class="list">
            <thead><tr>{for draft.columns.iter().enumerate().map(|(index, column)| heading(env, index, column, local))}</tr></thead>
            <tbody>{for draft.rows.iter().map(|row| html! { <tr>{for row.iter().map(cell)}</tr> })}</tbody>
        </table>
    };
    scroller("preview", t!(env, "First rows", "前几行"), table)
}

fn heading(env: &Env, index: usize, column: &ImportColumn, local: &Local<ImportChoices>) -> Html {
    let number = index + 1;
    let typed = local.get().names.iter().find(|(at, _)| *at == index).map(|(_, name)| name.clone());
    let oninput = local.on(move |choices, event: InputEvent| {
        choices.names.retain(|(at, _)| *at != index);
        choices.names.push((index, dom::value(&event)));
    });
    let on_type = local.on(move |choices, at: usize| choices.types.push((index, CellType::ALL[at])));
    let types = CellType::ALL.map(|ty| ty.name().into()).into();
    html! {
        <th scope="col">
            {span("heading", if column.heading.is_empty() { number.to_string() } else { column.heading.clone() })}
            <input type="text" spellcheck="false" aria-label={t!(env, "Name of column {number}", "第 {number} 列的名称")}
                value={typed.unwrap_or_else(|| column.name.clone())} {oninput} />
            {choice(t!(env, "Type of column {number}", "第 {number} 列的类型"), types, column.cell_type as usize, on_type)}
        </th>
    }
}
