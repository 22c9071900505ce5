//! Avro schemas, from their JSON and from a table's columns, and the Hive types that they stand for.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use skep_error::{Error, Result};
use skep_types::{Field, HiveType, StorageFormat};

use crate::properties::Properties;

/// The table or SerDe property that holds a schema's JSON.
pub const SCHEMA_PROPERTY: &str = "avro.schema.literal";

/// Named types are expanded wherever they are used, so these also stop a schema that contains itself.
const MAX_DEPTH: usize = 100;
const MAX_TYPES: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Schema {
    /// Null, boolean, int, long, float, double, bytes or string, or a logical type over one of them.
    Primitive(HiveType),
    /// Binary or a decimal, of so many bytes.
    Fixed(usize, HiveType),
    Enum(Vec<String>),
    Array(Box<Schema>),
    Map(Box<Schema>),
    Record(Vec<Member>),
    Union(Vec<Schema>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub name: String,
    pub schema: Schema,
    pub default: Option<Json>,
    aliases: Vec<String>,
    doc: Option<String>,
}

impl Member {
    /// Hive's names are in lower case, so case is ignored.
    pub fn position_in(&self, members: &[Member]) -> Option<usize> {
        let mut names = [&self.name].into_iter().chain(&self.aliases);
        names.find_map(|name| members.iter().position(|member| member.name.eq_ignore_ascii_case(name)))
    }

    pub fn field(&self) -> Field {
        Field::new(self.name.to_lowercase(), self.schema.hive_type())
    }
}

impl Schema {
    pub fn is_null(&self) -> bool {
        *self == Self::Primitive(HiveType::Void)
    }

    /// What a value can be, other than null.
    pub fn options(&self) -> Vec<&Schema> {
        match self {
            Self::Union(options) => options.iter().filter(|option| !option.is_null()).collect(),
            _ => vec![self],
        }
    }

    /// Whether Hive sees a uniontype. To it, a union of null and one type is just that type.
    pub fn is_tagged(&self) -> bool {
        matches!(self, Self::Union(options) if !matches!(&options[..], [a, b] if a.is_null() || b.is_null()))
    }

    pub fn hive_type(&self) -> HiveType {
        match self {
            Self::Primitive(ty) | Self::Fixed(_, ty) => ty.clone(),
            Self::Enum(_) => HiveType::String,
            Self::Array(item) => HiveType::array(item.hive_type()),
            Self::Map(value) => HiveType::map(HiveType::String, value.hive_type()),
            Self::Record(members) => HiveType::Struct(members.iter().map(Member::field).collect()),
            Self::Union(_) if self.is_tagged() => {
                HiveType::Union(self.options().into_iter().map(Self::hive_type).collect())
            }
            Self::Union(_) => self.options()[0].hive_type(),
        }
    }
}

type Parsed<T> = Result<T, String>;

pub fn parse_record(json: &[u8]) -> Parsed<Vec<Member>> {
    // Like Hive, ignore what follows the schema.
    let first = serde_json::Deserializer::from_slice(json).into_iter::<Json>().next().ok_or("the schema is empty")?;
    let json = first.map_err(|error| format!("the schema is not JSON: {error}"))?;
    let schema = Parser { named: BTreeMap::new(), types: 0 }.schema(&json, 0)?;
    match schema.options()[..] {
        [Schema::Record(members)] => Ok(members.clone()),
        _ => Err("Schema for table must be of type RECORD".into()),
    }
}

struct Parser<'a> {
    /// By their names without namespaces.
    named: BTreeMap<&'a str, &'a Json>,
    types: usize,
}

fn simple_name(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn strings(json: &Json) -> Vec<String> {
    json.as_array().into_iter().flatten().filter_map(|item| item.as_str().map(String::from)).collect()
}

impl<'a> Parser<'a> {
    fn schema(&mut self, json: &'a Json, depth: usize) -> Parsed<Schema> {
        self.types += 1;
        if depth > MAX_DEPTH || self.types > MAX_TYPES {
            return Err("the schema is recursive, or too large".into());
        }
        let kind = match json {
            Json::Array(options) => {
                let union = Schema::Union(options.iter().map(|it| self.schema(it, depth + 1)).collect::<Parsed<_>>()?);
                return if union.options().is_empty() { Ok(Schema::Primitive(HiveType::Void)) } else { Ok(union) };
            }
            Json::String(kind) => kind,
            _ => json["type"].as_str().ok_or_else(|| format!("No type: {json}"))?,
        };
        if let ("record" | "enum" | "fixed", Some(name)) = (kind, json["name"].as_str()) {
            self.named.insert(simple_name(name), json);
        }
        let plain = match kind {
            "null" => HiveType::Void,
            "boolean" => HiveType::Boolean,
            "int" => HiveType::Int,
            "long" => HiveType::BigInt,
            "float" => HiveType::Float,
            "double" => HiveType::Double,
            "bytes" => HiveType::Binary,
            "string" => HiveType::String,
            "fixed" => {
                let size =
                    json["size"].as_u64().and_then(|size| u16::try_from(size).ok()).ok_or("Invalid or no size")?;
                return Ok(Schema::Fixed(size.into(), logical_type(json, HiveType::Binary)?));
            }
            "enum" => return Ok(Schema::Enum(strings(&json["symbols"]))),
            "array" => return Ok(Schema::Array(self.schema(&json["items"], depth + 1)?.into())),
            "map" => return Ok(Schema::Map(self.schema(&json["values"], depth + 1)?.into())),
            "record" => {
                let fields = json["fields"].as_array().filter(|it| !it.is_empty()).ok_or("Record has no fields")?;
                return fields
                    .iter()
                    .map(|field| self.member(field, depth + 1))
                    .collect::<Parsed<_>>()
                    .map(Schema::Record);
            }
            name => {
                let definition =
                    *self.named.get(simple_name(name)).ok_or_else(|| format!("Undefined name: \"{name}\""))?;
                return self.schema(definition, depth + 1);
            }
        };
        logical_type(json, plain).map(Schema::Primitive)
    }

    fn member(&mut self, json: &'a Json, depth: usize) -> Parsed<Member> {
        Ok(Member {
            name: json["name"].as_str().ok_or_else(|| format!("No field name: {json}"))?.into(),
            schema: self.schema(&json["type"], depth)?,
            default: json.get("default").cloned(),
            aliases: strings(&json["aliases"]),
            doc: json["doc"].as_str().map(String::from),
        })
    }
}

fn logical_type(json: &Json, plain: HiveType) -> Parsed<HiveType> {
    let length = |most| json["maxLength"].as_u64().filter(|it| (1..=most).contains(it)).ok_or("Invalid maxLength");
    Ok(match (json["logicalType"].as_str(), &plain) {
        (Some("date"), HiveType::Int) => HiveType::Date,
        (Some("timestamp-millis"), HiveType::BigInt) => HiveType::Timestamp,
        (Some("char"), HiveType::String) => HiveType::Char(length(255)? as u32),
        (Some("varchar"), HiveType::String) => HiveType::Varchar(length(65535)? as u32),
        (Some("decimal"), HiveType::Binary) => {
            match (json["precision"].as_u64(), json["scale"].as_u64().unwrap_or(0)) {
                (Some(precision @ 1..=38), scale) if scale <= precision => {
                    HiveType::decimal(precision as u8, scale as u8)
                }
                _ => return Err("Invalid precision or scale for decimal type".into()),
            }
        }
        _ => plain,
    })
}

/// The columns of a table that has this schema, each with its comment.
pub fn avro_columns(json: &str) -> Parsed<Vec<(Field, Option<String>)>> {
    Ok(parse_record(json.as_bytes())?.into_iter().map(|member| (member.field(), member.doc)).collect())
}

/// The JSON of the schema that Hive makes for these columns.
pub fn avro_schema(fields: &[Field]) -> Parsed<String> {
    record_json("row", fields, &mut 0)
}

/// A table's schema as JSON, and one member for each of `fields`.
pub fn of_table(format: &StorageFormat, fields: &[Field]) -> Result<(String, Vec<Member>)> {
    let json = match format.property(SCHEMA_PROPERTY).filter(|json| *json != "none") {
        Some(json) => json.to_owned(),
        None => avro_schema(fields).map_err(avro_error)?,
    };
    match parse_record(json.as_bytes()) {
        Ok(members) if members.len() == fields.len() => Ok((json, members)),
        Ok(members) => Err(avro_error(format!("The schema has {} fields for {} columns", members.len(), fields.len()))),
        Err(cause) => Err(avro_error(cause)),
    }
}

fn avro_error(message: String) -> Error {
    Error::runtime(format!("org.apache.hadoop.hive.serde2.avro.AvroSerdeException: {message}"))
}

/// `records` counts the nested ones, which need names of their own.
fn record_json(name: &str, fields: &[Field], records: &mut usize) -> Parsed<String> {
    let field = |Field { name, ty }: &Field| {
        Ok(format!(r#"{{"name":{},"type":{},"default":null}}"#, Json::from(name.as_str()), nullable_json(ty, records)?))
    };
    let fields = fields.iter().map(field).collect::<Parsed<Vec<_>>>()?.join(",");
    Ok(format!(r#"{{"type":"record","name":"{name}","fields":[{fields}]}}"#))
}

fn nullable_json(ty: &HiveType, records: &mut usize) -> Parsed<String> {
    if *ty == HiveType::Void { Ok(r#""null""#.into()) } else { Ok(format!(r#"["null",{}]"#, type_json(ty, records)?)) }
}

fn type_json(ty: &HiveType, records: &mut usize) -> Parsed<String> {
    let logical =
        |plain: &str, name: &str, more: String| format!(r#"{{"type":"{plain}","logicalType":"{name}"{more}}}"#);
    Ok(match ty {
        HiveType::Boolean | HiveType::Float | HiveType::Double | HiveType::String => format!(r#""{ty}""#),
        HiveType::TinyInt | HiveType::SmallInt | HiveType::Int => r#""int""#.into(),
        HiveType::BigInt => r#""long""#.into(),
        HiveType::Binary => r#""bytes""#.into(),
        HiveType::Decimal { precision, scale } => {
            logical("bytes", "decimal", format!(r#","precision":{precision},"scale":{scale}"#))
        }
        HiveType::Char(length) => logical("string", "char", format!(r#","maxLength":{length}"#)),
        HiveType::Varchar(length) => logical("string", "varchar", format!(r#","maxLength":{length}"#)),
        HiveType::Date => logical("int", "date", String::new()),
        HiveType::Timestamp => logical("long", "timestamp-millis", String::new()),
        HiveType::Array(item) => format!(r#"{{"type":"array","items":{}}}"#, nullable_json(item, records)?),
        HiveType::Map(key, value) if **key == HiveType::String => {
            format!(r#"{{"type":"map","values":{}}}"#, nullable_json(value, records)?)
        }
        HiveType::Map(..) => return Err("Key of Map can only be a String".into()),
        HiveType::Struct(fields) => {
            *records += 1;
            record_json(&format!("record_{}", *records - 1), fields, records)?
        }
        HiveType::Union(options) => {
            options.iter().map(|it| type_json(it, records)).collect::<Parsed<Vec<_>>>()?.join(",")
        }
        _ => return Err(format!("{ty} is not supported.")),
    })
}
