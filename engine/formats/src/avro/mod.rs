//! Avro's container files: a header with the writer's schema, then blocks of rows.

mod read;
mod resolve;
mod schema;
mod write;

use std::io;

use arrow_buffer::Buffer;
use skep_error::{Error, Result};
use skep_types::{BATCH_ROWS, Batch, Column, Field, HiveType, StorageFormat};

use self::schema::Member;
pub use self::schema::{SCHEMA_PROPERTY, avro_columns, avro_schema};
use self::write::{write_bytes, write_long};
use crate::builder::Builder;
use crate::codec::{MAX_EXPANDED_BYTES, crc32};
use crate::columnar::{Damage, Description, Part, unreadable};
use crate::cursor::{Cursor, Unread, invalid, uncompressible};
use crate::markers::{self, Cut, Marker, Preamble};
use crate::properties::Properties;
use crate::raw_codec::RawCodec;
use crate::{CODEC_PROPERTY, Codec, Decoder, Encoder, Source, codec};

/// Set on a [`StorageFormat`] beside [`CODEC_PROPERTY`], it names Avro's own codec. The default is `deflate`.
pub const AVRO_CODEC_PROPERTY: &str = "avro.output.codec";

pub const KIND: &str = "Avro";
const MAGIC: &[u8] = b"Obj\x01";
const BLOCK_BYTES: usize = 64_000;

#[derive(Clone, Copy, Debug, Default)]
enum Compression {
    #[default]
    None,
    Deflate,
    Snappy,
    Bzip2,
}

impl Compression {
    fn named(name: &[u8]) -> io::Result<Self> {
        Ok(match name {
            b"null" => Self::None,
            b"deflate" => Self::Deflate,
            b"snappy" => Self::Snappy,
            b"bzip2" => Self::Bzip2,
            _ => return invalid(format!("Skep does not have the Avro codec {}", String::from_utf8_lossy(name))),
        })
    }

    fn expand(self, packed: Buffer) -> io::Result<Buffer> {
        let mut plain = Vec::new();
        match self {
            Self::None => return Ok(packed),
            Self::Deflate => codec::read_stream(&mut flate2::bufread::DeflateDecoder::new(&packed[..]), &mut plain)?,
            Self::Bzip2 => plain = Codec::Bzip2.decompress(&packed)?,
            Self::Snappy => {
                let (data, checksum) = packed.split_at(packed.len().saturating_sub(4));
                RawCodec::Snappy.expand(data, MAX_EXPANDED_BYTES, &mut plain)?;
                if checksum != crc32(&plain) {
                    return invalid("a block's checksum is wrong");
                }
            }
        }
        Ok(plain.into())
    }

    fn pack(self, plain: Vec<u8>) -> io::Result<Vec<u8>> {
        let mut packed = Vec::new();
        match self {
            Self::None => packed = plain,
            Self::Deflate => packed = RawCodec::Deflate.compress(&plain)?,
            Self::Bzip2 => Codec::Bzip2.compress(&plain, &mut packed)?,
            Self::Snappy => packed = [&RawCodec::Snappy.compress(&plain)?[..], &crc32(&plain)].concat(),
        }
        Ok(packed)
    }
}

#[derive(Default)]
struct Header {
    json: String,
    members: Vec<Member>,
    compression: Compression,
    marker: Marker,
}

impl Header {
    fn read(cursor: &mut Cursor) -> io::Result<Self> {
        if !cursor.eat(MAGIC) {
            return invalid("it does not begin with Obj");
        }
        let mut header = Self::default();
        cursor.avro_items(&mut |cursor| {
            match (cursor.avro_bytes()?, cursor.avro_bytes()?) {
                (b"avro.schema", json) => {
                    header.members = schema::parse_record(json).or_else(invalid)?;
                    header.json = String::from_utf8_lossy(json).into_owned();
                }
                (b"avro.codec", name) => header.compression = Compression::named(name)?,
                _ => {}
            }
            Ok(())
        })?;
        if header.members.is_empty() {
            invalid("it has no schema")
        } else {
            Ok(Self { marker: cursor.array()?, ..header })
        }
    }
}

/// The number of rows in the next block, and its bytes as they are stored.
fn next_block(file: &mut Unread, header: &Header) -> io::Result<(usize, Buffer)> {
    let (rows, length) = file.read(|cursor| Ok((cursor.avro_size()?, cursor.avro_size()?)))?;
    let packed = file.take(length)?;
    if file.read(|cursor| Ok(cursor.eat(&header.marker)))? {
        Ok((rows, packed))
    } else {
        invalid("a sync marker is wrong")
    }
}

/// A block holds whole rows, so it has no size for each field.
pub fn describe(bytes: Buffer) -> Result<Description, Damage> {
    let (mut file, mut parts) = (Unread::new(bytes), Vec::new());
    let header = file.read(Header::read).map_err(|cause| cause.to_string())?;
    while !file.is_empty() {
        let offset = file.position as u64;
        let (rows, packed) = next_block(&mut file, &header).map_err(|cause| cause.to_string())?;
        parts.push(Part { offset, rows: rows as u64, bytes: packed.len() as u64, field_bytes: Vec::new() });
    }
    let class = |name| format!("org.apache.hadoop.hive.{name}");
    let mut format = StorageFormat {
        serde: class("serde2.avro.AvroSerDe"),
        input_format: class("ql.io.avro.AvroContainerInputFormat"),
        output_format: class("ql.io.avro.AvroContainerOutputFormat"),
        properties: Default::default(),
    };
    format.properties.insert(SCHEMA_PROPERTY.into(), header.json);
    let compression = format!("{:?}", header.compression).to_uppercase();
    Ok(Description {
        format,
        compression,
        fields: header.members.iter().map(Member::field).collect(),
        has_schema: true,
        parts,
    })
}

pub struct AvroDecoder {
    name: String,
    file: Unread,
    header: Header,
    /// The table's wanted columns, each with the position of the file's field of that name.
    wanted: Vec<(Member, Option<usize>)>,
    block: Unread,
    rows_left: usize,
    /// Where the block begins, and the size of the last batch.
    last: (i64, usize),
}

impl AvroDecoder {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize], source: Source) -> Result<Self> {
        let opened = markers::open(&source, Cut::After, |cursor| {
            let header = Header::read(cursor)?;
            let marker = header.marker;
            Ok((header, marker))
        });
        let (header, file) = opened.map_err(|cause| unreadable(KIND, source.name, &cause))?;
        let (_, members) = schema::of_table(format, fields)?;
        let wanted = wanted.iter().map(|&at| (members[at].clone(), members[at].position_in(&header.members))).collect();
        Ok(Self {
            name: source.name.into(),
            file,
            header,
            wanted,
            block: Unread::default(),
            rows_left: 0,
            last: (0, 0),
        })
    }

    fn open_block(&mut self) -> io::Result<()> {
        self.last.0 = self.file.offset();
        let (rows, packed) = next_block(&mut self.file, &self.header)?;
        self.block = Unread::new(self.header.compression.expand(packed)?);
        self.rows_left = Cursor(&self.block.bytes).plausible_count(rows)?;
        Ok(())
    }

    fn read_batch(&mut self) -> io::Result<Option<Batch>> {
        while self.rows_left == 0 {
            if self.file.is_empty() {
                return Ok(None);
            }
            self.open_block()?;
        }
        let (members, rows) = (&self.header.members, self.rows_left.min(BATCH_ROWS));
        (self.rows_left, self.last.1) = (self.rows_left - rows, rows);
        let mut builders: Vec<Option<Builder>> = members.iter().map(|_| None).collect();
        for at in self.wanted.iter().filter_map(|(_, at)| *at) {
            builders[at] = Some(Builder::new(&members[at].schema.hive_type()));
        }
        self.block.read(|cursor| {
            (0..rows).try_for_each(|_| {
                members.iter().zip(&mut builders).try_for_each(|(member, builder)| match builder {
                    Some(builder) => read::read(cursor, &member.schema, builder),
                    None => read::skip(cursor, &member.schema),
                })
            })
        })?;
        let found: Vec<Option<Column>> = builders.into_iter().map(|builder| builder.map(Builder::finish)).collect();
        let column = |(member, at): &(Member, Option<usize>)| {
            resolve::member(member, at.and_then(|at| Some((found[at].as_ref()?, &members[at].schema))), rows)
        };
        Ok(Some(Batch::new(self.wanted.iter().map(column).collect::<io::Result<_>>()?, rows)))
    }
}

impl Decoder for AvroDecoder {
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        self.read_batch().map_err(|cause| unreadable(KIND, &self.name, &cause.to_string().into()))
    }

    fn row_offsets(&mut self) -> Column {
        vec![self.last.0; self.last.1].into()
    }
}

pub struct AvroEncoder {
    members: Vec<Member>,
    /// The types of the batches to come, and those that the schema stands for.
    types: Vec<(HiveType, HiveType)>,
    compression: Compression,
    preamble: Preamble,
    block: Vec<u8>,
    rows: i64,
}

impl AvroEncoder {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Result<Self> {
        let (json, members) = schema::of_table(format, fields)?;
        let codec = format
            .property(CODEC_PROPERTY)
            .map(|_| format.property(AVRO_CODEC_PROPERTY).filter(|name| !name.is_empty()).unwrap_or("deflate"));
        let compression = Compression::named(codec.unwrap_or("null").as_bytes()).map_err(uncompressible)?;
        let entries = [("avro.schema", Some(json.as_str())), ("avro.codec", codec), ("writer.time.zone", Some("UTC"))];
        let texts: Vec<&str> = entries.into_iter().filter_map(|(key, value)| Some([key, value?])).flatten().collect();
        let mut header = MAGIC.to_vec();
        write_long(texts.len() as i64 / 2, &mut header);
        texts.iter().for_each(|text| write_bytes(text.as_bytes(), &mut header));
        header.push(0);
        let types =
            fields.iter().zip(&members).map(|(field, member)| (field.ty.clone(), member.schema.hive_type())).collect();
        Ok(Self { members, types, compression, preamble: Preamble::new(header), block: Vec::new(), rows: 0 })
    }

    fn flush(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.preamble.write(None, out);
        if self.rows > 0 {
            write_long(std::mem::take(&mut self.rows), out);
            write_bytes(&self.compression.pack(std::mem::take(&mut self.block)).map_err(uncompressible)?, out);
            out.extend(self.preamble.marker);
        }
        Ok(())
    }
}

impl Encoder for AvroEncoder {
    fn write(&mut self, batch: &Batch, out: &mut Vec<u8>) -> Result<u64> {
        let converted =
            batch.columns.iter().zip(&self.types).map(|(column, (from, to))| skep_types::cast::cast(column, from, to));
        let columns = converted.collect::<Result<Vec<_>>>()?;
        self.preamble.write(Some(batch), out);
        for row in 0..batch.rows {
            for (column, Member { name, schema, .. }) in columns.iter().zip(&self.members) {
                write::write(column, schema, row, &mut self.block)
                    .map_err(|cause| Error::runtime(format!("Cannot write the column {name} as Avro: {cause}")))?;
            }
            self.rows += 1;
            if self.block.len() >= BLOCK_BYTES {
                self.flush(out)?;
            }
        }
        Ok(0)
    }

    fn finish(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.flush(out)
    }
}
