//! A column's distinct values, which its rows refer to by position.

use skep_types::{Column, Data, HiveType, KeyTable, Ranges, Strings};

use super::Damage;

const ABSENT: &str = "a value is not in its dictionary";

pub struct Dictionary {
    entries: Column,
    /// The entries as their column holds them, if that is eight bytes each. Strings are ranges, and are never copied.
    words: Option<Vec<i64>>,
}

impl Dictionary {
    pub fn new(entries: Column) -> Self {
        let words = match &entries.data {
            _ if entries.nulls.is_some() => None,
            Data::Long(values) => Some(values.to_vec()),
            Data::Double(values) => Some(values.iter().map(|value| value.to_bits() as i64).collect()),
            Data::Bytes(strings) => Some(strings.ranges.iter().map(|range| Ranges::pack(range) as i64).collect()),
            _ => None,
        };
        Self { entries, words }
    }

    pub fn look_up(&self, mut indexes: Vec<i64>) -> Result<Column, Damage> {
        let Some(words) = &self.words else {
            if indexes.iter().any(|&index| index as u64 >= self.entries.len() as u64) {
                return Err(ABSENT.into());
            }
            return Ok(self.entries.gather(&indexes.iter().map(|&index| index as u32).collect::<Vec<_>>()));
        };
        let (eights, rest) = indexes.as_chunks_mut::<8>();
        for eight in eights {
            replace(eight, words).ok_or(ABSENT)?;
        }
        replace(rest, words).ok_or(ABSENT)?;
        Ok(match &self.entries.data {
            Data::Double(_) => indexes.into_iter().map(|bits| f64::from_bits(bits as u64)).collect::<Vec<_>>().into(),
            Data::Bytes(Strings { bytes, .. }) => {
                let ranges = Ranges::from_packed(indexes.into_iter().map(|range| range as u64).collect());
                Column::new(Data::Bytes(Strings { ranges, bytes: bytes.clone() }), None)
            }
            _ => indexes.into(),
        })
    }
}

#[inline(always)]
fn replace(indexes: &mut [i64], words: &[i64]) -> Option<()> {
    for index in indexes {
        *index = *words.get(*index as usize)?;
    }
    Some(())
}

/// The distinct values and each row's position among them, unless 80% of the first values are distinct.
pub fn build(column: &Column, ty: &HiveType) -> Option<(Column, Vec<u32>)> {
    const SAMPLE: usize = 10_000;
    // A key table takes 0.0 and -0.0 for one key.
    if let Data::Double(values) = &column.data {
        let bits = Column::from(values.iter().map(|value| value.to_bits() as i64).collect::<Vec<_>>());
        let (distinct, indexes) = build(&bits, &HiveType::BigInt)?;
        return Some((
            Vec::from_iter(distinct.longs().iter().map(|&bits| f64::from_bits(bits as u64))).into(),
            indexes,
        ));
    }
    let (mut table, mut indexes, mut first_rows) = (KeyTable::new([ty]), Vec::new(), Vec::new());
    for start in (0..column.len()).step_by(SAMPLE) {
        let rows = SAMPLE.min(column.len() - start);
        let (numbers, new_rows) = table.insert(&[column.slice(start, rows)], rows);
        if start == 0 && new_rows.len() * 5 >= rows * 4 {
            return None;
        }
        indexes.extend(numbers);
        first_rows.extend(new_rows.into_iter().map(|row| start as u32 + row));
    }
    (!indexes.is_empty()).then(|| (column.gather(&first_rows), indexes))
}
