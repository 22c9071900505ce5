//! Cuts Markdown into prose and fenced blocks.

pub struct Block<'a> {
    /// The words after the opening fence, or `None` for prose.
    pub info: Option<Vec<&'a str>>,
    /// Between the fences, with `\n` after each line.
    pub body: String,
    /// With the fences.
    pub source: String,
    /// Where it starts, from 1.
    pub line: usize,
}

pub fn blocks(markdown: &str) -> Vec<Block<'_>> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut open_fence = None;
    let mut is_closed = true;
    for (index, line) in markdown.trim_start_matches('\u{feff}').lines().enumerate() {
        let fence = line.len() - line.trim_start_matches('`').len();
        let opens = open_fence.is_none() && fence >= 3;
        let closes = open_fence.is_some_and(|opening| fence >= opening && line[fence..].trim().is_empty());
        if opens || is_closed {
            let info = opens.then(|| line[fence..].split_whitespace().collect());
            blocks.push(Block { info, body: String::new(), source: String::new(), line: index + 1 });
        }
        let block = blocks.last_mut().expect("the first line starts a block");
        block.source.extend([line, "\n"]);
        if opens || closes {
            open_fence = opens.then_some(fence);
        } else {
            block.body.extend([line, "\n"]);
        }
        is_closed = closes;
    }
    blocks
}
