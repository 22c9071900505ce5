//! SORT BY with LIMIT: each reducer keeps its first rows, and one more job sorts those together, as in Hive.

use skep_error::Result;
use skep_plan::logical::{Distribution, Query, Rel};

use super::{bottom_up, trees};
use crate::Environment;

pub fn apply(query: &mut Query, _: &Environment) -> Result<()> {
    for tree in trees(query) {
        bottom_up(tree, &mut |rel| {
            if let Rel::Limit { input, .. } = rel {
                sort_again(input);
            }
        });
    }
    Ok(())
}

fn sort_again(rel: &mut Rel) {
    match rel {
        Rel::Project { input, .. } => sort_again(input),
        Rel::Shuffle { distribution, sort_by, .. } if *distribution != Distribution::Single && !sort_by.is_empty() => {
            let sort_by = sort_by.clone();
            *rel = Rel::Shuffle { input: Box::new(rel.take()), distribution: Distribution::Single, sort_by };
        }
        _ => {}
    }
}
