//! Totals: `-du` and `-count`.

use skep_hdfs::Disk;

use crate::item::Found;
use crate::run::{Run, Step};

#[derive(Default)]
struct Summary {
    directories: u64,
    files: u64,
    bytes: u64,
    replicated_bytes: u64,
}

/// As Hadoop's `-h` prints it: `36`, `4 K`, `1.5 M`.
pub fn human_size(bytes: u64) -> String {
    let power = bytes.checked_ilog2().unwrap_or(0) / 10;
    let (unit, prefix) = (1u64 << (power * 10), ["", "K", "M", "G", "T", "P", "E"][power as usize]);
    match power {
        0 => bytes.to_string(),
        _ if bytes.is_multiple_of(unit) => format!("{} {prefix}", bytes / unit),
        _ => format!("{:.1} {prefix}", (bytes as f64 / unit as f64 * 10.0).round() / 10.0),
    }
}

impl Run<'_> {
    fn summary(&self, found: &Found) -> Step<Summary> {
        let mut total = Summary::default();
        for status in self.files.walk(&found.item.uri)? {
            total.directories += u64::from(status.is_directory());
            total.files += u64::from(status.is_file());
            total.bytes += status.length;
            total.replicated_bytes += status.length * u64::from(status.attributes.replication);
        }
        Ok(total)
    }

    pub fn du(&mut self, paths: &[&str]) -> Step {
        let header = ["SIZE", "DISK_SPACE_CONSUMED_WITH_ALL_REPLICAS", "FULL_PATH_NAME"].map(String::from);
        let mut rows = Vec::from_iter(self.has("-v").then_some(header));
        for top in self.expand(paths, Disk::Hdfs)? {
            let entries = if top.status.is_file() || self.has("-s") { vec![top] } else { self.children(&top)? };
            for entry in entries {
                let total = self.summary(&entry)?;
                rows.push([self.size(total.bytes), self.size(total.replicated_bytes), entry.item.shown]);
            }
        }
        let [first, second] = [0, 1].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
        for [size, replicated, path] in rows {
            self.print(&format!("{size:first$}  {replicated:second$}  {path}"));
        }
        Ok(())
    }

    pub fn count(&mut self, paths: &[&str]) -> Step {
        if self.has("-v") {
            let quotas = ["QUOTA", "REM_QUOTA", "SPACE_QUOTA", "REM_SPACE_QUOTA"];
            self.count_line(quotas, ["DIR_COUNT", "FILE_COUNT", "CONTENT_SIZE"].map(String::from), "PATHNAME");
        }
        for found in self.expand(paths, Disk::Hdfs)? {
            let Summary { directories, files, bytes, .. } = self.summary(&found)?;
            let counts = [directories, files, bytes].map(|count| self.size(count));
            self.count_line(["none", "inf", "none", "inf"], counts, &found.item.shown);
        }
        Ok(())
    }

    fn count_line(&mut self, [a, b, c, d]: [&str; 4], [directories, files, bytes]: [String; 3], path: &str) {
        let quotas = (self.has("-q") || self.has("-u")).then(|| format!("{a:>12} {b:>15} {c:>15} {d:>15} "));
        let counts = (!self.has("-u")).then(|| format!("{directories:>12} {files:>12} {bytes:>18} "));
        self.print(&format!("{}{}{path}", quotas.unwrap_or_default(), counts.unwrap_or_default()));
    }
}
