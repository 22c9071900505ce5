//! Finds what a mistyped name was meant to be.

use crate::{Text, text};

/// The candidate closest to `name`, if one is close enough to be a slip of the hand.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let tolerance = name.chars().count().div_ceil(4).min(4);
    let similar_length =
        candidates.into_iter().filter(|candidate| candidate.len().abs_diff(name.len()) <= 3 * tolerance);
    similar_length
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// A hint that names the [`nearest`] candidate.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Text> {
    nearest(name, candidates).map(|meant| text!("Did you mean {meant}?", "是不是 {meant}？"))
}

/// The name in a hint that [`did_you_mean`] made, for an editor to offer as a fix.
pub fn suggested_name(hint: &Text) -> Option<&str> {
    let (name, _) = hint.en.strip_prefix("Did you mean ")?.split_once('?')?;
    (!name.contains(' ')).then_some(name)
}
