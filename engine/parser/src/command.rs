//! The commands that Hive's command line handles before any parser sees them.

/// Each holds the trimmed text after its first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    /// None of the others: give it to [`parse`](crate::parse).
    Sql,
    Empty,
    Set(&'a str),
    Reset(&'a str),
    Dfs(&'a str),
    Source(&'a str),
    Add(&'a str),
    List(&'a str),
    Delete(&'a str),
    /// `!command`
    Shell(&'a str),
    Reload,
    Compile(&'a str),
    /// `quit` or `exit`
    Quit,
}

impl<'a> Command<'a> {
    /// `statement` has been through [`strip_comments`](crate::strip_comments).
    pub fn recognize(statement: &'a str) -> Self {
        let statement = statement.trim_ascii();
        if let Some(command) = statement.strip_prefix('!') {
            return Self::Shell(command.trim_ascii());
        }
        let (first, rest) = first_word(statement);
        match (first.as_str(), first_word(rest).0.as_str()) {
            ("", _) => Self::Empty,
            ("quit" | "exit", "") => Self::Quit,
            ("set", "role" | "autocommit") | ("delete", "from") => Self::Sql,
            ("set", _) => Self::Set(rest),
            ("reset", _) => Self::Reset(rest),
            ("dfs", _) => Self::Dfs(rest),
            ("source", _) => Self::Source(rest),
            ("add", _) => Self::Add(rest),
            ("list", _) => Self::List(rest),
            ("delete", _) => Self::Delete(rest),
            ("reload", "") => Self::Reload,
            ("compile", _) => Self::Compile(rest),
            _ => Self::Sql,
        }
    }
}

fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(|c: char| c.is_ascii_whitespace()).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim_ascii())
}
