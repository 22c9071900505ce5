//! A server's pages of rows, turned into the engine's columns so that they sort, filter and export as any result does.

use skep_driver::Output;
use skep_thrift::rows::{self as wire, Cells, Description, LENGTH, PRECISION, RowSet, SCALE, Schema, TypeId};
use skep_types::{Batch, Column, Field, HiveType, cast, print};

use crate::Trouble;

/// Hive gives these names to the one column of EXPLAIN, SHOW CREATE TABLE and `dfs`.
const LINES_OF_TEXT: [&str; 3] = ["Explain", "createtab_stmt", "DFS Output"];

#[derive(Default)]
pub struct Rows {
    /// Dates, times and nested values are strings: the server's own text.
    fields: Vec<Field>,
    /// As the server describes them.
    pub type_names: Vec<String>,
    batches: Vec<Batch>,
    pub count: usize,
    pub bytes: usize,
    /// The server has more.
    pub is_cut: bool,
}

impl Rows {
    pub fn new(schema: &Schema) -> Self {
        let (fields, type_names) = schema.columns.iter().map(described).unzip();
        Self { fields, type_names, ..Self::default() }
    }

    /// Takes at most `room` rows.
    pub fn add(&mut self, page: &RowSet, room: usize) -> Result<(), Trouble> {
        let rows = page.row_count().min(room);
        if rows > 0 {
            let pages = page.columns.iter().flatten().zip(&self.fields);
            let columns: Vec<_> = pages.filter_map(|(cells, field)| column(cells, &field.ty, rows)).collect();
            if columns.len() != self.fields.len() {
                return Err(Trouble::Refused("The server's rows do not have the types that it gave".into()));
            }
            let batch = Batch::new(columns, rows);
            (self.count, self.bytes) = (self.count + rows, self.bytes + batch.byte_size());
            self.batches.push(batch);
        }
        Ok(())
    }

    pub fn has_columns(&self) -> bool {
        !self.fields.is_empty()
    }

    /// NULL is empty.
    pub fn texts(&self) -> Vec<Vec<String>> {
        let text = |(column, field): (&Column, &Field), row| match column.is_null(row) {
            true => String::new(),
            false => print::cell_to_string(column, &field.ty, row),
        };
        let rows = self.batches.iter().flat_map(|batch| (0..batch.rows).map(move |row| (batch, row)));
        rows.map(|(batch, row)| batch.columns.iter().zip(&self.fields).map(|cell| text(cell, row)).collect()).collect()
    }

    pub fn into_output(self) -> Output {
        match self.fields.as_slice() {
            [Field { name, ty: HiveType::String }] if LINES_OF_TEXT.contains(&name.as_str()) => Output::verbatim(
                name,
                self.texts().into_iter().map(|row| row.concat() + "\n").collect::<String>().into(),
            ),
            _ => Output::rows(self.fields, self.batches),
        }
    }
}

fn described(Description { name, ty, .. }: &Description) -> (Field, String) {
    let typed = |ty: HiveType| (ty.to_string(), ty);
    let text = |name: &str| (name.to_owned(), HiveType::String);
    let sized = |name: &str| text(&ty.qualifier(LENGTH).map_or(name.into(), |length| format!("{name}({length})")));
    let (type_name, ty) = match ty.id().unwrap_or(TypeId::STRING) {
        TypeId::BOOLEAN => typed(HiveType::Boolean),
        TypeId::TINYINT => typed(HiveType::TinyInt),
        TypeId::SMALLINT => typed(HiveType::SmallInt),
        TypeId::INT => typed(HiveType::Int),
        TypeId::BIGINT => typed(HiveType::BigInt),
        TypeId::FLOAT => typed(HiveType::Float),
        TypeId::DOUBLE => typed(HiveType::Double),
        TypeId::BINARY => typed(HiveType::Binary),
        TypeId::DECIMAL => {
            let digits = ty.qualifier(PRECISION).zip(ty.qualifier(SCALE));
            let decimal =
                digits.and_then(|(all, scale)| skep_parser::parse_type(&format!("decimal({all},{scale})")).ok());
            decimal.map_or_else(|| text("decimal"), typed)
        }
        TypeId::VARCHAR => sized("varchar"),
        TypeId::CHAR => sized("char"),
        TypeId::DATE => text("date"),
        TypeId::TIMESTAMP => text("timestamp"),
        TypeId::TIMESTAMP_LOCAL => text("timestamp with local time zone"),
        TypeId::INTERVAL_YEAR_MONTH => text("interval_year_month"),
        TypeId::INTERVAL_DAY_TIME => text("interval_day_time"),
        TypeId::VOID => text("void"),
        // The protocol does not say what is inside.
        TypeId::ARRAY => text("array<…>"),
        TypeId::MAP => text("map<…>"),
        TypeId::STRUCT => text("struct<…>"),
        TypeId::UNION => text("uniontype<…>"),
        _ => text("string"),
    };
    (Field::new(name, ty), type_name)
}

fn column(page: &wire::Column, ty: &HiveType, rows: usize) -> Option<Column> {
    fn numbers<From: Copy, To>(cells: &Cells<Vec<From>>, rows: usize, convert: impl Fn(From) -> To) -> Column
    where
        Column: FromIterator<Option<To>>,
    {
        (0..rows).map(|row| (!cells.is_null(row)).then(|| convert(cells.values[row]))).collect()
    }
    let texts = |cells: &Cells<wire::Texts>| {
        (0..rows).map(|row| (!cells.is_null(row)).then(|| cells.values.get(row))).collect()
    };
    Some(match (page, ty) {
        (wire::Column::Boolean(cells), HiveType::Boolean) => numbers(cells, rows, |value| value),
        (wire::Column::TinyInt(cells), HiveType::TinyInt) => numbers(cells, rows, i64::from),
        (wire::Column::SmallInt(cells), HiveType::SmallInt) => numbers(cells, rows, i64::from),
        (wire::Column::Int(cells), HiveType::Int) => numbers(cells, rows, i64::from),
        (wire::Column::BigInt(cells), HiveType::BigInt) => numbers(cells, rows, |value| value),
        (wire::Column::Double(cells), HiveType::Float) => numbers(cells, rows, |value| f64::from(value as f32)),
        (wire::Column::Double(cells), HiveType::Double) => numbers(cells, rows, |value| value),
        (wire::Column::Text(cells), HiveType::Decimal { .. }) => {
            cast::cast(&texts(cells), &HiveType::String, ty).ok()?
        }
        (wire::Column::Text(cells) | wire::Column::Binary(cells), HiveType::String | HiveType::Binary) => texts(cells),
        _ => return None,
    })
}
