//! Between Hive's types and ORC's flat list of them.

use skep_error::{Error, Result};
use skep_types::{Field, HiveType};

use super::proto;
use crate::columnar::{Damage, MAX_DEPTH};

/// The kinds that have no parameters.
const SIMPLE: [(u32, HiveType); 11] = [
    (0, HiveType::Boolean),
    (1, HiveType::TinyInt),
    (2, HiveType::SmallInt),
    (3, HiveType::Int),
    (4, HiveType::BigInt),
    (5, HiveType::Float),
    (6, HiveType::Double),
    (7, HiveType::String),
    (8, HiveType::Binary),
    (9, HiveType::Timestamp),
    (15, HiveType::Date),
];
const LIST: u32 = 10;
const MAP: u32 = 11;
const STRUCT: u32 = 12;
const UNION: u32 = 13;
const DECIMAL: u32 = 14;
const VARCHAR: u32 = 16;
const CHAR: u32 = 17;
/// From writers later than Hive 3.
const INSTANT: u32 = 18;

/// The types that are columns of their own below this one. Unlike in memory, a map has no column of pairs and a union
/// none of tags.
pub fn children(ty: &HiveType) -> Vec<&HiveType> {
    match ty {
        HiveType::Array(item) => vec![item],
        HiveType::Map(key, value) => vec![key, value],
        HiveType::Struct(fields) => fields.iter().map(|field| &field.ty).collect(),
        HiveType::Union(options) => options.iter().collect(),
        _ => Vec::new(),
    }
}

/// How many column ids a type takes, with all below it.
pub fn column_count(ty: &HiveType) -> usize {
    1 + children(ty).into_iter().map(column_count).sum::<usize>()
}

/// The column ids of the members of the struct with this `id`.
pub fn member_ids(id: usize, members: &[Field]) -> Vec<usize> {
    let mut next = id + 1;
    let id_of = |member: &Field| {
        let id = next;
        next += column_count(&member.ty);
        id
    };
    members.iter().map(id_of).collect()
}

pub fn flatten(ty: &HiveType, list: &mut Vec<proto::Type>) -> Result<()> {
    let of_kind = |kind| proto::Type { kind: Some(kind), ..proto::Type::default() };
    let id = list.len();
    list.push(match *ty {
        HiveType::Array(_) => of_kind(LIST),
        HiveType::Map(..) => of_kind(MAP),
        HiveType::Union(_) => of_kind(UNION),
        HiveType::Struct(ref fields) => {
            proto::Type { field_names: fields.iter().map(|field| field.name.clone()).collect(), ..of_kind(STRUCT) }
        }
        HiveType::Decimal { precision, scale } => {
            proto::Type { precision: Some(precision.into()), scale: Some(scale.into()), ..of_kind(DECIMAL) }
        }
        HiveType::Varchar(length) => proto::Type { maximum_length: Some(length), ..of_kind(VARCHAR) },
        HiveType::Char(length) => proto::Type { maximum_length: Some(length), ..of_kind(CHAR) },
        _ => {
            let kind = SIMPLE.iter().find(|(_, simple)| simple == ty).map(|&(kind, _)| kind);
            of_kind(kind.ok_or_else(|| Error::runtime(format!("ORC doesn't handle primitive category {ty}")))?)
        }
    });
    for child in children(ty) {
        let child_id = list.len() as u32;
        list[id].subtypes.push(child_id);
        flatten(child, list)?;
    }
    Ok(())
}

/// The fields of a file's rows.
pub fn fields(list: &[proto::Type]) -> Result<Vec<Field>, Damage> {
    match unflatten(list, &mut 0, 0)? {
        HiveType::Struct(fields) => Ok(fields),
        other => Err(format!("its rows are of type {other}").into()),
    }
}

fn unflatten(list: &[proto::Type], next: &mut u32, depth: usize) -> Result<HiveType, Damage> {
    const MALFORMED: &str = "its schema is malformed";
    let node = list.get(*next as usize).filter(|_| depth < MAX_DEPTH).ok_or(MALFORMED)?;
    *next += 1;
    let child = |&id: &u32| if id == *next { unflatten(list, next, depth + 1) } else { Err(MALFORMED.into()) };
    let children: Vec<HiveType> = node.subtypes.iter().map(child).collect::<Result<_, _>>()?;
    Ok(match (node.kind(), &children[..]) {
        (LIST, [item]) => HiveType::array(item.clone()),
        (MAP, [key, value]) => HiveType::map(key.clone(), value.clone()),
        (UNION, [_, ..]) => HiveType::Union(children),
        (STRUCT, _) if children.len() == node.field_names.len() && (depth == 0 || !children.is_empty()) => {
            HiveType::Struct(node.field_names.iter().zip(children).map(|(name, ty)| Field::new(name, ty)).collect())
        }
        (DECIMAL, []) => match (node.precision(), node.scale()) {
            (0, _) => HiveType::decimal(HiveType::MAX_PRECISION, 18),
            (precision @ ..=38, scale) if scale <= precision => HiveType::decimal(precision as u8, scale as u8),
            _ => return Err(MALFORMED.into()),
        },
        (VARCHAR, []) if (1..=65_535).contains(&node.maximum_length()) => HiveType::Varchar(node.maximum_length()),
        (CHAR, []) if (1..=255).contains(&node.maximum_length()) => HiveType::Char(node.maximum_length()),
        // Other writers allow lengths that Hive does not.
        (VARCHAR | CHAR, []) => HiveType::String,
        (INSTANT, []) => HiveType::TimestampLocal("UTC".into()),
        (kind, []) => SIMPLE.iter().find(|simple| simple.0 == kind).ok_or(MALFORMED)?.1.clone(),
        _ => return Err(MALFORMED.into()),
    })
}
