//! TRANSFORM, MAP and REDUCE, whose script is JavaScript or one of the built-in text utilities.

use skep_error::{Error, Result};
use skep_filters::{Pipeline, javascript_command};
use skep_parser::ast::{self, RowFormat};
use skep_plan::ScriptCall;
use skep_plan::logical::Rel;
use skep_types::{Field, HiveType, StorageFormat};

use crate::compiler::Compiler;
use crate::scope::Relation;

const JSON_SERDE: &str = "org.apache.hadoop.hive.serde2.DelimitedJSONSerDe";

impl Compiler<'_> {
    pub(super) fn transform(&mut self, input: Relation, transform: &ast::Transform) -> Result<Relation> {
        self.planner.decline();
        let ast::Quoted { value: command, span } = transform.command.clone();
        let is_line_by_line = javascript_command(&command).is_none()
            && Pipeline::new(&command).map_err(|error| error.about(span))?.is_line_by_line();
        let mut output_format =
            self.script_format(transform.output_format.as_ref(), StorageFormat::LAZY_SIMPLE_SERDE)?;
        let mut fields: Vec<_> =
            transform.columns.iter().map(|column| Field::new(&column.name.name, column.ty.clone())).collect();
        if fields.is_empty() {
            fields = ["key", "value"].map(|name| Field::new(name, HiveType::String)).into();
            output_format.properties.insert("serialization.last.column.takes.rest".into(), "true".into());
        }
        for (at, column) in transform.columns.iter().enumerate() {
            self.rewrite_name(&column.name);
            if fields[..at].iter().any(|field| field.name == column.name.name) {
                return Err(Error::coded(10074, format!("Column alias already exists: {}", column.name.name))
                    .about(column.name.span));
            }
        }
        let columns: Vec<_> =
            fields.into_iter().map(|field| (self.columns.add(field.name, field.ty.clone()), field.ty)).collect();
        let scope = self.scope_of(&columns.iter().map(|(id, _)| *id).collect::<Vec<_>>());
        let input_format = self.script_format(transform.input_format.as_ref(), JSON_SERDE)?;
        let call =
            ScriptCall { command, is_line_by_line, arguments: input.values(), input_format, output_format, columns };
        Ok(Relation { rel: Rel::Script { input: Box::new(input.rel), call }, scope })
    }

    /// Without a ROW FORMAT, fields are separated by tabs.
    fn script_format(&self, written: Option<&RowFormat>, default_serde: &str) -> Result<StorageFormat> {
        let mut format = skep_ddl::storage_format(self.env.settings, written, None, "textfile")?;
        if written.is_none() {
            format.serde = default_serde.into();
            format.properties.insert("field.delim".into(), "\t".into());
        }
        Ok(format)
    }
}
