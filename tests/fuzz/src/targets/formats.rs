//! A file of each format gives whole rows, or an error that names it.

use skep_formats::{AVRO_CODEC_PROPERTY, Bound, CODEC_PROPERTY, COMPRESSION_TYPE_PROPERTY, Description, Source};
use skep_types::{Batch, Field, StorageFormat, Value, print};

const SAMPLE: &[u8] = include_bytes!("../../../scripts/data/from_hive/every_type.orc");
const NAME: &str = "damaged";
const ENDINGS: [&str; 6] = ["", ".deflate", ".gz", ".bz2", ".snappy", ".lz4"];
const CODECS: [&str; 5] = ["Default", "Gzip", "BZip2", "Snappy", "Lz4"];

/// A kind of file, with the SerDes that it may hold.
pub struct Format {
    input: &'static str,
    serdes: &'static [&'static str],
    /// Of the files among the tests' data.
    ending: &'static str,
}

pub const ORC: Format = Format { input: "OrcInputFormat", serdes: &[""], ending: ".orc" };
pub const PARQUET: Format = Format { input: "MapredParquetInputFormat", serdes: &[""], ending: ".parquet" };
pub const AVRO: Format = Format { input: "AvroContainerInputFormat", serdes: &["avro.AvroSerDe"], ending: ".avro" };
pub const SEQUENCE: Format = Format {
    input: "SequenceFileInputFormat",
    serdes: &["lazy.LazySimpleSerDe", "lazybinary.LazyBinarySerDe"],
    ending: ".seq",
};
pub const RC: Format = Format {
    input: "RCFileInputFormat",
    serdes: &["columnar.ColumnarSerDe", "columnar.LazyBinaryColumnarSerDe"],
    ending: ".rc",
};
pub const TEXT: Format = Format { input: "TextInputFormat", serdes: &["lazy.LazySimpleSerDe"], ending: ".gz" };

fn sample() -> Description {
    skep_formats::describe("", SAMPLE.into()).unwrap().unwrap()
}

impl Format {
    fn with(&self, serde: &str, properties: &[(&str, &str)]) -> StorageFormat {
        StorageFormat {
            serde: format!("org.apache.hadoop.hive.serde2.{serde}"),
            input_format: self.input.into(),
            properties: properties.iter().map(|&(key, value)| (key.into(), value.into())).collect(),
            ..StorageFormat::text()
        }
    }

    /// Other programs' files, and the sample with each codec. Half have none, so that damage reaches their values.
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        let Description { format, fields, .. } = sample();
        let all = Vec::from_iter(0..fields.len());
        let mut sample = skep_formats::decoder(&format, &fields, &all, Source::whole("", SAMPLE.into())).unwrap();
        // Not the rows with an empty binary value, which an RCFile cannot hold.
        let rows = sample.next_batch().unwrap().unwrap().gather(&[0, 1, 0, 0, 0, 0, 0, 0, 1, 0]);
        let mut seeds = crate::contents("tests/scripts/data", self.ending);
        for (serde, at) in self.serdes.iter().flat_map(|serde| (0..CODECS.len()).map(move |at| (serde, at))) {
            let class = format!("org.apache.hadoop.io.compress.{}Codec", CODECS[at]);
            let compressed = [
                (CODEC_PROPERTY, &*class),
                (COMPRESSION_TYPE_PROPERTY, ["RECORD", "BLOCK"][at % 2]),
                (AVRO_CODEC_PROPERTY, ["deflate", "snappy", "bzip2"][at % 3]),
                ("orc.compress", ["ZLIB", "SNAPPY", "LZ4"][at % 3]),
                ("parquet.compression", ["SNAPPY", "GZIP"][at % 2]),
            ];
            for properties in [&compressed[..], &[("orc.compress", "NONE")]] {
                let (mut encoder, mut file) =
                    (skep_formats::encoder(&self.with(serde, properties), &fields).unwrap(), Vec::new());
                encoder.write(&rows, &mut file).and_then(|_| encoder.finish(&mut file)).unwrap();
                seeds.push(file);
            }
        }
        seeds
    }

    /// Reads it as the file viewer does, and as a table of the sample's columns, whole and in part.
    pub fn check(&self, bytes: &[u8]) {
        let whole = Source::whole(NAME, bytes.into());
        match skep_formats::describe(NAME, bytes.into()) {
            Ok(Some(found)) => read(&found.format, &found.fields, whole.clone()),
            Ok(None) => {}
            Err(error) => assert!(error.message().contains(NAME), "{error:?}"),
        }
        let fields = sample().fields;
        let bounds = Vec::from_iter([3, 7, 9].map(|field| Bound { field, min: Value::long(0), max: Value::Null }));
        let endings = if self.input == TEXT.input { &ENDINGS[..] } else { &ENDINGS[..1] };
        for (serde, ending) in self.serdes.iter().flat_map(|serde| endings.iter().map(move |ending| (serde, ending))) {
            let (format, name) = (self.with(serde, &[]), format!("{NAME}{ending}"));
            let source = Source { name: &name, ..whole.clone() };
            read(&format, &fields, source.clone());
            if ending.is_empty() {
                read(
                    &format,
                    &fields,
                    Source { starts: Some(bytes.len().min(2)..bytes.len()), bounds: &bounds, ..source },
                );
            }
        }
    }
}

fn read(format: &StorageFormat, fields: &[Field], source: Source) {
    // A few bytes may rightly stand for billions of rows.
    const MOST_BATCHES: usize = 3;
    let outcome =
        skep_formats::decoder(format, fields, &Vec::from_iter(0..fields.len()), source).and_then(|mut decoder| {
            for _ in 0..MOST_BATCHES {
                let Some(batch) = decoder.next_batch()? else { break };
                assert_eq!(decoder.row_offsets().len(), batch.rows);
                print_rows(&batch, fields);
            }
            Ok(())
        });
    if let Err(error) = outcome {
        assert!(error.message().contains(NAME), "{error:?}");
    }
}

fn print_rows(batch: &Batch, fields: &[Field]) {
    const MOST_BYTES: usize = 1 << 20;
    let mut printed = Vec::new();
    for (column, field) in batch.columns.iter().zip(fields).filter(|(column, _)| column.byte_size() < MOST_BYTES) {
        assert_eq!(column.len(), batch.rows);
        (0..batch.rows.min(30)).for_each(|row| print::write_cell(column, &field.ty, row, &mut printed));
    }
}
