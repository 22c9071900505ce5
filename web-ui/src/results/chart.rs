//! Bar, line and pie charts of a result's first rows: one column for labels, and one for values.

use skep_protocol::{Arrangement, Reply, Request, ResultSummary, Window};
use yew::prelude::*;

use crate::env::{Env, Shared, use_env};
use crate::figures::percent;
use crate::hooks::{use_answer, use_local};
use crate::widgets::{Icon, choice, empty, pending, scroller, span};

const MOST_POINTS: u32 = 200;
/// As many as there are `--series` colours. Smaller slices share the last.
const MOST_SLICES: usize = 8;
const MOST_LABELS: usize = 16;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub result: Shared<ResultSummary>,
    pub arrangement: Arrangement,
}

#[derive(Default)]
struct View {
    kind: usize,
    labels: usize,
    values: Option<usize>,
}

struct Point<'a> {
    label: &'a str,
    printed: &'a str,
    value: f64,
}

#[component]
pub fn Chart(Props { result, arrangement }: &Props) -> Html {
    let env = use_env();
    let local = use_local::<View>();
    let view = local.get();
    let window = Window { rows: 0..MOST_POINTS, columns: 0..result.columns.len() as u32 };
    let answer = use_answer(Some(Request::Rows { result: result.id, arrangement: arrangement.clone(), window }));
    let Some(Reply::Rows(rows)) = answer.reply() else { return pending(&env, &answer) };

    let numeric: Vec<usize> = (0..result.columns.len()).filter(|&column| result.columns[column].is_numeric()).collect();
    let values = view.values.unwrap_or(numeric.len() - 1);
    let points: Vec<Point> = (rows.cells.iter())
        .filter_map(|row| {
            let printed = row[numeric[values]].as_deref()?;
            let value = js_sys::parse_float(printed);
            value.is_finite().then_some(Point { label: row[view.labels].as_deref().unwrap_or("NULL"), printed, value })
        })
        .collect();
    let drawing = match view.kind {
        2 if points.iter().any(|point| point.value > 0.0) => pie(&env, &points),
        kind @ (0 | 1) if !points.is_empty() => plot(&points, kind == 1),
        _ => empty(
            Icon::Chart,
            t!(env, "Nothing to draw", "没有可绘制的数据"),
            t!(env, "Choose another column of values.", "请另选一个数值列。"),
        ),
    };

    let name = |column: usize| AttrValue::from(result.columns[column].name.clone());
    let kinds = vec![t!(env, "Bar", "柱状图"), t!(env, "Line", "折线图"), t!(env, "Pie", "饼图")];
    html! {
        <div class="panel">
            <div class="toolbar wrapping">
                {choice(t!(env, "Kind", "类型"), kinds, view.kind, local.on(|view, kind| view.kind = kind))}
                {choice(t!(env, "Labels", "标签"), (0..result.columns.len()).map(name).collect(), view.labels,
                    local.on(|view, at| view.labels = at))}
                {choice(t!(env, "Values", "数值"), numeric.iter().copied().map(name).collect(), values,
                    local.on(|view, at| view.values = Some(at)))}
                if rows.total > MOST_POINTS { {span("status", t!(env, "First {MOST_POINTS} rows", "仅显示前 {MOST_POINTS} 行"))} }
            </div>
            {scroller("chart", t!(env, "Chart", "图表"), drawing)}
        </div>
    }
}

/// Round values, 1, 2 or 5 times a power of ten apart, that span zero and all of `values`.
fn ticks(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let (low, high) = values.fold((0f64, 0f64), |(low, high), value| (low.min(value), high.max(value)));
    let high = if high - low < f64::MIN_POSITIVE { 1.0 } else { high };
    let rough = high / 5.0 - low / 5.0;
    let power = 10f64.powi(rough.log10().floor() as i32);
    let step =
        [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|step| *step >= rough).unwrap_or(10.0 * power);
    ((low / step).floor() as i32..=(high / step).ceil() as i32).map(|count| f64::from(count) * step).collect()
}

fn plot(points: &[Point], line: bool) -> Html {
    let ticks = ticks(points.iter().map(|point| point.value));
    let (low, high) = (ticks[0], ticks[ticks.len() - 1]);
    let down = |value: f64| percent(high - value, high - low);
    let across = |index: usize| percent(index as f64 + 0.5, points.len() as f64);
    let tick = |tick: &f64| {
        let precise = js_sys::Number::from(*tick).to_precision(12).map(String::from).unwrap_or_default();
        let words = String::from(js_sys::Number::from(js_sys::parse_float(&precise)).to_locale_string("en"));
        html! { <div class="tick" ~style={format!("top:{}", down(*tick))}><span>{words}</span></div> }
    };
    let every = points.len().div_ceil(MOST_LABELS);
    let mark = |(index, point): (usize, &Point)| {
        let (top, height) =
            (down(if line { point.value } else { point.value.max(0.0) }), percent(point.value.abs(), high - low));
        let words = format!("{}: {}", point.label, point.printed);
        html! {
            <div class="point" role="img" title={words.clone()} aria-label={words}>
                <span class={if line { "dot" } else { "bar" }} ~style={format!("top:{top};--height:{height}")} />
                if index.is_multiple_of(every) { {span("label", point.label.to_owned())} }
            </div>
        }
    };
    let corners = points.iter().enumerate().map(|(index, point)| format!("{},{} ", across(index), down(point.value)));
    html! {
        <div class="plot" ~style={format!("--every:{every};--labels:{}", points.len().min(MOST_LABELS))}>
            {for ticks.iter().map(tick)}
            if line {
                <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                    <polyline points={corners.collect::<String>().replace('%', "")} />
                </svg>
            }
            {for points.iter().enumerate().map(mark)}
        </div>
    }
}

fn pie(env: &Env, points: &[Point]) -> Html {
    let others = t!(env, "Others", "其他");
    let mut slices: Vec<(&str, f64)> = Vec::new();
    for point in points.iter().filter(|point| point.value > 0.0) {
        slices.insert(slices.partition_point(|slice| slice.1 >= point.value), (point.label, point.value));
    }
    let total: f64 = slices.iter().map(|slice| slice.1).sum();
    if slices.len() > MOST_SLICES {
        let rest = slices.drain(MOST_SLICES - 1..).map(|slice| slice.1).sum();
        slices.push((&others, rest));
    }
    let mut reached = 0.0;
    let stops = slices.iter().enumerate().map(|(index, (_, value))| {
        reached += value;
        format!("var(--series-{index}) 0 {}", percent(reached, total))
    });
    let style = format!("background:conic-gradient({})", stops.collect::<Vec<_>>().join(","));
    let entry = |(index, (label, value)): (usize, &(&str, f64))| {
        html! { <li ~style={format!("--colour:var(--series-{index})")}>{*label}{span("share", percent(*value, total))}</li> }
    };
    html! { <div class="pie"><div class="disc" ~style={style} /><ul>{for slices.iter().enumerate().map(entry)}</ul></div> }
}

#[cfg(test)]
mod tests {
    use super::ticks;

    #[test]
    fn ticks_are_round_and_include_zero() {
        assert_eq!(ticks([12.0, 87.0].into_iter()), [0.0, 20.0, 40.0, 60.0, 80.0, 100.0]);
        assert_eq!(ticks([-3.0, 4.0].into_iter()), [-4.0, -2.0, 0.0, 2.0, 4.0]);
        assert!(ticks([0.0].into_iter()).len() > 1);
    }
}
