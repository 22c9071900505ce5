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

/// Visits each node after its inputs. A multi-insert is left alone, as its sinks share one job.
pub fn rewrite_joins(query: &mut Query, visit: &mut dyn FnMut(&mut Rewriter, &mut Rel)) {
    if query.source.is_some() {
        return;
    }
    // What a stored tree comes to read must be stored before it, so each is stored anew, at a new index.
    let (stored, mut indexes) = (std::mem::take(&mut query.stored), Vec::new());
    let mut rewriter = Rewriter { sizes: Sizes::default(), columns: &mut query.columns, stored: &mut query.stored };
    let mut rewrite = |rewriter: &mut Rewriter, tree: &mut Rel, indexes: &[usize]| {
        bottom_up(tree, &mut |rel| match rel {
            Rel::Stored { index, .. } => *index = indexes[*index],
            _ => visit(rewriter, rel),
        });
    };
    for mut tree in stored {
        rewrite(&mut rewriter, &mut tree, &indexes);
        let Rel::Stored { index, .. } = rewriter.store(&mut tree) else { unreachable!("it gives a reader") };
        indexes.push(index);
    }
    query.sinks.iter_mut().for_each(|sink| rewrite(&mut rewriter, &mut sink.input, &indexes));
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
