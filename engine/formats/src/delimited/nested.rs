//! Arrays, maps, structs and unions, whose parts are cells between the separators of the next level.

use std::ops::Range;

use skep_types::{Column, Data, HiveType, KeyTable, Lists, Ranges, parse};

use super::cells::{Cells, Converter};

/// [`Cells`] found inside other cells.
#[derive(Clone, Default)]
struct Parts {
    starts: Vec<u32>,
    limits: Vec<u32>,
}

impl Parts {
    fn push(&mut self, part: Option<Range<usize>>) {
        let (start, limit) = part.map_or((0, 0), |part| (part.start, part.end + 1));
        self.starts.push(start as u32);
        self.limits.push(limit as u32);
    }

    fn cells(&self) -> Cells<'_> {
        Cells { starts: &self.starts, limits: &self.limits }
    }
}

impl Converter<'_> {
    fn nested(&self, cells: Cells, data: Data) -> Column {
        Column::new(data, Some(self.present(cells).map(|cell| cell.is_some()).collect()))
    }

    /// Calls `each` with the items of every cell, and gives their ranges. An empty cell has no items.
    fn items(&self, cells: Cells, level: usize, each: &mut dyn FnMut(Range<usize>)) -> Ranges {
        let mut count = |cell: Range<usize>| self.split(cell, level).map(&mut *each).count();
        Ranges::from_lengths(self.present(cells).map(|cell| cell.filter(|cell| !cell.is_empty()).map_or(0, &mut count)))
    }

    pub(super) fn arrays(&self, cells: Cells, item_type: &HiveType, level: usize) -> Column {
        let mut items = Parts::default();
        let ranges = self.items(cells, level, &mut |item| items.push(Some(item)));
        self.nested(cells, Data::List(Lists::new(ranges, self.column(items.cells(), item_type, level + 1))))
    }

    /// The text before the first separator, and that after it if there is one.
    fn halves(&self, range: Range<usize>, level: usize) -> (Range<usize>, Option<Range<usize>>) {
        let end = self.split(range.clone(), level).next().map_or(range.end, |first| first.end);
        (range.start..end, (end < range.end).then_some(end + 1..range.end))
    }

    /// Entries whose key is NULL, or came before in the same map, are dropped.
    pub(super) fn maps(&self, cells: Cells, key_type: &HiveType, value_type: &HiveType, level: usize) -> Column {
        let (mut keys, mut values) = (Parts::default(), Parts::default());
        let ranges = self.items(cells, level, &mut |entry| {
            let (key, value) = self.halves(entry, level + 1);
            keys.push(Some(key));
            values.push(value);
        });
        let pair = [self.column(keys.cells(), key_type, level + 2), self.column(values.cells(), value_type, level + 2)];
        let (ids, distinct) = KeyTable::new([key_type]).insert(&pair[..1], pair[0].len());
        let (mut last_seen_in, mut kept) = (vec![usize::MAX; distinct.len()], Vec::new());
        let ranges = (ranges.iter().enumerate())
            .map(|(row, entries)| {
                let start = kept.len();
                let is_new = |&entry: &usize| std::mem::replace(&mut last_seen_in[ids[entry] as usize], row) != row;
                kept.extend(entries.filter(is_new).filter(|&entry| !pair[0].is_null(entry)).map(|entry| entry as u32));
                start..kept.len()
            })
            .collect();
        self.nested(cells, Data::List(Lists::new(ranges, Column::new(Data::Struct(pair.into()), None).gather(&kept))))
    }

    pub(super) fn structs(&self, cells: Cells, types: &[HiveType], level: usize) -> Column {
        let mut members = vec![Parts::default(); types.len()];
        for cell in self.present(cells) {
            let rest_end = cell.as_ref().map(|cell| cell.end).filter(|_| self.options.last_takes_rest);
            let mut parts = cell.into_iter().flat_map(|cell| self.split(cell, level));
            for (at, member) in members.iter_mut().enumerate() {
                let rest_end = rest_end.filter(|_| at + 1 == types.len());
                member.push(parts.next().map(|part| part.start..rest_end.unwrap_or(part.end)));
            }
        }
        let members = members.iter().zip(types).map(|(member, ty)| self.column(member.cells(), ty, level + 1));
        self.nested(cells, Data::Struct(members.collect()))
    }

    pub(super) fn unions(&self, cells: Cells, types: &[HiveType], level: usize) -> Column {
        let mut options = vec![Parts::default(); types.len()];
        let tags: Column = (self.present(cells))
            .map(|cell| {
                let (tag, value) = cell.map_or((0..0, None), |cell| self.halves(cell, level));
                let tag = parse::integer(&self.bytes[tag]).filter(|tag| (0..types.len() as i64).contains(tag));
                for (at, option) in options.iter_mut().enumerate() {
                    option.push(value.clone().filter(|_| tag == Some(at as i64)));
                }
                tag
            })
            .collect();
        let nulls = tags.nulls.clone();
        let options = options.iter().zip(types).map(|(option, ty)| self.column(option.cells(), ty, level + 1));
        Column::new(Data::Struct([tags].into_iter().chain(options).collect()), nulls)
    }
}
