//! Reading the wanted columns of the wanted row groups, and putting nested values together from their levels.

use std::collections::VecDeque;

use skep_error::Result;
use skep_types::{BATCH_ROWS, Batch, Column, Data, Field, HiveType, Lists, Ranges, StorageFormat, Value};

use super::file::{File, chunk_metadata, chunk_start};
use super::pages::{ChunkReader, Levels};
use super::schema::{Leaf, Node, Physical, Shape};
use super::thrift::{Thrift, chunk, row_group, statistics};
use super::{KIND, encodings, values};
use crate::columnar::input::Input;
use crate::columnar::{Bound, Damage, evolve, spread, unreadable};
use crate::properties::Properties;
use crate::{Decoder, Source};

pub struct ParquetDecoder {
    name: String,
    file: File,
    /// For each column, its place in the file if it has one, and its type in the table.
    wanted: Vec<(Option<Node>, HiveType)>,
    groups: VecDeque<usize>,
    skipped: usize,
    /// One for each leaf of `wanted`, in order.
    readers: Vec<ChunkReader>,
    rows_left: usize,
    /// The last batch's row group and number of rows.
    last: (u64, usize),
}

impl ParquetDecoder {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize], source: Source) -> Result<Self> {
        let file = File::open(source.bytes.clone()).map_err(|cause| unreadable(KIND, source.name, &cause))?;
        let stored = file.fields();
        let node = |at: usize| {
            let found = if format.flag("parquet.column.index.access") {
                at
            } else {
                evolve::find(&stored, &fields[at].name, at)?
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
            if source.includes(chunk_start(chunk_metadata(group, 0))) {
                if source.bounds.iter().any(|bound| excludes(bound) == Some(true)) {
                    skipped += 1
                } else {
                    groups.push_back(at)
                }
            }
        }
        let wanted = wanted.iter().map(|&at| (node(at), fields[at].ty.clone())).collect();
        Ok(Self {
            name: source.name.into(),
            file,
            wanted,
            groups,
            skipped,
            readers: Vec::new(),
            rows_left: 0,
            last: (0, 0),
        })
    }

    fn read(&mut self) -> Result<Option<Batch>, Damage> {
        while self.rows_left == 0 {
            let Some(group) = self.groups.pop_front().map(|at| &self.file.row_groups()[at]) else { return Ok(None) };
            self.readers.clear();
            for leaf in self.wanted.iter().flat_map(|(node, _)| node).flat_map(leaves) {
                self.readers.push(ChunkReader::new(&self.file, chunk_metadata(group, leaf.chunk), leaf)?);
            }
            (self.rows_left, self.last.0) = (group.size(row_group::ROWS)?, chunk_start(chunk_metadata(group, 0)));
        }
        let rows = self.rows_left.min(BATCH_ROWS);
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
    let repetition_at = |at: usize| first.repetitions.get(at).copied().unwrap_or(0);
    let (mut present, mut lengths) = (Vec::with_capacity(count), Vec::new());
    let is_list = matches!(node.shape, Shape::List(_));
    for (at, &level) in first.definitions.iter().enumerate().filter(|(_, level)| **level >= definition) {
        if repetition_at(at) <= repetition {
            present.push(level >= node.defined);
            lengths.extend(is_list.then_some(0));
        }
        if let Some(length) = lengths.last_mut().filter(|_| repetition_at(at) <= repetition + 1 && level > node.defined)
        {
            *length += 1;
        }
    }
    if present.len() != count {
        return Err("the levels of its columns disagree".into());
    }
    let data = match &node.shape {
        Shape::Leaf(_) => {
            *levels = &levels[1..];
            if present.iter().filter(|&&present| present).count() != first.values.len() {
                return Err("the levels of a column disagree with its values".into());
            }
            return Ok(spread(first.values.clone(), present.into_iter()));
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
            Data::List(Lists::new(Ranges::from_lengths(lengths), items))
        }
    };
    Ok(Column::new(data, Some(present.into())))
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
        let column = values::read(&mut Input::new(bytes.into()), encodings::PLAIN, 1, &leaf, &file.zone).ok()?;
        Some(column.value(0)).filter(|value| !value.is_null())
    };
    end(statistics::MIN, statistics::OLD_MIN).zip(end(statistics::MAX, statistics::OLD_MAX))
}

/// Anything reads as text, but text reads as nothing else.
fn convert(column: &Column, from: &HiveType, to: &HiveType) -> Option<Column> {
    evolve::checked_cast(column, from, to).filter(|_| !from.is_text() || to.is_text() || *to == HiveType::Binary)
}
