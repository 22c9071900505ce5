//! What Hadoop's readers do with a directory inside a table's or a partition's.

use skep_error::{Class, Error, Result, Text, text};
use skep_hdfs::Uri;
use skep_plan::jobs::{JobKind, Plan, Source};
use skep_settings::keys;

use crate::execution::Execution;

impl Execution<'_, '_> {
    /// Unless told to recurse, a job skips subdirectories and a fetch fails on them. ORC and transactional
    /// tables always read them.
    pub(super) fn leave_out_subdirectories(&mut self, plan: &mut Plan) -> Result<()> {
        if self.settings().get(keys::READ_SUBDIRECTORIES) {
            return Ok(());
        }
        let is_transactional = |scan: &skep_plan::Scan| {
            self.session.metastore().table(&scan.database, &scan.table).is_some_and(|table| table.is_transactional())
        };
        let mut skipped = None;
        for job in &mut plan.jobs {
            let scans = job.inputs.iter_mut().filter_map(|input| match &mut input.source {
                Source::Table(scan) if !is_transactional(scan) => scan.partitions.as_mut(),
                _ => None,
            });
            for partition in
                scans.flatten().filter(|partition| !partition.format.input_format.ends_with("OrcInputFormat"))
            {
                let directory: Uri = partition.location.parse()?;
                let mut entries = self.session.files().list(&directory).unwrap_or_default().into_iter();
                let Some(below) = entries.find(|entry| entry.is_directory() && !entry.uri.is_hidden()) else {
                    continue;
                };
                partition
                    .files
                    .retain(|file| file.uri.parse::<Uri>().is_ok_and(|uri| uri.parent().as_ref() == Some(&directory)));
                if job.kind == JobKind::Fetch && partition.files.iter().any(|file| file.length() > 0) {
                    let message = format!("java.io.IOException: Not a file: {}", below.uri);
                    return Err(Error::new(Class::Fetch, message).with_hint(advice(&below.uri)));
                }
                skipped.get_or_insert(below.uri);
            }
        }
        skipped.into_iter().for_each(|directory| self.notice(advice(&directory)));
        Ok(())
    }
}

fn advice(directory: &Uri) -> Text {
    let (path, key) = (directory.path(), keys::READ_SUBDIRECTORIES.name());
    text!(
        "Hive does not read the subdirectory {path}. To have it read, SET {key}=true.",
        "Hive 不会读取子目录 {path}。如需读取，请执行 SET {key}=true。"
    )
}
