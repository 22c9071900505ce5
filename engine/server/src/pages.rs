//! A result set, handed out a page at a time in the protocol's columns.

use skep_driver::Output;
use skep_thrift::rows::{self, Cells, Column, Description, RowSet, Schema, Texts, TypeEntries, TypeId};
use skep_types::{Batch, Field, HiveType, print};

/// A page ends early once it is this large, however many rows were asked for.
const FULL_PAGE_BYTES: usize = 16 << 20;
/// The rows that are converted between two looks at a page's size.
const RUN_ROWS: usize = 256;

pub struct Pages {
    fields: Vec<Field>,
    batches: Vec<Batch>,
    pub bytes: usize,
    next: Place,
}

#[derive(Clone, Copy, Default)]
struct Place {
    batch: usize,
    row: usize,
    rows_before: usize,
}

impl Pages {
    pub fn new(Output { columns, mut batches, .. }: Output) -> Self {
        batches.retain(|batch| batch.rows > 0);
        Self { fields: columns, bytes: batches.iter().map(Batch::byte_size).sum(), batches, next: Place::default() }
    }

    pub fn schema(&self) -> Schema {
        let describe = |(position, field): (i32, &Field)| Description {
            name: field.name.clone(),
            ty: type_entries(&field.ty),
            position,
            comment: None,
        };
        Schema { columns: (1..).zip(&self.fields).map(describe).collect() }
    }

    pub fn rewind(&mut self) {
        self.next = Place::default();
    }

    pub fn has_more(&self) -> bool {
        self.next.batch < self.batches.len()
    }

    pub fn take(&mut self, max_rows: usize) -> RowSet {
        let mut columns: Vec<_> = self.fields.iter().map(|field| empty_column(&field.ty)).collect();
        let (offset, mut taken) = (self.next.rows_before, 0);
        while taken < max_rows
            && self.has_more()
            && columns.iter().map(Column::text_bytes).sum::<usize>() < FULL_PAGE_BYTES
        {
            let (batch, next) = (&self.batches[self.next.batch], &mut self.next);
            let rows = next.row..batch.rows.min(next.row + RUN_ROWS.min(max_rows - taken));
            for ((column, source), field) in columns.iter_mut().zip(&batch.columns).zip(&self.fields) {
                append(column, source, &field.ty, rows.clone());
            }
            taken += rows.len();
            (next.batch, next.row) = if rows.end == batch.rows { (next.batch + 1, 0) } else { (next.batch, rows.end) };
        }
        self.next.rows_before += taken;
        RowSet { offset: offset as i64, columns: Some(columns), ..RowSet::default() }
    }
}

pub fn log_page(lines: &[String], offset: usize) -> RowSet {
    let mut cells = Cells::<Texts>::default();
    lines.iter().for_each(|line| cells.values.push(|bytes| bytes.extend(line.as_bytes())));
    RowSet { offset: offset as i64, columns: Some(vec![Column::Text(cells)]), ..RowSet::default() }
}

fn type_entries(ty: &HiveType) -> TypeEntries {
    let id = match *ty {
        HiveType::Decimal { precision, scale } => {
            return TypeEntries::new(
                TypeId::DECIMAL,
                &[(rows::PRECISION, precision.into()), (rows::SCALE, scale.into())],
            );
        }
        HiveType::Varchar(length) => return TypeEntries::new(TypeId::VARCHAR, &[(rows::LENGTH, length as i32)]),
        HiveType::Char(length) => return TypeEntries::new(TypeId::CHAR, &[(rows::LENGTH, length as i32)]),
        HiveType::Void => TypeId::VOID,
        HiveType::Boolean => TypeId::BOOLEAN,
        HiveType::TinyInt => TypeId::TINYINT,
        HiveType::SmallInt => TypeId::SMALLINT,
        HiveType::Int => TypeId::INT,
        HiveType::BigInt => TypeId::BIGINT,
        HiveType::Float => TypeId::FLOAT,
        HiveType::Double => TypeId::DOUBLE,
        HiveType::String => TypeId::STRING,
        HiveType::Binary => TypeId::BINARY,
        HiveType::Date => TypeId::DATE,
        HiveType::Timestamp => TypeId::TIMESTAMP,
        HiveType::TimestampLocal(_) => TypeId::TIMESTAMP_LOCAL,
        HiveType::IntervalYearMonth => TypeId::INTERVAL_YEAR_MONTH,
        HiveType::IntervalDayTime => TypeId::INTERVAL_DAY_TIME,
        HiveType::Array(_) => TypeId::ARRAY,
        HiveType::Map(..) => TypeId::MAP,
        HiveType::Struct(_) => TypeId::STRUCT,
        HiveType::Union(_) => TypeId::UNION,
    };
    TypeEntries::new(id, &[])
}

fn empty_column(ty: &HiveType) -> Column {
    match ty {
        HiveType::Boolean => Column::Boolean(Cells::default()),
        HiveType::TinyInt => Column::TinyInt(Cells::default()),
        HiveType::SmallInt => Column::SmallInt(Cells::default()),
        HiveType::Int => Column::Int(Cells::default()),
        HiveType::BigInt => Column::BigInt(Cells::default()),
        HiveType::Float | HiveType::Double => Column::Double(Cells::default()),
        HiveType::Binary => Column::Binary(Cells::default()),
        _ => Column::Text(Cells::default()),
    }
}

fn append(column: &mut Column, source: &skep_types::Column, ty: &HiveType, rows: std::ops::Range<usize>) {
    let first = column.len();
    rows.clone().filter(|&row| source.is_null(row)).for_each(|row| column.set_null(first + row - rows.start));
    match column {
        Column::Boolean(cells) => cells.values.extend(rows.map(|row| source.booleans().value(row))),
        Column::TinyInt(cells) => cells.values.extend(source.longs()[rows].iter().map(|&number| number as i8)),
        Column::SmallInt(cells) => cells.values.extend(source.longs()[rows].iter().map(|&number| number as i16)),
        Column::Int(cells) => cells.values.extend(source.longs()[rows].iter().map(|&number| number as i32)),
        Column::BigInt(cells) => cells.values.extend(&source.longs()[rows]),
        Column::Double(cells) if *ty == HiveType::Float => {
            let mut digits = Vec::new();
            cells.values.extend(source.doubles()[rows].iter().map(|&number| widen(number as f32, &mut digits)));
        }
        Column::Double(cells) => cells.values.extend(&source.doubles()[rows]),
        Column::Text(cells) | Column::Binary(cells) => {
            for row in rows {
                cells.values.push(|bytes| {
                    if !source.is_null(row) {
                        write_text(source, ty, row, bytes);
                    }
                });
            }
        }
    }
}

/// Hive goes through the float's digits, so 1.1 arrives as 1.1.
fn widen(float: f32, digits: &mut Vec<u8>) -> f64 {
    digits.clear();
    skep_java::float::write_float(float, digits);
    skep_java::float::parse_double(digits).unwrap_or(float.into())
}

/// Python's clients fail on a string that is not UTF-8, and Hive never sends one.
fn write_text(source: &skep_types::Column, ty: &HiveType, row: usize, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    print::write_cell(source, ty, row, bytes);
    if *ty != HiveType::Binary && str::from_utf8(&bytes[start..]).is_err() {
        let written = bytes.split_off(start);
        bytes.extend(String::from_utf8_lossy(&written).as_bytes());
    }
}
