//! One table: its schema, a sample, its partitions and buckets, its properties and its DDL.

use skep_protocol::{Buckets, ColumnView, Reply, Request, Size, TableKind, TableName};
use yew::prelude::*;

use super::partitions::Partitions;
use super::{kind_name, repair_banner};
use crate::env::{Env, Shared, use_env};
use crate::figures;
use crate::hooks::{use_answer, use_local};
use crate::results::ResultView;
use crate::state::Action;
use crate::widgets::{Button, Icon, facts, meter, pending, scroller, span, table};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub name: TableName,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Schema,
    Sample,
    Partitions,
    Buckets,
    Properties,
    Ddl,
}

#[component]
pub fn TableDetail(Props { name }: &Props) -> Html {
    let env = use_env();
    let local = use_local::<Section>();
    let answer = use_answer(Some(Request::Table { table: name.clone() }));
    let Some(Reply::Table(detail)) = answer.reply() else { return pending(&env, &answer) };
    let view = &detail.table;

    let sections = [
        (Section::Schema, t!(env, "Schema", "表结构"), true),
        // A view's query may be long, and only what is run from the editor can be cancelled.
        (Section::Sample, t!(env, "Sample", "样例数据"), view.kind != TableKind::View),
        (Section::Partitions, t!(env, "Partitions", "分区"), !view.partition_columns.is_empty()),
        (Section::Buckets, t!(env, "Buckets", "分桶"), detail.buckets.is_some()),
        (Section::Properties, t!(env, "Properties", "属性"), true),
        (Section::Ddl, "DDL".into(), true),
    ];
    let (section, label, _) =
        sections.iter().find(|(section, _, there)| *there && *section == *local.get()).unwrap_or(&sections[0]).clone();
    let switch = |(choice, label, there): (Section, AttrValue, bool)| {
        there.then(|| {
            Button::new(label, local.on(move |section, _| *section = choice)).pressed(section == choice).html()
        })
    };
    let content = match (section, &detail.buckets) {
        (Section::Sample, _) => html! { <Sample name={name.clone()} /> },
        (Section::Partitions, _) => html! { <Partitions name={name.clone()} /> },
        (Section::Buckets, Some(buckets)) => scroller("padded", label, bucket_sizes(&env, buckets)),
        (Section::Properties, _) => {
            let location =
                detail.location.iter().map(|location| (t!(env, "Location", "位置"), location.path.clone().into()));
            let properties = detail.properties.iter().map(|(key, value)| (key.clone().into(), value.clone().into()));
            scroller("padded", label, facts(location.chain(properties).collect()))
        }
        (Section::Ddl, _) => scroller("padded", label, html! { <pre lang="en">{&detail.ddl}</pre> }),
        _ => scroller("", label, schema(&env, &view.columns, &view.partition_columns)),
    };

    let mut summary = kind_name(&env, view.kind).to_string();
    if view.kind != TableKind::View {
        summary += &format!(" · {}", detail.format);
    }
    if let Some(Size { files, bytes }) = detail.size {
        summary += &format!(" · {} · {}", figures::counted(&env, files.into(), "file", "个文件"), figures::size(bytes));
    }
    let query = Action::NewScript {
        name: name.name.clone().into(),
        text: format!("SELECT *\nFROM {}\nLIMIT 100;\n", name.quoted()).into(),
    };
    html! {
        <div class="panel">
            <div class="toolbar wrapping">
                <span class="segmented">{for sections.into_iter().filter_map(switch)}</span>
                {span("status", summary)}
                {Button::new(t!(env, "Query", "查询"), env.on(query)).icon(Icon::Code).html()}
            </div>
            if detail.unregistered > 0 { {repair_banner(&env, name)} }
            {content}
        </div>
    }
}

fn schema(env: &Env, columns: &[ColumnView], partition_columns: &[ColumnView]) -> Html {
    let row = |(index, column): (usize, &ColumnView)| {
        let badge = (index >= columns.len()).then(|| span("badge", t!(env, "partition", "分区列")));
        let name = html! { <>{span("code", column.name.clone())}{badge}</> };
        vec![name, span("code muted", column.hive_type.clone()), column.comment.clone().unwrap_or_default().into()]
    };
    let headings = vec![t!(env, "Column", "列"), t!(env, "Type", "类型"), t!(env, "Comment", "注释")];
    table(headings, columns.iter().chain(partition_columns).enumerate().map(row).collect())
}

fn bucket_sizes(env: &Env, Buckets { columns, bytes }: &Buckets) -> Html {
    let (largest, count, columns) = (bytes.iter().copied().max().unwrap_or(0), bytes.len(), columns.join(", "));
    let bar = |(index, bytes): (usize, &u64)| {
        let size = meter(*bytes, largest, figures::size(*bytes).into());
        html! { <>{span("name code", format!("{index:06}_0"))}{size}</> }
    };
    html! {
        <>
            <p>{t!(env, "Rows go to one of {count} files by the hash of {columns}.", "每一行按 {columns} 的哈希值写入 {count} 个文件之一。")}</p>
            <div class="bars">{for bytes.iter().enumerate().take(1024).map(bar)}</div>
        </>
    }
}

#[component]
fn Sample(Props { name }: &Props) -> Html {
    let env = use_env();
    let answer = use_answer(Some(Request::Sample { table: name.clone() }));
    match answer.reply() {
        Some(Reply::Sample(result)) => html! { <ResultView key={result.id.0} result={Shared::new(result.clone())} /> },
        _ => pending(&env, &answer),
    }
}
