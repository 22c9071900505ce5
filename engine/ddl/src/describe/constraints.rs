//! A table's constraints, in the two ways that DESCRIBE shows them.

use skep_metastore::{Constraint, ConstraintKind, Metastore, Table};

use super::formatted::field;
use crate::java_text::join;
use crate::listing::padded;

const TITLES: [&str; 6] = [
    "Primary Key",
    "Foreign Keys",
    "Unique Constraints",
    "Not Null Constraints",
    "Default Constraints",
    "Check Constraints",
];

/// The kinds that the table has, in Hive's order, each with its title.
fn sections(table: &Table) -> Vec<(&'static str, Vec<&Constraint>)> {
    let rank = |constraint: &Constraint| match constraint.kind {
        ConstraintKind::PrimaryKey => 0,
        ConstraintKind::ForeignKey { .. } => 1,
        ConstraintKind::Unique => 2,
        ConstraintKind::NotNull => 3,
        ConstraintKind::Default(_) => 4,
        ConstraintKind::Check(_) => 5,
    };
    let members = |index| table.constraints.iter().filter(|constraint| rank(constraint) == index).collect::<Vec<_>>();
    TITLES
        .into_iter()
        .enumerate()
        .map(|(index, title)| (title, members(index)))
        .filter(|(_, found)| !found.is_empty())
        .collect()
}

/// For each column of a constraint, what is said about it, as labels and values.
fn details(
    metastore: &Metastore,
    constraint: &Constraint,
    check_label: &'static str,
) -> Vec<Vec<(&'static str, String)>> {
    let detail = |index: usize| {
        let column = ("Column Name", constraint.columns.get(index).map_or("null", String::as_str).to_owned());
        let sequence = ("Key Sequence", (index + 1).to_string());
        match &constraint.kind {
            ConstraintKind::ForeignKey { parent, parent_columns } => {
                let parent =
                    metastore.permanent_tables().find(|table| table.id == *parent).map(|table| table.full_name());
                let referenced = format!("{}.{}", parent.unwrap_or_default(), parent_columns[index]);
                vec![("Parent Column Name", referenced), column, sequence]
            }
            ConstraintKind::Default(value) => vec![column, ("Default Value", value.clone())],
            ConstraintKind::Check(condition) => vec![column, (check_label, condition.clone())],
            _ => vec![column, sequence],
        }
    };
    (0..constraint.columns.len().max(1)).map(detail).collect()
}

pub fn formatted(metastore: &Metastore, table: &Table) -> Vec<String> {
    let mut lines = Vec::from_iter((!table.constraints.is_empty()).then(|| "\n# Constraints".to_owned()));
    for (title, constraints) in sections(table) {
        lines.extend([format!("\n# {title}"), field("Table:", &table.full_name())]);
        for constraint in constraints {
            lines.push(field("Constraint Name:", &constraint.name));
            let names: Vec<&str> = constraint.columns.iter().map(String::as_str).collect();
            match constraint.kind {
                ConstraintKind::PrimaryKey => {
                    lines.push(padded(&["Column Names:", &join(names.iter().map(|name| padded(&[name])), "\t")]));
                    continue;
                }
                ConstraintKind::NotNull => lines.push(field("Column Name:", &names.concat())),
                _ => lines.extend(details(metastore, constraint, "Check Value").iter().map(|pairs| {
                    join(pairs.iter().map(|(label, value)| padded(&[&format!("{label}:{value}")])), "\t")
                })),
            }
            lines.push(String::new());
        }
    }
    lines
}

pub fn extended(metastore: &Metastore, table: &Table) -> Vec<String> {
    let braced = |constraint: &&Constraint| {
        let described = |pairs: &Vec<(&str, String)>| {
            format!("({})", join(pairs.iter().map(|(label, value)| format!("{label}: {value}")), ", "))
        };
        let columns = match constraint.kind {
            ConstraintKind::NotNull => format!("Column Name: {}", constraint.columns.concat()),
            _ => join(details(metastore, constraint, "Check Expression ").iter().map(described), ", "),
        };
        format!("{{Constraint Name: {}, {columns}}}", constraint.name)
    };
    let line = |(title, constraints): (&str, Vec<&Constraint>)| match constraints[..] {
        [Constraint { kind: ConstraintKind::PrimaryKey, name, columns, .. }] => {
            format!("{title} for {}:[{}], Constraint Name: {name}", table.full_name(), columns.join(","))
        }
        _ => format!("{title} for {}:[ {}]", table.full_name(), join(constraints.iter().map(braced), ", ")),
    };
    let mut lines: Vec<String> = sections(table).into_iter().map(line).collect();
    if let Some(first) = lines.first_mut() {
        first.insert_str(0, "Constraints\t");
    }
    lines
}
