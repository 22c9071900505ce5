//! Traces a NULL in a result back to a line of a file.
//!
//! Rows do not carry their origin through a plan. Instead, the files that the plan read are searched for a line on which
//! that column is NULL and the row's other plain columns have the values shown.

use std::collections::{BTreeSet, HashMap};

use skep_error::{Result, text};
use skep_hdfs::Uri;
use skep_plan::jobs::{Plan, Source};
use skep_plan::operator::{Destination, OperatorKind, ReduceOutput};
use skep_plan::{ColumnId, DataFile, Expr, Partition, Scan, ScanColumn};
use skep_store::{Block, Buffer};
use skep_types::{Field, StorageFormat, Value};

use super::{Finding, Reading, SAMPLE_BYTES};
use crate::Session;

const LONGEST_LINE: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NullOrigin {
    pub finding: Finding,
    pub line: Option<SourceLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: Uri,
    /// From 1.
    pub number: u64,
    /// Cut short if it is very long.
    pub bytes: Vec<u8>,
    /// How many lines fit the row as well as this one, itself included.
    pub alike: u64,
}

/// What a line of one scan's files must have.
struct Wanted {
    /// Positions among the stored columns, one of which is NULL.
    null: Vec<usize>,
    equal: Vec<(ScanColumn, Value)>,
}

/// A line that fits.
struct Hit<'a> {
    partition: &'a Partition,
    file: &'a DataFile,
    offset: u64,
    column: usize,
}

impl Session {
    /// Why `row[column]` of the result of `plan` is NULL. `twins` is how many earlier rows are the same as this one.
    pub async fn trace_null(&self, plan: &Plan, row: &[Value], column: usize, twins: u64) -> Result<NullOrigin> {
        let lineage = Lineage::new(plan);
        let inputs = lineage.result.get(column).map(|&id| lineage.inputs(id)).unwrap_or_default();
        let sources = plan.jobs.iter().flat_map(|job| &job.inputs);
        for scan in sources.filter_map(|input| if let Source::Table(scan) = &input.source { Some(scan) } else { None })
        {
            let null = scan.columns.iter().filter_map(|(id, column)| match column {
                ScanColumn::Stored(at) if inputs.contains(id) => Some(*at),
                _ => None,
            });
            let equal = lineage.result.iter().zip(row).filter_map(|(&id, value)| {
                let (_, column) = scan.columns.iter().find(|(scanned, _)| *scanned == lineage.unchanged(id))?;
                Some((*column, value.clone()))
            });
            if let Some(origin) =
                self.search(scan, &Wanted { null: null.collect(), equal: equal.collect() }, twins).await?
            {
                return Ok(origin);
            }
        }
        let cause = text!(
            "No line of a text file has this NULL, so the query made it: an outer join found no match, an aggregate had no values, or a function or CAST could not use its input.",
            "文本文件中没有对应的空值，它是查询产生的：外连接没有匹配、聚合没有输入值，或者函数、CAST 无法处理其输入。"
        );
        Ok(NullOrigin { finding: Finding::plain(cause), line: None })
    }

    async fn search(&self, scan: &Scan, wanted: &Wanted, twins: u64) -> Result<Option<NullOrigin>> {
        let Some(table) = self.metastore().table(&scan.database, &scan.table) else { return Ok(None) };
        let fits = |partition: &&Partition| {
            let differs = |(column, value): &(_, Value)| matches!(column, ScanColumn::Partition(at) if partition.values[*at] != *value);
            !wanted.null.is_empty()
                && partition.format.input_format == StorageFormat::TEXT_INPUT
                && !wanted.equal.iter().any(differs)
        };
        let (mut chosen, mut alike) = (None, 0);
        for partition in scan.partitions.iter().flatten().filter(fits) {
            for file in &partition.files {
                self.scan_file(partition, file, wanted, &mut |offset, column| {
                    if alike <= twins {
                        chosen = Some(Hit { partition, file, offset, column });
                    }
                    alike += 1;
                })
                .await?;
            }
        }
        let Some(Hit { partition, file, offset, column }) = chosen else { return Ok(None) };

        let (head, number, bytes) = self.line_at(file, offset).await?;
        let uri: Uri = file.uri.parse()?;
        let reading = Reading { table, format: &partition.format, fields: &partition.fields, file: uri.name() };
        let finding = reading.why_null(&head, &bytes, number, column)?;
        let bytes = bytes[..bytes.len().min(LONGEST_LINE)].to_vec();
        Ok(Some(NullOrigin { finding, line: Some(SourceLine { file: uri, number, bytes, alike }) }))
    }

    /// Calls `found` with the offset of each line that fits, and the column that is NULL on it.
    async fn scan_file(
        &self,
        partition: &Partition,
        file: &DataFile,
        wanted: &Wanted,
        found: &mut dyn FnMut(u64, usize),
    ) -> Result<()> {
        let fields: &[Field] = &partition.fields;
        let null: Vec<usize> = wanted.null.iter().copied().filter(|&at| at < fields.len()).collect();
        let equal = wanted.equal.iter().filter_map(|(column, value)| match column {
            ScanColumn::Stored(at) if *at < fields.len() => Some((*at, value)),
            _ => None,
        });
        let equal: Vec<_> = equal.collect();
        let read = Vec::from_iter(null.iter().copied().chain(equal.iter().map(|(at, _)| *at)).collect::<BTreeSet<_>>());
        let place = |at: usize| read.partition_point(|&other| other < at);

        let is_splittable = skep_formats::is_splittable(&partition.format, &file.uri);
        let mut offset = 0;
        for blocks in file.blocks.split_inclusive(|block| is_splittable && block.ends_line) {
            let bytes = self.read_blocks(blocks).await?;
            let source = skep_formats::Source {
                bounds: &[],
                name: &file.uri,
                offset,
                starts: None,
                bytes: bytes.clone().into(),
            };
            offset += bytes.len() as u64;
            let mut decoder = skep_formats::decoder(&partition.format, fields, &read, source)?;
            while let Some(batch) = decoder.next_batch()? {
                let mut offsets = None;
                for row in 0..batch.rows {
                    if let Some(&column) = null.iter().find(|&&at| batch.columns[place(at)].is_null(row))
                        && equal.iter().all(|&(at, value)| batch.columns[place(at)].value(row) == *value)
                    {
                        let offset = offsets.get_or_insert_with(|| decoder.row_offsets()).value(row);
                        found(offset.as_long().unwrap_or(0).unsigned_abs(), column);
                    }
                }
            }
        }
        Ok(())
    }

    /// The start of the file, and the number and the bytes of the line at `offset`.
    async fn line_at(&self, file: &DataFile, offset: u64) -> Result<(Vec<u8>, u64, Vec<u8>)> {
        let codec = skep_formats::Codec::of_file(&file.uri);
        let (mut head, mut number, mut left) = (None, 1, offset);
        for blocks in file.blocks.split_inclusive(|block| codec.is_none() && block.ends_line) {
            let mut bytes = self.read_blocks(blocks).await?;
            if let Some(codec) = codec {
                bytes = Buffer::from_vec(codec.decompress(&bytes).unwrap_or_default());
            }
            let head = head.get_or_insert_with(|| bytes[..bytes.len().min(SAMPLE_BYTES as usize)].to_vec());
            let (before, rest) = bytes.split_at(left.min(bytes.len() as u64) as usize);
            let is_line_end = |at: &usize| before[*at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
            number += memchr::memchr2_iter(b'\n', b'\r', before).filter(is_line_end).count() as u64;
            left -= before.len() as u64;
            if !rest.is_empty() {
                let line = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
                return Ok((std::mem::take(head), number, line.to_vec()));
            }
        }
        Ok((head.unwrap_or_default(), number, Vec::new()))
    }

    async fn read_blocks(&self, blocks: &[Block]) -> Result<Buffer> {
        let mut bytes = Vec::new();
        for block in blocks {
            self.host.checkpoint().await?;
            bytes.extend_from_slice(&self.host.store.get_block(block.id).await?);
        }
        Ok(Buffer::from_vec(bytes))
    }
}

/// How a plan's columns are computed from one another, row by row. An aggregate's column has no entry.
struct Lineage<'a> {
    result: Vec<ColumnId>,
    definitions: HashMap<ColumnId, &'a Expr>,
}

impl<'a> Lineage<'a> {
    fn new(plan: &'a Plan) -> Self {
        let mut lineage = Self { result: Vec::new(), definitions: HashMap::new() };
        for operator in &plan.operators {
            let ids = operator.output.iter().map(|(id, _)| *id);
            let expressions = match &operator.kind {
                OperatorKind::Select { expressions } | OperatorKind::ReduceOutput(ReduceOutput { expressions, .. }) => {
                    expressions
                }
                OperatorKind::GroupBy(group) => &group.keys,
                OperatorKind::FileOutput(Destination::Scratch(id))
                    if plan.fetch.is_some_and(|fetch| fetch.scratch == *id) =>
                {
                    lineage.result = ids.collect();
                    continue;
                }
                _ => continue,
            };
            lineage.definitions.extend(ids.zip(expressions).filter(|(id, expr)| expr.as_column() != Some(*id)));
        }
        lineage
    }

    /// The earliest column of which `id` is a plain copy.
    fn unchanged(&self, id: ColumnId) -> ColumnId {
        let copies = std::iter::successors(Some(id), |id| self.definitions.get(id)?.as_column());
        copies.take(self.definitions.len() + 1).last().unwrap_or(id)
    }

    /// `id` and every column that it is computed from.
    fn inputs(&self, id: ColumnId) -> BTreeSet<ColumnId> {
        let (mut seen, mut pending) = (BTreeSet::new(), BTreeSet::from([id]));
        while let Some(id) = pending.pop_first() {
            if seen.insert(id)
                && let Some(expr) = self.definitions.get(&id)
            {
                expr.add_columns_to(&mut pending);
            }
        }
        seen
    }
}
