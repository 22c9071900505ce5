//! The clauses of CREATE TABLE. SHOW CREATE TABLE will not do: like Hive's, it leaves names unquoted and constraints out.

use skep_error::Result;
use skep_metastore::{Bucketing, Column, Constraint, ConstraintKind, Parameters, Skew, Table, TableKind, statistics};
use skep_types::StorageFormat;

use super::spelling::{code, hive_type, list, literal, name, names, table_name};

/// Without its LOCATION and TBLPROPERTIES.
pub fn table(table: &Table) -> Result<String> {
    let external = if table.kind == TableKind::External { "EXTERNAL " } else { "" };
    let defined = |column: &Column| constrained_column(column, column_rules(table, column)?.first());
    let mut entries = table.storage.columns.iter().map(defined).collect::<Result<Vec<_>>>()?;
    for constraint in &table.constraints {
        let columns = names(&constraint.columns)?;
        let rule = match &constraint.kind {
            ConstraintKind::PrimaryKey => format!("PRIMARY KEY ({columns})"),
            ConstraintKind::Unique => format!("UNIQUE ({columns})"),
            ConstraintKind::Check(condition) if constraint.columns.len() != 1 => {
                format!("CHECK ({})", code(condition)?)
            }
            _ => continue,
        };
        entries.push(self::constraint(constraint, &rule)?);
    }
    let mut text = format!("CREATE {external}TABLE {} (\n  {}\n)", table_name(table)?, entries.join(",\n  "));
    text += &comment("\n", table.parameter("comment"));
    if table.is_partitioned() {
        text += &format!("\nPARTITIONED BY ({})", list(&table.partition_columns, defined)?);
    }
    if let Some(bucketing) = &table.storage.bucketing {
        text += &format!("\n{}", buckets(bucketing)?);
    }
    if let Some(Skew { columns, values, .. }) = &table.storage.skew {
        // STORED AS DIRECTORIES is left out, as the files are not laid out that way.
        let key = |key: &Vec<String>| {
            let values = list(key, |value| Ok(literal(value)))?;
            Ok(if key.len() > 1 { format!("({values})") } else { values })
        };
        text += &format!("\nSKEWED BY ({}) ON ({})", names(columns)?, list(values, key)?);
    }
    Ok(text + &format(&table.storage.format))
}

pub fn column(column: &Column) -> Result<String> {
    constrained_column(column, None)
}

/// A definition holds one constraint. Each further one needs a statement, which follows `ALTER TABLE t`.
pub fn further_constraints(table: &Table) -> Result<Vec<String>> {
    let mut changes = Vec::new();
    for column in &table.storage.columns {
        for rule in column_rules(table, column)?.iter().skip(1) {
            changes.push(format!("CHANGE {} {}", name(&column.name)?, constrained_column(column, Some(rule))?));
        }
    }
    Ok(changes)
}

fn constrained_column(column: &Column, rule: Option<&String>) -> Result<String> {
    let rule = rule.map(|rule| format!(" {rule}")).unwrap_or_default();
    let comment = comment(" ", column.comment.as_deref());
    Ok(format!("{} {}{rule}{comment}", name(&column.name)?, hive_type(&column.ty)?))
}

fn column_rules(table: &Table, column: &Column) -> Result<Vec<String>> {
    let mut rules = Vec::new();
    for one in table.constraints.iter().filter(|constraint| constraint.columns == [column.name.as_str()]) {
        let rule = match &one.kind {
            ConstraintKind::NotNull => "NOT NULL".into(),
            ConstraintKind::Default(value) => format!("DEFAULT {}", code(value)?),
            ConstraintKind::Check(condition) => format!("CHECK ({})", code(condition)?),
            _ => continue,
        };
        rules.push(constraint(one, &rule)?);
    }
    Ok(rules)
}

pub fn constraint(constraint: &Constraint, rule: &str) -> Result<String> {
    let state = if constraint.enabled { "ENABLE" } else { "DISABLE" };
    let reliance = if constraint.rely { "RELY" } else { "NORELY" };
    Ok(format!("CONSTRAINT {} {rule} {state} NOVALIDATE {reliance}", name(&constraint.name)?))
}

pub fn comment(before: &str, comment: Option<&str>) -> String {
    comment.map(|comment| format!("{before}COMMENT {}", literal(comment))).unwrap_or_default()
}

pub fn buckets(Bucketing { count, columns, sorted_by }: &Bucketing) -> Result<String> {
    let order = list(sorted_by, |sort| Ok(name(&sort.name)? + if sort.ascending { " ASC" } else { " DESC" }))?;
    let sorted = if order.is_empty() { order } else { format!(" SORTED BY ({order})") };
    Ok(format!("CLUSTERED BY ({}){sorted} INTO {count} BUCKETS", names(columns)?))
}

pub fn format(format: &StorageFormat) -> String {
    let with = properties("\nWITH SERDEPROPERTIES", &format.properties);
    format!("\nROW FORMAT SERDE {}{with}\nSTORED AS {}", literal(&format.serde), file_format(format))
}

pub fn file_format(format: &StorageFormat) -> String {
    format!("INPUTFORMAT {}\n  OUTPUTFORMAT {}", literal(&format.input_format), literal(&format.output_format))
}

/// The clause that `keyword` begins, or nothing if the cluster needs none of these.
pub fn properties(keyword: &str, parameters: &Parameters) -> String {
    // Hive keeps these itself. Skep has copied the Avro schema into `avro.schema.literal`.
    const LEFT_OUT: [&str; 9] = [
        "EXTERNAL",
        "SORTBUCKETCOLSPREFIX",
        "avro.schema.url",
        "bucketing_version",
        "comment",
        "last_modified_by",
        "last_modified_time",
        "transient_lastDdlTime",
        statistics::ACCURATE,
    ];
    let kept = parameters.iter().filter(|(key, _)| !LEFT_OUT.iter().chain(&statistics::BASIC).any(|own| own == key));
    let pairs: Vec<_> = kept.map(|(key, value)| format!("{}={}", literal(key), literal(value))).collect();
    if pairs.is_empty() { String::new() } else { format!("{keyword} ({})", pairs.join(", ")) }
}
