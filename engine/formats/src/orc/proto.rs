//! The Protocol Buffers messages of ORC's specification, with only the fields that are used here.

use prost::Message;

/// The kinds of [`Stream`].
pub const PRESENT: u32 = 0;
pub const DATA: u32 = 1;
pub const LENGTH: u32 = 2;
pub const DICTIONARY_DATA: u32 = 3;
pub const SECONDARY: u32 = 5;

/// The bits of a [`ColumnEncoding`]'s kind.
pub const DICTIONARY: u32 = 1;
pub const RUNS_V2: u32 = 2;

/// The last bytes of a file but one, which holds their length. Never compressed.
#[derive(Clone, Message)]
pub struct PostScript {
    #[prost(uint64, optional, tag = "1")]
    pub footer_length: Option<u64>,
    #[prost(uint32, optional, tag = "2")]
    pub compression: Option<u32>,
    #[prost(uint64, optional, tag = "3")]
    pub compression_block_size: Option<u64>,
    #[prost(uint32, repeated, tag = "4")]
    pub version: Vec<u32>,
    #[prost(uint64, optional, tag = "5")]
    pub metadata_length: Option<u64>,
    #[prost(uint32, optional, tag = "6")]
    pub writer_version: Option<u32>,
    #[prost(string, optional, tag = "8000")]
    pub magic: Option<String>,
}

#[derive(Clone, Message)]
pub struct Footer {
    #[prost(uint64, optional, tag = "1")]
    pub header_length: Option<u64>,
    #[prost(uint64, optional, tag = "2")]
    pub content_length: Option<u64>,
    #[prost(message, repeated, tag = "3")]
    pub stripes: Vec<StripeInformation>,
    #[prost(message, repeated, tag = "4")]
    pub types: Vec<Type>,
    #[prost(message, repeated, tag = "5")]
    pub user_metadata: Vec<UserMetadata>,
    #[prost(uint64, optional, tag = "6")]
    pub number_of_rows: Option<u64>,
    #[prost(message, repeated, tag = "7")]
    pub statistics: Vec<ColumnStatistics>,
    #[prost(uint32, optional, tag = "8")]
    pub row_index_stride: Option<u32>,
    #[prost(string, optional, tag = "12")]
    pub software_version: Option<String>,
}

#[derive(Clone, Message)]
pub struct UserMetadata {
    #[prost(string, optional, tag = "1")]
    pub name: Option<String>,
    #[prost(bytes = "vec", optional, tag = "2")]
    pub value: Option<Vec<u8>>,
}

#[derive(Clone, Message)]
pub struct StripeInformation {
    #[prost(uint64, optional, tag = "1")]
    pub offset: Option<u64>,
    #[prost(uint64, optional, tag = "2")]
    pub index_length: Option<u64>,
    #[prost(uint64, optional, tag = "3")]
    pub data_length: Option<u64>,
    #[prost(uint64, optional, tag = "4")]
    pub footer_length: Option<u64>,
    #[prost(uint64, optional, tag = "5")]
    pub number_of_rows: Option<u64>,
}

impl StripeInformation {
    /// Where the stripe's footer is.
    pub fn footer(&self) -> std::ops::Range<u64> {
        let start = self.offset().saturating_add(self.index_length()).saturating_add(self.data_length());
        start..start.saturating_add(self.footer_length())
    }
}

/// One node of the schema. They are listed parents first, and a position in that list is a column id.
#[derive(Clone, Message)]
pub struct Type {
    #[prost(uint32, optional, tag = "1")]
    pub kind: Option<u32>,
    #[prost(uint32, repeated, tag = "2")]
    pub subtypes: Vec<u32>,
    #[prost(string, repeated, tag = "3")]
    pub field_names: Vec<String>,
    #[prost(uint32, optional, tag = "4")]
    pub maximum_length: Option<u32>,
    #[prost(uint32, optional, tag = "5")]
    pub precision: Option<u32>,
    #[prost(uint32, optional, tag = "6")]
    pub scale: Option<u32>,
}

#[derive(Clone, Message)]
pub struct StripeFooter {
    #[prost(message, repeated, tag = "1")]
    pub streams: Vec<Stream>,
    #[prost(message, repeated, tag = "2")]
    pub columns: Vec<ColumnEncoding>,
    #[prost(string, optional, tag = "3")]
    pub writer_timezone: Option<String>,
}

#[derive(Clone, Message)]
pub struct Stream {
    #[prost(uint32, optional, tag = "1")]
    pub kind: Option<u32>,
    #[prost(uint32, optional, tag = "2")]
    pub column: Option<u32>,
    #[prost(uint64, optional, tag = "3")]
    pub length: Option<u64>,
}

#[derive(Clone, Message)]
pub struct ColumnEncoding {
    #[prost(uint32, optional, tag = "1")]
    pub kind: Option<u32>,
    #[prost(uint32, optional, tag = "2")]
    pub dictionary_size: Option<u32>,
}

#[derive(Clone, Message)]
pub struct Metadata {
    #[prost(message, repeated, tag = "1")]
    pub stripes: Vec<StripeStatistics>,
}

#[derive(Clone, Message)]
pub struct StripeStatistics {
    #[prost(message, repeated, tag = "1")]
    pub columns: Vec<ColumnStatistics>,
}

#[derive(Clone, Message)]
pub struct ColumnStatistics {
    #[prost(uint64, optional, tag = "1")]
    pub number_of_values: Option<u64>,
    #[prost(message, optional, tag = "2")]
    pub integers: Option<IntegerRange>,
    #[prost(message, optional, tag = "3")]
    pub doubles: Option<DoubleRange>,
    #[prost(message, optional, tag = "4")]
    pub strings: Option<TextRange>,
    #[prost(message, optional, tag = "5")]
    pub booleans: Option<Counts>,
    #[prost(message, optional, tag = "6")]
    pub decimals: Option<DecimalRange>,
    #[prost(message, optional, tag = "7")]
    pub dates: Option<IntegerRange>,
    #[prost(message, optional, tag = "8")]
    pub binary: Option<Total>,
    #[prost(message, optional, tag = "9")]
    pub timestamps: Option<TimestampRange>,
    #[prost(bool, optional, tag = "10")]
    pub has_null: Option<bool>,
}

#[derive(Clone, Message)]
pub struct IntegerRange {
    #[prost(sint64, optional, tag = "1")]
    pub minimum: Option<i64>,
    #[prost(sint64, optional, tag = "2")]
    pub maximum: Option<i64>,
}

#[derive(Clone, Message)]
pub struct DoubleRange {
    #[prost(double, optional, tag = "1")]
    pub minimum: Option<f64>,
    #[prost(double, optional, tag = "2")]
    pub maximum: Option<f64>,
}

#[derive(Clone, Message)]
pub struct TextRange {
    #[prost(bytes = "vec", optional, tag = "1")]
    pub minimum: Option<Vec<u8>>,
    #[prost(bytes = "vec", optional, tag = "2")]
    pub maximum: Option<Vec<u8>>,
    #[prost(sint64, optional, tag = "3")]
    pub total_length: Option<i64>,
}

#[derive(Clone, Message)]
pub struct DecimalRange {
    #[prost(bytes = "vec", optional, tag = "1")]
    pub minimum: Option<Vec<u8>>,
    #[prost(bytes = "vec", optional, tag = "2")]
    pub maximum: Option<Vec<u8>>,
}

/// In milliseconds.
#[derive(Clone, Message)]
pub struct TimestampRange {
    #[prost(sint64, optional, tag = "3")]
    pub minimum: Option<i64>,
    #[prost(sint64, optional, tag = "4")]
    pub maximum: Option<i64>,
}

#[derive(Clone, Message)]
pub struct Counts {
    #[prost(uint64, repeated, tag = "1")]
    pub trues: Vec<u64>,
}

#[derive(Clone, Message)]
pub struct Total {
    #[prost(sint64, optional, tag = "1")]
    pub length: Option<i64>,
}
