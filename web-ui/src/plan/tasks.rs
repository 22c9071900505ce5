//! When each worker ran each task, and how evenly rows fell on the reducers.

use skep_protocol::{PlanView, StageView};
use yew::prelude::*;

use super::{phase_class, phase_name};
use crate::env::Env;
use crate::figures::{self, percent};
use crate::widgets::{meter, scroller, span};

/// Past this, only the fullest reducers get a bar.
const MOST_BARS: usize = 64;

pub fn tasks(env: &Env, plan: &PlanView) -> Html {
    let tasks = || plan.stages.iter().flat_map(|stage| stage.tasks.iter().map(move |task| (stage, task)));
    let end = tasks().map(|(_, task)| task.finished).fold(0.0, f64::max);
    let workers = tasks().map(|(_, task)| task.worker + 1).max().unwrap_or(0);
    let lane = |worker: u32| {
        let bars = tasks().filter(|(_, task)| task.worker == worker).map(|(stage, task)| {
            let time = task.finished - task.started;
            let words = format!("{} {}, {}", stage.name, phase_name(env, task.phase), figures::duration(time));
            let style = format!("left:{};width:{}", percent(task.started, end), percent(time, end));
            html! { <span class={phase_class(task.phase)} ~style={style} title={words.clone()}>{words}</span> }
        });
        html! { <>{span("name", t!(env, "Worker {}", "工作线程 {}", worker + 1))}<div class="lane">{for bars}</div></> }
    };
    let content = html! {
        <>
            <h2>{t!(env, "Tasks on each worker", "各工作线程上的任务")}</h2>
            <div class="bars">
                {for (0..workers).map(lane)}
                <div class="axis">{span("", "0")}{span("", figures::duration(end))}</div>
            </div>
            {for plan.stages.iter().filter(|stage| !stage.reducer_rows.is_empty()).map(|stage| reducers(env, stage))}
        </>
    };
    scroller("padded tasks", t!(env, "Tasks", "任务"), content)
}

fn reducers(env: &Env, stage: &StageView) -> Html {
    let rows = &stage.reducer_rows;
    let (most, total) = (rows.iter().copied().max().unwrap_or(0), rows.iter().sum::<u64>());
    let skewed = most * rows.len() as u64 * 2 > total * 3;
    let share = percent(most as f64, total as f64);
    let shown = |(_, count): &(usize, &u64)| {
        rows.len() <= MOST_BARS || rows.iter().filter(|other| other > count).count() < MOST_BARS
    };
    let bar = |(index, count): (usize, &u64)| {
        html! { <>{span("name", format!("Reducer {index}"))}{meter(*count, most, figures::rows(env, *count))}</> }
    };
    html! {
        <>
            <h2>
                {t!(env, "{}: rows into each reducer", "{}：各 Reducer 收到的行数", stage.name)}
                if skewed { {span("badge warning", t!(env, "Skewed: one has {share}", "数据倾斜：其中一个占 {share}"))} }
            </h2>
            <div class="bars reduce">{for rows.iter().enumerate().filter(shown).take(MOST_BARS).map(bar)}</div>
        </>
    }
}
