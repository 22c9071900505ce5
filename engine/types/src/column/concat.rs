//! Joining columns end to end.

use arrow_buffer::{BooleanBuffer, BooleanBufferBuilder, NullBuffer};

use super::{Column, Data, Lists, Ranges, Strings};

impl Column {
    /// One or more columns of one type, as one. The result shares nothing with them, so it pins no block in memory.
    pub fn concat(parts: &[&Column]) -> Column {
        let rows = parts.iter().map(|part| part.len()).sum();
        let is_long = |part: &&Column| matches!(part.data, Data::Long(_));
        let data = match &parts[0].data {
            Data::Boolean(_) => Data::Boolean(concat_bits(rows, parts.iter().map(|part| part.booleans().clone()))),
            Data::Long(_) if parts.iter().all(is_long) => {
                Data::Long(parts.iter().map(|part| part.longs()).collect::<Vec<_>>().concat().into())
            }
            Data::Long(_) | Data::Wide(_) => {
                let mut values = Vec::with_capacity(rows);
                parts.iter().for_each(|part| values.extend_from_slice(&part.wides()));
                Data::Wide(values.into())
            }
            Data::Double(_) => {
                Data::Double(parts.iter().map(|part| part.doubles()).collect::<Vec<_>>().concat().into())
            }
            Data::Bytes(_) => {
                let length = parts.iter().map(|part| part.strings().ranges.total_length() as u64).sum::<u64>();
                let length = u32::try_from(length).expect("a string column holds less than 4 GB");
                let (mut bytes, mut ranges) = (Vec::with_capacity(length as usize), Vec::with_capacity(rows));
                for strings in parts.iter().map(|part| part.strings()) {
                    let mut end = bytes.len();
                    ranges.extend(strings.ranges.iter().map(|range| Ranges::pack_next(&mut end, range.len())));
                    strings.append_to(&mut bytes);
                }
                Data::Bytes(Strings { ranges: Ranges::from_packed(ranges), bytes: bytes.into() })
            }
            Data::List(_) => {
                let flat: Vec<Lists> = parts.iter().map(|part| part.lists().flattened()).collect();
                let lengths = flat.iter().flat_map(|lists| lists.ranges.iter().map(|range| range.len()));
                let items: Vec<&Column> = flat.iter().map(|lists| &*lists.items).collect();
                Data::List(Lists::new(Ranges::from_lengths(lengths), Column::concat(&items)))
            }
            Data::Struct(members) => {
                let member = |at| Column::concat(&parts.iter().map(|part| &part.members()[at]).collect::<Vec<_>>());
                Data::Struct((0..members.len()).map(member).collect())
            }
        };
        let has_nulls = parts.iter().any(|part| part.nulls.is_some());
        let nulls = has_nulls.then(|| NullBuffer::new(concat_bits(rows, parts.iter().map(|part| part.validity()))));
        Column::new(data, nulls)
    }
}

fn concat_bits(rows: usize, parts: impl Iterator<Item = BooleanBuffer>) -> BooleanBuffer {
    let mut bits = BooleanBufferBuilder::new(rows);
    parts.for_each(|part| bits.append_buffer(&part));
    bits.finish()
}
