//! Thrift's compact protocol, as a tree of numbered fields, and the numbers from Parquet's specification.

use crate::columnar::Damage;
use crate::columnar::input::{Input, write_varint, zigzag};

pub mod file_metadata {
    pub const VERSION: u8 = 1;
    pub const SCHEMA: u8 = 2;
    pub const ROWS: u8 = 3;
    pub const ROW_GROUPS: u8 = 4;
    pub const KEY_VALUES: u8 = 5;
    pub const CREATED_BY: u8 = 6;
    pub const COLUMN_ORDERS: u8 = 7;
}

pub mod element {
    pub const PHYSICAL_TYPE: u8 = 1;
    pub const LENGTH: u8 = 2;
    pub const REPETITION: u8 = 3;
    pub const NAME: u8 = 4;
    pub const CHILDREN: u8 = 5;
    pub const CONVERTED_TYPE: u8 = 6;
    pub const SCALE: u8 = 7;
    pub const PRECISION: u8 = 8;
    pub const LOGICAL_TYPE: u8 = 10;
}

pub mod row_group {
    pub const CHUNKS: u8 = 1;
    pub const BYTES: u8 = 2;
    pub const ROWS: u8 = 3;
}

pub mod chunk {
    /// These two are fields of the chunk, and the others of its metadata.
    pub const FILE_OFFSET: u8 = 2;
    pub const METADATA: u8 = 3;

    pub const PHYSICAL_TYPE: u8 = 1;
    pub const ENCODINGS: u8 = 2;
    pub const PATH: u8 = 3;
    pub const CODEC: u8 = 4;
    pub const VALUES: u8 = 5;
    pub const PLAIN_BYTES: u8 = 6;
    pub const STORED_BYTES: u8 = 7;
    pub const DATA_OFFSET: u8 = 9;
    pub const DICTIONARY_OFFSET: u8 = 11;
    pub const STATISTICS: u8 = 12;
}

pub mod statistics {
    /// These two always compare as signed, which is wrong for strings.
    pub const OLD_MAX: u8 = 1;
    pub const OLD_MIN: u8 = 2;
    pub const NULLS: u8 = 3;
    pub const MAX: u8 = 5;
    pub const MIN: u8 = 6;
}

pub mod page {
    /// The fields of the header, of which one of the last three is set.
    pub const KIND: u8 = 1;
    pub const PLAIN_BYTES: u8 = 2;
    pub const STORED_BYTES: u8 = 3;
    pub const DATA: u8 = 5;
    pub const DICTIONARY: u8 = 7;
    pub const DATA_V2: u8 = 8;

    /// The fields inside those three.
    pub const VALUES: u8 = 1;
    pub const ENCODING: u8 = 2;
    pub const DEFINITION_ENCODING: u8 = 3;
    pub const REPETITION_ENCODING: u8 = 4;
    pub const V2_ENCODING: u8 = 4;
    pub const V2_DEFINITION_BYTES: u8 = 5;
    pub const V2_REPETITION_BYTES: u8 = 6;
    pub const V2_IS_COMPRESSED: u8 = 7;
}

#[derive(Clone)]
pub enum Thrift {
    Absent,
    Int(i32),
    /// When reading, every integer and boolean.
    Long(i64),
    Bytes(Vec<u8>),
    List(Vec<Thrift>),
    /// In the order of their numbers.
    Struct(Vec<(u8, Thrift)>),
}

const MALFORMED: Damage = Damage::Borrowed("its metadata is malformed");
const STRUCT: u8 = 12;

impl Thrift {
    pub fn text(text: &str) -> Self {
        Self::Bytes(text.into())
    }

    pub fn field(&self, number: u8) -> &Thrift {
        let Self::Struct(fields) = self else { return &Self::Absent };
        fields.iter().find(|field| field.0 == number).map_or(&Self::Absent, |field| &field.1)
    }

    pub fn is_present(&self) -> bool {
        !matches!(self, Self::Absent)
    }

    pub fn number(&self, field: u8) -> Option<i64> {
        match *self.field(field) {
            Self::Int(number) => Some(number.into()),
            Self::Long(number) => Some(number),
            _ => None,
        }
    }

    /// A count or an offset that must be there.
    pub fn size(&self, field: u8) -> Result<usize, Damage> {
        self.number(field).and_then(|number| number.try_into().ok()).ok_or(MALFORMED)
    }

    pub fn bytes(&self, field: u8) -> Option<&[u8]> {
        if let Self::Bytes(bytes) = self.field(field) { Some(bytes) } else { None }
    }

    pub fn list(&self, field: u8) -> &[Thrift] {
        if let Self::List(items) = self.field(field) { items } else { &[] }
    }

    pub fn read_struct(input: &mut Input) -> Result<Self, Damage> {
        Self::read(input, STRUCT, 0)
    }

    fn read(input: &mut Input, kind: u8, depth: u32) -> Result<Self, Damage> {
        Ok(match kind {
            _ if depth > 16 => return Err(MALFORMED),
            1..=3 => Self::Long((input.byte()? as i8).into()),
            4..=6 => Self::Long(input.signed_varint()? as i64),
            7 => Self::Bytes(input.take(8)?.to_vec()),
            8 => {
                let length = input.varint()? as usize;
                Self::Bytes(input.take(length)?.to_vec())
            }
            9 | 10 => {
                let header = input.byte()?;
                let (count, mut items) =
                    (if header >> 4 == 15 { input.varint()? } else { (header >> 4).into() }, Vec::new());
                for _ in 0..count {
                    items.push(Self::read(input, header & 15, depth + 1)?);
                }
                Self::List(items)
            }
            STRUCT => {
                let (mut fields, mut number) = (Vec::new(), 0u8);
                while let header @ 1.. = input.byte()? {
                    number =
                        if header >> 4 == 0 { input.signed_varint()? as u8 } else { number.wrapping_add(header >> 4) };
                    fields.push(match header & 15 {
                        truth @ (1 | 2) => (number, Self::Long((truth == 1).into())),
                        kind => (number, Self::read(input, kind, depth + 1)?),
                    });
                }
                Self::Struct(fields)
            }
            _ => return Err(MALFORMED),
        })
    }

    fn kind(&self) -> u8 {
        match self {
            Self::Int(_) => 5,
            Self::Long(_) => 6,
            Self::Bytes(_) => 8,
            Self::List(_) => 9,
            Self::Struct(_) | Self::Absent => STRUCT,
        }
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Absent => {}
            Self::Int(number) => write_varint(zigzag((*number).into()), out),
            Self::Long(number) => write_varint(zigzag((*number).into()), out),
            Self::Bytes(bytes) => {
                write_varint(bytes.len() as u128, out);
                out.extend_from_slice(bytes);
            }
            Self::List(items) => {
                out.push((items.len().min(15) as u8) << 4 | items.first().map_or(STRUCT, Self::kind));
                if items.len() >= 15 {
                    write_varint(items.len() as u128, out);
                }
                items.iter().for_each(|item| item.write(out));
            }
            Self::Struct(fields) => {
                let mut previous = 0;
                for (number, value) in fields.iter().filter(|field| field.1.is_present()) {
                    out.push((number - std::mem::replace(&mut previous, *number)) << 4 | value.kind());
                    value.write(out);
                }
                out.push(0);
            }
        }
    }
}
