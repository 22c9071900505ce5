//! The paths of `get_json_object`. Hive reads each step loosely: a key, then whatever looks like an index.

use super::document::{Document, Node};

enum Step {
    Key(Vec<u8>),
    /// Positions, where `None` is `*`.
    Indexes(Vec<Option<usize>>),
}

pub struct Path {
    /// `None` if the document may be either an array or an object.
    root_is_array: Option<bool>,
    steps: Vec<Step>,
}

/// The nodes that a path has reached, and room for those of its next step.
#[derive(Default)]
pub struct Selection {
    nodes: Vec<Node>,
    next: Vec<Node>,
    /// The nodes stand for an array of them, even if there is only one.
    is_list: bool,
}

impl Path {
    pub fn parse(path: &[u8]) -> Option<Self> {
        let rest = match path {
            b"$" => return Some(Self { root_is_array: None, steps: Vec::new() }),
            [b'$', b'.', rest @ ..] => rest,
            [b'$', b'[', ..] => &path[1..],
            _ => return None,
        };
        let (root_is_array, mut steps) = (rest.starts_with(b"["), Vec::new());
        for (at, segment) in rest.split(|&byte| byte == b'.').enumerate() {
            if at > 0 || !root_is_array {
                let in_key =
                    |byte: &u8| byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace() || b"_-:".contains(byte);
                let key: Vec<u8> = segment.iter().copied().take_while(in_key).collect();
                steps.push((!key.is_empty()).then_some(Step::Key(key))?);
            }
            let indexes: Vec<_> = segment.split(|&byte| byte == b'[').skip(1).filter_map(index).collect();
            steps.extend((!indexes.is_empty()).then_some(Step::Indexes(indexes)));
        }
        Some(Self { root_is_array: Some(root_is_array), steps })
    }

    /// Appends what the path leads to, if anything.
    pub fn extract(&self, document: &Document, selection: &mut Selection, out: &mut Vec<u8>) -> Option<()> {
        if self.root_is_array.is_some_and(|expected| expected != document.is_array(Document::ROOT)) {
            return None;
        }
        selection.next.push(Document::ROOT);
        selection.advance();
        selection.is_list = false;
        for step in &self.steps {
            match step {
                Step::Key(key) => selection.take_key(document, key),
                Step::Indexes(indexes) => selection.take_indexes(document, indexes),
            }
            selection.nodes.first()?;
        }
        if !selection.is_list {
            return document.write_bare(selection.nodes[0], out);
        }
        for (at, &node) in selection.nodes.iter().enumerate() {
            out.push(if at == 0 { b'[' } else { b',' });
            document.write(node, out);
        }
        out.push(b']');
        Some(())
    }
}

/// Reads `*]` or `12]`.
fn index(text: &[u8]) -> Option<Option<usize>> {
    match &text[..text.iter().position(|&byte| byte == b']')?] {
        b"*" => Some(None),
        digits @ [b'0'..=b'9', ..] => str::from_utf8(digits).ok()?.parse().ok().map(Some),
        _ => None,
    }
}

impl Selection {
    fn advance(&mut self) {
        std::mem::swap(&mut self.nodes, &mut self.next);
        self.next.clear();
    }

    /// Of an array, takes the key of each item, and flattens the values that are arrays.
    fn take_key(&mut self, document: &Document, key: &[u8]) {
        if !self.is_list && document.is_array(self.nodes[0]) {
            self.next.extend(document.children(self.nodes[0]));
            self.advance();
            self.is_list = true;
        }
        for value in self.nodes.iter().filter_map(|&node| document.member(node, key)) {
            if self.is_list && document.is_array(value) {
                self.next.extend(document.children(value));
            } else if !document.is_null(value) {
                self.next.push(value);
            }
        }
        self.advance();
    }

    fn take_indexes(&mut self, document: &Document, indexes: &[Option<usize>]) {
        for &index in indexes {
            let (skipped, taken) = index.map_or((0, usize::MAX), |index| (index, 1));
            if std::mem::take(&mut self.is_list) {
                self.next.extend(self.nodes.iter().skip(skipped).take(taken));
            } else {
                let arrays = self.nodes.iter().filter(|&&node| document.is_array(node));
                self.next.extend(arrays.flat_map(|&array| document.children(array).skip(skipped).take(taken)));
            }
            self.advance();
        }
        self.is_list = self.nodes.len() > 1;
    }
}
