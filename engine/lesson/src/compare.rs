//! Compares the rows of an answer with those of the solution.

use std::collections::HashMap;

use skep_driver::Output;
use skep_error::{Text, text};
use skep_protocol::Mistake;
use skep_types::print::cell_to_string;
use skep_types::{Column, HiveType};

const ROWS_SHOWN: usize = 10;

/// With tabs between the values. Equal numbers are written alike, whatever their types and their last digits.
pub fn lines(output: &Output) -> Vec<String> {
    let mut lines = Vec::new();
    for batch in &output.batches {
        let line = |row| {
            batch
                .columns
                .iter()
                .zip(&output.columns)
                .map(|(column, field)| cell(column, &field.ty, row))
                .collect::<Vec<_>>()
                .join("\t")
        };
        lines.extend((0..batch.rows).map(line));
    }
    lines
}

fn cell(column: &Column, ty: &HiveType, row: usize) -> String {
    let text = cell_to_string(column, ty, row);
    match text.parse::<f64>() {
        Ok(number) if ty.is_floating() => format!("{number:.11e}").parse().unwrap_or(number).to_string(),
        Ok(_) if ty.is_decimal() && text.contains('.') => text.trim_end_matches('0').trim_end_matches('.').into(),
        _ => text,
    }
}

/// `what` names the lines, as in "the rows".
pub fn difference(what: &Text, answer: &[String], solution: &[String], in_order: bool) -> Option<Mistake> {
    let (missing, extra) = (left_over(solution, answer), left_over(answer, solution));
    let Text { en, zh } = what;
    if !missing.is_empty() || !extra.is_empty() {
        let (lacks, adds) = (missing.len(), extra.len());
        let message = Text {
            en: format!("{en} differ: {lacks} missing, {adds} extra."),
            zh: format!("{zh}不对：缺少 {lacks} 行，多出 {adds} 行。"),
        };
        let some = |lines: Vec<&String>| lines.into_iter().take(ROWS_SHOWN).cloned().collect();
        return Some(Mistake { message, missing: some(missing), extra: some(extra) });
    }
    let at = answer.iter().zip(solution).position(|(ours, theirs)| ours != theirs).filter(|_| in_order)?;
    let message =
        text!("The rows are right, but not their order, from row {}.", "行都正确，但从第 {} 行起顺序不对。", at + 1);
    Some(Mistake { message, missing: vec![solution[at].clone()], extra: vec![answer[at].clone()] })
}

/// Each of `others` takes away one equal line.
fn left_over<'a>(lines: &'a [String], others: &[String]) -> Vec<&'a String> {
    let mut counts: HashMap<&String, usize> = HashMap::new();
    others.iter().for_each(|line| *counts.entry(line).or_default() += 1);
    lines
        .iter()
        .filter(|line| counts.get_mut(line).filter(|count| **count > 0).map(|count| *count -= 1).is_none())
        .collect()
}
