//! How a table's rows are laid out in files, in the terms that the metastore keeps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StorageFormat {
    pub serde: String,
    pub input_format: String,
    pub output_format: String,
    /// In the metastore, the SerDe's properties. In a plan, those with the table's properties laid over them.
    pub properties: BTreeMap<String, String>,
}

impl StorageFormat {
    pub const LAZY_SIMPLE_SERDE: &str = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
    pub const TEXT_INPUT: &str = "org.apache.hadoop.mapred.TextInputFormat";
    pub const TEXT_OUTPUT: &str = "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat";

    /// `STORED AS TEXTFILE` with no row format.
    pub fn text() -> Self {
        Self {
            serde: Self::LAZY_SIMPLE_SERDE.into(),
            input_format: Self::TEXT_INPUT.into(),
            output_format: Self::TEXT_OUTPUT.into(),
            properties: BTreeMap::from([("serialization.format".into(), "1".into())]),
        }
    }
}
