//! The layout of a file, as its footer gives it.

use skep_types::temporal::Zone;
use skep_types::{Field, HiveType, StorageFormat};

use super::pages::CODEC_NAMES;
use super::schema::Element;
use super::thrift::{Thrift, chunk, file_metadata, row_group};
use super::{MAGIC, WRITER_ZONE};
use crate::FileBytes;
use crate::columnar::input::Input;
use crate::columnar::{Damage, Description, Part};

pub struct File {
    metadata: Thrift,
    pub root: Element,
    pub fields: Vec<Field>,
    pub zone: Zone,
}

impl File {
    /// With roughly the memory that it takes.
    pub fn open(bytes: &FileBytes) -> Result<(Self, usize), Damage> {
        let mut end = bytes.length().saturating_sub(8);
        let Some(&length) = bytes.up_to(end, 8)?.strip_suffix(MAGIC).and_then(<[u8]>::first_chunk) else {
            return Err(match *bytes.up_to(0, 4)? == *MAGIC {
                true => "it is cut short, as it does not end with the letters PAR1".into(),
                false => "it is not a Parquet file, as it does not end with the letters PAR1".into(),
            });
        };
        let footer = bytes.slice_before(&mut end, u32::from_le_bytes(length).into())?;
        let size = footer.len().saturating_mul(16);
        let metadata = Thrift::read_struct(&mut Input::new(footer))?;
        let root = Element::read(&mut metadata.list(file_metadata::SCHEMA), 0, 0)?;
        let (key, value) = (1, 2);
        let zone = metadata
            .list(file_metadata::KEY_VALUES)
            .iter()
            .find(|pair| pair.bytes(key) == Some(WRITER_ZONE.as_bytes()));
        let zone = Zone::or_utc(&String::from_utf8_lossy(zone.and_then(|pair| pair.bytes(value)).unwrap_or_default()));
        let field = |child: &Element| Field::new(&child.name, child.node(0, 0, &HiveType::Void).ty);
        let file = Self { metadata, fields: root.children.iter().map(field).collect(), root, zone };
        let rows =
            file.row_groups().iter().try_fold(0i64, |rows, group| rows.checked_add(group.number(row_group::ROWS)?));
        if rows != file.metadata.number(file_metadata::ROWS) {
            return Err("its row counts disagree".into());
        }
        Ok((file, size))
    }

    pub fn row_groups(&self) -> &[Thrift] {
        self.metadata.list(file_metadata::ROW_GROUPS)
    }
}

pub fn chunk_metadata(group: &Thrift, at: usize) -> &Thrift {
    group.list(row_group::CHUNKS).get(at).map_or(&Thrift::Absent, |chunk| chunk.field(chunk::METADATA))
}

/// Where a chunk's first page is.
pub fn chunk_start(metadata: &Thrift) -> u64 {
    let offsets = [chunk::DATA_OFFSET, chunk::DICTIONARY_OFFSET].into_iter().filter_map(|field| metadata.number(field));
    offsets.filter(|&offset| offset > 0).min().unwrap_or(0) as u64
}

/// Where its pages are. Old writers left the dictionary's header out of the length, so this may reach a little further.
pub fn chunk_range(metadata: &Thrift) -> std::ops::Range<u64> {
    const PAGE_HEADER_BYTES: u64 = 100;
    let (start, length) = (chunk_start(metadata), metadata.number(chunk::STORED_BYTES).unwrap_or(0).max(0) as u64);
    start..(start + length).saturating_add(PAGE_HEADER_BYTES)
}

pub fn describe(bytes: &FileBytes) -> Result<Description, Damage> {
    let (file, mut parts) = (File::open(bytes)?.0, Vec::new());
    for group in file.row_groups() {
        let stored = |at| u64::from(chunk_metadata(group, at).number(chunk::STORED_BYTES).unwrap_or(0) as u32);
        let field_bytes: Vec<u64> =
            file.root.children.iter().map(|child| child.chunks.clone().map(stored).sum()).collect();
        let (offset, rows) = (chunk_start(chunk_metadata(group, 0)), group.size(row_group::ROWS)? as u64);
        parts.push(Part { offset, rows, bytes: field_bytes.iter().sum(), field_bytes });
    }
    let codec = file.row_groups().first().and_then(|group| chunk_metadata(group, 0).number(chunk::CODEC));
    let compression = CODEC_NAMES.get(codec.unwrap_or(0) as usize).ok_or("its codec is unknown")?.to_string();
    let class = |name| format!("org.apache.hadoop.hive.ql.io.parquet.{name}");
    let [serde, input_format, output_format] =
        ["serde.ParquetHiveSerDe", "MapredParquetInputFormat", "MapredParquetOutputFormat"].map(class);
    let format = StorageFormat { serde, input_format, output_format, properties: Default::default() };
    Ok(Description { format, compression, fields: file.fields, has_schema: true, parts })
}
