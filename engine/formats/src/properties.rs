//! Reading the properties of a SerDe or a table.

use skep_error::{Error, Result};
use skep_types::StorageFormat;

pub trait Properties {
    fn property(&self, key: &str) -> Option<&str>;

    fn flag(&self, key: &str) -> bool {
        self.property(key).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// Zero if it is not set.
    fn count(&self, key: &str) -> Result<usize> {
        let Some(value) = self.property(key) else { return Ok(0) };
        let refusal = |_| Error::runtime(format!("java.lang.NumberFormatException: For input string: \"{value}\""));
        Ok(value.parse::<i32>().map_err(refusal)?.max(0) as usize)
    }

    /// A delimiter. A number is the byte's value, so `'1'` is Ctrl-A; of other text, only the first character counts.
    fn byte(&self, key: &str) -> Option<u8> {
        let value = self.property(key)?;
        value.parse::<i8>().ok().map(|byte| byte as u8).or_else(|| value.encode_utf16().next().map(|unit| unit as u8))
    }
}

impl Properties for StorageFormat {
    fn property(&self, key: &str) -> Option<&str> {
        self.properties.get(key).map(String::as_str)
    }
}
