//! The subcommands: their usage, flags and help.

pub(crate) struct Subcommand {
    pub name: &'static str,
    /// As Hadoop shows it. Its flags are the ones accepted.
    pub usage: &'static str,
    /// The fewest and the most arguments that are not flags.
    pub operands: (usize, usize),
    pub help: &'static str,
}

const ANY: usize = usize::MAX;

const fn entry(name: &'static str, usage: &'static str, operands: (usize, usize), help: &'static str) -> Subcommand {
    Subcommand { name, usage, operands, help }
}

#[rustfmt::skip]
pub(crate) const SUBCOMMANDS: &[Subcommand] = &[
    entry("-appendToFile", "<localsrc> ... <dst>", (2, ANY), "Adds local files, or standard input for -, to the end of a file."),
    entry("-cat", "[-ignoreCrc] <src> ...", (1, ANY), "Prints files."),
    entry("-chgrp", "[-R] GROUP PATH...", (2, ANY), "Changes the group."),
    entry("-chmod", "[-R] <MODE[,MODE]... | OCTALMODE> PATH...", (2, ANY), "Changes permissions, as in 755 or g+w."),
    entry("-chown", "[-R] [OWNER][:[GROUP]] PATH...", (2, ANY), "Changes the owner, the group or both."),
    entry("-copyFromLocal", "[-f] [-p] [-l] [-d] <localsrc> ... <dst>", (1, ANY), "The same as -put."),
    entry("-copyToLocal", "[-f] [-p] [-ignoreCrc] <src> ... <localdst>", (1, ANY), "The same as -get."),
    entry("-count", "[-q] [-h] [-v] [-u] [-x] <path> ...", (0, ANY), "Counts directories, files and bytes."),
    entry("-cp", "[-f] [-p] [-d] <src> ... <dst>", (2, ANY), "Copies. -f overwrites, and -p keeps times, owner and mode."),
    entry("-du", "[-s] [-h] [-v] [-x] <path> ...", (0, ANY), "Shows sizes, alone and with all replicas. -s gives one total."),
    entry("-expunge", "", (0, 0), "Empties the trash, which is off by default and here."),
    entry("-find", "<path> ... <expression> ...", (0, ANY), "Finds paths by -name PATTERN or -iname PATTERN."),
    entry("-get", "[-f] [-p] [-ignoreCrc] <src> ... <localdst>", (1, ANY), "Copies to the local disk. -f overwrites."),
    entry("-getfacl", "[-R] <path>", (1, 1), "Shows the owner, the group and their permissions."),
    entry("-getmerge", "[-nl] [-skip-empty-file] <src> <localdst>", (2, ANY), "Joins a directory's files into one local file."),
    entry("-head", "<file>", (1, 1), "Prints the first 1,024 bytes."),
    entry("-help", "[cmd ...]", (0, ANY), "Describes commands."),
    entry("-ls", "[-C] [-d] [-h] [-q] [-R] [-t] [-S] [-r] [-u] [<path> ...]", (0, ANY),
        "Lists. -R recurses, -C shows only paths, -d the directory itself; -t and -S sort by time and size."),
    entry("-mkdir", "[-p] <path> ...", (1, ANY), "Makes directories. -p makes missing parents too."),
    entry("-moveFromLocal", "<localsrc> ... <dst>", (1, ANY), "Like -put, but removes the local copy."),
    entry("-mv", "<src> ... <dst>", (2, ANY), "Moves or renames, within one file system."),
    entry("-put", "[-f] [-p] [-l] [-d] <localsrc> ... <dst>", (1, ANY), "Copies local files, or standard input for -. -f overwrites."),
    entry("-rm", "[-f] [-r|-R] [-skipTrash] [-safely] <src> ...", (1, ANY), "Deletes files, or with -r directories."),
    entry("-rmdir", "[--ignore-fail-on-non-empty] <dir> ...", (1, ANY), "Deletes empty directories."),
    entry("-setrep", "[-R] [-w] <rep> <path> ...", (2, ANY), "Sets how many replicas files are said to have."),
    entry("-stat", "[format] <path> ...", (1, ANY), "Prints fields: %a %A %b %F %g %n %o %r %u %y %Y."),
    entry("-tail", "<file>", (1, 1), "Prints the last 1,024 bytes."),
    entry("-test", "-[defsz] <path>", (1, 1), "Exits with 0 for a directory, anything, a file, some bytes or none."),
    entry("-text", "[-ignoreCrc] <src> ...", (1, ANY), "Prints files, decompressed."),
    entry("-touchz", "<path> ...", (1, ANY), "Makes empty files."),
    entry("-truncate", "[-w] <length> <path> ...", (2, ANY), "Cuts files to a length."),
    entry("-usage", "[cmd ...]", (0, ANY), "Shows how commands are written."),
];

/// Old spellings: what each stands for, and how Hadoop words that.
pub(crate) const DEPRECATED: [(&str, [&str; 2], &str); 3] =
    [("-lsr", ["-ls", "-R"], "ls -R"), ("-dus", ["-du", "-s"], "du -s"), ("-rmr", ["-rm", "-r"], "-rm -r")];

/// Hadoop has these, and they have nothing to act on here.
pub(crate) const UNSUPPORTED: &[&str] = &[
    "-checksum",
    "-createSnapshot",
    "-deleteSnapshot",
    "-df",
    "-getfattr",
    "-moveToLocal",
    "-renameSnapshot",
    "-setfacl",
    "-setfattr",
];

/// Their names, such as `-ls`, for completion.
pub fn subcommands() -> impl Iterator<Item = &'static str> {
    SUBCOMMANDS.iter().map(|subcommand| subcommand.name)
}

pub(crate) fn find(name: &str) -> Option<&'static Subcommand> {
    SUBCOMMANDS.iter().find(|subcommand| subcommand.name == name)
}

impl Subcommand {
    pub fn accepts(&self, flag: &str) -> bool {
        match self.name {
            "-test" => matches!(flag, "-d" | "-e" | "-f" | "-s" | "-z"),
            _ => self.usage.split(['[', ']', '|']).any(|part| part == flag),
        }
    }

    pub fn synopsis(&self) -> String {
        format!("{} {}", self.name, self.usage).trim_end().to_owned()
    }
}
