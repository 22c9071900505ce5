//! Between Hive's types and Parquet's tree of groups and primitive columns.

use skep_error::{Error, Result};
use skep_types::{Field, HiveType, decimal};

use super::thrift::{Thrift, element};
use crate::columnar::{Damage, MAX_DEPTH};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Physical {
    Boolean,
    Int32,
    Int64,
    Int96,
    Float,
    Double,
    Bytes,
    FixedBytes,
}

const REQUIRED: i32 = 0;
const OPTIONAL: i32 = 1;
const REPEATED: i32 = 2;

/// The "converted types" that say what a physical type or a group stands for.
const UTF8: i32 = 0;
const MAP: i32 = 1;
const MAP_KEY_VALUE: i32 = 2;
const LIST: i32 = 3;
const ENUM: i32 = 4;
const DECIMAL: i32 = 5;
const DATE: i32 = 6;
const TIMESTAMP_MILLIS: i32 = 9;
const TIMESTAMP_MICROS: i32 = 10;
const UNSIGNED: std::ops::RangeInclusive<i32> = 11..=14;
const INT_8: i32 = 15;
const INT_16: i32 = 16;
const JSON: i32 = 19;

/// A primitive column.
#[derive(Clone)]
pub struct Leaf {
    pub ty: HiveType,
    pub physical: Physical,
    /// Of each value, if that is a fixed number of bytes.
    pub length: usize,
    pub is_unsigned: bool,
    /// Of an `Int64` timestamp.
    pub nanos_per_unit: i64,
    /// Its position among a row group's chunks.
    pub chunk: usize,
    pub max_definition: u32,
    pub max_repetition: u32,
}

/// A node of the schema as the file has it.
pub struct Element {
    pub name: String,
    repetition: i32,
    converted: Option<i32>,
    leaf: Option<Leaf>,
    pub children: Vec<Element>,
    /// The chunks of the primitive columns in or below it.
    pub chunks: std::ops::Range<usize>,
}

/// How a Hive value is put together from leaves.
pub struct Node {
    pub ty: HiveType,
    /// The definition level from which it is not NULL.
    pub defined: u32,
    /// How many lists it is inside.
    pub repetition: u32,
    pub shape: Shape,
}

pub enum Shape {
    Leaf(Leaf),
    Struct(Vec<Node>),
    List(Box<Node>),
}

impl Element {
    /// Takes one element and all below it from the file's flat list.
    pub fn read(list: &mut &[Thrift], first_chunk: usize, depth: usize) -> Result<Self, Damage> {
        let raw = list.split_off_first().filter(|_| depth < MAX_DEPTH).ok_or("its schema is malformed")?;
        let (mut children, mut end) = (Vec::new(), first_chunk);
        for _ in 0..raw.number(element::CHILDREN).unwrap_or(0) {
            let child = Self::read(list, end, depth + 1)?;
            end = child.chunks.end;
            children.push(child);
        }
        let converted = raw.number(element::CONVERTED_TYPE).map(|number| number as i32);
        let leaf = (children.is_empty() && depth > 0).then(|| read_leaf(raw, converted, first_chunk)).transpose()?;
        Ok(Self {
            name: String::from_utf8_lossy(raw.bytes(element::NAME).unwrap_or_default()).to_lowercase(),
            repetition: raw.number(element::REPETITION).unwrap_or(0) as i32,
            chunks: first_chunk..end + usize::from(leaf.is_some()),
            converted,
            leaf,
            children,
        })
    }

    /// `wanted` is the table's type for it, which settles what old files leave open.
    pub fn node(&self, definition: u32, repetition: u32, wanted: &HiveType) -> Node {
        match self.repetition {
            REPEATED => list_of(self.content(definition + 1, repetition + 1, &item_of(wanted)), definition, false),
            own => self.content(definition + u32::from(own == OPTIONAL), repetition, wanted),
        }
    }

    pub fn has_lists(&self) -> bool {
        self.children.iter().any(|child| child.repetition == REPEATED || child.has_lists())
    }

    fn content(&self, defined: u32, repetition: u32, wanted: &HiveType) -> Node {
        if let Some(leaf) = &self.leaf {
            let is_raw = wanted.is_integer() && leaf.ty.is_temporal() && leaf.physical != Physical::Int96;
            let ty = if is_raw { HiveType::BigInt } else { leaf.ty.clone() };
            let leaf = Leaf { ty: ty.clone(), max_definition: defined, max_repetition: repetition, ..leaf.clone() };
            return Node { ty, defined, repetition, shape: Shape::Leaf(leaf) };
        }
        if let ([entry], Some(kind @ (MAP | MAP_KEY_VALUE | LIST))) = (&self.children[..], self.converted)
            && entry.repetition == REPEATED
        {
            let item = item_of(wanted);
            let is_named_as_item = entry.name == "array" || entry.name == format!("{}_tuple", self.name);
            let node = match &entry.children[..] {
                [only] if !is_named_as_item => only.node(defined + 1, repetition + 1, &item),
                _ => entry.content(defined + 1, repetition + 1, &item),
            };
            return list_of(node, defined, kind != LIST || matches!(wanted, HiveType::Map(..)));
        }
        let (mut fields, mut members) = (Vec::new(), Vec::new());
        for child in &self.children {
            let field = if let HiveType::Struct(fields) = wanted {
                fields.iter().find(|field| field.name == child.name)
            } else {
                None
            };
            let member = child.node(defined, repetition, field.map_or(&HiveType::Void, |field| &field.ty));
            fields.push(Field::new(&child.name, member.ty.clone()));
            members.push(member);
        }
        Node { ty: HiveType::Struct(fields), defined, repetition, shape: Shape::Struct(members) }
    }
}

fn item_of(list: &HiveType) -> HiveType {
    list.child_types().into_iter().next().unwrap_or(HiveType::Void)
}

fn list_of(item: Node, defined: u32, is_map: bool) -> Node {
    let ty = match &item.ty {
        HiveType::Struct(pair) if is_map && pair.len() == 2 => HiveType::map(pair[0].ty.clone(), pair[1].ty.clone()),
        other => HiveType::array(other.clone()),
    };
    Node { ty, defined, repetition: item.repetition - 1, shape: Shape::List(Box::new(item)) }
}

fn read_leaf(raw: &Thrift, converted: Option<i32>, chunk: usize) -> Result<Leaf, Damage> {
    use Physical::{Boolean, Bytes, Double, FixedBytes, Float, Int32, Int64, Int96};
    let kinds = [Boolean, Int32, Int64, Int96, Float, Double, Bytes, FixedBytes];
    let physical = *kinds.get(raw.size(element::PHYSICAL_TYPE)?).ok_or("a column has an unknown type")?;
    // Timestamps without a zone, and those in nanoseconds, are described only by the newer "logical type".
    let (timestamp, unit) = (8, 2);
    let unit = raw.field(element::LOGICAL_TYPE).field(timestamp).field(unit);
    let units = [(1, Some(TIMESTAMP_MILLIS), 1_000_000), (2, Some(TIMESTAMP_MICROS), 1000), (3, Some(-1), 1)];
    let nanos_per_unit =
        units.iter().find(|it| unit.field(it.0).is_present() || converted == it.1).map_or(0, |it| it.2);
    let ty = match (physical, converted) {
        (Int32 | Int64 | Bytes | FixedBytes, Some(DECIMAL)) => {
            let (precision, scale) = (raw.size(element::PRECISION)?, raw.size(element::SCALE).unwrap_or(0));
            if !(scale.max(1)..=HiveType::MAX_PRECISION.into()).contains(&precision) {
                return Err(format!("Hive has no decimal({precision},{scale})").into());
            }
            HiveType::decimal(precision as u8, scale as u8)
        }
        (Boolean, _) => HiveType::Boolean,
        (Int32, Some(DATE)) => HiveType::Date,
        (Int32, Some(INT_8)) => HiveType::TinyInt,
        (Int32, Some(INT_16)) => HiveType::SmallInt,
        (Int32, _) => HiveType::Int,
        (Int64, _) if nanos_per_unit == 0 => HiveType::BigInt,
        (Int64 | Int96, _) => HiveType::Timestamp,
        (Float, _) => HiveType::Float,
        (Double, _) => HiveType::Double,
        (Bytes, Some(UTF8 | ENUM | JSON)) => HiveType::String,
        (Bytes | FixedBytes, _) => HiveType::Binary,
    };
    let length = match physical {
        Boolean | Bytes => 0,
        Int32 | Float => 4,
        Int64 | Double => 8,
        Int96 => 12,
        FixedBytes => raw.size(element::LENGTH)?.max(1),
    };
    let is_unsigned = converted.is_some_and(|kind| UNSIGNED.contains(&kind));
    Ok(Leaf { ty, physical, length, is_unsigned, nanos_per_unit, chunk, max_definition: 0, max_repetition: 0 })
}

/// The flat list of elements, with the names and types that Hive gives them.
pub fn elements(fields: &[Field]) -> Result<Vec<Thrift>> {
    let mut list = vec![group("hive_schema", None, None, fields.len())];
    fields.iter().try_for_each(|field| flatten(&field.name, &field.ty, OPTIONAL, &mut list))?;
    Ok(list)
}

fn optional(number: Option<i32>) -> Thrift {
    number.map_or(Thrift::Absent, Thrift::Int)
}

fn group(name: &str, repetition: Option<i32>, converted: Option<i32>, children: usize) -> Thrift {
    Thrift::Struct(vec![
        (element::REPETITION, optional(repetition)),
        (element::NAME, Thrift::text(name)),
        (element::CHILDREN, Thrift::Int(children as i32)),
        (element::CONVERTED_TYPE, optional(converted)),
    ])
}

fn flatten(name: &str, ty: &HiveType, repetition: i32, list: &mut Vec<Thrift>) -> Result<()> {
    let (physical, converted) = match ty {
        HiveType::Array(item) => {
            list.extend([group(name, Some(repetition), Some(LIST), 1), group("bag", Some(REPEATED), None, 1)]);
            return flatten("array_element", item, OPTIONAL, list);
        }
        HiveType::Map(key, value) => {
            list.extend([
                group(name, Some(repetition), Some(MAP), 1),
                group("map", Some(REPEATED), Some(MAP_KEY_VALUE), 2),
            ]);
            return flatten("key", key, REQUIRED, list).and_then(|()| flatten("value", value, OPTIONAL, list));
        }
        HiveType::Struct(fields) => {
            list.push(group(name, Some(repetition), None, fields.len()));
            return fields.iter().try_for_each(|field| flatten(&field.name, &field.ty, OPTIONAL, list));
        }
        HiveType::Boolean => (Physical::Boolean, None),
        HiveType::TinyInt => (Physical::Int32, Some(INT_8)),
        HiveType::SmallInt => (Physical::Int32, Some(INT_16)),
        HiveType::Int => (Physical::Int32, None),
        HiveType::BigInt => (Physical::Int64, None),
        HiveType::Float => (Physical::Float, None),
        HiveType::Double => (Physical::Double, None),
        HiveType::Decimal { .. } => (Physical::FixedBytes, Some(DECIMAL)),
        HiveType::Date => (Physical::Int32, Some(DATE)),
        HiveType::Timestamp => (Physical::Int96, None),
        HiveType::Binary => (Physical::Bytes, None),
        _ if ty.is_text() => (Physical::Bytes, Some(UTF8)),
        _ => return Err(Error::semantic(format!("java.lang.UnsupportedOperationException: Unknown field type: {ty}"))),
    };
    let shape = if let HiveType::Decimal { precision, scale } = *ty { Some((precision, scale)) } else { None };
    list.push(Thrift::Struct(vec![
        (element::PHYSICAL_TYPE, Thrift::Int(physical as i32)),
        (element::LENGTH, optional(shape.map(|(precision, _)| (decimal::pow10(precision).ilog2() as i32 + 1) / 8 + 1))),
        (element::REPETITION, Thrift::Int(repetition)),
        (element::NAME, Thrift::text(name)),
        (element::CONVERTED_TYPE, optional(converted)),
        (element::SCALE, optional(shape.map(|(_, scale)| scale.into()))),
        (element::PRECISION, optional(shape.map(|(precision, _)| precision.into()))),
    ]));
    Ok(())
}
