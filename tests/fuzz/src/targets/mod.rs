//! The list of targets.

mod formats;
mod hql;
mod lesson;
mod shell;
mod wizard;
mod workspace;

use crate::Target;

pub const TARGETS: &[Target] = &[
    Target { name: "hql", seeds: hql::seeds, check: hql::run, rounds: 400 },
    Target { name: "editor", seeds: hql::seeds, check: hql::edit, rounds: 300 },
    Target { name: "shell", seeds: shell::seeds, check: shell::check, rounds: 400 },
    Target { name: "lesson", seeds: lesson::seeds, check: lesson::check, rounds: 60 },
    Target { name: "wizard", seeds: wizard::seeds, check: wizard::check, rounds: 200 },
    Target { name: "workspace", seeds: workspace::seeds, check: workspace::check, rounds: 100 },
    Target { name: "orc", seeds: || formats::ORC.seeds(), check: |file| formats::ORC.check(file), rounds: 500 },
    Target {
        name: "parquet",
        seeds: || formats::PARQUET.seeds(),
        check: |file| formats::PARQUET.check(file),
        rounds: 500,
    },
    Target { name: "avro", seeds: || formats::AVRO.seeds(), check: |file| formats::AVRO.check(file), rounds: 500 },
    Target {
        name: "sequencefile",
        seeds: || formats::SEQUENCE.seeds(),
        check: |file| formats::SEQUENCE.check(file),
        rounds: 500,
    },
    Target { name: "rcfile", seeds: || formats::RC.seeds(), check: |file| formats::RC.check(file), rounds: 500 },
    Target { name: "text", seeds: || formats::TEXT.seeds(), check: |file| formats::TEXT.check(file), rounds: 500 },
];
