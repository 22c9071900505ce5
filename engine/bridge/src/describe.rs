//! One table of the server's, read from what DESCRIBE and SHOW print.

use skep_protocol::{
    ColumnView, Disk, Location, PartitionPage, PartitionView, Size, TableDetail, TableKind, TableName, TableView,
};
use skep_types::StorageFormat;

use crate::connection::{Cancel, Trouble};
use crate::session::Session;

/// The lines of DESCRIBE FORMATTED that are listed among a table's properties.
const FACTS: [&str; 6] = ["Owner", "CreateTime", "SerDe Library", "Num Buckets", "Bucket Columns", "Sort Columns"];

#[derive(Default)]
struct Description {
    columns: Vec<ColumnView>,
    partition_columns: Vec<ColumnView>,
    /// Such as `Location`.
    facts: Vec<(String, String)>,
    /// The table's and the SerDe's.
    parameters: Vec<(String, String)>,
}

impl Description {
    fn read(rows: &[Vec<String>]) -> Self {
        let (mut described, mut section) = (Self::default(), "");
        for row in rows {
            let [first, second, third] = [0, 1, 2].map(|at| row.get(at).map_or("", |cell| cell.trim()));
            let column = || {
                let comment = Some(third.to_owned()).filter(|comment| !comment.is_empty());
                ColumnView { name: first.into(), hive_type: second.into(), comment }
            };
            let is_detail = matches!(section, "# Detailed Table Information" | "# Storage Information");
            match (section, first) {
                (_, "# col_name") => {}
                _ if first.starts_with("# ") && second.is_empty() => section = first,
                _ if second.is_empty() => {}
                (_, "") if is_detail => described.parameters.push((second.into(), third.into())),
                _ if is_detail => described.facts.push((first.trim_end_matches(':').into(), second.into())),
                (_, "") => {}
                ("", _) => described.columns.push(column()),
                ("# Partition Information", _) => described.partition_columns.push(column()),
                _ => {}
            }
        }
        // Without FORMATTED, partition columns are in both lists.
        described.columns.retain(|column| described.partition_columns.iter().all(|key| key.name != column.name));
        described
    }
}

fn find<'a>(pairs: &'a [(String, String)], key: &str) -> Option<&'a str> {
    pairs.iter().find(|pair| pair.0 == key).map(|pair| pair.1.as_str())
}

/// The table's own, and then its partition columns.
pub fn columns(
    session: &mut Session,
    table: &TableName,
    cancel: &Cancel,
) -> Result<(Vec<ColumnView>, Vec<ColumnView>), Trouble> {
    let described = Description::read(&session.line()?.ask(&format!("DESCRIBE {}", table.quoted()), cancel)?);
    Ok((described.columns, described.partition_columns))
}

pub fn detail(session: &mut Session, table: &TableName, cancel: &Cancel) -> Result<Box<TableDetail>, Trouble> {
    let line = session.line()?;
    let Description { columns, partition_columns, facts, parameters } =
        Description::read(&line.ask(&format!("DESCRIBE FORMATTED {}", table.quoted()), cancel)?);
    let ddl = match line.ask(&format!("SHOW CREATE TABLE {}", table.quoted()), cancel) {
        Ok(lines) => lines.concat().join("\n"),
        // It needs more privileges than DESCRIBE.
        Err(Trouble::Refused(reason)) => format!("-- {reason}"),
        Err(trouble) => return Err(trouble),
    };
    let kind = match find(&facts, "Table Type") {
        _ if ddl.starts_with("CREATE TEMPORARY") => TableKind::Temporary,
        Some("VIRTUAL_VIEW") => TableKind::View,
        Some("EXTERNAL_TABLE") => TableKind::External,
        _ => TableKind::Managed,
    };
    let size = || {
        Some(Size {
            files: find(&parameters, "numFiles")?.parse().ok()?,
            bytes: find(&parameters, "totalSize")?.parse().ok()?,
        })
    };
    let input_format = find(&facts, "InputFormat").unwrap_or_default().into();
    let telling =
        |(key, value): &&(String, String)| FACTS.contains(&key.as_str()) && !matches!(&**value, "-1" | "[]" | "null");
    Ok(Box::new(TableDetail {
        table: TableView { name: table.name.clone(), kind, columns, partition_columns },
        location: find(&facts, "Location").map(|uri| Location::new(Disk::Hdfs, uri)),
        format: skep_views::format_name(&StorageFormat { input_format, ..StorageFormat::text() }),
        // Hive does not see what is put into an external table's directory.
        size: size().filter(|_| kind == TableKind::Managed),
        buckets: None,
        unregistered: 0,
        properties: facts.iter().filter(telling).chain(&parameters).cloned().collect(),
        ddl,
    }))
}

pub fn partitions(session: &mut Session, table: &TableName, cancel: &Cancel) -> Result<Vec<String>, Trouble> {
    Ok(session.line()?.ask(&format!("SHOW PARTITIONS {}", table.quoted()), cancel)?.concat())
}

pub fn page(mut names: Vec<String>, filter: &str, start: u32, count: u32) -> PartitionPage {
    names.retain(|name| name.contains(filter.trim()));
    let total = names.len() as u32;
    let shown = names.into_iter().skip(start as usize).take(count as usize);
    PartitionPage { total, partitions: shown.map(|name| PartitionView { name, directory: None }).collect() }
}
