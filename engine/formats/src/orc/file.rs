//! The layout of a file, as its tail gives it.

use std::cell::OnceCell;

use arrow_buffer::Buffer;
use prost::Message;
use skep_types::{Field, StorageFormat};

use super::compression::{CODEC_NAMES, Compression};
use super::{MAGIC, proto, schema};
use crate::FileBytes;
use crate::columnar::{Damage, Description, Part};

pub struct File {
    pub compression: Compression,
    pub writer_version: u32,
    pub fields: Vec<Field>,
    /// The column id of each field.
    pub ids: Vec<usize>,
    pub stripes: Vec<proto::StripeInformation>,
    /// The stripes' statistics, as they are stored and once they have been needed.
    metadata: (Buffer, OnceCell<proto::Metadata>),
}

pub struct Stripe<'a> {
    pub footer: proto::StripeFooter,
    bytes: &'a FileBytes,
    compression: Compression,
    /// For each column id, the kind, offset and length of its streams.
    streams: Vec<Vec<(u32, u64, u64)>>,
}

impl Stripe<'_> {
    /// Empty if the column has none of that kind.
    pub fn stream(&self, id: usize, kind: u32) -> Result<Buffer, Damage> {
        match self.streams.get(id).and_then(|streams| streams.iter().find(|stream| stream.0 == kind)) {
            Some(&(_, offset, length)) => self.compression.read(self.bytes.slice(offset, length)?),
            None => Ok(Buffer::default()),
        }
    }
}

fn decode<M: Message + Default>(bytes: &[u8]) -> Result<M, Damage> {
    M::decode(bytes).map_err(|_| "its footer is malformed".into())
}

/// The postscript, and where it begins.
fn postscript(bytes: &FileBytes) -> Result<(proto::PostScript, u64), Damage> {
    let mut end = bytes.length();
    let length = u64::from(bytes.slice_before(&mut end, 1)?[0]);
    let written = bytes.slice(end.saturating_sub(length), length.min(end))?;
    let postscript = decode::<proto::PostScript>(&written).ok().filter(|it| length <= end && it.footer_length() > 0);
    // Only the oldest files lack the letters at their end, so the first block is seldom needed.
    if postscript.as_ref().is_none_or(|it| it.magic() != MAGIC) && *bytes.up_to(0, 3)? != *MAGIC.as_bytes() {
        return Err("it does not begin with the letters ORC".into());
    }
    Ok((postscript.ok_or("it is cut short, or its footer is malformed")?, end - length))
}

impl File {
    /// With roughly the memory that it takes.
    pub fn open(bytes: &FileBytes) -> Result<(Self, usize), Damage> {
        let (postscript, mut end) = postscript(bytes)?;
        let codec = CODEC_NAMES.get(postscript.compression() as usize).unwrap_or(&"an unknown codec");
        let compression = Compression::new(codec, postscript.compression_block_size())
            .ok_or_else(|| format!("it is compressed with {codec}, which Skep does not support"))?;
        let footer: proto::Footer =
            decode(&compression.read(bytes.slice_before(&mut end, postscript.footer_length())?)?)?;
        // A copy, so as not to keep a block in memory.
        let metadata = (bytes.slice_before(&mut end, postscript.metadata_length())?.to_vec().into(), OnceCell::new());
        let rows = footer.stripes.iter().try_fold(0u64, |rows, stripe| rows.checked_add(stripe.number_of_rows()));
        if rows != Some(footer.number_of_rows()) {
            return Err("its row counts disagree".into());
        }
        if footer.stripes.iter().any(|stripe| stripe.footer().end > end) {
            return Err("a stripe lies outside it".into());
        }
        let fields = schema::fields(&footer.types)?;
        let (ids, writer_version) = (schema::member_ids(0, &fields), postscript.writer_version());
        let size = footer
            .types
            .len()
            .saturating_mul(footer.stripes.len() + 1)
            .saturating_mul(size_of::<proto::ColumnStatistics>());
        Ok((Self { compression, writer_version, fields, ids, stripes: footer.stripes, metadata }, size))
    }

    /// Empty in old files.
    pub fn stripe_statistics(&self) -> Result<&[proto::StripeStatistics], Damage> {
        let (stored, decoded) = &self.metadata;
        if decoded.get().is_none() {
            let _ = decoded.set(decode(&self.compression.read(stored.clone())?)?);
        }
        Ok(decoded.get().map_or(&[], |metadata| &metadata.stripes))
    }

    pub fn stripe<'a>(
        &self,
        bytes: &'a FileBytes,
        information: &proto::StripeInformation,
    ) -> Result<Stripe<'a>, Damage> {
        let (mut offset, end) = (information.offset(), information.footer().start);
        let footer: proto::StripeFooter =
            decode(&self.compression.read(bytes.slice(end, information.footer_length())?)?)?;
        let mut streams = vec![Vec::new(); footer.columns.len()];
        for stream in &footer.streams {
            let of_column = streams.get_mut(stream.column() as usize).ok_or("a stripe lacks a column")?;
            of_column.push((stream.kind(), offset, stream.length()));
            offset = offset
                .checked_add(stream.length())
                .filter(|&next| next <= end)
                .ok_or("a stream lies outside its stripe")?;
        }
        Ok(Stripe { footer, bytes, compression: self.compression, streams })
    }
}

pub fn describe(bytes: &FileBytes) -> Result<Description, Damage> {
    let (file, _) = File::open(bytes)?;
    let part = |information: &proto::StripeInformation| {
        let mut field_bytes = vec![0; file.fields.len()];
        for (column, streams) in file.stripe(bytes, information)?.streams.iter().enumerate() {
            if let Some(field) = file.ids.partition_point(|&id| id <= column).checked_sub(1) {
                field_bytes[field] += streams.iter().map(|(.., length)| length).sum::<u64>();
            }
        }
        Ok(Part {
            offset: information.offset(),
            rows: information.number_of_rows(),
            bytes: information.footer().end - information.offset(),
            field_bytes,
        })
    };
    let parts = file.stripes.iter().map(part).collect::<Result<_, Damage>>()?;
    let class = |name| format!("org.apache.hadoop.hive.ql.io.orc.Orc{name}");
    let [serde, input_format, output_format] = ["Serde", "InputFormat", "OutputFormat"].map(class);
    let format = StorageFormat { serde, input_format, output_format, properties: Default::default() };
    Ok(Description {
        format,
        compression: CODEC_NAMES[file.compression.number].into(),
        fields: file.fields,
        has_schema: true,
        parts,
    })
}
