//! The ends of a pipeline that write rows: to scratch, or to the files of a table or directory.

use skep_error::{Error, Result, text};
use skep_formats::Encoder;
use skep_formats::acid::{self, Events};
use skep_plan::operator::ScratchId;
use skep_plan::task::Channel;
use skep_plan::{Effect, FileLayout, Transaction};
use skep_types::print::cell_to_string;
use skep_types::{Batch, Column, HiveType, KeyTable, RowId};

use super::grouping::split_by_class;
use super::{Operator, Setup};
use crate::outbox::{Outbox, Stream};

pub struct ScratchOutput(Option<Stream>);

impl ScratchOutput {
    pub fn new(id: ScratchId) -> Self {
        Self(Some(Stream::new(Channel::Scratch(id))))
    }
}

impl Operator for ScratchOutput {
    fn push(&mut self, batch: Batch, outbox: &mut Outbox) -> Result<Option<Batch>> {
        self.0.iter_mut().for_each(|stream| stream.write_batch(&batch, outbox));
        Ok(None)
    }

    fn finish(&mut self, outbox: &mut Outbox) -> Result<Option<Batch>> {
        self.0.take().into_iter().for_each(|stream| stream.close(outbox));
        Ok(None)
    }
}

pub struct FileOutput {
    sink: usize,
    /// Of the mapper or reducer, and so of its files.
    number: usize,
    layout: FileLayout,
    key_types: Vec<HiveType>,
    max_partitions: usize,
    partitions: KeyTable,
    /// One for each dynamic partition so far, or just one if there are no dynamic keys.
    files: Vec<(Box<dyn Encoder>, Stream)>,
}

impl FileOutput {
    pub fn new(sink: usize, layout: &FileLayout, setup: &Setup) -> Result<Self> {
        let key_types: Vec<HiveType> = setup.input[layout.fields.len()..].iter().map(|(_, ty)| ty.clone()).collect();
        let partitions = KeyTable::new(&key_types);
        // Deletes go only to partitions that exist.
        let deletes = matches!(layout.transaction, Some(Transaction { effect: Effect::Deletes(_), .. }));
        let max_partitions = if deletes { usize::MAX } else { setup.spec.program.max_partitions };
        let mut output = Self {
            sink,
            number: setup.spec.number,
            layout: layout.clone(),
            key_types,
            max_partitions,
            partitions,
            files: Vec::new(),
        };
        if output.key_types.is_empty() {
            output.open(Vec::new())?;
        }
        Ok(output)
    }

    fn open(&mut self, partition: Vec<Option<String>>) -> Result<()> {
        let FileLayout { format, fields, transaction, .. } = &self.layout;
        let encoder = match transaction {
            Some(Transaction { effect: Effect::Deletes(row), write_id, .. }) => {
                acid::encoder(format, row, Events::Deletes(*write_id))
            }
            Some(Transaction { effect: Effect::Inserts, .. }) if self.number > RowId::MAX_NUMBER as usize => {
                Err(Error::unsupported(format!("more than {} files in a delta", RowId::MAX_NUMBER + 1)))
            }
            &Some(Transaction { effect: Effect::Inserts, write_id, statement }) => {
                acid::encoder(format, fields, Events::Inserts(RowId::first(write_id, self.number as u32, statement)))
            }
            _ => skep_formats::encoder(format, fields),
        }?;
        self.files.push((encoder, Stream::new(Channel::File { sink: self.sink, partition })));
        Ok(())
    }

    /// The file of each row.
    fn route(&mut self, keys: &[Column], rows: usize) -> Result<Vec<u32>> {
        if keys.is_empty() {
            return Ok(vec![0; rows]);
        }
        let (files, new_rows) = self.partitions.insert(keys, rows);
        if self.partitions.len() > self.max_partitions {
            return Err(too_many_partitions(self.max_partitions));
        }
        for row in new_rows.into_iter().map(|row| row as usize) {
            let text = |(key, ty): (&Column, _)| (!key.is_null(row)).then(|| cell_to_string(key, ty, row));
            // An empty string goes to the default partition too.
            self.open(keys.iter().zip(&self.key_types).map(|key| text(key).filter(|text| !text.is_empty())).collect())?;
        }
        Ok(files)
    }
}

impl Operator for FileOutput {
    fn push(&mut self, mut batch: Batch, outbox: &mut Outbox) -> Result<Option<Batch>> {
        let keys = batch.columns.split_off(self.layout.fields.len());
        let files = self.route(&keys, batch.rows)?;
        for (file, rows) in split_by_class(&batch, &files, self.files.len()) {
            let (encoder, stream) = &mut self.files[file];
            stream.output.rows += rows.rows as u64;
            stream.output.raw_bytes += encoder.write(&rows, &mut stream.bytes)?;
            stream.cut(outbox);
        }
        Ok(None)
    }

    fn finish(&mut self, outbox: &mut Outbox) -> Result<Option<Batch>> {
        for (mut encoder, mut stream) in self.files.drain(..) {
            encoder.finish(&mut stream.bytes)?;
            stream.cut(outbox);
            stream.close(outbox);
        }
        Ok(None)
    }
}

fn too_many_partitions(limit: usize) -> Error {
    Error::runtime("").with_hint(text!(
        "[Error 20004]: One task tried to create more than {limit} dynamic partitions. Check that the partition columns \
         come last in the SELECT, or raise hive.exec.max.dynamic.partitions.pernode.",
        "[Error 20004]：一个任务要创建的动态分区超过了 {limit} 个。请检查分区列是否位于 SELECT 的最后，\
         或调大 hive.exec.max.dynamic.partitions.pernode。"
    ))
}
