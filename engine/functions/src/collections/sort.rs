//! Sorting the items of an array.

use std::cmp::Ordering;

use skep_error::{Error, Result};
use skep_types::{Column, Data, Field, HiveType, Lists, Ranges};

use super::{check_cells, item_ranges};
use crate::check::Group;
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["sort_array"],
        usage: "sort_array(array)",
        help: ["The items in ascending order, with NULL first.", "把数组元素按升序排列，NULL 在最前。"],
        examples: &[("sort_array(array(3, 1, 2))", "[1,2,3]")],
        binder: Binder::Scalar(sort_array),
    },
    Function {
        names: &["sort_array_by"],
        usage: "sort_array_by(array, field, ...[, 'ASC' or 'DESC'])",
        help: ["Sorts an array of structs by the named fields.", "按指定字段给 struct 数组排序。"],
        examples: &[(
            "sort_array_by(array(struct('a', 1), struct('b', 2)), 'col2', 'DESC')",
            r#"[{"col1":"b","col2":2},{"col1":"a","col2":1}]"#,
        )],
        binder: Binder::Scalar(sort_array_by),
    },
];

/// Sorts each array by `order`, which is given the array's row and two of its items.
fn sorted(arrays: &Column, order: &dyn Fn(usize, usize, usize) -> Ordering) -> Result<Column> {
    check_cells(arrays.lists().ranges.total_length())?;
    let mut items = Vec::new();
    for (row, range) in item_ranges(arrays).enumerate() {
        let start = items.len();
        items.extend(range.map(|item| item as u32));
        skep_java::sort_positions(&mut items[start..], &|a, b| order(row, a as usize, b as usize));
    }
    let ranges = Ranges::from_lengths(item_ranges(arrays).map(|range| range.len()));
    Ok(Column::new(Data::List(Lists::new(ranges, arrays.lists().items.gather(&items))), arrays.nulls.clone()))
}

fn sort_array(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    let item = match call.ty(0) {
        HiveType::Array(item) if !matches!(**item, HiveType::Union(_)) => item,
        ty => {
            let expected = "array, and element type should be either primitive, list, struct, or map";
            return Err(call
                .wrong_type(0, format!("Argument 1 of function SORT_ARRAY must be {expected}, but {ty} was found.")));
        }
    };
    let item = (**item).clone();
    Ok(Scalar::new(call.types(), call.ty(0).clone(), move |columns, _| {
        let keys = sort_keys(&columns[0].lists().items, &item)?;
        sorted(&columns[0], &|_, a, b| keys.compare_rows(a, &keys, b))
    }))
}

/// A column that orders as Hive orders `column`: maps go by their size, and then by their entries in key order.
fn sort_keys(column: &Column, ty: &HiveType) -> Result<Column> {
    let children = ty.child_types();
    let data = match &column.data {
        Data::Struct(members) => Data::Struct(
            members.iter().zip(&children).map(|(member, ty)| sort_keys(member, ty)).collect::<Result<_>>()?,
        ),
        Data::List(Lists { ranges, items }) => {
            let items = sort_keys(items, &children[0])?;
            let lists = Column::new(Data::List(Lists::new(ranges.clone(), items.clone())), None);
            let HiveType::Map(..) = ty else { return Ok(lists.with_nulls(column.nulls.as_ref())) };
            let sizes = Column::from(Vec::from_iter(ranges.iter().map(|range| range.len() as i64)));
            Data::Struct(vec![sizes, sorted(&lists, &|_, a, b| items.compare_rows(a, &items, b))?])
        }
        other => other.clone(),
    };
    Ok(Column::new(data, column.nulls.clone()))
}

fn sort_array_by(call: &Call) -> Result<Scalar> {
    call.expect_count_or(2..=usize::MAX, format!("SORT_ARRAY_BY requires minimum 2 arguments, got {}", call.count()))?;
    let ty = call.ty(0);
    let HiveType::Array(item) = ty else {
        return Err(
            call.wrong_type(0, format!("Argument 1 of function SORT_ARRAY_BY must be array, but {ty} was found."))
        );
    };
    let HiveType::Struct(fields) = (**item).clone() else {
        let message =
            format!("Element[s] of first argument array in function SORT_ARRAY_BY must be struct, but {ty} was found.");
        return Err(call.wrong_type(0, message));
    };
    (1..call.count()).try_for_each(|index| call.expect_group(index, &[Group::Text]))?;
    Ok(Scalar::new(call.types(), ty.clone(), move |columns, rows| {
        let keys = (0..rows).map(|row| SortKeys::new(&fields, &columns[1..], row)).collect::<Result<Vec<_>>>()?;
        let members = columns[0].lists().items.members();
        sorted(&columns[0], &|row, a, b| {
            let orders = keys[row].members.iter().map(|&at| members[at].compare_rows(a, &members[at], b));
            let order = orders.fold(Ordering::Equal, Ordering::then);
            if keys[row].descending { order.reverse() } else { order }
        })
    }))
}

struct SortKeys {
    members: Vec<usize>,
    descending: bool,
}

impl SortKeys {
    fn new(fields: &[Field], words: &[Column], row: usize) -> Result<Self> {
        let mut words: Vec<&[u8]> = words.iter().map(|column| column.strings().get(row)).collect();
        let is = |word: &[u8], name: &str| word.trim_ascii().eq_ignore_ascii_case(name.as_bytes());
        let has_fields_before = words.len() > 1;
        let direction = words.pop_if(|word| has_fields_before && (is(word, "asc") || is(word, "desc")));
        let member = |word: &[u8]| {
            fields.iter().position(|field| is(word, &field.name)).ok_or_else(|| {
                let known = Vec::from_iter(fields.iter().enumerate().map(|(at, field)| format!("{at}:{}", field.name)));
                let name = String::from_utf8_lossy(word).to_lowercase();
                Error::exception("RuntimeException", format!("cannot find field {name} from [{}]", known.join(", ")))
            })
        };
        let members = words.into_iter().map(member).collect::<Result<_>>()?;
        Ok(Self { members, descending: direction.is_some_and(|word| is(word, "desc")) })
    }
}
