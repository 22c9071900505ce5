//! The result sets of JDBC's `DatabaseMetaData`, with the columns that Hive gives them.

use skep_ddl::NamePattern;
use skep_driver::Output;
use skep_functions::Binder;
use skep_metastore::{Constraint, ConstraintKind, Metastore, Table, TableKind};
use skep_types::{Batch, Column, Field, HiveType, Value};

use crate::types::{JdbcType, TYPES, size_and_scale};

/// A result set that is being filled.
struct Sheet {
    fields: Vec<Field>,
    columns: Vec<Vec<Value>>,
}

impl Sheet {
    /// Each word of `heading` is the name of a string column, or `NAME:type`.
    fn new(heading: &str) -> Self {
        let field = |word: &str| match word.split_once(':') {
            None => Field::new(word, HiveType::String),
            Some((name, "boolean")) => Field::new(name, HiveType::Boolean),
            Some((name, "tinyint")) => Field::new(name, HiveType::TinyInt),
            Some((name, "smallint")) => Field::new(name, HiveType::SmallInt),
            Some((name, _)) => Field::new(name, HiveType::Int),
        };
        let fields: Vec<_> = heading.split(' ').map(field).collect();
        Self { columns: vec![Vec::new(); fields.len()], fields }
    }

    /// The columns that are not named are NULL.
    fn add(&mut self, cells: &[(&str, Value)]) {
        for (field, column) in self.fields.iter().zip(&mut self.columns) {
            column.push(cells.iter().find(|(name, _)| *name == field.name).map_or(Value::Null, |cell| cell.1.clone()));
        }
    }

    fn finish(self) -> Output {
        let columns =
            self.fields.iter().zip(&self.columns).map(|(field, values)| Column::from_values(&field.ty, values));
        let batch = Batch::new(columns.collect(), self.columns[0].len());
        Output::rows(self.fields, vec![batch])
    }
}

fn text(text: &str) -> Value {
    Value::text(text)
}

fn number(number: impl Into<Option<i32>>) -> Value {
    number.into().map_or(Value::Null, |number| Value::long(number.into()))
}

/// A JDBC pattern, in which `%` and `_` are wild unless escaped. Those of SHOW work too. `None` matches every name.
fn matcher(pattern: Option<&str>) -> impl Fn(&str) -> bool + use<> {
    let (mut characters, mut of_show) = (pattern.unwrap_or("%").chars(), String::new());
    while let Some(character) = characters.next() {
        of_show.extend(match character {
            '%' => Some('*'),
            '_' => Some('.'),
            '\\' => characters.next(),
            _ => Some(character),
        });
    }
    let pattern = NamePattern::new(Some(&of_show));
    move |name| pattern.as_ref().is_ok_and(|pattern| pattern.matches(name))
}

fn databases<'a>(metastore: &'a Metastore, pattern: Option<&str>) -> impl Iterator<Item = &'a str> + use<'a> {
    let matches = matcher(pattern.filter(|pattern| !pattern.is_empty()));
    metastore.databases().map(|database| database.name.as_str()).filter(move |name| matches(name))
}

fn matching_tables<'a>(metastore: &'a Metastore, schema: Option<&str>, table: Option<&str>) -> Vec<&'a Table> {
    let (matches, all) = (matcher(table), databases(metastore, schema).flat_map(|name| metastore.tables(name)));
    all.map(|table| &**table).filter(|table| matches(&table.name)).collect()
}

/// Hive has none.
pub fn catalogs() -> Output {
    Sheet::new("TABLE_CAT").finish()
}

pub fn schemas(metastore: &Metastore, pattern: Option<&str>) -> Output {
    let mut sheet = Sheet::new("TABLE_SCHEM TABLE_CATALOG");
    databases(metastore, pattern)
        .for_each(|name| sheet.add(&[("TABLE_SCHEM", text(name)), ("TABLE_CATALOG", text(""))]));
    sheet.finish()
}

fn table_type(kind: TableKind) -> &'static str {
    match kind {
        TableKind::Managed | TableKind::External => "TABLE",
        TableKind::View => "VIEW",
        TableKind::MaterializedView => "MATERIALIZED_VIEW",
    }
}

pub fn table_types() -> Output {
    let mut sheet = Sheet::new("TABLE_TYPE");
    for kind in [TableKind::Managed, TableKind::View, TableKind::MaterializedView] {
        sheet.add(&[("TABLE_TYPE", text(table_type(kind)))]);
    }
    sheet.finish()
}

/// `types` are JDBC's or the metastore's names. With none, every type is wanted.
pub fn tables(metastore: &Metastore, schema: Option<&str>, table: Option<&str>, types: &[String]) -> Output {
    let mut sheet = Sheet::new(
        "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME \
         REF_GENERATION",
    );
    for table in matching_tables(metastore, schema, table) {
        let is_wanted = |name: &str| types.iter().any(|wanted| wanted.eq_ignore_ascii_case(name));
        if types.is_empty() || is_wanted(table_type(table.kind)) || is_wanted(table.kind.hive_name()) {
            sheet.add(&[
                ("TABLE_CAT", text("")),
                ("TABLE_SCHEM", text(&table.database)),
                ("TABLE_NAME", text(&table.name)),
                ("TABLE_TYPE", text(table_type(table.kind))),
                ("REMARKS", table.parameter("comment").map_or(Value::Null, text)),
            ]);
        }
    }
    sheet.finish()
}

fn primary_key(table: &Table) -> Option<&Constraint> {
    table.constraints.iter().find(|constraint| constraint.kind == ConstraintKind::PrimaryKey)
}

pub fn columns(metastore: &Metastore, schema: Option<&str>, table: Option<&str>, column: Option<&str>) -> Output {
    let mut sheet = Sheet::new(
        "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:tinyint \
         DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int \
         CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE \
         SOURCE_DATA_TYPE:smallint IS_AUTO_INCREMENT",
    );
    let matches = matcher(column);
    for table in matching_tables(metastore, schema, table) {
        for (position, column) in (1..).zip(table.all_columns()).filter(|(_, column)| matches(&column.name)) {
            let (JdbcType(name, code, digits), (size, scale)) = (JdbcType::of(&column.ty), size_and_scale(&column.ty));
            let is_key = primary_key(table).is_some_and(|key| key.columns.contains(&column.name));
            sheet.add(&[
                ("TABLE_SCHEM", text(&table.database)),
                ("TABLE_NAME", text(&table.name)),
                ("COLUMN_NAME", text(&column.name)),
                ("DATA_TYPE", number(code)),
                ("TYPE_NAME", if column.ty.is_primitive() { text(name) } else { text(&column.ty.to_string()) }),
                ("COLUMN_SIZE", number(size)),
                ("DECIMAL_DIGITS", number(scale)),
                ("NUM_PREC_RADIX", number(digits.and(Some(10)))),
                ("NULLABLE", number(i32::from(!is_key))),
                ("REMARKS", column.comment.as_deref().map_or(Value::Null, text)),
                ("ORDINAL_POSITION", number(position)),
                ("IS_NULLABLE", text(if is_key { "NO" } else { "YES" })),
                ("IS_AUTO_INCREMENT", text("NO")),
            ]);
        }
    }
    sheet.finish()
}

pub fn type_info() -> Output {
    let mut sheet = Sheet::new(
        "TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:smallint \
         CASE_SENSITIVE:boolean SEARCHABLE:smallint UNSIGNED_ATTRIBUTE:boolean FIXED_PREC_SCALE:boolean \
         AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:smallint MAXIMUM_SCALE:smallint SQL_DATA_TYPE:int \
         SQL_DATETIME_SUB:int NUM_PREC_RADIX:int",
    );
    for JdbcType(name, code, digits) in TYPES {
        let is_nested = matches!(name, "ARRAY" | "MAP" | "STRUCT" | "UNIONTYPE" | "USER_DEFINED");
        sheet.add(&[
            ("TYPE_NAME", text(name)),
            ("DATA_TYPE", number(code)),
            ("PRECISION", number(digits)),
            ("NULLABLE", number(1)),
            ("CASE_SENSITIVE", Value::Boolean(name == "STRING")),
            ("SEARCHABLE", number(if is_nested { 0 } else { 3 })),
            ("UNSIGNED_ATTRIBUTE", Value::Boolean(digits.is_none())),
            ("FIXED_PREC_SCALE", Value::Boolean(false)),
            ("AUTO_INCREMENT", Value::Boolean(false)),
            ("MINIMUM_SCALE", number(0)),
            ("MAXIMUM_SCALE", number(0)),
            ("NUM_PREC_RADIX", number(digits.and(Some(10)))),
        ]);
    }
    sheet.finish()
}

/// The built-in functions, which are in no schema.
pub fn functions(schema: Option<&str>, pattern: &str) -> Output {
    let mut sheet = Sheet::new("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:int SPECIFIC_NAME");
    let matches = matcher(Some(pattern));
    let mut found: Vec<_> = skep_functions::all().flat_map(|it| it.names.iter().map(move |name| (*name, it))).collect();
    found.retain(|(name, _)| schema.is_none_or(str::is_empty) && matches(name));
    found.sort_unstable_by_key(|(name, _)| *name);
    for (name, function) in found {
        sheet.add(&[
            ("FUNCTION_NAME", text(name)),
            ("REMARKS", text(function.help[0])),
            ("FUNCTION_TYPE", number(if matches!(function.binder, Binder::Table(_)) { 2 } else { 1 })),
            ("SPECIFIC_NAME", text(function.names[0])),
        ]);
    }
    sheet.finish()
}

/// A database and a table, by their exact names. What is not given matches any.
pub type Named<'a> = (Option<&'a str>, Option<&'a str>);

fn is_named(table: &Table, (schema, name): Named) -> bool {
    let is = |wanted: Option<&str>, name: &str| wanted.is_none_or(|wanted| wanted.eq_ignore_ascii_case(name));
    is(schema, &table.database) && is(name, &table.name)
}

/// Here and below, `KEQ_SEQ` is Hive's spelling.
pub fn primary_keys(metastore: &Metastore, named: Named) -> Output {
    let mut sheet = Sheet::new("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEQ_SEQ:int PK_NAME");
    for table in metastore.permanent_tables().filter(|table| is_named(table, named)) {
        let Some(key) = primary_key(table) else { continue };
        for (position, column) in (1..).zip(&key.columns) {
            sheet.add(&[
                ("TABLE_SCHEM", text(&table.database)),
                ("TABLE_NAME", text(&table.name)),
                ("COLUMN_NAME", text(column)),
                ("KEQ_SEQ", number(position)),
                ("PK_NAME", text(&key.name)),
            ]);
        }
    }
    sheet.finish()
}

pub fn foreign_keys(metastore: &Metastore, parents: Named, children: Named) -> Output {
    let mut sheet = Sheet::new(
        "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME \
         KEQ_SEQ:int UPDATE_RULE:int DELETE_RULE:int FK_NAME PK_NAME DEFERRABILITY:int",
    );
    let children = metastore.permanent_tables().filter(|table| is_named(table, children));
    for (child, key) in children.flat_map(|child| child.constraints.iter().map(move |key| (child, key))) {
        let ConstraintKind::ForeignKey { parent, parent_columns } = &key.kind else { continue };
        let parent = metastore.permanent_tables().find(|table| table.id == *parent && is_named(table, parents));
        let Some(parent) = parent else { continue };
        for (position, (column, referenced)) in (1..).zip(key.columns.iter().zip(parent_columns)) {
            sheet.add(&[
                ("PKTABLE_SCHEM", text(&parent.database)),
                ("PKTABLE_NAME", text(&parent.name)),
                ("PKCOLUMN_NAME", text(referenced)),
                ("FKTABLE_SCHEM", text(&child.database)),
                ("FKTABLE_NAME", text(&child.name)),
                ("FKCOLUMN_NAME", text(column)),
                ("KEQ_SEQ", number(position)),
                ("UPDATE_RULE", number(0)),
                ("DELETE_RULE", number(0)),
                ("FK_NAME", text(&key.name)),
                ("PK_NAME", primary_key(parent).map_or(Value::Null, |key| text(&key.name))),
                ("DEFERRABILITY", number(0)),
            ]);
        }
    }
    sheet.finish()
}
