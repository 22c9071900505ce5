//! LazySimpleSerDe's properties.

use skep_error::{Error, Result};
use skep_types::{Field, HiveType, StorageFormat};

use crate::properties::Properties;
use crate::single::Timestamps;

pub struct Options {
    /// One for each level of nesting, the fields' first. A map uses two levels.
    pub separators: Vec<u8>,
    pub null: Vec<u8>,
    pub escape: Option<u8>,
    /// Line ends in strings are written as `\n` and `\r`.
    pub escapes_line_ends: bool,
    pub last_takes_rest: bool,
    /// `1`, `0`, `t` and `f` are booleans too.
    pub short_booleans: bool,
    pub timestamps: Timestamps,
}

impl Options {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Result<Self> {
        let field_key = if format.property("field.delim").is_some() { "field.delim" } else { "serialization.format" };
        let chosen = [(field_key, 1), ("collection.delim", 2), ("mapkey.delim", 3)];
        let chosen = chosen.map(|(key, default)| format.byte(key).unwrap_or(default));
        // Control characters other than tab, line ends, form feed and escape; then the bytes above ASCII.
        let deeper = (4..=8).chain([11]).chain(14..=26).chain(28..=31).chain(128..=255);
        let levels = match () {
            () if format.flag("hive.serialization.extend.additional.nesting.levels") => usize::MAX,
            () if format.flag("hive.serialization.extend.nesting.levels") => 24,
            () => 8,
        };
        let separators: Vec<u8> = chosen.into_iter().chain(deeper).take(levels).collect();
        if fields.iter().any(|field| levels_below(&field.ty) >= separators.len()) {
            return Err(Error::runtime(format!(
                "Number of levels of nesting supported for LazySimpleSerde is {} Unable to work with level {}. Use \
                 hive.serialization.extend.nesting.levels serde property for tables using LazySimpleSerde.",
                separators.len() - 1,
                separators.len()
            )));
        }
        Ok(Self {
            separators,
            null: format.property("serialization.null.format").unwrap_or("\\N").into(),
            escape: format.property("escape.delim").map(|_| format.byte("escape.delim").unwrap_or(b'\\')),
            escapes_line_ends: format.flag("serialization.escape.crlf"),
            last_takes_rest: format.flag("serialization.last.column.takes.rest"),
            short_booleans: format.flag("hive.lazysimple.extended_boolean_literal"),
            timestamps: Timestamps::new(format)?,
        })
    }
}

fn levels_below(ty: &HiveType) -> usize {
    ty.child_types().iter().map(|child| levels_below(child) + 1).max().unwrap_or(0)
}
