//! The Results panel: a statement's rows as a grid or a chart, or why there are none.

mod chart;
mod cursor;
mod geometry;
mod grid;
mod value;
mod why_null;

use skep_protocol::{Arrangement, ExportFormat, Failure, Reply, Request, ResultSummary, Sort, TextRange, Window};
use yew::prelude::*;

use self::chart::Chart;
use self::geometry::Cell;
use self::grid::Grid;
use self::value::ValueView;
use crate::env::{Env, Shared, use_env};
use crate::figures;
use crate::hooks::{use_answer, use_local, use_settled};
use crate::state::Statement;
use crate::widgets::{Button, Icon, empty, failure_view, loading, menu, search_box, span};

pub fn results_panel(env: &Env, statement: Option<&Shared<Statement>>) -> Html {
    let Some(statement) = statement else {
        let advice = t!(env, "Press Run, or Ctrl+Enter in the editor.", "点击“运行”，或在编辑器中按 Ctrl+Enter。");
        return empty(Icon::Table, t!(env, "Rows will appear here", "查询结果会显示在这里"), advice);
    };
    let Some(milliseconds) = statement.milliseconds else { return loading(t!(env, "Running…", "正在运行…")) };
    match (&statement.failure, &statement.result) {
        (Some(failure), _) if failure.cancelled => empty(
            Icon::Stop,
            t!(env, "Cancelled", "已取消"),
            match &failure.hint {
                Some(hint) if !env.engine.is_sandbox() => env.say(hint),
                _ => t!(env, "The statement changed nothing.", "这条语句没有改动任何内容。"),
            },
        ),
        (Some(failure), _) => failure_view(env, failure, excerpt(statement, failure).unwrap_or_default()),
        (None, Some(result)) => html! { <ResultView key={result.id.0} result={result.clone()} {milliseconds} /> },
        (None, None) => {
            let time = figures::duration(milliseconds);
            empty(
                Icon::Check,
                "OK".into(),
                t!(env, "Done in {time}. This statement returns no rows.", "用时 {time}。这条语句不返回数据行。"),
            )
        }
    }
}

/// The line of the statement that the failure is about, with the place marked.
fn excerpt(statement: &Statement, failure: &Failure) -> Option<Html> {
    const CONTEXT: usize = 120;
    let (text, range): (&str, TextRange) = (&statement.source.as_ref()?.text, failure.range?);
    let place = range.span(text);
    let before = text[text.ceil_char_boundary(place.start.saturating_sub(CONTEXT))..place.start].rsplit('\n').next()?;
    let onwards = text[place.start..text.floor_char_boundary(place.start + CONTEXT)].split('\n').next()?;
    let (marked, after) = onwards.split_at(onwards.len().min(place.end - place.start));
    let line = place.position(text).line.to_string();
    Some(html! { <p class="excerpt">{span("number", line)}{before}<mark>{marked}</mark>{after}</p> })
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub result: Shared<ResultSummary>,
    #[prop_or_default]
    pub milliseconds: Option<f64>,
}

#[derive(Default)]
struct View {
    filter: AttrValue,
    sort: Option<Sort>,
    charting: bool,
    opened: Option<Cell>,
}

/// One result. Give it the result's id as its key.
#[component]
pub fn ResultView(Props { result, milliseconds }: &Props) -> Html {
    let env = use_env();
    let local = use_local::<View>();
    let view = local.get();
    let filter = use_settled(view.filter.clone(), 150);
    let arrangement = Arrangement { filter: filter.to_string(), sort: view.sort };
    let counted = use_answer((!filter.is_empty()).then(|| Request::Rows {
        result: result.id,
        arrangement: arrangement.clone(),
        window: Window::default(),
    }));
    let total = match counted.reply() {
        Some(Reply::Rows(rows)) if !filter.is_empty() => rows.total,
        _ => result.rows,
    };

    let mut status = figures::rows(&env, result.rows).to_string();
    if !filter.is_empty() {
        status = format!("{} / {status}", figures::count(total));
    }
    status.extend(milliseconds.map(|milliseconds| format!(" · {}", figures::duration(milliseconds))));

    let download = |(format, name): (ExportFormat, &'static str)| {
        let request = Request::Export { result: result.id, arrangement: arrangement.clone(), format };
        let file = format!("result.{}", name.to_ascii_lowercase());
        Button::new(name.into(), with!([env] move |_| env.download_reply(request.clone(), file.clone())))
    };
    let downloads =
        [(ExportFormat::Csv, "CSV"), (ExportFormat::Tsv, "TSV"), (ExportFormat::Json, "JSON")].map(download);
    let show = |label, icon, charting| {
        Button::new(label, local.on(move |view, _| view.charting = charting))
            .icon(icon)
            .pressed(view.charting == charting)
            .html()
    };
    let on_sort = local.on(|view, column| {
        view.opened = None;
        view.sort = match view.sort.filter(|sort| sort.column == column) {
            None => Some(Sort { column, descending: false }),
            Some(sort) => (!sort.descending).then_some(Sort { column, descending: true }),
        };
    });
    let on_filter = local.on(|view, text: String| (view.filter, view.opened) = (text.into(), None));

    html! {
        <div class="panel">
            <div class="toolbar">
                <span class="status" role="status">{status}</span>
                {search_box(t!(env, "Filter rows", "筛选行"), view.filter.clone(), on_filter)}
                if result.columns.iter().any(|column| column.is_numeric()) {
                    <span class="segmented">
                        {show(t!(env, "Grid", "表格"), Icon::Table, false)}{show(t!(env, "Chart", "图表"), Icon::Chart, true)}
                    </span>
                }
                {menu(t!(env, "Download rows", "下载结果"), Icon::Download, downloads.into())}
            </div>
            <div class="beside">
                if view.charting {
                    <Chart result={result.clone()} {arrangement} />
                } else {
                    <Grid result={result.clone()} arrangement={arrangement.clone()} {total} {on_sort}
                        on_open={local.on(|view, cell| view.opened = Some(cell))} />
                    if let Some(cell) = view.opened {
                        <ValueView result={result.clone()} {arrangement} {cell} on_close={local.on(|view, _| view.opened = None)} />
                    }
                }
            </div>
        </div>
    }
}
