//! Commands that describe paths: `-ls`, `-stat`, `-test`, `-find` and `-getfacl`.

use std::cmp::Reverse;

use skep_hdfs::{Disk, Pattern};
use skep_java::StableSort;

use crate::item::Found;
use crate::run::{Failure, Run, Step};
use crate::{human_size, mode_text};

/// Hadoop's default `dfs.blocksize`.
const BLOCK_SIZE: u64 = 128 << 20;

/// Of the replication, owner, group and size. Columns only ever widen.
type Widths = [usize; 4];

impl Run<'_> {
    pub fn ls(&mut self, paths: &[&str]) -> Step {
        let mut widths = [3, 0, 0, 10];
        for top in self.expand(paths, Disk::Hdfs)? {
            let is_opened = top.status.is_directory() && !self.has("-d");
            let entries = if is_opened { self.children(&top)? } else { vec![top] };
            if is_opened && !entries.is_empty() && !self.has("-R") && !self.has("-C") {
                self.print(&format!("Found {} items", entries.len()));
            }
            let mut pending = self.arranged(entries, &mut widths);
            while let Some(entry) = pending.pop() {
                self.print(&self.listing(&entry, widths));
                if entry.status.is_directory() && is_opened && self.has("-R") {
                    pending.extend(self.arranged(self.children(&entry)?, &mut widths));
                }
            }
        }
        Ok(())
    }

    /// Sorts a directory's entries, last first, and makes room for them.
    fn arranged(&self, mut entries: Vec<Found>, widths: &mut Widths) -> Vec<Found> {
        if self.has("-t") {
            entries.stable_sort_by_key(|entry| Reverse(entry.status.attributes.modified));
        } else if self.has("-S") {
            entries.stable_sort_by_key(|entry| Reverse(entry.status.length));
        }
        if !self.has("-r") {
            entries.reverse();
        }
        for Found { status, .. } in &entries {
            let attributes = &status.attributes;
            let cells =
                [&attributes.replication.to_string(), &attributes.owner, &attributes.group, &status.length.to_string()];
            for (width, cell) in widths.iter_mut().zip(cells) {
                *width = cell.chars().count().max(*width);
            }
        }
        entries
    }

    fn listing(
        &self,
        Found { item, status }: &Found,
        [copies_width, owner_width, group_width, size_width]: Widths,
    ) -> String {
        let path = if self.has("-q") { item.shown.replace(char::is_control, "?") } else { item.shown.clone() };
        if self.has("-C") {
            return path;
        }
        let attributes = &status.attributes;
        let (kind, copies) =
            if status.is_file() { ('-', attributes.replication.to_string()) } else { ('d', "-".into()) };
        let (mode, owner, group) = (mode_text(attributes.permission), &attributes.owner, &attributes.group);
        let (size, time) = (self.size(status.length), self.time(attributes.modified, true));
        format!(
            "{kind}{mode} {copies:>copies_width$} {owner:owner_width$} {group:group_width$} {size:>size_width$} {time:.16} {path}"
        )
    }

    pub fn size(&self, bytes: u64) -> String {
        if self.has("-h") { human_size(bytes) } else { bytes.to_string() }
    }

    pub fn stat(&mut self, operands: &[&str]) -> Step {
        let (format, paths) = if operands[0].contains('%') { (operands[0], &operands[1..]) } else { ("%y", operands) };
        if paths.is_empty() {
            return Err(Failure::Usage("Not enough arguments: expected 1 but got 0".into()));
        }
        for Found { status, .. } in self.expand(paths, Disk::Hdfs)? {
            let (attributes, mut line, mut letters) = (&status.attributes, String::new(), format.chars());
            while let Some(letter) = letters.next() {
                line += &match (letter == '%').then(|| letters.next()).flatten() {
                    Some('a') => format!("{:o}", attributes.permission),
                    Some('A') => mode_text(attributes.permission),
                    Some('b') => status.length.to_string(),
                    Some('F') => if status.is_file() { "regular file" } else { "directory" }.into(),
                    Some('g') => attributes.group.clone(),
                    Some('n') => status.uri.name().into(),
                    Some('o') => (BLOCK_SIZE * u64::from(status.is_file())).to_string(),
                    Some('r') => attributes.replication.to_string(),
                    Some('u') => attributes.owner.clone(),
                    Some('x' | 'y') => self.time(attributes.modified, false),
                    Some('X' | 'Y') => attributes.modified.to_string(),
                    other => other.unwrap_or(letter).into(),
                };
            }
            self.print(&line);
        }
        Ok(())
    }

    pub fn test(&mut self, path: &str) -> Step {
        let flag = match self.flags() {
            [] => return Err(Failure::Usage("No test flag given".into())),
            [flag] => *flag,
            _ => return Err(Failure::Usage("Only one test flag is allowed".into())),
        };
        let found = self.matches(path, Disk::Hdfs)?;
        let passes = |Found { status, .. }: &Found| match flag {
            "-d" => status.is_directory(),
            "-f" => status.is_file(),
            "-s" => status.length > 0,
            "-z" => status.length == 0,
            _ => true,
        };
        self.report.status = u8::from(found.is_empty() || !found.iter().all(passes));
        Ok(())
    }

    pub fn find(&mut self, operands: &[&str]) -> Step {
        let (paths, expression) = operands.split_at(operands.iter().take_while(|word| !word.starts_with('-')).count());
        let (mut patterns, mut words, mut ending) = (Vec::new(), expression.iter(), '\n');
        while let Some(&word) = words.next() {
            match word {
                "-name" | "-iname" => {
                    let pattern = words.next().ok_or_else(|| Failure::Usage(format!("{word} needs a pattern")))?;
                    let folds = word == "-iname";
                    patterns
                        .push((Pattern::new(&if folds { pattern.to_lowercase() } else { (*pattern).into() })?, folds));
                }
                "-print0" => ending = '\0',
                "-print" | "-a" | "-and" => {}
                _ => return Err(Failure::Path(format!("Unexpected argument: {word}"))),
            }
        }
        for Found { item, .. } in self.expand_below(paths, true)? {
            let (name, folded) = (item.uri.name(), item.uri.name().to_lowercase());
            if patterns.iter().all(|(pattern, folds)| pattern.matches(if *folds { &folded } else { name })) {
                self.report.stdout.extend(format!("{}{ending}", item.shown).bytes());
            }
        }
        Ok(())
    }

    pub fn getfacl(&mut self, paths: &[&str]) -> Step {
        for Found { item, status } in self.expand_below(paths, self.has("-R"))? {
            let (attributes, mode) = (&status.attributes, mode_text(status.attributes.permission & 0o777));
            self.print(&format!(
                "# file: {}\n# owner: {}\n# group: {}",
                item.shown, attributes.owner, attributes.group
            ));
            self.print(&format!("user::{}\ngroup::{}\nother::{}\n", &mode[..3], &mode[3..6], &mode[6..]));
        }
        Ok(())
    }
}
