//! A view's expanded text: its query with every name qualified and quoted, and every `*` spelled out.

use std::collections::BTreeMap;

use skep_error::Span;
use skep_parser::ast::Ident;

use crate::compiler::Compiler;
use crate::scope::Named;

/// Replacements for parts of the statement, by where they start.
#[derive(Default)]
pub(crate) struct Rewrites(BTreeMap<usize, (usize, String)>);

impl Rewrites {
    pub fn apply(&self, source: &str, query: Span) -> String {
        let (mut text, mut copied) = (String::new(), query.start);
        for (&start, (end, replacement)) in self.0.range(query.start..query.end) {
            if start >= copied {
                text.extend([&source[copied..start], replacement]);
                copied = *end;
            }
        }
        text + Span::new(copied, query.end).text(source)
    }
}

pub(crate) fn quoted(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}

fn quoted_column(column: &Named) -> String {
    let table = column.table.as_ref().map(|table| quoted(table) + ".");
    table.unwrap_or_default() + &quoted(&column.name)
}

impl Compiler<'_> {
    pub fn rewrite(&mut self, span: Span, replacement: impl FnOnce() -> String) {
        if let Some(rewrites) = &mut self.rewrites {
            rewrites.0.insert(span.start, (span.end, replacement()));
        }
    }

    pub fn rewrite_name(&mut self, name: &Ident) {
        self.rewrite(name.span, || quoted(&name.written));
    }

    pub fn rewrite_columns(&mut self, span: Span, columns: &[&Named]) {
        self.rewrite(span, || columns.iter().map(|column| quoted_column(column)).collect::<Vec<_>>().join(", "));
    }
}
