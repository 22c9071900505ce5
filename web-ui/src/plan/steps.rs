//! A step-through of compilation, which marks the lines that each optimizer rule changed.

use skep_protocol::PlanView;
use yew::prelude::*;

use crate::env::{Shared, use_env};
use crate::hooks::use_local;
use crate::widgets::{Button, scroller};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub plan: Shared<PlanView>,
}

#[component]
pub fn Steps(Props { plan }: &Props) -> Html {
    let env = use_env();
    let local = use_local::<usize>();
    let current = *local.get();
    let Some(step) = plan.steps.get(current) else { return Html::default() };
    let before = if step.rewrite { &plan.steps[current.saturating_sub(1)].tree } else { &step.tree };

    let item = |(index, step): (usize, &skep_protocol::PlanStep)| {
        let button = Button::new(env.say(&step.title), local.on(move |current, _| *current = index));
        html! { <li>{button.look("quiet").pressed(index == current).html()}</li> }
    };
    let line = |(change, text): (Change, &str)| match change {
        Change::Kept => html! { <div>{text}</div> },
        Change::Added => html! { <ins>{text}</ins> },
        Change::Removed => html! { <del>{text}</del> },
    };
    let tree = html! {
        <>
            <p>{env.say(&step.purpose)}</p>
            <div class="tree-text" lang="en">{for differences(before, &step.tree).into_iter().map(line)}</div>
        </>
    };
    html! {
        <>
            <ol class="steps">{for plan.steps.iter().enumerate().map(item)}</ol>
            {scroller("padded", env.say(&step.title), tree)}
        </>
    }
}

#[derive(Debug, PartialEq)]
enum Change {
    Kept,
    Added,
    Removed,
}

/// Pairs each new line with the next old one that differs only in depth, looking a little way ahead.
fn differences<'a>(before: &'a str, after: &'a str) -> Vec<(Change, &'a str)> {
    const REACH: usize = 40;
    let (old, new): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    let (mut old, mut new) = (&old[..], &new[..]);
    let distance = |line: &str, lines: &[&str]| lines.iter().take(REACH).position(|other| other.trim() == line.trim());
    let mut lines = Vec::new();
    while !old.is_empty() || !new.is_empty() {
        let old_returns = old.first().map(|line| distance(line, new));
        let new_was_at = new.first().and_then(|line| distance(line, old));
        let change = match (old_returns, new_was_at) {
            (Some(Some(0)), _) => Change::Kept,
            (Some(None), _) => Change::Removed,
            (Some(Some(later)), Some(earlier)) if earlier <= later => Change::Removed,
            _ => Change::Added,
        };
        let (gone, come) = (usize::from(change != Change::Added), usize::from(change != Change::Removed));
        lines.push((change, if come == 1 { new[0] } else { old[0] }));
        (old, new) = (&old[gone..], &new[come..]);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::Change::*;

    #[test]
    fn a_pushed_filter_is_the_only_line_that_moves() {
        let lines = super::differences("Filter\n Join\n  Scan a\n  Scan b", "Join\n Scan a\n Filter\n  Scan b");
        assert_eq!(
            lines,
            [(Removed, "Filter"), (Kept, "Join"), (Kept, " Scan a"), (Added, " Filter"), (Kept, "  Scan b")]
        );
    }
}
