//! Writing a file, a stripe at a time. It has statistics for each stripe, but no index of the rows within one.

use prost::Message;
use skep_error::{Error, Result, text};
use skep_types::{Batch, Column, Data, Field, HiveType, StorageFormat};

use super::compression::Compression;
use super::statistics::{self, Summary};
use super::write_column::StripeWriter;
use super::{MAGIC, proto, schema};
use crate::Encoder;
use crate::columnar::Pending;
use crate::properties::Properties;
use crate::raw_codec::RawCodec;

/// Names and values for the footer.
pub type Annotations = Vec<(&'static str, String)>;
type Annotator = Box<dyn FnMut(&Batch) -> Annotations>;

pub struct OrcEncoder {
    annotator: Option<Annotator>,
    row_type: HiveType,
    compression: Compression,
    pending: Pending,
    footer: proto::Footer,
    metadata: proto::Metadata,
    totals: Vec<Summary>,
}

impl OrcEncoder {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Result<Self> {
        let codec = format.property("orc.compress").unwrap_or("ZLIB");
        let compression = Compression::new(codec, format.count("orc.compress.size")? as u64);
        // Hive 3 could not read Zstandard.
        let compression = compression.filter(|it| it.codec != Some(RawCodec::Zstd)).ok_or_else(|| {
            let hint = text!(
                "orc.compress can be NONE, ZLIB, SNAPPY or LZ4.",
                "orc.compress 可取 NONE、ZLIB、SNAPPY 或 LZ4。"
            );
            Error::runtime(format!("No ORC codec is called {codec}")).with_hint(hint)
        })?;
        let (row_type, mut footer) = (HiveType::Struct(fields.to_vec()), proto::Footer::default());
        schema::flatten(&row_type, &mut footer.types)?;
        let pending = Pending::new(format.count("orc.stripe.size")?);
        Ok(Self {
            annotator: None,
            row_type,
            compression,
            pending,
            footer,
            metadata: proto::Metadata::default(),
            totals: Vec::new(),
        })
    }

    /// `annotator` sees each stripe, and the file keeps its last answer.
    pub fn annotated(self, annotator: Annotator) -> Self {
        Self { annotator: Some(annotator), ..self }
    }

    fn write_stripe(&mut self, batch: Batch, out: &mut Vec<u8>) {
        if let Some(annotator) = self.annotator.as_mut().filter(|_| batch.rows > 0) {
            let item = |(name, value): (&str, String)| proto::UserMetadata {
                name: Some(name.into()),
                value: Some(value.into()),
            };
            self.footer.user_metadata = annotator(&batch).into_iter().map(item).collect();
        }
        if self.footer.stripes.is_empty() {
            out.extend_from_slice(MAGIC.as_bytes());
            self.footer.content_length = Some(MAGIC.len() as u64);
        }
        let (start, compression) = (out.len(), self.compression);
        let footer = proto::StripeFooter { writer_timezone: Some("UTC".into()), ..Default::default() };
        let mut stripe = StripeWriter { compression, out, footer, summaries: Vec::new() };
        stripe.write(&Column::new(Data::Struct(batch.columns), None), &self.row_type);
        let StripeWriter { footer, summaries, .. } = stripe;
        let (data_length, footer_length) =
            ((out.len() - start) as u64, compression.write(&footer.encode_to_vec(), out));
        self.footer.stripes.push(proto::StripeInformation {
            offset: self.footer.content_length,
            index_length: Some(0),
            data_length: Some(data_length),
            footer_length: Some(footer_length),
            number_of_rows: Some(batch.rows as u64),
        });
        self.footer.content_length = Some(self.footer.content_length() + data_length + footer_length);
        self.footer.number_of_rows = Some(self.footer.number_of_rows() + batch.rows as u64);
        self.metadata
            .stripes
            .push(proto::StripeStatistics { columns: summaries.iter().map(Summary::to_proto).collect() });
        self.totals.iter_mut().zip(&summaries).for_each(|(total, summary)| total.merge(summary));
        if self.totals.is_empty() {
            self.totals = summaries;
        }
    }
}

impl Encoder for OrcEncoder {
    fn write(&mut self, batch: &Batch, out: &mut Vec<u8>) -> Result<u64> {
        if let Some(stripe) = self.pending.push(batch) {
            self.write_stripe(stripe, out);
        }
        let columns = batch.columns.iter().zip(schema::children(&self.row_type));
        Ok(columns.map(|(column, ty)| statistics::raw_size(column, ty)).sum())
    }

    /// With no rows the file is empty, as Hive's is.
    fn finish(&mut self, out: &mut Vec<u8>) -> Result<()> {
        if let Some(stripe) = self.pending.take() {
            self.write_stripe(stripe, out);
        }
        if self.footer.stripes.is_empty() {
            return Ok(());
        }
        self.footer.statistics = self.totals.iter().map(Summary::to_proto).collect();
        (self.footer.header_length, self.footer.row_index_stride) = (Some(MAGIC.len() as u64), Some(0));
        self.footer.software_version = Some("Skep".into());
        let metadata_length = self.compression.write(&self.metadata.encode_to_vec(), out);
        let postscript = proto::PostScript {
            footer_length: Some(self.compression.write(&self.footer.encode_to_vec(), out)),
            compression: Some(self.compression.number as u32),
            compression_block_size: Some(self.compression.chunk_bytes as u64),
            version: vec![0, 12],
            metadata_length: Some(metadata_length),
            writer_version: Some(statistics::WRITER_VERSION),
            magic: Some(MAGIC.into()),
        };
        out.extend(postscript.encode_to_vec());
        out.push(postscript.encoded_len() as u8);
        Ok(())
    }
}
