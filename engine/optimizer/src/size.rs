//! Guesses at how much a tree emits, from the sizes of files and the form of conditions. No statistics are needed.

use skep_plan::logical::{JoinKind, Query, Rel};
use skep_plan::{Columns, DataFile, Expr, Op, Partition};
use skep_types::{Comparison, HiveType, Layout, StorageFormat, Value};

/// Up to this size a query is planned as Hive would plan it, which decides the order of its rows. Past it, for speed.
const CLASSROOM_BYTES: u64 = 1 << 20;
/// How much smaller than text a binary format is taken to be.
const COMPRESSION: f64 = 3.0;
/// Indexing a row takes about as long as copying this many bytes of it.
const INDEXING_COST: f64 = 24.0;
/// The share of its input's rows that a GROUP BY is taken to leave.
const GROUP_SHARE: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// Of the files below, which is all that Hive goes by.
    pub file_bytes: u64,
    pub rows: f64,
    /// What `rows` would be without any condition.
    pub unfiltered_rows: f64,
}

impl Size {
    pub fn is_large(self) -> bool {
        self.file_bytes > CLASSROOM_BYTES
    }

    /// The share of its rows that its conditions leave.
    pub fn selectivity(self) -> f64 {
        self.rows / self.unfiltered_rows.max(1.0)
    }

    fn exactly(rows: f64) -> Self {
        Self { file_bytes: rows as u64, rows, unfiltered_rows: rows }
    }

    fn filtered(self, share: f64) -> Self {
        Self { rows: self.rows * share, ..self }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            file_bytes: self.file_bytes.saturating_add(other.file_bytes),
            rows: self.rows + other.rows,
            unfiltered_rows: self.unfiltered_rows + other.unfiltered_rows,
        }
    }
}

#[derive(Default)]
pub struct Sizes {
    source: Option<Size>,
    stored: Vec<Size>,
}

impl Sizes {
    pub fn new(query: &Query) -> Self {
        let mut sizes = Self::default();
        sizes.source = query.source.as_ref().map(|source| sizes.of(source));
        query.stored.iter().for_each(|stored| sizes.add_stored(stored));
        sizes
    }

    pub fn add_stored(&mut self, stored: &Rel) {
        self.stored.push(self.of(stored));
    }

    pub fn of(&self, rel: &Rel) -> Size {
        let inputs = || rel.inputs().into_iter().map(|input| self.of(input)).fold(Size::exactly(0.0), Size::plus);
        match rel {
            Rel::Scan(scan) => {
                scan.partitions.iter().flatten().map(partition_size).fold(Size::exactly(0.0), Size::plus)
            }
            Rel::Values { rows, .. } => Size::exactly(rows.len() as f64),
            Rel::Source { .. } => self.source.expect("a multi-insert has a source"),
            Rel::Stored { index, .. } => self.stored[*index],
            Rel::Filter { predicate, .. } => inputs().filtered(selectivity(predicate)),
            Rel::Aggregate { keys, .. } if keys.is_empty() => Size::exactly(1.0),
            Rel::Aggregate { .. } => {
                let input = inputs();
                let unfiltered_rows = input.unfiltered_rows * GROUP_SHARE;
                Size { rows: input.rows.min(unfiltered_rows), unfiltered_rows, ..input }
            }
            Rel::Limit { count, .. } => {
                let input = inputs();
                Size {
                    file_bytes: input.file_bytes.min(count.saturating_mul(64)),
                    rows: input.rows.min(*count as f64),
                    ..input
                }
            }
            Rel::Join(join) => joined(join.kind, self.of(&join.left), self.of(&join.right), join.conditions.is_empty()),
            _ => inputs(),
        }
    }

    /// What it would take to hold the tree's rows.
    pub fn memory_bytes(&self, rel: &Rel, columns: &Columns) -> u64 {
        let width: f64 = rel.output().into_iter().map(|id| width(columns.ty(id))).sum();
        (self.of(rel).rows * width.max(1.0)) as u64
    }

    /// The work of copying and indexing them, in bytes copied.
    pub fn holding_cost(&self, rel: &Rel, columns: &Columns) -> u64 {
        self.memory_bytes(rel, columns).saturating_add((self.of(rel).rows * INDEXING_COST) as u64)
    }
}

/// Takes each row of the larger table to refer to one row of the smaller.
fn joined(kind: JoinKind, left: Size, right: Size, is_cross: bool) -> Size {
    let file_bytes = left.file_bytes.saturating_add(right.file_bytes);
    let (larger, smaller) = if left.unfiltered_rows >= right.unfiltered_rows { (left, right) } else { (right, left) };
    let matches = if is_cross { left.rows * right.rows } else { larger.rows * smaller.selectivity() };
    match kind {
        JoinKind::Semi => left.filtered(right.selectivity()),
        JoinKind::Anti | JoinKind::Mark(_) => left,
        JoinKind::Single => Size { file_bytes, ..left },
        JoinKind::Inner => Size { file_bytes, rows: matches, ..larger },
        JoinKind::Left => Size { file_bytes, rows: matches.max(left.rows), ..larger },
        JoinKind::Right => Size { file_bytes, rows: matches.max(right.rows), ..larger },
        JoinKind::Full => Size { file_bytes, rows: left.rows + right.rows, ..larger },
    }
}

fn partition_size(partition: &Partition) -> Size {
    let file_bytes = partition.files.iter().map(DataFile::length).sum();
    let row_bytes: f64 = partition.fields.iter().map(|field| width(&field.ty)).sum();
    let expansion = if partition.format.input_format == StorageFormat::TEXT_INPUT { 1.0 } else { COMPRESSION };
    let rows = file_bytes as f64 * expansion / row_bytes.max(1.0);
    Size { file_bytes, rows, unfiltered_rows: rows }
}

/// About the same in a text file and in memory.
fn width(ty: &HiveType) -> f64 {
    match ty.layout() {
        Layout::Boolean | Layout::Long | Layout::Double => 7.0,
        Layout::Wide | Layout::Bytes => 16.0,
        Layout::List | Layout::Struct => 48.0,
    }
}

fn selectivity(condition: &Expr) -> f64 {
    let terms = || condition.arguments.iter().map(selectivity);
    match &condition.op {
        Op::And => terms().product(),
        Op::Or => 1.0 - terms().map(|share| 1.0 - share).product::<f64>(),
        Op::Not => 1.0 - terms().product::<f64>(),
        Op::Compare(Comparison::NotEqual) => 0.9,
        // A column of one-letter codes has few of them.
        Op::Compare(Comparison::Equal) if matches!(condition.arguments[1].as_literal(), Some(Value::Bytes(code)) if code.len() == 1) => {
            0.3
        }
        Op::Compare(Comparison::Equal | Comparison::NullSafeEqual) | Op::IsNull | Op::Call { .. } => 0.1,
        Op::In => (condition.arguments.len() as f64 * 0.05).min(0.5),
        _ => 0.4,
    }
}
