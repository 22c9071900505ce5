//! Thrift's JSON protocol, as far as `_metadata` uses it. A struct maps field numbers to values tagged with their types.

use std::collections::BTreeMap;

use serde_json::{Value, json};

pub fn record(fields: Vec<(u8, Value)>) -> Value {
    Value::Object(
        fields.into_iter().filter(|(_, value)| !value.is_null()).map(|(id, value)| (id.to_string(), value)).collect(),
    )
}

pub fn string(text: &str) -> Value {
    json!({ "str": text })
}

pub fn integer(number: i64) -> Value {
    json!({ "i32": number })
}

pub fn boolean(flag: bool) -> Value {
    json!({ "tf": u8::from(flag) })
}

pub fn nested(record: Value) -> Value {
    json!({ "rec": record })
}

/// The type of the items and their number, then the items.
pub fn items(kind: &str, items: Vec<Value>) -> Value {
    [json!(kind), json!(items.len())].into_iter().chain(items).collect()
}

pub fn list(kind: &str, values: Vec<Value>) -> Value {
    json!({ "lst": items(kind, values) })
}

pub fn texts(strings: &[String]) -> Vec<Value> {
    strings.iter().map(|text| json!(text)).collect()
}

pub fn map(entries: &BTreeMap<String, String>) -> Value {
    json!({ "map": ["str", "str", entries.len(), entries] })
}

/// Reads the fields of a struct. One that is missing or of another type reads as `None` or empty.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a Value);

impl<'a> Fields<'a> {
    fn tagged(self, id: u8, tag: &str) -> &'a Value {
        &self.0[id.to_string()][tag]
    }

    pub fn string(self, id: u8) -> Option<String> {
        self.tagged(id, "str").as_str().map(str::to_owned)
    }

    pub fn integer(self, id: u8) -> Option<i64> {
        self.tagged(id, "i32").as_i64()
    }

    pub fn boolean(self, id: u8) -> bool {
        *self.tagged(id, "tf") == 1
    }

    pub fn nested(self, id: u8) -> Self {
        Self(self.tagged(id, "rec"))
    }

    pub fn list(self, id: u8) -> &'a [Value] {
        items_of(self.tagged(id, "lst"))
    }

    pub fn map(self, id: u8) -> BTreeMap<String, String> {
        let entries = self.tagged(id, "map")[3].as_object().into_iter().flatten();
        entries.filter_map(|(key, value)| Some((key.clone(), value.as_str()?.to_owned()))).collect()
    }
}

pub fn items_of(list: &Value) -> &[Value] {
    list.as_array().and_then(|list| list.get(2..)).unwrap_or_default()
}

pub fn strings_of(items: &[Value]) -> Vec<String> {
    items.iter().filter_map(|item| item.as_str().map(str::to_owned)).collect()
}
