//! The table of all functions.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::{
    Function, aggregates, assertions, binary, collections, conversions, dates, extremes, json, maths, operators,
    refused, session, strings, syntax, tables, url, xml,
};

/// One section of the manual.
pub struct Family {
    pub title: &'static str,
    parts: &'static [&'static [Function]],
}

impl Family {
    pub fn functions(&self) -> impl Iterator<Item = &'static Function> + use<> {
        self.parts.iter().copied().flatten()
    }
}

pub const FAMILIES: &[Family] = &[
    Family { title: "Arithmetic", parts: &[operators::FUNCTIONS] },
    Family { title: "Comparisons", parts: &[syntax::COMPARISONS] },
    Family { title: "Conditionals", parts: &[syntax::CONDITIONALS, extremes::FUNCTIONS, assertions::FUNCTIONS] },
    Family {
        title: "Mathematics",
        parts: &[maths::rounding::FUNCTIONS, maths::elementary::FUNCTIONS, maths::integers::FUNCTIONS],
    },
    Family {
        title: "Strings",
        parts: &[
            strings::letters::FUNCTIONS,
            strings::parts::FUNCTIONS,
            strings::joining::FUNCTIONS,
            strings::search::FUNCTIONS,
            strings::format::FUNCTIONS,
            strings::words::FUNCTIONS,
        ],
    },
    Family { title: "Patterns", parts: &[strings::like::FUNCTIONS, strings::regex::FUNCTIONS] },
    Family {
        title: "Dates and times",
        parts: &[
            dates::parts::FUNCTIONS,
            dates::arithmetic::FUNCTIONS,
            dates::patterns::FUNCTIONS,
            dates::zones::FUNCTIONS,
            dates::truncation::FUNCTIONS,
        ],
    },
    Family {
        title: "Arrays, maps and structs",
        parts: &[
            collections::build::FUNCTIONS,
            collections::read::FUNCTIONS,
            collections::sort::FUNCTIONS,
            collections::unions::FUNCTIONS,
        ],
    },
    Family { title: "JSON, URLs and XML", parts: &[json::FUNCTIONS, url::FUNCTIONS, xml::FUNCTIONS] },
    Family { title: "Conversions", parts: &[binary::codings::FUNCTIONS, conversions::FUNCTIONS] },
    Family {
        title: "Hashes, ciphers and masks",
        parts: &[binary::digests::FUNCTIONS, binary::cipher::FUNCTIONS, strings::mask::FUNCTIONS],
    },
    Family { title: "Table functions", parts: &[tables::FUNCTIONS] },
    Family { title: "Aggregates", parts: aggregates::FAMILIES },
    Family { title: "Window functions", parts: &[syntax::WINDOWS] },
    Family { title: "The session", parts: &[session::FUNCTIONS] },
    Family { title: "Listed by Hive, and refused here", parts: &[refused::FUNCTIONS] },
];

pub fn all() -> impl Iterator<Item = &'static Function> {
    FAMILIES.iter().flat_map(Family::functions)
}

/// By any of its lower-case names.
pub fn find(name: &str) -> Option<&'static Function> {
    static BY_NAME: LazyLock<BTreeMap<&str, &Function>> =
        LazyLock::new(|| all().flat_map(|function| function.names.iter().map(move |&name| (name, function))).collect());
    BY_NAME.get(name).copied()
}
