//! One cell in full, beside the grid, with nested values laid out on lines.

use skep_protocol::{Arrangement, Reply, Request, ResultSummary, Window};
use yew::prelude::*;

use super::geometry::Cell;
use super::why_null::WhyNull;
use crate::env::{Shared, use_env};
use crate::figures;
use crate::hooks::use_answer;
use crate::widgets::{Button, Icon, pending, scroller, span};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub result: Shared<ResultSummary>,
    pub arrangement: Arrangement,
    pub cell: Cell,
    pub on_close: Callback<MouseEvent>,
}

#[component]
pub fn ValueView(Props { result, arrangement, cell, on_close }: &Props) -> Html {
    let env = use_env();
    let window = Window { rows: cell.row..cell.row + 1, columns: cell.column..cell.column + 1 };
    let answer = use_answer(Some(Request::Rows { result: result.id, arrangement: arrangement.clone(), window }));
    let column = &result.columns[cell.column as usize];
    let value = if let Some(Reply::Rows(rows)) = answer.reply() { rows.cells.iter().flatten().next() } else { None };
    let content = match value {
        None => pending(&env, &answer),
        Some(None) if !env.engine.is_sandbox() => span("null", "NULL"),
        Some(None) => {
            html! { <>{span("null", "NULL")}<WhyNull result={result.id} arrangement={arrangement.clone()} cell={*cell} /></> }
        }
        Some(Some(text)) => html! { <pre>{if column.is_nested() { indent(text) } else { text.clone() }}</pre> },
    };
    let copy = value.cloned().flatten().map(|text| {
        Button::new(t!(env, "Copy value", "复制值"), with!([env] move |_| env.copy(&text))).only(Icon::Copy).html()
    });
    let row = figures::count(cell.row + 1);
    html! {
        <div class="aside value">
            <div class="toolbar">
                <strong>{&column.name}</strong>
                {span("status", t!(env, "{}, row {row}", "{}，第 {row} 行", column.hive_type))}
                {copy}
                {Button::new(t!(env, "Close value", "关闭"), on_close.clone()).only(Icon::Close).html()}
            </div>
            {scroller("padded", t!(env, "Value", "值"), content)}
        </div>
    }
}

/// Hive prints nested values almost as JSON, but leaves keys that are not strings unquoted.
fn indent(printed: &str) -> String {
    let mut laid_out = String::new();
    let (mut depth, mut in_string, mut previous) = (0usize, false, ' ');
    for character in printed.chars() {
        let (opened, closes) = (matches!(previous, '[' | '{'), matches!(character, ']' | '}'));
        if !in_string {
            depth = (depth + usize::from(opened)).saturating_sub(closes.into());
            if previous == ',' || opened != closes {
                laid_out.push('\n');
                laid_out.push_str(&"  ".repeat(depth));
            } else if previous == ':' {
                laid_out.push(' ');
            }
        }
        laid_out.push(character);
        let escaped = in_string && previous == '\\';
        in_string ^= character == '"' && !escaped;
        previous = if escaped { ' ' } else { character };
    }
    laid_out
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_punctuation_outside_strings_breaks_lines() {
        let expected = "{\n  1: [\n    \"a,\\\"[\",\n    \"\\\\\"\n  ],\n  2: []\n}";
        assert_eq!(super::indent(r#"{1:["a,\"[","\\"],2:[]}"#), expected);
    }
}
