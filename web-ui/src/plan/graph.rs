//! The plan as a graph that pans and zooms, with progress while it runs and real figures afterwards.

use skep_protocol::{OperatorView, Phase, StageView};
use web_sys::Element;
use yew::prelude::*;

use super::layout::{Frame, Layout};
use super::{operators, phase_name};
use crate::env::{Env, Shared, use_env};
use crate::hooks::use_local;
use crate::state::Statement;
use crate::widgets::{Button, Icon, span};
use crate::{dom, figures};

/// Around the graph, in its own units.
const MARGIN: i32 = 16;
/// In percent. Text is hard to read below `LEAST_FITTED`, so a large plan scrolls at first.
const LEAST_ZOOM: i32 = 20;
const LEAST_FITTED: i32 = 72;
const MOST_ZOOM: i32 = 200;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub statement: Shared<Statement>,
    #[prop_or_default]
    pub chosen: Option<u32>,
    #[prop_or_default]
    pub on_choose: Callback<u32>,
}

#[component]
pub fn Graph(Props { statement, chosen, on_choose }: &Props) -> Html {
    let env = use_env();
    let node = use_node_ref();
    let local = use_local::<Option<i32>>();
    let plan = statement.plan.clone().unwrap_or_default();
    let layout = Layout::of(&plan);
    let (width, height) = (layout.width + 2 * MARGIN, layout.height + 2 * MARGIN);

    let fit = local.on(with!([node] move |zoom: &mut Option<i32>, least: i32| {
        let fitting = |frame: Element| (frame.client_width() * 100 / width).min(frame.client_height() * 100 / height);
        *zoom = node.cast().map(|frame| fitting(frame).clamp(least, 100));
    }));
    use_effect_with((), with!([fit] move |()| fit.emit(LEAST_FITTED)));
    use_effect_with(*chosen, with!([node] move |_: &_| dom::reveal(dom::find(&node, "[aria-pressed=true]"))));
    let zoom_by = local.on(|zoom, step: i32| *zoom = Some((zoom.unwrap_or(100) + step).clamp(LEAST_ZOOM, MOST_ZOOM)));
    let onwheel = with!([zoom_by] move |event: WheelEvent| {
        if event.ctrl_key() {
            event.prevent_default();
            zoom_by.emit((-event.delta_y() as i32).clamp(-10, 10));
        }
    });
    // Fingers and keys pan by scrolling; a mouse may also drag.
    let onpointermove = with!([node] move |event: PointerEvent| {
        if let Some(frame) = node.cast::<Element>().filter(|_| event.buttons() == 1 && event.pointer_type() == "mouse") {
            frame.scroll_by_with_x_and_y((-event.movement_x()).into(), (-event.movement_y()).into());
        }
    });
    let onclick = super::choose_on_click(on_choose.clone());

    let zoom = local.get().unwrap_or(100);
    let most_rows =
        operators(&plan).filter_map(|operator| operator.counters).map(|counters| counters.rows).max().unwrap_or(0);
    let arrow = |(d, crossing): (String, bool)| html! { <path {d} class={crossing.then_some("crossing")} /> };
    html! {
        <div class="graph">
            <div ref={node} class="scroller" role="group" aria-label={t!(env, "Plan graph", "执行计划图")} tabindex="0"
                {onwheel} {onpointermove} {onclick}>
                <div class="extent" ~style={format!("width:{}px;height:{}px", width * zoom / 100, height * zoom / 100)}>
                    <div class="canvas" ~style={format!("transform:scale({zoom}%) translate({MARGIN}px,{MARGIN}px)")}>
                        {for layout.stages.iter().map(|(stage, frame)| stage_box(stage, frame))}
                        {for layout.phases.iter().map(|(stage, phase, frame)| phase_heading(&env, statement, stage, *phase, frame))}
                        <svg aria-hidden="true">{for layout.arrows().into_iter().map(arrow)}</svg>
                        {for layout.cards.iter().map(|(operator, frame)| card(&env, operator, frame, most_rows, *chosen))}
                    </div>
                </div>
            </div>
            <div class="zoom segmented">
                {Button::new(t!(env, "Zoom out", "缩小"), zoom_by.reform(|_| -15)).only(Icon::Minus).html()}
                {Button::new(t!(env, "Fit", "适应窗口"), fit.reform(|_| LEAST_ZOOM)).only(Icon::Fit).html()}
                {Button::new(t!(env, "Zoom in", "放大"), zoom_by.reform(|_| 15)).only(Icon::Plus).html()}
            </div>
        </div>
    }
}

fn stage_box(stage: &StageView, frame: &Frame) -> Html {
    let kind = span("kind", stage.kind.replace("Map Reduce Local", "Local"));
    html! { <div class="stage" ~style={frame.style()} lang="en"><strong>{&stage.name}</strong>{" "}{kind}</div> }
}

fn phase_heading(env: &Env, statement: &Statement, stage: &StageView, phase: Phase, frame: &Frame) -> Html {
    let tasks: Vec<_> = stage.tasks.iter().filter(|task| task.phase == phase).collect();
    let progress =
        statement.progress.iter().find(|progress| progress.stage == stage.name).filter(|_| statement.is_running());
    let figure = match progress {
        Some(progress) => {
            format!("{}%", if phase == Phase::Reduce { progress.reduce_percent } else { progress.map_percent })
        }
        None if tasks.is_empty() => String::new(),
        None => {
            let (started, finished) = tasks
                .iter()
                .fold((f64::MAX, 0f64), |(first, last), task| (first.min(task.started), last.max(task.finished)));
            format!(
                "{} · {}",
                figures::counted(env, tasks.len() as u64, "task", "个任务"),
                figures::duration(finished - started)
            )
        }
    };
    html! {
        <div class={classes!("phase", super::phase_class(phase), progress.map(|_| "live"))} ~style={frame.style()}>
            <strong>{phase_name(env, phase)}</strong>{span("figure", figure)}
        </div>
    }
}

fn card(env: &Env, operator: &OperatorView, frame: &Frame, most_rows: u64, chosen: Option<u32>) -> Html {
    let details: Vec<String> = operator.details.iter().map(|(key, value)| format!("{key}: {value}")).collect();
    let rows = operator.counters.map_or(0, |counters| counters.rows);
    let style = format!("{};--share:{}", frame.style(), figures::percent(rows as f64, most_rows as f64));
    html! {
        <button type="button" class={classes!("card", super::phase_class(operator.phase))} ~style={style} title={details.join("\n")}
            data-index={operator.id.to_string()} aria-pressed={dom::aria(chosen == Some(operator.id))}>
            <span class="name" lang="en">{operator.name.trim_end_matches(" Operator")}</span>
            {for operator.counters.map(|counters| span("rows", figures::rows(env, counters.rows)))}
            {span("gist", operator.gist.clone())}
            {for operator.counters.and_then(|counters| counters.bytes).map(|bytes| span("bytes", figures::size(bytes)))}
        </button>
    }
}
