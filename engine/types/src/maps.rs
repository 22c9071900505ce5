//! Making maps of entries whose keys may repeat.

use crate::{Column, Data, Lists, Ranges};

/// A map for each range of entries. A repeated key keeps its first place and takes its last value.
pub fn distinct_entries(ranges: &Ranges, keys: &Column, values: &Column) -> Column {
    let (mut key_rows, mut value_rows, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
    let (mut sorted, mut last_of) = (Vec::new(), vec![None; keys.len()]);
    for range in ranges.iter() {
        sorted.clear();
        sorted.extend(range.clone().map(|entry| entry as u32));
        let order = |a: u32, b: u32| keys.compare_rows(a as usize, keys, b as usize);
        skep_java::sort_positions(&mut sorted, &order);
        sorted.chunk_by(|&a, &b| order(a, b).is_eq()).for_each(|same| last_of[same[0] as usize] = same.last().copied());
        let before = key_rows.len();
        for (first, last) in range.filter_map(|entry| Some((entry as u32, last_of[entry]?))) {
            key_rows.push(first);
            value_rows.push(last);
        }
        lengths.push(key_rows.len() - before);
    }
    let entries = Column::new(Data::Struct(vec![keys.gather(&key_rows), values.gather(&value_rows)]), None);
    Column::new(Data::List(Lists::new(Ranges::from_lengths(lengths), entries)), None)
}
