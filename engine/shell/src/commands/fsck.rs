//! `hdfs fsck`: checks that the store has every block of every file.

use std::collections::HashSet;

use skep_error::Error;
use skep_hdfs::Disk;

use crate::interpreter::{Flow, Interpreter};

impl Interpreter<'_, '_> {
    pub(super) async fn fsck(&mut self, arguments: &[&str]) -> Flow {
        let (flags, paths): (Vec<&str>, Vec<&str>) = arguments.iter().partition(|word| word.starts_with('-'));
        if paths.len() > 1 || flags.iter().any(|flag| !matches!(*flag, "-files" | "-blocks" | "-locations")) {
            return Err(Error::command("Usage: hdfs fsck <path> [-files [-blocks [-locations]]]").into());
        }
        self.session.refresh().await?;
        let files = self.session.files();
        let root = files.resolve(paths.first().unwrap_or(&"/"), Disk::Hdfs).map_err(Error::from)?;
        let entries =
            files.walk(&root).map_err(|_| Error::command(format!("Path '{}' does not exist", root.path())))?;
        let blocks: Vec<_> = entries.iter().flat_map(|entry| entry.held_blocks()).copied().collect();
        let missing: HashSet<_> = files.missing_blocks(&blocks).await?.into_iter().collect();

        let (mut lines, mut corrupt) = (Vec::new(), 0);
        for entry in &entries {
            let (path, held) = (entry.uri.path(), entry.held_blocks());
            let lost = held.iter().filter(|block| missing.contains(&block.id)).count();
            corrupt += usize::from(lost > 0);
            if lost == 0 && !flags.contains(&"-files") {
                continue;
            }
            let state = if lost == 0 { "OK".into() } else { format!("MISSING {lost} blocks") };
            lines.push(match entry.is_directory() {
                true => format!("{path} <dir>"),
                false => format!("{path} {} bytes, {} block(s):  {state}", entry.length, held.len()),
            });
            let listed = held.iter().enumerate().filter(|_| flags.contains(&"-blocks"));
            lines.extend(listed.map(|(number, block)| format!("{number}. blk_{} len={}", block.id, block.length)));
        }
        let status = if corrupt == 0 { "HEALTHY" } else { "CORRUPT" };
        let directories = entries.iter().filter(|entry| entry.is_directory()).count();
        lines.extend([
            format!("\nStatus: {status}"),
            format!(" Total dirs:\t{directories}"),
            format!(" Total size:\t{} B", entries.iter().map(|entry| entry.length).sum::<u64>()),
            format!(" Total files:\t{}", entries.len() - directories),
            format!(" Total blocks (validated):\t{}", blocks.len()),
            format!(" Corrupt files:\t{corrupt}"),
            format!(" Missing blocks:\t{}", missing.len()),
            format!("\nThe filesystem under path '{}' is {status}", root.path()),
        ]);
        self.say(&lines.join("\n"))?;
        Ok((corrupt > 0).into())
    }
}
