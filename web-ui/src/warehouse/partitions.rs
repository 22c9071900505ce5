//! A table's partitions with their locations and sizes, a page at a time.

use skep_protocol::{PartitionView, Reply, Request, Size};
use yew::prelude::*;

use super::table_detail::Props;
use crate::env::use_env;
use crate::figures;
use crate::hooks::{use_answer, use_local};
use crate::widgets::{Button, Icon, empty, meter, pending, scroller, search_box, span, table};

const PAGE: u32 = 100;

#[derive(Default)]
struct View {
    filter: String,
    start: u32,
}

#[component]
pub fn Partitions(Props { name }: &Props) -> Html {
    let env = use_env();
    let local = use_local::<View>();
    let View { filter, start } = &*local.get();
    let start = *start;
    let answer =
        use_answer(Some(Request::Partitions { table: name.clone(), filter: filter.clone(), start, count: PAGE }));
    let Some(Reply::Partitions(page)) = answer.reply() else { return pending(&env, &answer) };

    let largest = page.partitions.iter().filter_map(|partition| Some(partition.directory.as_ref()?.1.bytes)).max();
    let row = |partition: &PartitionView| {
        let mut cells = vec![span("code", partition.name.clone())];
        if let Some((location, Size { files, bytes })) = &partition.directory {
            let size = meter(*bytes, largest.unwrap_or(0), figures::size(*bytes).into());
            cells.extend([size, figures::count(*files).into(), span("code muted", location.path.clone())]);
        }
        cells
    };
    let mut headings = vec![
        t!(env, "Partition", "分区"),
        t!(env, "Size", "大小"),
        t!(env, "Files", "文件数"),
        t!(env, "Location", "位置"),
    ];
    if !env.engine.is_sandbox() {
        headings.truncate(1);
    }
    let mut status = figures::counted(&env, page.total.into(), "partition", "个分区").to_string();
    let paged = page.total > PAGE || start > 0;
    if paged {
        status = format!("{}–{} / {status}", figures::count(start + 1), figures::count(page.total.min(start + PAGE)));
    }
    let back = local.on(|view, _| view.start = view.start.saturating_sub(PAGE));
    let forward = local.on(|view, _| view.start += PAGE);
    let on_filter = local.on(|view, filter| *view = View { filter, start: 0 });
    let advice = t!(
        env,
        "LOAD DATA or INSERT with a PARTITION clause makes one.",
        "带 PARTITION 子句的 LOAD DATA 或 INSERT 会创建分区。"
    );
    html! {
        <div class="panel">
            <div class="toolbar wrapping">
                {span("status", status)}
                {search_box(t!(env, "Find a partition", "查找分区"), filter.clone().into(), on_filter)}
                if paged {
                    {Button::new(t!(env, "Previous", "上一页"), back).disabled(start == 0).html()}
                    {Button::new(t!(env, "Next", "下一页"), forward).disabled(start + PAGE >= page.total).html()}
                }
            </div>
            if page.total == 0 && filter.is_empty() {
                {empty(Icon::Folder, t!(env, "No partitions yet", "还没有分区"), advice)}
            } else {
                {scroller("", t!(env, "Partitions", "分区"), table(headings, page.partitions.iter().map(row).collect()))}
            }
        </div>
    }
}
