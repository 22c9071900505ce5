//! The layout of a file, as its tail gives it.

use std::collections::BTreeMap;

use arrow_buffer::Buffer;
use prost::Message;
use skep_types::{Field, StorageFormat};

use super::compression::{CODEC_NAMES, Compression};
use super::{MAGIC, proto, schema};
use crate::columnar::{Damage, Description, Part};

pub struct File {
    bytes: Buffer,
    pub compression: Compression,
    pub writer_version: u32,
    pub fields: Vec<Field>,
    /// The column id of each field.
    pub ids: Vec<usize>,
    pub stripes: Vec<proto::StripeInformation>,
    /// Where the stripes' statistics are.
    metadata: Buffer,
}

pub struct Stripe {
    pub footer: proto::StripeFooter,
    /// By column id and kind, still compressed.
    pub streams: BTreeMap<(usize, u32), Buffer>,
}

fn slice(bytes: &Buffer, offset: u64, length: u64) -> Result<Buffer, Damage> {
    let fits = offset.checked_add(length).is_some_and(|end| end <= bytes.len() as u64);
    fits.then(|| bytes.slice_with_length(offset as usize, length as usize)).ok_or("it is cut short".into())
}

/// Takes `length` bytes off the end of `bytes`.
fn split_tail(bytes: &mut Buffer, length: u64) -> Result<Buffer, Damage> {
    let start = (bytes.len() as u64).saturating_sub(length);
    let tail = slice(bytes, start, length)?;
    *bytes = slice(bytes, 0, start)?;
    Ok(tail)
}

fn decode<M: Message + Default>(bytes: &[u8]) -> Result<M, Damage> {
    M::decode(bytes).map_err(|_| "its footer is malformed".into())
}

impl File {
    pub fn open(mut bytes: Buffer) -> Result<Self, Damage> {
        if !bytes.starts_with(MAGIC.as_bytes()) {
            return Err("it does not begin with the letters ORC".into());
        }
        let length = split_tail(&mut bytes, 1)?[0];
        let postscript: proto::PostScript = decode(&split_tail(&mut bytes, length.into())?)?;
        let codec = CODEC_NAMES.get(postscript.compression() as usize).unwrap_or(&"an unknown codec");
        let compression = Compression::new(codec, postscript.compression_block_size())
            .ok_or_else(|| format!("it is compressed with {codec}, which Skep does not support"))?;
        let footer: proto::Footer = decode(&compression.read(split_tail(&mut bytes, postscript.footer_length())?)?)?;
        let metadata = split_tail(&mut bytes, postscript.metadata_length())?;
        let rows = footer.stripes.iter().try_fold(0u64, |rows, stripe| rows.checked_add(stripe.number_of_rows()));
        if rows != Some(footer.number_of_rows()) {
            return Err("its row counts disagree".into());
        }
        let fields = schema::fields(&footer.types)?;
        let ids = footer.types[0].subtypes.iter().map(|&id| id as usize).collect();
        let writer_version = postscript.writer_version();
        Ok(Self { bytes, compression, writer_version, fields, ids, stripes: footer.stripes, metadata })
    }

    /// Empty in old files.
    pub fn stripe_statistics(&self) -> Result<Vec<proto::StripeStatistics>, Damage> {
        Ok(decode::<proto::Metadata>(&self.compression.read(self.metadata.clone())?)?.stripes)
    }

    pub fn stripe(&self, information: &proto::StripeInformation) -> Result<Stripe, Damage> {
        let mut offset = information.offset();
        let end = offset.saturating_add(information.index_length()).saturating_add(information.data_length());
        let footer = self.compression.read(slice(&self.bytes, end, information.footer_length())?)?;
        let (footer, mut streams) = (decode::<proto::StripeFooter>(&footer)?, BTreeMap::new());
        for stream in &footer.streams {
            streams.insert((stream.column() as usize, stream.kind()), slice(&self.bytes, offset, stream.length())?);
            offset += stream.length();
        }
        Ok(Stripe { footer, streams })
    }
}

pub fn describe(bytes: Buffer) -> Result<Description, Damage> {
    let file = File::open(bytes)?;
    let part = |information: &proto::StripeInformation| {
        let mut field_bytes = vec![0; file.fields.len()];
        for ((column, _), stream) in file.stripe(information)?.streams {
            if let Some(field) = file.ids.partition_point(|&id| id <= column).checked_sub(1) {
                field_bytes[field] += stream.len() as u64;
            }
        }
        Ok(Part { offset: information.offset(), rows: information.number_of_rows(), field_bytes })
    };
    let parts = file.stripes.iter().map(part).collect::<Result<_, Damage>>()?;
    let class = |name| format!("org.apache.hadoop.hive.ql.io.orc.Orc{name}");
    let [serde, input_format, output_format] = ["Serde", "InputFormat", "OutputFormat"].map(class);
    let format = StorageFormat { serde, input_format, output_format, properties: BTreeMap::new() };
    Ok(Description {
        format,
        compression: CODEC_NAMES[file.compression.codec as usize].into(),
        fields: file.fields,
        parts,
    })
}
