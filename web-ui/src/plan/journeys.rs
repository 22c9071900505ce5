//! Follows the rows of small jobs: what each mapper sent, what each reducer received, and what it wrote.

use skep_protocol::{Journeys, PlanView, Record, ReducerView, StageView};
use yew::prelude::*;

use crate::dom;
use crate::env::{Env, Shared, use_env};
use crate::hooks::use_local;
use crate::widgets::{Icon, scroller, span};

/// As many as there are `--series` colours.
const COLOURS: u32 = 8;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub plan: Shared<PlanView>,
}

#[component]
pub fn RowJourneys(Props { plan }: &Props) -> Html {
    let env = use_env();
    // A stage, and the record whose key is lit on both sides.
    let followed = use_local::<Option<(usize, usize)>>();
    let stage = |(index, stage): (usize, &StageView)| {
        let journeys = stage.journeys.as_ref()?;
        let key =
            followed.get().filter(|(other, _)| *other == index).and_then(|(_, record)| journeys.records.get(record));
        let onpointerover = followed
            .on(move |followed, event: PointerEvent| *followed = dom::index_at(&event).map(|record| (index, record)));
        Some(
            html! { <><h2>{&stage.name}</h2><div class="journeys" {onpointerover}>{job(&env, journeys, key)}</div></> },
        )
    };
    let legend = t!(
        env,
        "Mappers send key → value pairs. The hash of the key picks the reducer, shown here by colour.",
        "Mapper 发出 键 → 值 对，键的哈希值决定由哪个 Reducer 接收，这里用颜色区分。"
    );
    let content = html! {
        <>
            <p>{legend}</p>
            {for plan.stages.iter().enumerate().filter_map(stage)}
        </>
    };
    scroller("padded", t!(env, "Rows", "数据流向"), content)
}

fn job(env: &Env, Journeys { splits, records, reducers }: &Journeys, followed: Option<&Record>) -> Html {
    let line = |index: usize, other_end: String| {
        let Record { key, value, reducer, .. } = &records[index];
        let value = if key.is_empty() || value.is_empty() { value.clone() } else { format!("→ {value}") };
        let class =
            followed.filter(|followed| followed.key == *key && followed.reducer == *reducer).map(|_| "followed");
        html! {
            <li {class} ~style={colour(*reducer)} data-index={index.to_string()}>
                <b>{key}</b>{span("", value)}{span("muted", other_end)}
            </li>
        }
    };
    let mapper = |(number, files): (usize, &Vec<String>)| {
        let sent = records.iter().enumerate().filter(|(_, record)| record.mapper as usize == number);
        let input =
            if files.is_empty() { t!(env, "rows in memory", "内存中的行") } else { files.join(", ").into() };
        task(
            format!("Mapper {number}"),
            input,
            String::new(),
            sent.map(|(index, record)| line(index, format!("R{}", record.reducer))).collect(),
        )
    };
    let reducer = |(number, ReducerView { received, files }): (usize, &ReducerView)| {
        let lines = received.iter().map(|&index| line(index as usize, format!("M{}", records[index as usize].mapper)));
        let output = match files {
            None => t!(env, "on to the next stage", "交给下一阶段"),
            Some(files) if files.is_empty() => t!(env, "no file", "没有文件"),
            Some(files) => files.join(", ").into(),
        };
        task(format!("Reducer {number}"), format!("→ {output}").into(), colour(number as u32), lines.collect())
    };
    html! {
        <>
            <div>{for splits.iter().enumerate().map(mapper)}</div>
            <div class="shuffle">{"Shuffle"}{Icon::Chevron.html()}</div>
            <div>{for reducers.iter().enumerate().map(reducer)}</div>
        </>
    }
}

fn colour(reducer: u32) -> String {
    format!("--colour:var(--series-{})", reducer % COLOURS)
}

fn task(name: String, files: AttrValue, style: String, lines: Html) -> Html {
    html! { <div class="task" ~style={style}><div><strong>{name}</strong>{span("muted", files)}</div><ul>{lines}</ul></div> }
}
