//! SequenceFile and RCFile, and what they share: Hadoop's `Writable` encodings and one kind of header.

pub mod lazy_binary;
mod rc_file;
mod sequence_file;

use std::io;

use arrow_buffer::Buffer;
use skep_types::writable::write_vlong;
use skep_types::{Field, HiveType, StorageFormat};

pub use self::rc_file::{KIND as RC_FILE, RcDecoder, RcEncoder, describe as describe_rc_file, is_rc_file};
pub use self::sequence_file::{
    COMPRESSION_TYPE_PROPERTY, KIND as SEQUENCE_FILE, SequenceDecoder, SequenceEncoder,
    describe as describe_sequence_file, sequence_file_text,
};
use crate::Codec;
use crate::columnar::{Description, Part};
use crate::cursor::{Cursor, invalid, size};
use crate::markers::{Cut, Marker, Preamble};

/// In place of a record's length, it announces the marker.
const SYNC_ESCAPE: [u8; 4] = [0xff; 4];
const CUT: Cut = Cut::Before(SYNC_ESCAPE.len() as u64);

impl<'a> Cursor<'a> {
    fn int(&mut self) -> io::Result<i32> {
        self.array().map(i32::from_be_bytes)
    }

    fn int_size(&mut self) -> io::Result<usize> {
        size(self.int()?.into())
    }

    /// The first byte is either the value, or its sign and number of bytes.
    fn vlong(&mut self) -> io::Result<i64> {
        let (length, flip) = match self.byte()? as i8 {
            small @ -112.. => return Ok(small.into()),
            first @ -120.. => (-112 - first, 0),
            first => (-120 - first, -1),
        };
        Ok(self.take(length as usize)?.iter().fold(0, |sum, &byte| sum << 8 | i64::from(byte)) ^ flip)
    }

    fn vsize(&mut self) -> io::Result<usize> {
        size(self.vlong()?)
    }

    /// A `Text`: a length, and that many bytes.
    fn text(&mut self) -> io::Result<&'a [u8]> {
        let length = self.vsize()?;
        self.take(length)
    }
}

fn write_int(value: usize, out: &mut Vec<u8>) {
    out.extend((value as u32).to_be_bytes());
}

fn write_text(text: &[u8], out: &mut Vec<u8>) {
    write_vlong(text.len() as i64, out);
    skep_types::bytes::append(out, text);
}

/// The end of a header: the codec, the metadata and the marker.
#[derive(Clone, Default)]
struct Framing {
    codec: Option<Codec>,
    metadata: Vec<(Vec<u8>, Vec<u8>)>,
    marker: Marker,
}

impl Framing {
    fn read(cursor: &mut Cursor, is_compressed: bool) -> io::Result<Self> {
        let class = is_compressed.then(|| cursor.text()).transpose()?.map(String::from_utf8_lossy);
        let codec = class.map(|class| Codec::of_class(&class).or_else(|error| invalid(error.message()))).transpose()?;
        let entry = |cursor: &mut Cursor| Ok((cursor.text()?.to_vec(), cursor.text()?.to_vec()));
        let metadata = (0..cursor.int_size()?).map(|_| entry(cursor)).collect::<io::Result<_>>()?;
        Ok(Self { codec, metadata, marker: cursor.array()? })
    }

    fn preamble(mut header: Vec<u8>, codec: Option<Codec>, metadata: &[(&str, String)]) -> Preamble {
        let out = &mut header;
        if let Some(codec) = codec {
            write_text(codec.class().as_bytes(), out);
        }
        write_int(metadata.len(), out);
        metadata.iter().flat_map(|(key, value)| [*key, value]).for_each(|text| write_text(text.as_bytes(), out));
        Preamble::new(header)
    }

    fn describe(&self, format: StorageFormat, names: impl Iterator<Item = String>, parts: Vec<Part>) -> Description {
        let compression = self.codec.map_or("NONE".into(), |codec| format!("{codec:?}").to_uppercase());
        let fields = names.map(|name| Field::new(name, HiveType::String)).collect();
        Description { format, compression, fields, has_schema: false, parts }
    }

    fn skip_sync(&self, cursor: &mut Cursor) -> io::Result<()> {
        if cursor.eat(&SYNC_ESCAPE) && !cursor.eat(&self.marker) { invalid("a sync marker is wrong") } else { Ok(()) }
    }

    fn expand(&self, bytes: Buffer) -> io::Result<Buffer> {
        self.codec.map_or(Ok(bytes.clone()), |codec| codec.decompress(&bytes).map(Buffer::from))
    }
}

fn write_sync(preamble: &Preamble, out: &mut Vec<u8>) {
    out.extend(SYNC_ESCAPE.into_iter().chain(preamble.marker));
}

fn packed(codec: Option<Codec>, plain: Vec<u8>) -> skep_error::Result<Vec<u8>> {
    let Some(codec) = codec else { return Ok(plain) };
    let mut packed = Vec::new();
    codec.compress(&plain, &mut packed).map_err(crate::cursor::uncompressible)?;
    Ok(packed)
}
