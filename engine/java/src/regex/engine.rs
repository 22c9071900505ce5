//! The three ways to run a pattern, from the fastest to the most general.

use std::ops::Range;

use memchr::memmem::Finder;
use regex_automata::util::primitives::NonMaxUsize;
use regex_automata::{Input, meta};
use skep_error::{Error, Result, text};

use super::translate::Translation;

/// Steps back that one match may take.
const BACKTRACK_LIMIT: usize = 1_000_000;

pub enum Engine {
    Literal(Box<Finder<'static>>),
    /// The automata under `fancy_regex`, used directly because their buffers can be kept between matches.
    Linear {
        regex: meta::Regex,
        cache: Box<meta::Cache>,
        slots: Vec<Option<NonMaxUsize>>,
    },
    Backtracking(Box<fancy_regex::Regex>),
}

impl Engine {
    pub fn new(translation: &Translation, whole: bool) -> Result<Self> {
        if let (Some(literal), false) = (&translation.literal, whole) {
            return Ok(Self::Literal(Box::new(Finder::new(literal).into_owned())));
        }
        let source = if whole { format!(r"\A(?:{})\z", translation.source) } else { translation.source.clone() };
        if translation.backtracks {
            let regex = fancy_regex::RegexBuilder::new(&source).backtrack_limit(BACKTRACK_LIMIT).build();
            return regex.map(|regex| Self::Backtracking(Box::new(regex))).map_err(|_| beyond_reach());
        }
        let regex = meta::Regex::new(&source).map_err(|_| beyond_reach())?;
        let (cache, slots) = (Box::new(regex.create_cache()), vec![None; 2 * (translation.group_count + 1)]);
        Ok(Self::Linear { regex, cache, slots })
    }

    /// Whether there is a match at or after `from`. The fewer `groups` to fill in, the faster.
    pub fn search(&mut self, text: &str, from: usize, groups: &mut [Option<Range<usize>>]) -> Result<bool> {
        crate::interrupt::check()?;
        match self {
            Self::Literal(finder) => {
                let start = finder.find(&text.as_bytes()[from..]).map(|at| from + at);
                groups.fill(start.map(|start| start..start + finder.needle().len()));
                Ok(start.is_some())
            }
            Self::Linear { regex, cache, slots } => {
                let input = Input::new(text).span(from..text.len()).earliest(groups.is_empty());
                if groups.is_empty() {
                    return Ok(regex.search_half_with(cache, &input).is_some());
                }
                let slots = &mut slots[..2 * groups.len()];
                slots.fill(None);
                let found = regex.search_slots_with(cache, &input, slots).is_some();
                for (group, ends) in groups.iter_mut().zip(slots.chunks(2)) {
                    *group = ends[0].zip(ends[1]).map(|(start, end)| start.get()..end.get());
                }
                Ok(found)
            }
            Self::Backtracking(regex) => {
                let captures = regex.captures_from_pos(text, from).map_err(|_| too_much_backtracking())?;
                for (index, group) in groups.iter_mut().enumerate() {
                    *group = captures.as_ref().and_then(|captures| captures.get(index)).map(|found| found.range());
                }
                Ok(captures.is_some())
            }
        }
    }
}

fn beyond_reach() -> Error {
    Error::unsupported("this regular expression").with_hint(text!(
        "It is too large or too deeply nested, or it repeats an assertion.",
        "它太大、嵌套太深，或者对断言使用了量词。"
    ))
}

fn too_much_backtracking() -> Error {
    Error::system(format!("A regular expression backtracked more than {BACKTRACK_LIMIT} times on one value"))
        .with_hint(text!("Avoid a repetition inside a repetition, such as (a+)+.", "请避免量词嵌套，例如 (a+)+。"))
}
