//! The inside of a file that is not plain text: its rows, the size of each column, and its stripes or row groups.

use skep_protocol::{ColumnView, Decoded, FilePart, Location, PackedTable, Reply, Request};
use yew::prelude::*;

use super::file_detail::{PREVIEW_BYTES, contents};
use crate::env::{Env, Shared, use_env};
use crate::figures;
use crate::hooks::{use_answer, use_local};
use crate::results::ResultView;
use crate::widgets::{Button, meter, pending, scroller, span, table};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub file: Location,
    /// The view of its bytes as they are stored.
    pub raw: Html,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Rows,
    Layout,
    Bytes,
}

#[component]
pub fn PackedFile(Props { file, raw }: &Props) -> Html {
    let env = use_env();
    let local = use_local::<Section>();
    let answer = use_answer(Some(Request::Decode { file: file.clone(), limit: PREVIEW_BYTES }));
    let Some(Reply::Decoded(decoded)) = answer.reply() else {
        return html! { <>{pending(&env, &answer)}{answer.failure().map(|_| raw.clone())}</> };
    };
    let section = *local.get();
    let switch = |choice, label| {
        Button::new(label, local.on(move |section, _| *section = choice)).pressed(section == choice).html()
    };
    let content = match (decoded, section) {
        (_, Section::Bytes) => raw.clone(),
        (Decoded::Text { bytes, head }, _) => contents(&env, head, *bytes),
        (Decoded::Table(packed), Section::Layout) => scroller("", t!(env, "Layout", "内部结构"), layout(&env, packed)),
        (Decoded::Table(PackedTable { first_rows, .. }), _) => {
            html! { <ResultView key={first_rows.id.0} result={Shared::new(first_rows.clone())} /> }
        }
    };
    let (summary, layout) = match decoded {
        Decoded::Text { bytes, .. } => (t!(env, "{} when decompressed", "解压后 {}", figures::size(*bytes)), None),
        Decoded::Table(PackedTable { format, compression, parts, .. }) => {
            let rows = figures::rows(&env, parts.iter().map(|part| part.rows).sum::<u64>());
            (
                format!("{format} · {compression} · {rows}").into(),
                Some(switch(Section::Layout, t!(env, "Layout", "内部结构"))),
            )
        }
    };
    html! {
        <>
            <div class="toolbar wrapping">
                <span class="segmented">
                    {switch(Section::Rows, t!(env, "First rows", "前几行"))}{layout}{switch(Section::Bytes, t!(env, "Bytes", "原始字节"))}
                </span>
                {span("status", summary)}
            </div>
            {content}
        </>
    }
}

fn layout(env: &Env, PackedTable { column_bytes, parts, first_rows, .. }: &PackedTable) -> Html {
    const MOST_PARTS: usize = 500;
    let largest = column_bytes.iter().copied().max().unwrap_or(0);
    let column = |(column, bytes): (&ColumnView, &u64)| {
        let size = (largest > 0).then(|| meter(*bytes, largest, figures::size(*bytes).into()));
        vec![span("code", column.name.clone()), span("code muted", column.hive_type.clone()), size.unwrap_or_default()]
    };
    let part = |(index, part): (usize, &FilePart)| {
        [index.to_string(), figures::count(part.offset), figures::count(part.rows), figures::size(part.bytes)]
            .map(Html::from)
            .into()
    };
    let size = t!(env, "Size", "大小");
    let part_headings = vec![
        t!(env, "Stripe or row group", "条带或行组"),
        t!(env, "Offset", "偏移量"),
        t!(env, "Rows", "行数"),
        size.clone(),
    ];
    let column_headings = vec![t!(env, "Column", "列"), t!(env, "Type", "类型"), size];
    html! {
        <>
            {table(column_headings, first_rows.columns.iter().zip(column_bytes).map(column).collect())}
            {table(part_headings, parts.iter().enumerate().take(MOST_PARTS).map(part).collect())}
        </>
    }
}
