//! One owned value, for constants and slow paths.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

/// Like a [`Column`](crate::Column), it means nothing without its [`HiveType`](crate::HiveType).
///
/// Values are equal and ordered as keys are: NULL equals NULL and comes first, and doubles follow Java's `compare`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Value {
    Null,
    Boolean(bool),
    /// All that a column keeps as `i64` or `i128`: integers, unscaled decimals, days, months and nanoseconds.
    Integer(i128),
    Double(f64),
    Bytes(Vec<u8>),
    /// An array, or a map as a list of two-member structs.
    List(Vec<Value>),
    /// A struct, or a union as its tag followed by one member for each option.
    Struct(Vec<Value>),
}

impl Value {
    pub fn long(value: i64) -> Self {
        Self::Integer(value.into())
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Bytes(text.into().into_bytes())
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn as_boolean(&self) -> Option<bool> {
        if let Self::Boolean(value) = self { Some(*value) } else { None }
    }

    pub fn as_wide(&self) -> Option<i128> {
        if let Self::Integer(value) = self { Some(*value) } else { None }
    }

    pub fn as_long(&self) -> Option<i64> {
        self.as_wide()?.try_into().ok()
    }

    pub fn as_double(&self) -> Option<f64> {
        if let Self::Double(value) = self { Some(*value) } else { None }
    }

    pub fn as_bytes(&self) -> Option<&[u8]> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { None }
    }

    pub fn as_text(&self) -> Option<std::borrow::Cow<'_, str>> {
        self.as_bytes().map(String::from_utf8_lossy)
    }

    /// The items of a list or the members of a struct; none for anything else.
    pub fn children(&self) -> &[Value] {
        if let Self::List(children) | Self::Struct(children) = self { children } else { &[] }
    }
}

/// A key that orders as Java's `Double.compare` does: -0.0 below 0.0, and one NaN above everything.
pub(crate) fn double_key(value: f64) -> u64 {
    let bits = if value.is_nan() { f64::NAN.to_bits() } else { value.to_bits() };
    if bits >> 63 == 1 { !bits } else { bits | 1 << 63 }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let kind = |value: &Self| match value {
            Self::Null => 0,
            Self::Boolean(_) => 1,
            Self::Integer(_) => 2,
            Self::Double(_) => 3,
            Self::Bytes(_) => 4,
            Self::List(_) => 5,
            Self::Struct(_) => 6,
        };
        match (self, other) {
            (Self::Boolean(a), Self::Boolean(b)) => a.cmp(b),
            (Self::Integer(a), Self::Integer(b)) => a.cmp(b),
            (Self::Double(a), Self::Double(b)) => double_key(*a).cmp(&double_key(*b)),
            (Self::Bytes(a), Self::Bytes(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) | (Self::Struct(a), Self::Struct(b)) => a.cmp(b),
            _ => kind(self).cmp(&kind(other)),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Null => {}
            Self::Boolean(value) => value.hash(state),
            Self::Integer(value) => value.hash(state),
            Self::Double(value) => double_key(*value).hash(state),
            Self::Bytes(bytes) => bytes.hash(state),
            Self::List(children) | Self::Struct(children) => children.hash(state),
        }
    }
}
