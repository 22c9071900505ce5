//! Rewrites the compiler's tree by named rules, then cuts it into jobs of Hive's operators.

mod buckets;
mod join_keys;
mod planner;
mod rules;
mod size;

use skep_error::Result;
use skep_functions::Context;
use skep_plan::jobs::Plan;
use skep_plan::logical::Query;
use skep_plan::{DataFile, Partition, Scan, explain};
use skep_settings::{Settings, keys};

/// What the optimizer needs of the metastore and the file systems.
pub trait Catalog {
    /// In the order that Hive reads them, with no files listed yet.
    fn partitions(&self, database: &str, table: &str) -> Result<Vec<Partition>>;

    fn files(&self, scan: &Scan, location: &str) -> Result<Vec<DataFile>>;
}

pub struct Environment<'a> {
    pub catalog: &'a dyn Catalog,
    pub settings: &'a Settings,
    pub context: &'a Context,
    /// Whether anyone will read the [`Trace`], which is otherwise left empty.
    pub is_traced: bool,
}

/// The tree as text: first as compiled, then after each rule that changed it.
pub type Trace = Vec<(&'static str, String)>;

pub fn optimize(mut query: Query, environment: &Environment) -> Result<(Plan, Trace)> {
    let disabled = environment.settings.get(keys::DISABLED_RULES);
    let mut trace = Vec::from_iter(environment.is_traced.then(|| ("compile", explain::logical_tree(&query))));
    for rule in rules::RULES {
        if rule.is_optional && disabled.split(',').any(|name| [rule.name, "all"].contains(&name.trim())) {
            continue;
        }
        (rule.apply)(&mut query, environment)?;
        if let Some((_, before)) = trace.last()
            && let tree = explain::logical_tree(&query)
            && tree != *before
        {
            trace.push((rule.name, tree));
        }
    }
    Ok((planner::plan(query, environment)?, trace))
}
