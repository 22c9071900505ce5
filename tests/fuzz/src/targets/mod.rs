//! The list of targets.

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
];
