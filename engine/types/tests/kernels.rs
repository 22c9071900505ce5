//! Seeded checks of the column kernels against plain values.

use skep_types::hash::spread;
use skep_types::{
    Batch, Column, ColumnReader, ColumnWriter, Comparison, Direction, Field, HiveType, KeyTable, NULL_ROW, Value,
    sorted_rows,
};

fn types() -> Vec<HiveType> {
    let pair = HiveType::Struct(vec![Field::new("a", HiveType::Int), Field::new("b", HiveType::String)]);
    vec![
        HiveType::Boolean,
        HiveType::BigInt,
        HiveType::Double,
        HiveType::decimal(38, 2),
        HiveType::Timestamp,
        HiveType::String,
        HiveType::array(pair.clone()),
        HiveType::map(HiveType::String, HiveType::array(HiveType::Int)),
        pair,
    ]
}

/// From few enough values that many are equal.
fn value(ty: &HiveType, random: &mut fastrand::Rng) -> Value {
    let children = ty.child_types();
    match ty {
        _ if random.u8(..6) == 0 => Value::Null,
        HiveType::Boolean => Value::Boolean(random.bool()),
        HiveType::Double => Value::Double([f64::NAN, f64::NEG_INFINITY, -1.5, 0.0, 2.0][random.usize(..5)]),
        HiveType::String => {
            let prefix = b"a shared\0prefix, long".iter().take([0, 6, 7, 13, 21][random.usize(..5)]).copied();
            Value::Bytes(prefix.chain((0..random.u8(..3)).map(|_| [0, b'a', 0xFF][random.usize(..3)])).collect())
        }
        HiveType::Decimal { .. } | HiveType::Timestamp => {
            Value::Integer(random.i128(-2..3) << [0, 63, 64][random.usize(..3)])
        }
        HiveType::Array(_) | HiveType::Map(..) => {
            Value::List((0..random.u8(..3)).map(|_| value(&children[0], random)).collect())
        }
        HiveType::Struct(_) => Value::Struct(children.iter().map(|child| value(child, random)).collect()),
        _ => Value::long([i64::MIN, -1, 0, 1, i64::MAX][random.usize(..5)]),
    }
}

/// Gives `check` two columns of each type, of lengths that cross a word of bits, with their values.
fn for_random_columns(check: impl Fn(&HiveType, [(Column, Vec<Value>); 2], &mut fastrand::Rng)) {
    for seed in 0..30 {
        let random = &mut fastrand::Rng::with_seed(seed);
        for ty in &types() {
            let rows = [0, 1, 3, 70, 130][random.usize(..5)];
            let columns = [0, 3].map(|offset| {
                let values: Vec<Value> = (0..rows + offset).map(|_| value(ty, random)).collect();
                (Column::from_values(ty, &values).slice(offset, rows), values[offset..].to_vec())
            });
            check(ty, columns, random);
        }
    }
}

fn values(column: &Column) -> Vec<Value> {
    (0..column.len()).map(|row| column.value(row)).collect()
}

#[test]
fn values_survive_concat_gather_and_the_wire() {
    for_random_columns(|_, [(a, a_values), (b, b_values)], random| {
        let all = [a_values, b_values].concat();
        let rows: Vec<u32> = (0..50)
            .map(|_| Some(random.u32(..=all.len() as u32)).filter(|&row| row > 0).map_or(NULL_ROW, |row| row - 1))
            .collect();
        let mut block = Vec::new();
        Batch::new(vec![Column::concat(&[&a, &b]).gather(&rows)], rows.len()).slice(1, 49).encode(&mut block);
        let decoded: Vec<Batch> = Batch::decode(block.into()).collect();
        let expected: Vec<Value> =
            rows[1..].iter().map(|&row| all.get(row as usize).cloned().unwrap_or(Value::Null)).collect();
        assert_eq!(values(&decoded[0].columns[0]), expected);
    });
}

#[test]
fn sorting_is_stable_in_every_direction() {
    for_random_columns(|_, [(a, a_values), (b, b_values)], random| {
        let direction = Direction { descending: random.bool(), nulls_first: random.bool() };
        let order = |x: &Value, y: &Value| {
            let is_reversed = if x.is_null() || y.is_null() { !direction.nulls_first } else { direction.descending };
            if is_reversed { y.cmp(x) } else { x.cmp(y) }
        };
        let mut expected: Vec<usize> = (0..a.len()).collect();
        expected.sort_by(|&x, &y| order(&a_values[x], &a_values[y]).then(b_values[x].cmp(&b_values[y])));
        let sorted = sorted_rows(&[(&a, direction), (&b, Direction::ASCENDING)], a.len());
        assert_eq!(sorted.iter().map(|&row| row as usize).collect::<Vec<_>>(), expected);
    });
}

#[test]
fn comparisons_agree_with_values() {
    for_random_columns(|_, [(a, a_values), (b, b_values)], _| {
        let expected = |test: fn(&Value, &Value) -> bool| -> Vec<Value> {
            let answer = |(x, y): (&Value, &Value)| {
                if x.is_null() || y.is_null() { Value::Null } else { Value::Boolean(test(x, y)) }
            };
            a_values.iter().zip(&b_values).map(answer).collect()
        };
        assert_eq!(values(&a.compare(Comparison::NotEqual, &b)), expected(Value::ne));
        assert_eq!(values(&a.compare(Comparison::LessOrEqual, &b)), expected(Value::le));
        let same: Vec<Value> = a_values.iter().zip(&b_values).map(|(x, y)| Value::Boolean(x == y)).collect();
        assert_eq!(values(&a.compare(Comparison::NullSafeEqual, &b)), same);
    });
}

#[test]
fn keys_are_numbered_by_first_appearance() {
    for_random_columns(|ty, [(a, a_values), (b, b_values)], _| {
        let mut table = KeyTable::new([ty, ty]);
        let (ids, new_rows) = table.insert(&[a.clone(), b.clone()], a.len());
        let distinct: Vec<_> = new_rows.iter().map(|&row| (&a_values[row as usize], &b_values[row as usize])).collect();
        let id = |key| distinct.iter().position(|known| *known == key).map_or(NULL_ROW, |id| id as u32);
        assert_eq!(ids, a_values.iter().zip(&b_values).map(id).collect::<Vec<_>>());
        assert_eq!(table.find(&[b.clone(), a], b.len()), b_values.iter().zip(&a_values).map(id).collect::<Vec<_>>());
    });
}

#[test]
fn a_table_keeps_its_keys_as_it_grows_and_meets_its_first_null() {
    let keys = |range: std::ops::Range<i64>, null: i64| -> [Column; 2] {
        let names: Vec<String> = range.clone().map(|key| format!("a long name {}", key % 700)).collect();
        [
            range.map(|key| (key != null).then_some(key << 40)).collect(),
            names.iter().map(|name| Some(name.as_bytes())).collect(),
        ]
    };
    let mut table = KeyTable::new([&HiveType::BigInt, &HiveType::String]);
    assert_eq!(table.insert(&keys(0..1000, -1), 1000).0, Vec::from_iter(0..1000));
    assert_eq!(table.find(&keys(0..2, 0), 2), [NULL_ROW, 1]);
    assert_eq!(table.insert(&keys(500..9000, 1400), 8500), (Vec::from_iter(500..9000), Vec::from_iter(500..8500)));
    assert_eq!(table.find(&keys(0..2, -1), 2), [0, 1]);
    assert_eq!(table.find(&keys(0..2, 0), 2), [1400, 1]);
}

#[test]
fn packed_columns_read_back_the_same() {
    for_random_columns(|_, [(a, a_values), (b, b_values)], _| {
        let mut writer = ColumnWriter::default();
        [Column::concat(&[&a, &a, &a, &a]), b].iter().for_each(|column| writer.write(column));
        let read: Vec<_> = ColumnReader::new(writer.bytes.into()).map(|column| values(&column)).collect();
        assert_eq!(read, [[&a_values[..]; 4].concat(), b_values]);
    });
    for span in [0, 255, 256, 65_535, 65_536, (1 << 32) - 1, 1 << 32] {
        let mut writer = ColumnWriter::default();
        writer.write(&vec![span - 9, -9_i64].into());
        assert_eq!(ColumnReader::new(writer.bytes.into()).next().unwrap().longs(), [span - 9, -9]);
    }
}

#[test]
fn equal_keys_are_spread_to_the_same_part() {
    for_random_columns(|ty, [(a, a_values), _], _| {
        let alone = |value| spread(&[Column::from_values(ty, [value])], &[ty], 1, 64)[0];
        assert_eq!(spread(&[a], &[ty], a_values.len(), 64), a_values.iter().map(alone).collect::<Vec<_>>());
    });
}

#[test]
fn strings_equal_a_constant_as_values_do() {
    for_random_columns(|ty, [(a, a_values), (_, b_values)], _| {
        for constant in b_values.iter().filter(|_| *ty == HiveType::String).filter_map(Value::as_bytes) {
            let equal = &a.strings().equal_to(constant) & &a.validity();
            assert!(equal.iter().eq(a_values.iter().map(|value| value.as_bytes() == Some(constant))));
        }
    });
}

#[test]
fn narrow_decimals_divide_and_shift_as_wide_ones_do() {
    use arrow_buffer::i256;
    use skep_types::decimal::{divide, pow10, shift};
    let random = &mut fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let mut number = || i128::from(random.i64(..) >> random.u32(..64));
        let (numerator, denominator, places) = (number(), number(), random.i32(0..30));
        // Scaling both by this changes no quotient, and is too much for the narrow paths.
        let wide = i256::from_i128(numerator).wrapping_mul(i256::from_i128(1 << 64));
        assert_eq!(divide(i256::from_i128(numerator), denominator, places), divide(wide, denominator << 64, places));
        assert_eq!(shift(numerator, -places), divide(wide, 1 << 64, -places));
        assert_eq!(shift(numerator, places), numerator.checked_mul(pow10(places as u8)));
    }
}
