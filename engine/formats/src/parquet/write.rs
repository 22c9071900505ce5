//! Writing a file, a row group at a time. Each chunk is one data page, after a dictionary page if that pays.

use skep_error::{Error, Result, text};
use skep_types::{Batch, Column, Field, HiveType, NULL_ROW, StorageFormat};

use super::encodings::{self, width_of, write_repeats, write_runs};
use super::pages::{CODEC_NAMES, Levels};
use super::read::leaves;
use super::schema::{self, Element, Leaf, Node, Physical, Shape};
use super::thrift::Thrift::{self, Absent, Int, List, Long, Struct};
use super::thrift::{chunk, file_metadata, page, row_group, statistics};
use super::{MAGIC, WRITER_ZONE, values};
use crate::columnar::{Bound, Pending, dictionary, extremes};
use crate::cursor::uncompressible;
use crate::properties::Properties;
use crate::raw_codec::RawCodec;
use crate::{Codec, Encoder};

pub struct ParquetEncoder {
    elements: Vec<Thrift>,
    fields: Vec<Node>,
    /// For each chunk, the names from the root down to it.
    paths: Vec<Vec<Thrift>>,
    /// A position in `CODEC_NAMES`.
    codec: usize,
    uses_dictionaries: bool,
    pending: Pending,
    row_groups: Vec<Thrift>,
    rows: usize,
    /// The bytes of the file that are ready, and how many were handed over before them.
    ready: Vec<u8>,
    handed_over: usize,
}

/// A place in the levels, and the row of the current column that it stands for, or `NULL_ROW` if it has ended.
#[derive(Clone, Copy)]
struct Entry {
    row: u32,
    definition: u32,
    repetition: u32,
}

impl ParquetEncoder {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Result<Self> {
        let name = format.property("parquet.compression").unwrap_or(CODEC_NAMES[0]);
        let codec = CODEC_NAMES[..3].iter().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::unsupported(format_args!("writing Parquet with the codec {name}")).with_hint(text!(
                "parquet.compression can be UNCOMPRESSED, SNAPPY or GZIP.",
                "parquet.compression 可取 UNCOMPRESSED、SNAPPY 或 GZIP。"
            ))
        })?;
        let elements = schema::elements(fields)?;
        let root = Element::read(&mut &elements[..], 0, 0).map_err(Error::runtime)?;
        let nodes = root.children.iter().map(|child| child.node(0, 0, &HiveType::Void));
        Ok(Self {
            fields: nodes.collect(),
            paths: paths(&elements),
            elements,
            codec,
            uses_dictionaries: format.property("parquet.enable.dictionary") != Some("false"),
            pending: Pending::new(format.count("parquet.block.size")?),
            row_groups: Vec::new(),
            rows: 0,
            ready: MAGIC.to_vec(),
            handed_over: 0,
        })
    }

    fn position(&self) -> i64 {
        (self.handed_over + self.ready.len()) as i64
    }

    fn write_row_group(&mut self, batch: &Batch) -> Result<()> {
        let entries: Vec<Entry> =
            (0..batch.rows as u32).map(|row| Entry { row, definition: 0, repetition: 0 }).collect();
        let (mut levels, mut chunks, mut bytes) = (Vec::new(), Vec::new(), 0);
        for (column, node) in batch.columns.iter().zip(&self.fields) {
            if node.ty.is_primitive() && column.nulls.is_none() {
                levels.push(Levels { definitions: Vec::new(), repetitions: Vec::new(), values: column.clone() });
            } else {
                shred(node, column, entries.clone(), &mut levels)?;
            }
        }
        let leaves: Vec<Leaf> = self.fields.iter().flat_map(leaves).cloned().collect();
        for (leaf, levels) in leaves.iter().zip(levels) {
            let (start, metadata) = (self.position(), self.write_chunk(leaf, &levels)?);
            bytes += metadata.number(chunk::PLAIN_BYTES).unwrap_or(0);
            chunks.push(Struct(vec![(chunk::FILE_OFFSET, Long(start)), (chunk::METADATA, metadata)]));
        }
        self.rows += batch.rows;
        let rows = Long(batch.rows as i64);
        self.row_groups.push(Struct(vec![
            (row_group::CHUNKS, List(chunks)),
            (row_group::BYTES, Long(bytes)),
            (row_group::ROWS, rows),
        ]));
        Ok(())
    }

    /// Gives the chunk's metadata.
    fn write_chunk(&mut self, leaf: &Leaf, levels: &Levels) -> Result<Thrift> {
        let (start, entries, mut plain_bytes, mut data) = (self.position(), levels.entries(), 0, Vec::new());
        for (levels, max) in [(&levels.repetitions, leaf.max_repetition), (&levels.definitions, leaf.max_definition)] {
            if max > 0 {
                let mut runs = Vec::new();
                match levels.is_empty() {
                    true => write_repeats(max, entries, width_of(max), &mut runs),
                    false => write_runs(levels, width_of(max), &mut runs),
                }
                data.extend((runs.len() as u32).to_le_bytes());
                data.append(&mut runs);
            }
        }
        let may_index = self.uses_dictionaries && leaf.physical != Physical::Boolean;
        let encoding = match may_index.then(|| dictionary::build(&levels.values, &leaf.ty)).flatten() {
            Some((distinct, indexes)) => {
                let (mut page, width) = (Vec::new(), width_of(distinct.len() as u32 - 1));
                values::write(&distinct, leaf, &mut page);
                let details = vec![
                    (page::VALUES, Int(distinct.len() as i32)),
                    (page::ENCODING, Int(encodings::PLAIN_DICTIONARY)),
                ];
                plain_bytes += self.write_page(page::DICTIONARY, details, &page)?;
                data.push(width as u8);
                write_runs(&indexes, width, &mut data);
                encodings::PLAIN_DICTIONARY
            }
            None => {
                values::write(&levels.values, leaf, &mut data);
                encodings::PLAIN
            }
        };
        let data_start = self.position();
        let details = vec![
            (page::VALUES, Int(entries as i32)),
            (page::ENCODING, Int(encoding)),
            (page::DEFINITION_ENCODING, Int(encodings::RUNS)),
            (page::REPETITION_ENCODING, Int(encodings::RUNS)),
        ];
        plain_bytes += self.write_page(page::DATA, details, &data)?;
        Ok(Struct(vec![
            (chunk::PHYSICAL_TYPE, Int(leaf.physical as i32)),
            (chunk::ENCODINGS, List(vec![Int(encoding), Int(encodings::RUNS)])),
            (chunk::PATH, List(self.paths[leaf.chunk].clone())),
            (chunk::CODEC, Int(self.codec as i32)),
            (chunk::VALUES, Long(entries as i64)),
            (chunk::PLAIN_BYTES, Long(plain_bytes as i64)),
            (chunk::STORED_BYTES, Long(self.position() - start)),
            (chunk::DATA_OFFSET, Long(data_start)),
            (chunk::DICTIONARY_OFFSET, if data_start > start { Long(start) } else { Absent }),
            (chunk::STATISTICS, statistics_of(levels, leaf).unwrap_or(Absent)),
        ]))
    }

    /// Gives the size that the page would have without compression.
    fn write_page(&mut self, kind: u8, details: Vec<(u8, Thrift)>, plain: &[u8]) -> Result<usize> {
        let mut stored = Vec::new();
        match CODEC_NAMES[self.codec] {
            "SNAPPY" => stored = RawCodec::Snappy.compress(plain).map_err(uncompressible)?,
            "GZIP" => Codec::Gzip.compress(plain, &mut stored).map_err(uncompressible)?,
            _ => stored.extend_from_slice(plain),
        }
        let start = self.ready.len();
        let header = Struct(vec![
            (page::KIND, Int(if kind == page::DICTIONARY { 2 } else { 0 })),
            (page::PLAIN_BYTES, Int(plain.len() as i32)),
            (page::STORED_BYTES, Int(stored.len() as i32)),
            (kind, Struct(details)),
        ]);
        header.write(&mut self.ready);
        let header_bytes = self.ready.len() - start;
        self.ready.append(&mut stored);
        Ok(header_bytes + plain.len())
    }
}

impl Encoder for ParquetEncoder {
    /// Hive's `rawDataSize` for Parquet is the number of cells.
    fn write(&mut self, batch: &Batch, out: &mut Vec<u8>) -> Result<u64> {
        if let Some(rows) = self.pending.push(batch) {
            self.write_row_group(&rows)?;
            self.handed_over += self.ready.len();
            out.append(&mut self.ready);
        }
        Ok((batch.rows * batch.columns.len()) as u64)
    }

    fn finish(&mut self, out: &mut Vec<u8>) -> Result<()> {
        if let Some(rows) = self.pending.take() {
            self.write_row_group(&rows)?;
        }
        out.append(&mut self.ready);
        let ordered_by_type = Struct(vec![(1, Struct(Vec::new()))]);
        let metadata = Struct(vec![
            (file_metadata::VERSION, Int(1)),
            (file_metadata::SCHEMA, List(std::mem::take(&mut self.elements))),
            (file_metadata::ROWS, Long(self.rows as i64)),
            (file_metadata::ROW_GROUPS, List(std::mem::take(&mut self.row_groups))),
            (
                file_metadata::KEY_VALUES,
                List(vec![Struct(vec![(1, Thrift::text(WRITER_ZONE)), (2, Thrift::text("UTC"))])]),
            ),
            (
                file_metadata::CREATED_BY,
                Thrift::text(concat!("skep version ", env!("CARGO_PKG_VERSION"), " (build 0)")),
            ),
            (file_metadata::COLUMN_ORDERS, List(vec![ordered_by_type; self.paths.len()])),
        ]);
        let start = out.len();
        metadata.write(out);
        out.extend(((out.len() - start) as u32).to_le_bytes());
        out.extend_from_slice(MAGIC);
        Ok(())
    }
}

/// The path of each primitive column in a flat list of elements.
fn paths(elements: &[Thrift]) -> Vec<Vec<Thrift>> {
    fn visit(list: &mut &[Thrift], path: &[Thrift], paths: &mut Vec<Vec<Thrift>>) {
        let Some(element) = list.split_off_first() else { return };
        let path = [path, &[element.field(super::thrift::element::NAME).clone()]].concat();
        match element.number(super::thrift::element::CHILDREN) {
            Some(children) => (0..children).for_each(|_| visit(list, &path, paths)),
            None => paths.push(path[1..].to_vec()),
        }
    }
    let mut paths = Vec::new();
    visit(&mut &*elements, &[], &mut paths);
    paths
}

/// Appends the levels and values of each leaf of `node`.
fn shred(node: &Node, column: &Column, mut entries: Vec<Entry>, out: &mut Vec<Levels>) -> Result<()> {
    for entry in entries.iter_mut().filter(|entry| entry.row != NULL_ROW) {
        if !column.is_null(entry.row as usize) {
            entry.definition = node.defined;
        } else if entry.definition == node.defined {
            return Err(Error::runtime("Parquet cannot hold a map with a NULL key"));
        } else {
            entry.row = NULL_ROW;
        }
    }
    match &node.shape {
        Shape::Leaf(_) => {
            let rows: Vec<u32> = entries.iter().map(|entry| entry.row).filter(|&row| row != NULL_ROW).collect();
            let (definitions, repetitions) = entries.iter().map(|entry| (entry.definition, entry.repetition)).unzip();
            out.push(Levels { definitions, repetitions, values: column.gather(&rows) });
        }
        Shape::Struct(members) => {
            for (member, column) in members.iter().zip(column.members()) {
                shred(member, column, entries.clone(), out)?;
            }
        }
        Shape::List(item) => {
            let (mut items, depth) = (Vec::new(), node.repetition + 1);
            for entry in entries {
                let range = if entry.row == NULL_ROW { 0..0 } else { column.lists().ranges.get(entry.row as usize) };
                items.extend(range.is_empty().then_some(Entry { row: NULL_ROW, ..entry }));
                items.extend(range.clone().map(|row| {
                    let repetition = if row == range.start { entry.repetition } else { depth };
                    Entry { row: row as u32, definition: node.defined + 1, repetition }
                }));
            }
            shred(item, &column.lists().items, items, out)?;
        }
    }
    Ok(())
}

fn statistics_of(levels: &Levels, leaf: &Leaf) -> Option<Thrift> {
    let (min, max) = extremes(&levels.values).filter(|_| Bound::applies_to(&leaf.ty))?;
    let end = |row: usize| {
        let mut bytes = Vec::new();
        values::write(&levels.values.slice(row, 1), leaf, &mut bytes);
        // Here a string has no length before it.
        Thrift::Bytes(bytes.split_off(if leaf.physical == Physical::Bytes { 4 } else { 0 }))
    };
    let nulls = Long((levels.entries() - levels.values.len()) as i64);
    Some(Struct(vec![(statistics::NULLS, nulls), (statistics::MAX, end(max)), (statistics::MIN, end(min))]))
}
