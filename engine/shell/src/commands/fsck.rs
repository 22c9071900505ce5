//! `hdfs fsck`: checks that the store has every block of every file, and that the records fit together.

use skep_error::Error;
use skep_hdfs::{Disk, Uri};

use crate::interpreter::{Flow, Interpreter};

impl Interpreter<'_, '_> {
    pub(super) async fn fsck(&mut self, arguments: &[&str]) -> Flow {
        let (flags, paths): (Vec<&str>, Vec<&str>) = arguments.iter().partition(|word| word.starts_with('-'));
        if paths.len() > 1 || flags.iter().any(|flag| !matches!(*flag, "-files" | "-blocks" | "-locations")) {
            return Err(Error::command("Usage: hdfs fsck <path> [-files [-blocks [-locations]]]").into());
        }
        let audit = self.session.audit().await?;
        let files = self.session.files();
        let root = files.resolve(paths.first().unwrap_or(&"/"), Disk::Hdfs).map_err(Error::from)?;
        let entries =
            files.walk(&root).map_err(|_| Error::command(format!("Path '{}' does not exist", root.path())))?;
        // The local disk shares the store, and has no fsck of its own.
        let local = Some(Uri::local("/")).filter(|local| root.is_root() && !files.is_on_host(local));
        let local = local.and_then(|local| files.walk(&local).ok()).unwrap_or_default();

        let (mut lines, mut corrupt, mut missing) = (Vec::new(), 0, 0);
        for entry in entries.iter().chain(&local) {
            let (path, held) = (entry.uri.location(), entry.held_blocks());
            let lost = held.iter().filter(|block| !audit.stored.contains(&block.id)).count();
            (corrupt, missing) = (corrupt + usize::from(lost > 0), missing + lost);
            if lost == 0 && (!flags.contains(&"-files") || entry.uri.disk() == Disk::Local) {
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
        lines.extend(audit.stray_records.iter().map(|key| format!("{key}: INCONSISTENT record")));
        let is_healthy = corrupt == 0 && audit.stray_records.is_empty();
        let status = if is_healthy { "HEALTHY" } else { "CORRUPT" };
        let directories = entries.iter().filter(|entry| entry.is_directory()).count();
        lines.extend([
            format!("\nStatus: {status}"),
            format!(" Total dirs:\t{directories}"),
            format!(" Total size:\t{} B", entries.iter().map(|entry| entry.length).sum::<u64>()),
            format!(" Total files:\t{}", entries.len() - directories),
            format!(
                " Total blocks (validated):\t{}",
                entries.iter().map(|entry| entry.held_blocks().len()).sum::<usize>()
            ),
            format!(" Corrupt files:\t{corrupt}"),
            format!(" Missing blocks:\t{missing}"),
            format!(" Inconsistent records:\t{}", audit.stray_records.len()),
            format!(" Blocks kept for Undo:\t{}", audit.kept_for_undo),
            format!(" Orphan blocks:\t{}", audit.orphans),
            format!("\nThe filesystem under path '{}' is {status}", root.path()),
        ]);
        self.say(&lines.join("\n"))?;
        Ok((!is_healthy).into())
    }
}
