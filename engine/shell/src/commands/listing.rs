//! `ls`.

use std::cmp::Reverse;

use skep_dfs::{human_size, mode_text};
use skep_filters::Options;
use skep_hdfs::Status;
use skep_java::StableSort;

use crate::interpreter::{Flow, Interpreter, Place, Sink, Source, describe};

/// The status when a path is missing.
const TROUBLE: u8 = 2;

impl Interpreter<'_, '_> {
    pub(super) fn ls(&mut self, is_long: bool, arguments: &[String]) -> Flow {
        let mut options = Options::parse("l a,all A h 1 R d t S r color?", arguments)?;
        let is_long = is_long || options.has("l");
        if options.operands.is_empty() {
            options.operands.push(".".into());
        }
        options.operands.stable_sort();
        let (mut named, mut directories, mut status) = (Vec::new(), Vec::new(), 0);
        for place in options.operands.iter().map(|path| self.place(path)).collect::<Vec<_>>() {
            match place.require(self.session.files(), "cannot access") {
                Ok(found) if found.is_directory() && !options.has("d") => directories.insert(0, place),
                Ok(found) => named.push((place.typed, found)),
                Err(error) => status = TROUBLE * self.reported("ls", Err(error.into()))?,
            }
        }
        let mut gap = if named.is_empty() { "" } else { "\n" };
        self.print(self.entries(&mut named, is_long, &options))?;
        while let Some(directory) = directories.pop() {
            skep_java::interrupt::check()?;
            if options.operands.len() > 1 || options.has("R") {
                self.print_line(&format!("{}{}:", std::mem::replace(&mut gap, "\n"), directory.typed))?;
            }
            let mut entries = self.children(&directory, &options)?;
            if is_long {
                let kilobytes: u64 = entries.iter().map(|(_, status)| status.length.div_ceil(1024)).sum();
                self.print_line(&format!("total {kilobytes}"))?;
            }
            self.print(self.entries(&mut entries, is_long, &options))?;
            let below = entries.iter().filter(|(name, status)| status.is_directory() && name != "." && name != "..");
            directories.extend(below.rev().filter(|_| options.has("R")).map(|(name, _)| directory.child(name)));
        }
        Ok(status)
    }

    fn children(&self, directory: &Place, options: &Options) -> Flow<Vec<(String, Status)>> {
        let files = self.session.files();
        let dots = [".", ".."].into_iter().filter(|_| options.has("a"));
        let mut entries: Vec<_> =
            dots.filter_map(|name| Some((name.into(), files.status(&directory.uri.join(name))?))).collect();
        let children = files.list(&directory.uri).map_err(describe)?.into_iter();
        let shown = children.filter(|child| options.has("a") || options.has("A") || !child.uri.name().starts_with('.'));
        entries.extend(shown.map(|child| (child.uri.name().to_owned(), child)));
        Ok(entries)
    }

    /// Sorts the entries, and lays them out.
    fn entries(&self, entries: &mut [(String, Status)], is_long: bool, options: &Options) -> String {
        if options.has("t") || options.has("S") {
            let by_size = options.has("S");
            entries.stable_sort_by_key(|(_, status)| {
                Reverse(if by_size { status.length as i64 } else { status.attributes.modified })
            });
        }
        if options.has("r") {
            entries.reverse();
        }
        if !is_long {
            let is_terminal = self.state.history.is_some()
                && matches!((&self.io.stdin, &self.io.stdout), (Source::Terminal, Sink::Stdout));
            let names: Vec<_> = entries.iter().map(|(name, _)| name.as_str()).collect();
            let text = names.join(if is_terminal && !options.has("1") { "  " } else { "\n" });
            return if text.is_empty() { text } else { text + "\n" };
        }
        let size = |status: &Status| {
            if options.has("h") { human_size(status.length).replace(' ', "") } else { status.length.to_string() }
        };
        let widest =
            |cell: &dyn Fn(&Status) -> usize| entries.iter().map(|(_, status)| cell(status)).max().unwrap_or(0);
        let owners = widest(&|status| status.attributes.owner.len());
        let (groups, sizes) = (widest(&|status| status.attributes.group.len()), widest(&|status| size(status).len()));
        let line = |(name, status): &(String, Status)| {
            let (attributes, kind) = (&status.attributes, if status.is_file() { '-' } else { 'd' });
            let (mode, time) = (mode_text(attributes.permission), self.format_time(attributes.modified, "%b %e %H:%M"));
            format!(
                "{kind}{mode} 1 {:owners$} {:groups$} {:>sizes$} {time} {name}\n",
                attributes.owner,
                attributes.group,
                size(status)
            )
        };
        entries.iter().map(line).collect()
    }
}
