//! Reading the wanted columns of the wanted row groups, and putting nested values together from their levels.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use arrow_buffer::{BooleanBuffer, NullBuffer};
use skep_error::Result;
use skep_types::{BATCH_ROWS, Batch, Column, Data, Field, HiveType, Ranges, StorageFormat, Value, cast};

use super::file::{File, chunk_metadata, chunk_range, chunk_start};
use super::pages::{ChunkReader, Levels};
use super::schema::{Leaf, Node, Physical, Shape};
use super::thrift::{Thrift, chunk, row_group, statistics};
use super::{KIND, values};
use crate::columnar::input::Input;
use crate::columnar::{Bound, Damage, evolve, lists, spread, unreadable};
use crate::properties::Properties;
use crate::{Decoder, FileBytes, Source};

pub struct ParquetDecoder {
    name: String,
    bytes: FileBytes,
    file: Rc<File>,
    /// For each column, its place in the file if it has one, and its type in the table.
    wanted: Vec<(Option<Node>, HiveType)>,
    /// The position of each row group that is still to be opened, and which of its rows to read.
    groups: VecDeque<(usize, Range<usize>)>,
    skipped: usize,
    /// One for each leaf of `wanted`, in order.
    readers: Vec<ChunkReader>,
    rows_left: usize,
    /// The last batch's row group and number of rows.
    last: (u64, usize),
}

impl ParquetDecoder {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize], source: Source) -> Result<Self> {
        Self::open(format, fields, wanted, &source).map_err(|cause| unreadable(KIND, source.name, &cause))
    }

    fn open(format: &StorageFormat, fields: &[Field], wanted: &[usize], source: &Source) -> Result<Self, Damage> {
        let file = source.bytes.remembered(File::open)?;
        let node = |at: usize| {
            let found = if format.flag("parquet.column.index.access") {
                at
            } else {
                evolve::find(&file.fields, &fields[at].name, at)?
            };
            Some(file.root.children.get(found)?.node(0, 0, &fields[at].ty))
        };
        let (mut groups, mut skipped) = (VecDeque::new(), 0);
        for (at, group) in file.row_groups().iter().enumerate() {
            let excludes = |bound: &Bound| {
                let Shape::Leaf(leaf) = node(bound.field).filter(|node| node.ty == fields[bound.field].ty)?.shape
                else {
                    return None;
                };
                range(chunk_metadata(group, leaf.chunk), &leaf, &file).map(|(min, max)| bound.excludes(&min, &max))
            };
            let rows = owned_rows(group, &file, source)?;
            if !rows.is_empty() && source.bounds.iter().any(|bound| excludes(bound) == Some(true)) {
                skipped += usize::from(rows.start == 0);
            } else if !rows.is_empty() {
                groups.push_back((at, rows));
            }
        }
        let wanted = wanted.iter().map(|&at| (node(at), fields[at].ty.clone())).collect();
        Ok(Self {
            name: source.name.into(),
            bytes: source.bytes.clone(),
            file,
            wanted,
            groups,
            skipped,
            readers: Vec::new(),
            rows_left: 0,
            last: (0, 0),
        })
    }

    fn wanted_leaves(&self) -> impl Iterator<Item = &Leaf> {
        self.wanted.iter().flat_map(|(node, _)| node).flat_map(leaves)
    }

    fn read(&mut self) -> Result<Option<Batch>, Damage> {
        if self.rows_left == 0 {
            let Some((at, rows)) = self.groups.front().cloned() else { return Ok(None) };
            let (group, mut readers) = (&self.file.row_groups()[at], Vec::new());
            for leaf in self.wanted_leaves() {
                let metadata = chunk_metadata(group, leaf.chunk);
                let Range { start, end } = chunk_range(metadata);
                readers.push(ChunkReader::new(self.bytes.up_to(start, end - start)?, metadata, leaf, &self.file.zone)?);
            }
            // Only now, as the call is repeated if a block was missing.
            self.groups.pop_front();
            (self.readers, self.rows_left, self.last.0) = (readers, rows.len(), chunk_start(chunk_metadata(group, 0)));
            self.readers.iter_mut().try_for_each(|reader| reader.skip(rows.start))?;
        }
        // A batch ends with a page, unless that would make it small.
        let mut rows = self.rows_left.min(BATCH_ROWS);
        for reader in &mut self.readers {
            rows = rows.min(reader.rows_in_page()?.max(BATCH_ROWS / 8));
        }
        (self.rows_left, self.last.1) = (self.rows_left - rows, rows);
        let (mut levels, mut columns) = (Vec::new(), Vec::new());
        for reader in &mut self.readers {
            levels.push(reader.read(rows)?);
        }
        let mut levels = &levels[..];
        for (node, ty) in &self.wanted {
            columns.push(match node {
                Some(node) => evolve::convert(&assemble(node, &mut levels, 0, rows)?, &node.ty, ty, convert)?,
                None => Column::all_null(ty, rows),
            });
        }
        Ok(Some(Batch::new(columns, rows)))
    }
}

impl Decoder for ParquetDecoder {
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        self.read().map_err(|cause| unreadable(KIND, &self.name, &cause))
    }

    fn row_offsets(&mut self) -> Column {
        vec![self.last.0 as i64; self.last.1].into()
    }

    fn skipped_parts(&self) -> usize {
        self.skipped
    }

    fn reads_ahead(&self) -> Vec<Range<u64>> {
        let mut ranges = Vec::new();
        for (at, _) in &self.groups {
            let group = &self.file.row_groups()[*at];
            ranges.extend(self.wanted_leaves().map(|leaf| chunk_range(chunk_metadata(group, leaf.chunk))));
        }
        ranges
    }
}

/// The rows of a group that are the source's. Spark and pyarrow write groups too large for one task. Unless it has
/// lists, whose pages do not tell their rows, such a group is cut into shares that start at even steps through its bytes.
fn owned_rows(group: &Thrift, file: &File, source: &Source) -> Result<Range<usize>, Damage> {
    const SHARE_BYTES: u64 = 12 << 20;
    let (rows, start, owned) = (group.size(row_group::ROWS)?, chunk_start(chunk_metadata(group, 0)), source.owned());
    if start >= source.bytes.length() {
        return Err("a row group lies outside it".into());
    }
    let last = chunk_metadata(group, file.root.chunks.end.saturating_sub(1));
    let length = chunk_range(last).end.min(source.bytes.length()).saturating_sub(start).max(1);
    let shares = if length <= SHARE_BYTES || file.root.has_lists() { 1 } else { length.div_ceil(SHARE_BYTES) };
    let row_at = |offset: u64| {
        let shares_before = offset.saturating_sub(start).div_ceil(length / shares).min(shares);
        if shares_before == shares { rows } else { rows / shares as usize * shares_before as usize }
    };
    Ok(row_at(owned.start)..row_at(owned.end))
}

pub fn leaves(node: &Node) -> Vec<&Leaf> {
    match &node.shape {
        Shape::Leaf(leaf) => vec![leaf],
        Shape::Struct(members) => members.iter().flat_map(leaves).collect(),
        Shape::List(item) => leaves(item),
    }
}

/// The `count` values of `node`, whose leaves are the first of `levels` and are taken from it. It has one value at
/// each entry that repeats no deeper than the lists around it, and is defined at least to `definition`.
fn assemble(node: &Node, levels: &mut &[Levels], definition: u32, count: usize) -> Result<Column, Damage> {
    let (first, repetition) = (&levels[0], node.repetition);
    let (present, lengths) = match &node.shape {
        _ if first.definitions.is_empty() && first.values.len() == count => (None, Vec::new()),
        Shape::Leaf(_) | Shape::Struct(_) if first.repetitions.is_empty() => {
            let is_defined = |at: usize| first.definitions[at] >= node.defined;
            (Some(BooleanBuffer::collect_bool(first.definitions.len(), is_defined)), Vec::new())
        }
        shape => {
            let (mut present, mut lengths) = (Vec::with_capacity(count), Vec::new());
            for (&level, &depth) in
                first.definitions.iter().zip(&first.repetitions).filter(|(level, _)| **level >= definition)
            {
                if depth <= repetition {
                    present.push(level >= node.defined);
                    lengths.extend(matches!(shape, Shape::List(_)).then_some(0));
                }
                if let Some(length) = lengths.last_mut().filter(|_| depth <= repetition + 1 && level > node.defined) {
                    *length += 1;
                }
            }
            (Some(present.into()), lengths)
        }
    };
    if present.as_ref().is_some_and(|present| present.len() != count) {
        return Err("the levels of its columns disagree".into());
    }
    let data = match &node.shape {
        Shape::Leaf(_) => {
            *levels = &levels[1..];
            let Some(present) = present else { return Ok(first.values.clone()) };
            if present.count_set_bits() != first.values.len() {
                return Err("the levels of a column disagree with its values".into());
            }
            return Ok(spread(first.values.clone(), &present));
        }
        Shape::Struct(members) => {
            let mut columns = Vec::new();
            for member in members {
                columns.push(assemble(member, levels, definition, count)?);
            }
            Data::Struct(columns)
        }
        Shape::List(item) => {
            let items = assemble(item, levels, node.defined + 1, lengths.iter().sum())?;
            lists(Ranges::from_lengths(lengths), items, &node.ty).data
        }
    };
    Ok(Column::new(data, present.map(NullBuffer::new)))
}

/// A chunk's least and greatest value, where a [`Bound`] may rely on them.
fn range(metadata: &Thrift, leaf: &Leaf, file: &File) -> Option<(Value, Value)> {
    let all = Some(metadata.field(chunk::STATISTICS)).filter(|_| Bound::applies_to(&leaf.ty) && !leaf.is_unsigned)?;
    let end = |field: u8, old_field: u8| {
        let is_integer = matches!(leaf.physical, Physical::Int32 | Physical::Int64);
        let bytes = all.bytes(field).or(all.bytes(old_field).filter(|_| is_integer))?;
        // Here a string has no length before it.
        let leaf = if is_integer {
            leaf.clone()
        } else {
            Leaf { physical: Physical::FixedBytes, length: bytes.len(), ..leaf.clone() }
        };
        let column = values::read_plain(&mut Input::new(bytes.into()), 1, &leaf, &file.zone).ok()?;
        Some(column.value(0)).filter(|value| !value.is_null())
    };
    end(statistics::MIN, statistics::OLD_MIN).zip(end(statistics::MAX, statistics::OLD_MAX))
}

/// Anything reads as text, but text reads as nothing else.
fn convert(column: &Column, from: &HiveType, to: &HiveType) -> Option<Column> {
    if *from == HiveType::Boolean && to.is_text() {
        // A cast would give capitals.
        let words: Column = (0..column.len())
            .map(|row| Some(if column.booleans().value(row) { &b"true"[..] } else { b"false" }))
            .collect();
        return Some(cast::truncate_text(&words, to).with_nulls(column.nulls.as_ref()));
    }
    evolve::checked_cast(column, from, to).filter(|_| !from.is_text() || to.is_text() || *to == HiveType::Binary)
}
