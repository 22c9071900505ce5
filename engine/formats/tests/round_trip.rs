//! Seeded properties of every format: what is written reads back, cuts change nothing, and damage never panics.

use std::ops::Range;

use skep_formats::{AVRO_CODEC_PROPERTY, Bound, CODEC_PROPERTY, COMPRESSION_TYPE_PROPERTY, FileBytes, Source};
use skep_java::Random;
use skep_types::{Batch, Column, Field, HiveType, StorageFormat, Value, decimal, parse};

struct Dice(Random);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        (self.0.next_double() * count as f64) as usize
    }

    /// Of at most so many digits, and often of fewer.
    fn number(&mut self, digits: u8) -> i128 {
        let magnitude = (0..self.below(usize::from(digits) + 1)).fold(0, |sum, _| sum * 10 + self.below(10) as i128);
        if self.below(4) == 0 { -magnitude } else { magnitude }
    }

    fn value(&mut self, ty: &HiveType) -> Value {
        if self.below(8) == 0 { Value::Null } else { self.present(ty) }
    }

    fn present(&mut self, ty: &HiveType) -> Value {
        match ty {
            HiveType::Boolean => Value::Boolean(self.below(2) == 0),
            HiveType::Float => Value::Double((self.number(9) as f32 / 64.0).into()),
            HiveType::Double => Value::Double(self.number(17) as f64 / 100.0),
            HiveType::Decimal { precision, .. } => Value::Integer(self.number(*precision)),
            HiveType::Date => Value::Integer(self.number(5)),
            // ORC cannot hold the last second before 1970.
            HiveType::Timestamp => {
                Value::Integer(Some(self.number(18)).filter(|nanos| !(-999_999_999..0).contains(nanos)).unwrap_or(0))
            }
            HiveType::Array(item) => Value::List((0..self.below(4)).map(|_| self.value(item)).collect()),
            HiveType::Map(_, value) => {
                let entry = |key| Value::Struct(vec![Value::text(format!("k{key}")), self.value(value)]);
                Value::List((0..3).map(entry).collect())
            }
            HiveType::Struct(fields) => Value::Struct(fields.iter().map(|field| self.value(&field.ty)).collect()),
            _ if ty.is_integer() => {
                Value::Integer(self.number(decimal::digits((*parse::integer_range(ty).end()).into()) - 1))
            }
            _ => {
                let alphabet = ["a", "N", "茶", ",", "\\", "\"", "\n", "\r", "\u{2}", "0"];
                Value::text((0..=self.below(5)).map(|_| alphabet[self.below(alphabet.len())]).collect::<String>())
            }
        }
    }
}

fn fields() -> Vec<Field> {
    use HiveType::*;
    let pair = Struct(vec![Field::new("a", Int), Field::new("b", String)]);
    let numbers = [TinyInt, SmallInt, Int, BigInt, Float, Double, HiveType::decimal(9, 2), HiveType::decimal(38, 10)];
    let others = [Boolean, String, Varchar(8), Char(8), Binary, Date, Timestamp];
    let nested = [HiveType::array(Date), HiveType::map(String, HiveType::array(pair.clone())), pair];
    let types = numbers.into_iter().chain(others).chain(nested);
    types.enumerate().map(|(at, ty)| Field::new(format!("c{at}"), ty)).collect()
}

fn sample(dice: &mut Dice, rows: usize) -> Vec<Vec<Value>> {
    let fields = fields();
    (0..rows).map(|_| fields.iter().map(|field| dice.value(&field.ty)).collect()).collect()
}

fn text(properties: &[(&str, &str)]) -> StorageFormat {
    let escapes = [("field.delim", ","), ("escape.delim", "\\"), ("serialization.escape.crlf", "true")];
    let properties = escapes.iter().chain(properties).map(|&(key, value)| (key.into(), value.into())).collect();
    StorageFormat { properties, ..StorageFormat::text() }
}

fn columnar(input_format: &str, properties: &[(&str, &str)]) -> StorageFormat {
    StorageFormat { input_format: input_format.into(), ..text(properties) }
}

fn binary(input_format: &str, serde: &str, properties: &[(&str, &str)]) -> StorageFormat {
    let serde = format!("org.apache.hadoop.hive.serde2.{serde}");
    StorageFormat { serde, ..columnar(input_format, properties) }
}

fn formats() -> Vec<StorageFormat> {
    let codecs = ["DefaultCodec", "GzipCodec", "BZip2Codec", "SnappyCodec", "Lz4Codec"];
    let compressed = codecs.map(|codec| text(&[(CODEC_PROPERTY, &format!("org.apache.hadoop.io.compress.{codec}"))]));
    let orc = ["NONE", "ZLIB", "SNAPPY", "LZ4"].map(|codec| {
        columnar(
            "OrcInputFormat",
            &[("orc.compress", codec), ("orc.compress.size", "5000"), ("orc.stripe.size", "600000")],
        )
    });
    let parquet = ["UNCOMPRESSED", "SNAPPY", "GZIP"].map(|codec| {
        columnar("MapredParquetInputFormat", &[("parquet.compression", codec), ("parquet.block.size", "600000")])
    });
    let json = StorageFormat { serde: "org.apache.hadoop.hive.serde2.JsonSerDe".into(), ..StorageFormat::text() };
    let sequence = |serde, properties| binary("SequenceFileInputFormat", serde, properties);
    let zlib = (CODEC_PROPERTY, "org.apache.hadoop.io.compress.DefaultCodec");
    let records = [
        sequence("lazy.LazySimpleSerDe", &[("serialization.encoding", "GBK")][..]),
        sequence("lazybinary.LazyBinarySerDe", &[]),
        sequence("lazybinary.LazyBinarySerDe", &[zlib, (COMPRESSION_TYPE_PROPERTY, "BLOCK")]),
        sequence("lazy.LazySimpleSerDe", &[(CODEC_PROPERTY, "org.apache.hadoop.io.compress.SnappyCodec")]),
        binary("RCFileInputFormat", "columnar.ColumnarSerDe", &[zlib]),
        binary("RCFileInputFormat", "columnar.LazyBinaryColumnarSerDe", &[]),
    ];
    let avro = ["null", "deflate", "snappy", "bzip2"]
        .map(|codec| binary("AvroContainerInputFormat", "avro.AvroSerDe", &[zlib, (AVRO_CODEC_PROPERTY, codec)]));
    [text(&[]), text(&[("serialization.encoding", "GBK")]), json]
        .into_iter()
        .chain(compressed)
        .chain(orc)
        .chain(parquet)
        .chain(records)
        .chain(avro)
        .collect()
}

fn write(format: &StorageFormat, rows: &[Vec<Value>]) -> Vec<u8> {
    let (fields, mut file) = (fields(), Vec::new());
    let mut encoder = skep_formats::encoder(format, &fields).unwrap();
    for rows in rows.chunks(1000) {
        let column = |(at, field): (usize, &Field)| Column::from_values(&field.ty, rows.iter().map(|row| &row[at]));
        encoder.write(&Batch::new(fields.iter().enumerate().map(column).collect(), rows.len()), &mut file).unwrap();
    }
    encoder.finish(&mut file).unwrap();
    file
}

fn read(format: &StorageFormat, wanted: &[usize], source: Source) -> skep_error::Result<Vec<Vec<Value>>> {
    let (mut decoder, mut rows) = (skep_formats::decoder(format, &fields(), wanted, source)?, Vec::new());
    while let Some(batch) = decoder.next_batch()? {
        rows.extend((0..batch.rows).map(|row| batch.columns.iter().map(|column| column.value(row)).collect()));
    }
    Ok(rows)
}

fn read_file(format: &StorageFormat, file: Vec<u8>) -> skep_error::Result<Vec<Vec<Value>>> {
    let name = format!("000000_0{}", skep_formats::extension(format));
    read(format, &(0..fields().len()).collect::<Vec<_>>(), Source::whole(&name, file.into()))
}

#[test]
fn what_is_written_reads_back() {
    let rows = sample(&mut Dice(Random::new(1)), 2100);
    for format in formats() {
        let file = match skep_formats::can_concatenate(&format) {
            true => [write(&format, &rows[..30]), write(&format, &[]), write(&format, &rows[30..])].concat(),
            false => write(&format, &rows),
        };
        let found = read_file(&format, file).unwrap();
        assert_eq!(found.len(), rows.len());
        for (found, mut written) in found.iter().zip(rows.clone()) {
            for (field, value) in fields().iter().zip(&mut written).filter(|_| format.serde.ends_with("AvroSerDe")) {
                // Avro keeps milliseconds.
                if let (HiveType::Timestamp, Value::Integer(nanos)) = (&field.ty, value) {
                    *nanos -= nanos.rem_euclid(1_000_000);
                }
            }
            // In delimited text, an array of one NULL looks just like a NULL.
            let is_ambiguous = |value: &Value| format!("{value:?}").contains("List([Null])");
            assert!(*found == written || written.iter().any(is_ambiguous), "{format:?}\n{found:?}\n{written:?}");
        }
    }
}

#[test]
fn cutting_a_file_or_leaving_out_columns_changes_nothing() {
    let mut dice = Dice(Random::new(2));
    let format = StorageFormat::text();
    for _ in 0..300 {
        let file: Vec<u8> =
            (0..dice.below(400)).map(|_| b"12.-a\x01\x01\x01\x01\x01\x02\n\r"[dice.below(13)]).collect();
        let (whole, wanted) = (read_file(&format, file.clone()).unwrap(), [dice.below(18), dice.below(6)]);
        let cut = dice.below(file.len() + 1);
        let part =
            |starts| read(&format, &wanted, Source { starts: Some(starts), ..Source::whole("", file.clone().into()) });
        let expected: Vec<_> = whole.iter().map(|row| wanted.map(|at| row[at].clone()).to_vec()).collect();
        assert_eq!([part(0..cut).unwrap(), part(cut..file.len()).unwrap()].concat(), expected);
    }
}

/// Reads the first column of a part of a file, giving the decoder each block only once it asks. Also counts those.
fn read_on_demand(format: &StorageFormat, blocks: &[&[u8]], starts: Range<usize>) -> (Vec<Value>, usize) {
    let bytes = FileBytes::new(blocks.iter().map(|block| (block.len() as u64, None)).collect(), None);
    let source = Source { bytes: bytes.clone(), starts: Some(starts), ..Source::whole("", Default::default()) };
    let (mut decoder, mut values, mut fetched) = (None, Vec::new(), 0);
    loop {
        let outcome = match &mut decoder {
            None => skep_formats::decoder(format, &fields(), &[3], source.clone()).map(|new| decoder = Some(new)),
            Some(decoder) => match decoder.next_batch() {
                Ok(None) => return (values, fetched),
                batch => batch.map(|batch| values.extend(batch.iter().flat_map(first_column))),
            },
        };
        if let Err(error) = outcome {
            let missing = bytes.take_missing().unwrap_or_else(|| panic!("{error:?}"));
            bytes.provide(missing, blocks[missing].into());
            fetched += 1;
        }
    }
}

fn first_column(batch: &Batch) -> Vec<Value> {
    (0..batch.rows).map(|row| batch.columns[0].value(row)).collect()
}

#[test]
fn tasks_share_a_binary_file_and_each_fetches_only_part_of_it() {
    let mut dice = Dice(Random::new(5));
    let mut rows = sample(&mut dice, 1000);
    // Enough for two of an RCFile's groups.
    rows.iter_mut().for_each(|row| row[12] = Value::Bytes(vec![b'x'; 4300]));
    let rows = [&rows[..], &rows, &rows[..1]].concat();
    let formats = [
        columnar("OrcInputFormat", &[("orc.compress", "NONE"), ("orc.stripe.size", "1")]),
        columnar("MapredParquetInputFormat", &[("parquet.block.size", "1"), ("parquet.enable.dictionary", "false")]),
        binary("SequenceFileInputFormat", "lazybinary.LazyBinarySerDe", &[]),
        binary("RCFileInputFormat", "columnar.LazyBinaryColumnarSerDe", &[]),
        binary("AvroContainerInputFormat", "avro.AvroSerDe", &[]),
    ];
    for format in formats {
        let file = write(&format, &rows);
        let blocks = Vec::from_iter(file.chunks(300_007));
        // Cuts at, inside and just after a marker, where the format has them.
        let marker = memchr::memmem::rfind(&file, b"\x9d\x1f\xc4\x52").unwrap_or(file.len() / 2);
        let mut cuts = vec![0, 1, marker - 4, marker, marker + 1, marker + 16, file.len()];
        cuts.extend((0..3).map(|_| dice.below(file.len())));
        cuts.sort_unstable();
        let parts = Vec::from_iter(cuts.windows(2).map(|cut| read_on_demand(&format, &blocks, cut[0]..cut[1])));
        assert!(parts.iter().flat_map(|part| &part.0).eq(rows.iter().map(|row| &row[3])), "{format:?}");
        assert!(parts.iter().filter(|part| !part.0.is_empty()).count() > 1, "{format:?}");
        assert!(parts[0].1 <= blocks.len() / 2 + 2, "{format:?} fetched {} blocks", parts[0].1);
    }
}

#[test]
fn bounds_skip_just_the_parts_that_have_no_row_inside_them() {
    let mut rows = sample(&mut Dice(Random::new(4)), 4000);
    // An int, a decimal, a string and a date that rise from row to row.
    let rising = [2, 6, 9, 13];
    for (number, row) in (0..).zip(&mut rows) {
        rising
            .into_iter()
            .for_each(|at| row[at] = if at == 9 { Value::text(format!("{number:04}")) } else { Value::long(number) });
    }
    for format in [
        columnar("OrcInputFormat", &[("orc.stripe.size", "1")]),
        columnar("MapredParquetInputFormat", &[("parquet.block.size", "1")]),
    ] {
        let file = write(&format, &rows);
        let parts = skep_formats::describe("", file.clone().into()).unwrap().unwrap().parts;
        assert_eq!(parts.iter().map(|part| part.rows).collect::<Vec<_>>(), [1000; 4]);
        for field in rising {
            let bounds = [Bound { field, min: rows[1999][field].clone(), max: rows[2000][field].clone() }];
            let found = read(&format, &[field], Source { bounds: &bounds, ..Source::whole("", file.clone().into()) });
            assert!(found.unwrap().iter().map(|row| &row[0]).eq(rows[1000..3000].iter().map(|row| &row[field])));
        }
    }
}

#[test]
fn a_damaged_file_gives_rows_or_an_error() {
    let mut dice = Dice(Random::new(3));
    let (rows, mut errors) = (sample(&mut dice, 12), 0);
    for format in formats() {
        let file = write(&format, &rows);
        for _ in 0..150 {
            let (mut damaged, at) = (file.clone(), dice.below(file.len()));
            if dice.below(5) == 0 {
                damaged.truncate(at)
            } else {
                damaged[at] = dice.below(256) as u8
            }
            errors += usize::from(read_file(&format, damaged).is_err());
        }
    }
    assert!(errors > 300, "only {errors} were noticed");
}
