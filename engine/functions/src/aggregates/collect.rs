//! `collect_list` and `collect_set`, which keep values in the order that they arrive.

use skep_error::Result;
use skep_types::{Column, Data, HiveType, KeyTable, Lists, Ranges};

use super::{for_each_value, only_argument};
use crate::{Accumulator, Aggregate, Binder, Call, Function};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["collect_list"],
        usage: "collect_list(value)",
        help: ["An array of the group's values, without NULLs.", "把组内的值收集成数组，不含 NULL。"],
        examples: &[("collect_list(x) from (select explode(array(2, 1, null, 2)) x) t", "[2,1,2]")],
        binder: Binder::Aggregate(|call| bind(call, false)),
    },
    Function {
        names: &["collect_set"],
        usage: "collect_set(value)",
        help: ["An array of the group's distinct values, without NULLs.", "把组内的值去重后收集成数组，不含 NULL。"],
        examples: &[("collect_set(x) from (select explode(array(2, 1, null, 2)) x) t", "[2,1]")],
        binder: Binder::Aggregate(|call| bind(call, true)),
    },
];

fn bind(call: &Call, distinct: bool) -> Result<Aggregate> {
    let ty = only_argument(call)?;
    let (returns, accumulator) = (HiveType::array(ty.clone()), Box::new(Collect::new(ty.clone(), distinct)));
    Ok(Aggregate { parameters: vec![ty.clone()], state: returns.clone(), returns, accumulator })
}

struct Collect {
    ty: HiveType,
    /// The pairs of group and value so far, for a set.
    seen: Option<KeyTable>,
    parts: Vec<Column>,
    /// The group of each row of `parts`.
    groups: Vec<u32>,
}

impl Collect {
    fn new(ty: HiveType, distinct: bool) -> Self {
        let seen = distinct.then(|| KeyTable::new([&HiveType::BigInt, &ty]));
        Self { parts: vec![Column::all_null(&ty, 0)], ty, seen, groups: Vec::new() }
    }

    fn add(&mut self, groups: &[u32], column: &Column) {
        let mut rows = Vec::with_capacity(groups.len());
        match &mut self.seen {
            Some(seen) => {
                let numbers: Vec<i64> = groups.iter().map(|&group| group.into()).collect();
                rows = seen.insert(&[numbers.into(), column.clone()], groups.len()).1;
                rows.retain(|&row| !column.is_null(row as usize));
            }
            None => for_each_value(groups, column, |_, row| rows.push(row as u32)),
        }
        self.groups.extend(rows.iter().map(|&row| groups[row as usize]));
        // A copy, so that a few strings do not keep their whole block in memory.
        self.parts.push(Column::concat(&[&column.gather(&rows)]));
    }
}

impl Accumulator for Collect {
    fn update(&mut self, groups: &[u32], _: usize, arguments: &[Column]) -> Result<()> {
        self.add(groups, &arguments[0]);
        Ok(())
    }

    fn merge(&mut self, groups: &[u32], _: usize, states: &Column) -> Result<()> {
        let (lists, mut items, mut item_groups) = (states.lists(), Vec::new(), Vec::new());
        for_each_value(groups, states, |group, row| {
            items.extend(lists.ranges.get(row).map(|item| item as u32));
            item_groups.resize(items.len(), group as u32);
        });
        self.add(&item_groups, &lists.items.gather(&items));
        Ok(())
    }

    fn take_states(&mut self, group_count: usize) -> Result<Column> {
        self.take_results(group_count)
    }

    fn take_results(&mut self, group_count: usize) -> Result<Column> {
        let Self { parts, groups, .. } = std::mem::replace(self, Self::new(self.ty.clone(), self.seen.is_some()));
        let mut lengths = vec![0; group_count];
        groups.iter().for_each(|&group| lengths[group as usize] += 1);
        let ranges = Ranges::from_lengths(lengths);
        let (mut next, mut order): (Vec<usize>, _) =
            (ranges.iter().map(|range| range.start).collect(), vec![0; groups.len()]);
        for (row, &group) in groups.iter().enumerate() {
            order[next[group as usize]] = row as u32;
            next[group as usize] += 1;
        }
        let items = Column::concat(&parts.iter().collect::<Vec<_>>()).gather(&order);
        Ok(Column::new(Data::List(Lists::new(ranges, items)), None))
    }
}
