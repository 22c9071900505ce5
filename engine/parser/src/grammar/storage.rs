//! How a table is laid out: buckets, skew, row and file formats, location.

use skep_error::Result;

use super::Parser;
use crate::ast::{Buckets, Constant, Delimiters, FileFormat, Quoted, RowFormat, Skew, SortColumn, Storage};

impl Parser<'_> {
    pub(super) fn storage(&mut self) -> Result<Storage> {
        Ok(Storage { row_format: self.row_format()?, file_format: self.file_format()?, location: self.location()? })
    }

    pub(super) fn location(&mut self) -> Result<Option<Quoted>> {
        self.within("table location specification", |parser| parser.after("location", Self::quoted_string))
    }

    pub(super) fn row_format(&mut self) -> Result<Option<RowFormat>> {
        Ok(Some(match self.word() {
            _ if self.eat("row format delimited") => RowFormat::Delimited(self.delimiters()?),
            _ if self.eat("row format serde") => {
                let class = self.within("serde format specification", Self::string)?;
                RowFormat::Serde { class, properties: self.properties_after("with serdeproperties")? }
            }
            "row" => {
                let ahead = 1 + usize::from(self.word_at(1) == "format");
                return Err(self.unrecognized_at(ahead, "table row format specification"));
            }
            _ => return Ok(None),
        }))
    }

    fn delimiters(&mut self) -> Result<Delimiters> {
        let mut read = |rule, phrase| self.within(rule, |parser| parser.after(phrase, Self::quoted_string));
        let value = |quoted: Option<Quoted>| quoted.map(|quoted| quoted.value);
        let fields = value(read("table row format's field separator", "fields terminated by")?);
        let escape = if fields.is_some() { read("table row format's field separator", "escaped by")? } else { None };
        Ok(Delimiters {
            fields,
            escape: value(escape),
            collection_items: value(read("table row format's column separator", "collection items terminated by")?),
            map_keys: value(read("table row format's map key separator", "map keys terminated by")?),
            lines: read("table row format's line separator", "lines terminated by")?,
            null: value(read("table row format's null specifier", "null defined as")?),
        })
    }

    pub(super) fn file_format(&mut self) -> Result<Option<FileFormat>> {
        self.within("table file format specification", |parser| {
            Ok(Some(match parser.word() {
                _ if parser.eat("stored as") => parser.named_or_classes(false)?,
                _ if parser.eat("stored by") => FileFormat::Handler {
                    class: parser.string()?,
                    properties: parser.properties_after("with serdeproperties")?,
                },
                "stored" => return Err(parser.unrecognized_at(1, parser.rule)),
                _ => return Ok(None),
            }))
        })
    }

    pub(super) fn named_or_classes(&mut self, with_serde: bool) -> Result<FileFormat> {
        if !self.eat("inputformat") {
            return self.ident().map(FileFormat::Named);
        }
        let input = self.string()?;
        self.expect("outputformat")?;
        let output = self.string()?;
        let serde = with_serde.then(|| self.expect("serde").and_then(|()| self.string())).transpose()?;
        // Hive reads these two and ignores them.
        if self.after("inputdriver", Self::string)?.is_some() {
            self.expect("outputdriver")?;
            self.string()?;
        }
        Ok(FileFormat::Classes { input, output, serde })
    }

    pub(super) fn buckets(&mut self) -> Result<Buckets> {
        self.within("table buckets specification", |parser| {
            parser.expect("clustered by")?;
            let columns = parser.column_names()?;
            let sorted_by = parser.after("sorted by", |parser| parser.parenthesized_list(Self::sort_column))?;
            Ok(Buckets { columns, sorted_by: sorted_by.unwrap_or_default(), count: parser.bucket_count()? })
        })
    }

    pub(super) fn bucket_count(&mut self) -> Result<u32> {
        self.expect("into")?;
        let count = self.count()?;
        self.expect("buckets")?;
        Ok(count)
    }

    fn sort_column(&mut self) -> Result<SortColumn> {
        let name = self.column_name()?;
        let (descending, nulls_first) = self.direction()?;
        Ok(SortColumn { name, descending, nulls_first })
    }

    pub(super) fn skew(&mut self) -> Result<Skew> {
        self.within("table skewed specification", |parser| {
            parser.expect("skewed by")?;
            let columns = parser.column_names()?;
            parser.expect("on")?;
            let values = parser.parenthesized_list(Self::skewed_key)?;
            Ok(Skew { columns, values, as_directories: parser.eat("stored as directories") })
        })
    }

    pub(super) fn skewed_key(&mut self) -> Result<Vec<Constant>> {
        if self.is("(") { self.parenthesized_list(Self::constant) } else { Ok(vec![self.constant()?]) }
    }
}
