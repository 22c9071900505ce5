//! How to read the file. Each control starts at what was worked out from it.

use skep_protocol::{FileLayout, ImportChoices, ImportDraft};
use yew::prelude::*;

use crate::dom;
use crate::env::Env;
use crate::hooks::Local;
use crate::widgets::choice;

const ENCODINGS: [&str; 5] = ["UTF-8", "GBK", "Big5", "UTF-16LE", "windows-1252"];
const DATE_ORDERS: [Option<bool>; 3] = [None, Some(true), Some(false)];

pub fn options(env: &Env, draft: &ImportDraft, local: &Local<ImportChoices>) -> Html {
    let choices = local.get();
    let layouts = [
        (FileLayout::Delimited(b','), t!(env, "Commas", "逗号")),
        (FileLayout::Delimited(b'\t'), t!(env, "Tabs", "制表符")),
        (FileLayout::Delimited(b';'), t!(env, "Semicolons", "分号")),
        (FileLayout::Delimited(b'|'), t!(env, "Bars", "竖线")),
        (FileLayout::Delimited(b' '), t!(env, "Spaces", "空格")),
        (FileLayout::Delimited(1), "\\001".into()),
        (FileLayout::Json, "JSON".into()),
    ];
    let (layouts, layout_names): (Vec<_>, Vec<_>) = layouts.into_iter().unzip();
    let layout = layouts.iter().position(|layout| *layout == draft.layout).unwrap_or(0);
    let encoding = ENCODINGS.iter().position(|name| choices.encoding.as_deref() == Some(name)).unwrap_or(0);
    let order = DATE_ORDERS.iter().position(|order| *order == draft.day_first).unwrap_or(0);

    let on_table = local.on(|choices, event: InputEvent| choices.table = Some(dom::value(&event)));
    let on_encoding = local.on(|choices, at: usize| choices.encoding = Some(ENCODINGS[at].into()));
    // Columns are chosen by position, which means nothing once the file is cut in another way.
    let on_layout = local.on(move |choices, at: usize| {
        (choices.layout, choices.names, choices.types) = (Some(layouts[at]), vec![], vec![])
    });
    let on_skip = local.on(|choices, event: Event| choices.skipped_lines = dom::value(&event).parse().ok());
    let on_header = local.on(|choices, at: usize| choices.has_header = Some(at == 0));
    let on_mark = local.on(|choices, at: usize| choices.decimal_comma = Some(at == 1));
    let on_order = local.on(|choices, at: usize| choices.day_first = DATE_ORDERS[at]);
    let table = choices.table.clone().unwrap_or_else(|| draft.table.clone());
    let table = html! { <label class="choice"><span>{t!(env, "Table", "表名")}</span><input type="text" spellcheck="false" value={table} oninput={on_table} /></label> };
    if draft.layout == FileLayout::SelfDescribing {
        return html! { <div class="options">{table}</div> };
    }
    html! {
        <div class="options">
            {table}
            {choice(t!(env, "Encoding", "编码"), ENCODINGS.map(AttrValue::from).into(), encoding, on_encoding)}
            {choice(t!(env, "Delimiter", "分隔符"), layout_names, layout, on_layout)}
            if draft.layout != FileLayout::Json {
                <label class="choice">
                    <span>{t!(env, "Lines to skip", "跳过行数")}</span>
                    <input type="number" min="0" value={draft.skipped_lines.to_string()} onchange={on_skip} />
                </label>
                {choice(t!(env, "First row", "第一行"), vec![t!(env, "Header", "表头"), t!(env, "Data", "数据")], (!draft.has_header).into(), on_header)}
            }
            {choice(t!(env, "Decimal mark", "小数点"), vec!["1,234.5".into(), "1.234,5".into()], draft.decimal_comma.into(), on_mark)}
            {choice(t!(env, "Date order", "日期顺序"), vec![t!(env, "Year first", "年在前"), t!(env, "Day first", "日在前"), t!(env, "Month first", "月在前")], order, on_order)}
        </div>
    }
}
