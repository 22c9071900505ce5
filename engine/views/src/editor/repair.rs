//! Fixes for a whole script that was typed with a Chinese input method or pasted from a console.

use skep_error::{Text, text};
use skep_parser::ascii_for;
use skep_protocol::Fix;

use super::Positions;
use super::scan::{Place, places};

fn fix(label: Text, script: &str, edits: Vec<(std::ops::Range<usize>, String)>) -> Option<Fix> {
    let mut positions = Positions::new(script);
    let replacements: Vec<_> = edits.into_iter().map(|(bytes, text)| (positions.range(&bytes), text)).collect();
    (!replacements.is_empty()).then_some(Fix { label, replacements })
}

pub fn punctuation(script: &str) -> Option<Fix> {
    let code = places(script)
        .filter(|(_, character, place)| matches!(place, Place::Code | Place::Quote) && !character.is_ascii());
    let edits = code.filter_map(|(offset, character, _)| {
        let is_blank = character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}');
        let ascii = ascii_for(character).or(is_blank.then_some(' '))?;
        Some((offset..offset + character.len_utf8(), ascii.to_string()))
    });
    fix(text!("Use ASCII punctuation", "改用英文标点"), script, edits.collect())
}

pub fn prompts(script: &str) -> Option<Fix> {
    let (mut edits, mut offset, mut continuing) = (Vec::new(), 0, false);
    for line in script.split_inclusive('\n') {
        let prompt =
            line.split_once('>').map(|(before, _)| before).filter(|before| is_prompt(before.trim(), continuing));
        if let Some(prompt) = prompt {
            let length = prompt.len() + 1 + usize::from(line[prompt.len() + 1..].starts_with(' '));
            edits.push((offset..offset + length, String::new()));
        }
        continuing = prompt.is_some();
        offset += line.len();
    }
    fix(text!("Remove the prompts", "删除提示符"), script, edits)
}

/// A bare `>` is a prompt only on the line after another.
fn is_prompt(words: &str, continuing: bool) -> bool {
    let is_hive = words
        .strip_prefix("hive")
        .map(str::trim)
        .is_some_and(|rest| rest.is_empty() || (rest.starts_with('(') && rest.ends_with(')')));
    let is_beeline =
        words == "beeline" || words.trim_start_matches(|first: char| first.is_ascii_digit()).starts_with(": jdbc:");
    is_hive || is_beeline || (continuing && words.chars().all(|character| matches!(character, '.' | ' ')))
}
