//! The table of all functions.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::{Function, aggregates, operators};

const FAMILIES: &[&[Function]] = &[operators::FUNCTIONS];

pub fn all() -> impl Iterator<Item = &'static Function> {
    FAMILIES.iter().chain(aggregates::FAMILIES).copied().flatten()
}

/// By any of its lower-case names.
pub fn find(name: &str) -> Option<&'static Function> {
    static BY_NAME: LazyLock<BTreeMap<&str, &Function>> =
        LazyLock::new(|| all().flat_map(|function| function.names.iter().map(move |&name| (name, function))).collect());
    BY_NAME.get(name).copied()
}
