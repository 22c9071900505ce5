//! Joins the outputs of tasks into the files that Hive's mappers and reducers would have written.

use std::collections::BTreeMap;

use skep_plan::FileLayout;
use skep_plan::task::Output;
use skep_settings::{Settings, keys};
use skep_store::{Block, BucketMark};
use skep_types::Direction;

#[derive(Clone, Debug, Default)]
pub struct OutputFile {
    pub blocks: Vec<Block>,
    pub rows: u64,
    pub raw_bytes: u64,
}

impl OutputFile {
    fn length(&self) -> u64 {
        self.blocks.iter().map(|block| u64::from(block.length)).sum()
    }

    fn append(&mut self, more: OutputFile) {
        self.blocks.extend(more.blocks);
        self.rows += more.rows;
        self.raw_bytes += more.raw_bytes;
    }
}

type PartitionValues = Vec<Option<String>>;

pub struct NamedFile {
    pub partition: PartitionValues,
    pub name: String,
    pub bucket: Option<BucketMark>,
    pub file: OutputFile,
}

/// The files of one sink.
#[derive(Clone, Debug, Default)]
pub struct SinkFiles {
    /// By dynamic partition, then by the number of the mapper or reducer.
    directories: BTreeMap<PartitionValues, BTreeMap<usize, OutputFile>>,
    from_reducers: bool,
}

impl SinkFiles {
    pub(crate) fn add(&mut self, partition: PartitionValues, number: usize, is_reduce: bool, output: &Output) {
        let file = OutputFile { blocks: output.blocks.clone(), rows: output.rows, raw_bytes: output.raw_bytes };
        self.directories.entry(partition).or_default().entry(number).or_default().append(file);
        self.from_reducers = is_reduce;
    }

    /// Hive's merge of small files, in each directory where their average size is under the limit. It only joins
    /// lists of blocks, so it needs no job. Gives the number of files before and after, if it merged any.
    pub fn merge_small(&mut self, layout: &FileLayout, settings: &Settings) -> Option<(usize, usize)> {
        let is_wanted = settings.get(if self.from_reducers { keys::MERGE_MAPRED_FILES } else { keys::MERGE_MAP_FILES });
        if !is_wanted || layout.buckets.is_some() || !skep_formats::can_concatenate(&layout.format) {
            return None;
        }
        let small = settings.get(keys::MERGE_SMALL_FILES_AVERAGE).max(0) as u64;
        let target = (settings.get(keys::MERGE_SIZE_PER_TASK).max(0) as u64).max(small);
        let before = self.count();
        for files in self.directories.values_mut() {
            if files.len() > 1
                && files.values().map(OutputFile::length).sum::<u64>() < small.saturating_mul(files.len() as u64)
            {
                let (mut number, mut length) = (0, 0);
                for file in std::mem::take(files).into_values() {
                    if length >= target {
                        (number, length) = (number + 1, 0);
                    }
                    length += file.length();
                    files.entry(number).or_default().append(file);
                }
            }
        }
        Some((before, self.count())).filter(|(before, after)| after < before)
    }

    /// Every bucket gets a file, even if it has no rows.
    pub fn into_named(self, layout: &FileLayout) -> Vec<NamedFile> {
        let extension = skep_formats::extension(&layout.format);
        let mut named = Vec::new();
        for (partition, mut files) in self.directories {
            for bucket in 0..layout.buckets.as_ref().map_or(0, |buckets| buckets.count as usize) {
                files.entry(bucket).or_default();
            }
            named.extend(files.into_iter().map(|(number, file)| NamedFile {
                partition: partition.clone(),
                name: format!("{number:06}_0{extension}"),
                bucket: bucket_mark(layout, number as u32),
                file,
            }));
        }
        named
    }

    fn count(&self) -> usize {
        self.directories.values().map(BTreeMap::len).sum()
    }
}

fn bucket_mark(layout: &FileLayout, number: u32) -> Option<BucketMark> {
    let buckets = layout.buckets.as_ref()?;
    let keys = buckets.columns.iter().map(|&at| (at, layout.fields[at].ty.to_string())).collect();
    let ascending: Vec<_> = buckets.columns.iter().map(|&at| (at, Direction::ASCENDING)).collect();
    Some(BucketMark {
        number,
        count: buckets.count,
        murmur: buckets.murmur,
        keys,
        sorted: buckets.sorted_by.starts_with(&ascending),
    })
}
