//! For rules that make part of a tree run once and be read several times.

use skep_plan::Columns;
use skep_plan::logical::{Query, Rel};

use super::bottom_up;
use crate::size::Sizes;

pub struct Rewriter<'a> {
    pub columns: &'a mut Columns,
    pub sizes: Sizes,
    stored: &'a mut Vec<Rel>,
}

/// Visits each node of the sinks after its inputs. A multi-insert is left alone, as its sinks share one job.
pub fn rewrite_joins(query: &mut Query, visit: &mut dyn FnMut(&mut Rewriter, &mut Rel)) {
    if query.source.is_none() {
        let mut rewriter =
            Rewriter { sizes: Sizes::new(query), columns: &mut query.columns, stored: &mut query.stored };
        query.sinks.iter_mut().for_each(|sink| bottom_up(&mut sink.input, &mut |rel| visit(&mut rewriter, rel)));
    }
}

impl Rewriter<'_> {
    /// Turns `rel` into a reader of its stored rows, and gives another.
    pub fn store(&mut self, rel: &mut Rel) -> Rel {
        if !matches!(rel, Rel::Stored { .. }) {
            let reader = Rel::Stored { index: self.stored.len(), columns: rel.output() };
            self.sizes.add_stored(rel);
            self.stored.push(std::mem::replace(rel, reader));
        }
        rel.clone()
    }
}
