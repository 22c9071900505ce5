//! The lines of an exercise's `check` block.

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// Those of `query`, run afterwards, or else those of the answer's own last statement.
    Rows {
        query: Option<String>,
        in_order: bool,
    },
    Partitions(String),
    Files(String),
    ReadsAtMost(usize),
    Plan {
        text: String,
        is_wanted: bool,
    },
}

impl Rule {
    pub const FORMS: &str = "rows [in order] [of STATEMENT], partitions of TABLE, files under PATH, \
                             reads at most N partitions, plan has TEXT, plan lacks TEXT";

    pub fn parse(line: &str) -> Option<Self> {
        let after = |prefix: &str| line.strip_prefix(prefix).map(|rest| rest.trim().to_owned());
        let rows = |prefix: &str, in_order| match after(&format!("{prefix} of ")) {
            None => (line == prefix).then_some(Self::Rows { query: None, in_order }),
            query => Some(Self::Rows { query, in_order }),
        };
        let count = |rest: String| rest.trim_end_matches('s').strip_suffix(" partition")?.parse().ok();
        rows("rows", false)
            .or_else(|| rows("rows in order", true))
            .or_else(|| after("partitions of ").map(Self::Partitions))
            .or_else(|| after("files under ").map(Self::Files))
            .or_else(|| after("reads at most ").and_then(count).map(Self::ReadsAtMost))
            .or_else(|| after("plan has ").map(|text| Self::Plan { text, is_wanted: true }))
            .or_else(|| after("plan lacks ").map(|text| Self::Plan { text, is_wanted: false }))
    }
}
