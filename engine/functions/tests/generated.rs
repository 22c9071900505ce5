//! The files that are made from the declarations. `UPDATE=1 cargo test -p skep-functions` rewrites them.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use skep_functions::{FAMILIES, Function, all};

const INTRODUCTION: &str = "\
# Functions

`SHOW FUNCTIONS` lists these, and `DESCRIBE FUNCTION [EXTENDED] name` prints the same help in English or Chinese.
Unless its line says otherwise, a scalar function gives NULL if an argument is NULL. In the results below, a comma
separates columns and a semicolon rows.

This page and `tests/scripts/functions/examples.hql`, which runs its examples, are generated from the declarations in
`engine/functions`. To refresh both, run `UPDATE=1 cargo test -p skep-functions`.

[reliability.md](reliability.md#limits) has the limits on results and patterns.
";

fn check_or_update(path: &str, expected: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&file, expected).unwrap();
    }
    let is_current = std::fs::read_to_string(&file).is_ok_and(|text| text == expected);
    assert!(is_current, "{path} is stale: run `UPDATE=1 cargo test -p skep-functions`");
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn table_row(Function { names, usage, help: [help, _], examples, .. }: &Function) -> String {
    let synonyms = Vec::from_iter(names[1..].iter().map(|name| code(name))).join(", ");
    let synonyms = if synonyms.is_empty() { synonyms } else { format!(" Also {synonyms}.") };
    let example = |(query, result): &(&str, &str)| {
        format!("{} → {}", code(query), code(&result.replace('\t', ", ").replace('\n', "; ")))
    };
    let cells = [code(usage), format!("{help}{synonyms}"), Vec::from_iter(examples.iter().map(example)).join("<br>")];
    format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
}

#[test]
fn the_manual_is_current() {
    let mut page = String::from(INTRODUCTION);
    for family in FAMILIES {
        write!(page, "\n## {}\n\n| Usage | Meaning | Example |\n|---|---|---|\n", family.title).unwrap();
        page.extend(family.functions().map(table_row));
    }
    check_or_update("docs/functions.md", &page);
}

#[test]
fn the_script_of_examples_is_current() {
    let mut script = String::from("-- Generated from the declarations by `UPDATE=1 cargo test -p skep-functions`.\n");
    for (query, result) in all().flat_map(|function| function.examples) {
        writeln!(script, "select {query};").unwrap();
        script.extend(result.lines().map(|line| format!("--> {line}\n")));
    }
    check_or_update("tests/scripts/functions/examples.hql", &script);
}

#[test]
fn no_name_is_declared_twice() {
    let mut seen = BTreeSet::new();
    for name in all().flat_map(|function| function.names) {
        assert!(seen.insert(name), "{name}");
    }
}
