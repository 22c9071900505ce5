//! Commands that read files' bytes: `-cat`, `-text`, `-head`, `-tail`, `-getmerge` and `-appendToFile`.

use skep_formats::Codec;
use skep_hdfs::Disk;

use crate::item::Found;
use crate::run::{Failure, Run, Step};

/// What `-head` and `-tail` show.
const END_BYTES: u64 = 1024;
/// Output is held in memory until the command ends.
const MAX_OUTPUT_BYTES: u64 = 512 << 20;

impl Run<'_> {
    pub async fn print_files(&mut self, command: &str, paths: &[&str]) -> Step {
        for found in self.expand(paths, Disk::Hdfs)? {
            let bytes = self.printed_part(command, &found).await;
            match self.note(bytes)? {
                Some(bytes) if self.report.stdout.is_empty() => self.report.stdout = bytes,
                bytes => self.report.stdout.extend(bytes.unwrap_or_default()),
            }
        }
        Ok(())
    }

    async fn printed_part(&self, command: &str, found: &Found) -> Step<Vec<u8>> {
        found.require_file()?;
        let (Found { item, status }, printed) = (found, self.report.stdout.len() as u64);
        let range = match command {
            "-head" => 0..END_BYTES,
            "-tail" => status.length.saturating_sub(END_BYTES)..status.length,
            _ if printed + status.length > MAX_OUTPUT_BYTES => {
                return Err(item.failure("Skep prints at most 512 MiB at once. Use -head, -tail or -get"));
            }
            _ => 0..status.length,
        };
        let bytes = self.files.read_range(&item.uri, range).await?;
        if let Some(pairs) = (command == "-text").then(|| skep_formats::sequence_file_text(&bytes)).flatten() {
            return pairs.map_err(|error| Failure::Path(error.to_string()));
        }
        let by_content = || Codec::of_file(".gz").filter(|_| bytes.starts_with(&[0x1f, 0x8b]));
        match Codec::of_file(item.uri.name()).or_else(by_content).filter(|_| command == "-text") {
            Some(codec) => codec.decompress(&bytes).map_err(|error| Failure::Path(error.to_string())),
            None => Ok(bytes),
        }
    }

    pub async fn getmerge(&mut self, operands: &[&str]) -> Step {
        let (sources, target) = operands.split_at(operands.len() - 1);
        let target = self.item(target[0], Disk::Local)?;
        if self.files.is_directory(&target.uri) {
            return Err(target.failure("Is a directory"));
        }
        let tops = self.expand(sources, Disk::Hdfs)?;
        if self.report.status != 0 {
            return Ok(());
        }
        let mut writer = self.files.block_writer();
        for top in tops {
            for status in self.files.list(&top.item.uri)? {
                if status.is_directory() || status.length == 0 && self.has("-skip-empty-file") {
                    continue;
                }
                for block in self.files.content(&status.uri)?.blocks {
                    let bytes = self.files.store().get_block(block.id).await?;
                    writer.push(&bytes).await?;
                }
                writer.push(if self.has("-nl") { b"\n" } else { b"" }).await?;
            }
        }
        Ok(self.files.create(&target.uri, writer.finish().await?)?)
    }

    pub async fn append(&mut self, operands: &[&str]) -> Step {
        let (sources, target) = operands.split_at(operands.len() - 1);
        let target = self.item(target[0], Disk::Hdfs)?;
        for &source in sources {
            let bytes = match self.item(source, Disk::Local)?.uri {
                _ if source == "-" => self.stdin.to_vec(),
                uri if self.files.exists(&uri) => self.files.read(&uri).await?,
                uri => return Err(Failure::Path(format!("{} (No such file or directory)", uri.path()))),
            };
            self.files.append(&target.uri, &bytes).await?;
        }
        Ok(())
    }
}
