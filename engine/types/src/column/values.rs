//! Between columns and single values.

use arrow_buffer::NullBuffer;

use super::{Column, Data, Layout, Lists, Ranges};
use crate::{HiveType, Value};

impl Column {
    pub fn value(&self, row: usize) -> Value {
        if self.is_null(row) {
            return Value::Null;
        }
        match &self.data {
            Data::Boolean(bits) => Value::Boolean(bits.value(row)),
            Data::Long(values) => Value::long(values[row]),
            Data::Wide(values) => Value::Integer(values[row]),
            Data::Double(values) => Value::Double(values[row]),
            Data::Bytes(strings) => Value::Bytes(strings.get(row).to_vec()),
            Data::List(Lists { ranges, items }) => Value::List(ranges.get(row).map(|item| items.value(item)).collect()),
            Data::Struct(members) => Value::Struct(members.iter().map(|member| member.value(row)).collect()),
        }
    }

    pub fn from_values<'a>(ty: &HiveType, values: impl IntoIterator<Item = &'a Value>) -> Column {
        build(ty, &values.into_iter().collect::<Vec<_>>())
    }

    pub fn repeat(ty: &HiveType, value: &Value, rows: usize) -> Column {
        build(ty, &[value]).gather(&vec![0; rows])
    }

    pub fn all_null(ty: &HiveType, rows: usize) -> Column {
        Self::repeat(ty, &Value::Null, rows)
    }
}

fn build(ty: &HiveType, values: &[&Value]) -> Column {
    let each = values.iter();
    let nested = |data| Column::new(data, Some(values.iter().map(|value| !value.is_null()).collect::<NullBuffer>()));
    let all_narrow = || values.iter().all(|value| value.is_null() || value.as_long().is_some());
    match ty.layout() {
        Layout::Boolean => each.map(|value| value.as_boolean()).collect(),
        Layout::Wide if !(ty.is_decimal() && all_narrow()) => each.map(|value| value.as_wide()).collect(),
        Layout::Long | Layout::Wide => each.map(|value| value.as_long()).collect(),
        Layout::Double => each.map(|value| value.as_double()).collect(),
        Layout::Bytes => each.map(|value| value.as_bytes()).collect(),
        Layout::List => {
            let items: Vec<&Value> = values.iter().flat_map(|value| value.children()).collect();
            let ranges = Ranges::from_lengths(each.map(|value| value.children().len()));
            nested(Data::List(Lists::new(ranges, build(&ty.child_types()[0], &items))))
        }
        Layout::Struct => {
            let member = |(at, ty)| {
                let cells: Vec<&Value> =
                    values.iter().map(|row| row.children().get(at).unwrap_or(&Value::Null)).collect();
                build(ty, &cells)
            };
            nested(Data::Struct(ty.child_types().iter().enumerate().map(member).collect()))
        }
    }
}
