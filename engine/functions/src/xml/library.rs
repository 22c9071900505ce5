//! XPath's own functions.

use std::ops::RangeInclusive;

use super::evaluate::Value::{Boolean, Nodes, Number, Text};
use super::evaluate::{Focus, Node, Value};

pub type Builtin = for<'a> fn(Focus<'a>, &[Value<'a>]) -> Option<Value<'a>>;

/// The function, and how many arguments it takes.
pub fn find(name: &str) -> Option<(Builtin, RangeInclusive<usize>)> {
    let takes = |counts, builtin: Builtin| Some((builtin, counts));
    match name {
        "last" => takes(0..=0, |focus, _| Some(Number(focus.last as f64))),
        "position" => takes(0..=0, |focus, _| Some(Number(focus.position as f64))),
        "count" => takes(1..=1, |_, it| Some(Number(nodes(it)?.len() as f64))),
        "sum" => takes(1..=1, |_, it| {
            Some(Number(nodes(it)?.iter().fold(0.0, |sum, node| sum + Text(node.text()).number())))
        }),
        "name" | "local-name" => {
            takes(0..=1, |_, it| Some(Text(nodes(it)?.first().map_or("", |node| node.name()).into())))
        }
        "string" => takes(0..=1, |_, it| Some(Text(it[0].text()))),
        "concat" => takes(2..=usize::MAX, |_, it| Some(Text(it.iter().map(Value::text).collect()))),
        "starts-with" => takes(2..=2, |_, it| Some(Boolean(it[0].text().starts_with(&it[1].text())))),
        "contains" => takes(2..=2, |_, it| Some(Boolean(it[0].text().contains(&it[1].text())))),
        "substring-before" => {
            takes(2..=2, |_, it| Some(Text(it[0].text().split_once(&it[1].text()).unwrap_or_default().0.into())))
        }
        "substring-after" => {
            takes(2..=2, |_, it| Some(Text(it[0].text().split_once(&it[1].text()).unwrap_or_default().1.into())))
        }
        "substring" => takes(2..=3, |_, it| Some(Text(substring(it)))),
        "string-length" => takes(0..=1, |_, it| Some(Number(it[0].text().chars().count() as f64))),
        "normalize-space" => {
            takes(0..=1, |_, it| Some(Text(Vec::from_iter(it[0].text().split_ascii_whitespace()).join(" "))))
        }
        "translate" => takes(3..=3, |_, it| Some(Text(translate(it)))),
        "boolean" => takes(1..=1, |_, it| Some(Boolean(it[0].boolean()))),
        "not" => takes(1..=1, |_, it| Some(Boolean(!it[0].boolean()))),
        "true" => takes(0..=0, |_, _| Some(Boolean(true))),
        "false" => takes(0..=0, |_, _| Some(Boolean(false))),
        "number" => takes(0..=1, |_, it| Some(Number(it[0].number()))),
        "floor" => takes(1..=1, |_, it| Some(Number(it[0].number().floor()))),
        "ceiling" => takes(1..=1, |_, it| Some(Number(it[0].number().ceil()))),
        "round" => takes(1..=1, |_, it| Some(Number(round(&it[0])))),
        _ => None,
    }
}

fn nodes<'a, 'b>(arguments: &'b [Value<'a>]) -> Option<&'b [Node<'a>]> {
    if let Nodes(nodes) = &arguments[0] { Some(nodes) } else { None }
}

fn round(value: &Value) -> f64 {
    (value.number() + 0.5).floor()
}

fn substring(arguments: &[Value]) -> String {
    let start = round(&arguments[1]);
    let kept = start..arguments.get(2).map_or(f64::INFINITY, |length| start + round(length));
    arguments[0].text().chars().zip(1..).filter(|&(_, at)| kept.contains(&f64::from(at))).map(|(c, _)| c).collect()
}

fn translate(arguments: &[Value]) -> String {
    let [text, from, to] = [0, 1, 2].map(|at| arguments[at].text());
    text.chars().filter_map(|c| from.chars().position(|it| it == c).map_or(Some(c), |at| to.chars().nth(at))).collect()
}
