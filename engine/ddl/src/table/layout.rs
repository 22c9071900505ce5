//! CLUSTERED BY and SKEWED BY.

use skep_error::{Error, Result, text};
use skep_metastore::{Bucketing, Column, Skew, SortColumn};
use skep_parser::ast::{self, Constant, Ident};

use super::unknown_column_hint;

/// Each bucket is a file, even an empty one.
pub const MAX_BUCKETS: u32 = 100_000;

/// `INTO 0 BUCKETS` leaves a table without any.
pub fn bucketing(buckets: &ast::Buckets, columns: &[Column]) -> Result<Option<Bucketing>> {
    let known = |ident: &Ident| {
        if columns.iter().any(|column| column.name == ident.name) {
            return Ok(ident.name.clone());
        }
        Err(Error::coded(10002, format!("Invalid column reference  '{}'", ident.name))
            .about(ident.span)
            .with_hint(unknown_column_hint(&ident.name, columns)))
    };
    let sort_column = |sort: &ast::SortColumn| {
        if sort.nulls_first == sort.descending {
            let (order, nulls) = if sort.descending { ("DESC", "FIRST") } else { ("ASC", "LAST") };
            let message = format!("create/alter table: not supported NULLS {nulls} for ORDER BY in {order} order");
            return Err(Error::semantic(message).about(sort.name.span));
        }
        Ok(SortColumn { name: known(&sort.name)?, ascending: !sort.descending })
    };
    let bucketing = Bucketing {
        count: bucket_count(buckets.count)?,
        columns: buckets.columns.iter().map(known).collect::<Result<_>>()?,
        sorted_by: buckets.sorted_by.iter().map(sort_column).collect::<Result<_>>()?,
    };
    Ok((bucketing.count > 0).then_some(bucketing))
}

pub fn bucket_count(count: u32) -> Result<u32> {
    if count <= MAX_BUCKETS {
        return Ok(count);
    }
    Err(Error::unsupported(format!("more than {MAX_BUCKETS} buckets"))
        .with_hint(text!("Every insert writes a file for each bucket.", "每次插入都会为每个桶写一个文件。")))
}

pub fn skew(skew: &ast::Skew, columns: &[Column]) -> Result<Skew> {
    let mut names: Vec<String> = Vec::new();
    for Ident { name, span, .. } in &skew.columns {
        if names.contains(name) {
            return Err(Error::coded(10202, format!("Duplicate skewed column name: {name}")).about(*span));
        }
        if !columns.iter().any(|column| column.name == *name) {
            let error = Error::coded(10203, format!("Invalid skewed column name: {name}")).about(*span);
            return Err(error.with_hint(unknown_column_hint(name, columns)));
        }
        names.push(name.clone());
    }
    if let Some(key) = skew.values.iter().find(|key| key.len() != names.len()) {
        let message = "The number of skewed column names and the number of skewed column values are different";
        return Err(Error::coded(10206, format!("{message}: {} : {}", names.len(), key.len())));
    }
    let values = skew.values.iter().map(|key| skewed_key(key)).collect();
    Ok(Skew { columns: names, values, stored_as_directories: skew.as_directories, locations: Vec::new() })
}

pub fn skewed_key(key: &[Constant]) -> Vec<String> {
    key.iter().map(|constant| constant.text.clone()).collect()
}
