//! How Rust values map to Thrift's, and the macros that declare messages.

use std::collections::BTreeMap;
use std::io::{self, Read};

pub use thrift::Result;
use thrift::protocol::{
    TBinaryInputProtocol, TBinaryOutputProtocol, TFieldIdentifier, TInputProtocol, TListIdentifier, TMapIdentifier,
    TOutputProtocol, TType,
};
use thrift::{ProtocolError, ProtocolErrorKind, TConfiguration};

pub type Input<'a> = TBinaryInputProtocol<&'a mut dyn Read>;
pub type Output<'a> = TBinaryOutputProtocol<&'a mut Vec<u8>>;

/// Reads one message of at most `limit` bytes. No length that it declares is believed beyond that.
pub fn decode<T>(source: &mut dyn Read, limit: usize, read: impl FnOnce(&mut Input) -> Result<T>) -> io::Result<T> {
    let mut source = source.take(limit as u64);
    let limits = TConfiguration::builder()
        .max_message_size(Some(limit))
        .max_frame_size(Some(limit))
        .max_string_size(Some(limit))
        .max_container_size(Some(limit));
    let value = limits.build().and_then(|limits| read(&mut Input::with_config(&mut source, true, limits)));
    value.map_err(|error| match error {
        _ if source.limit() == 0 => crate::malformed(format!("a message is longer than {limit} bytes")),
        thrift::Error::Transport(error) => io::Error::new(io::ErrorKind::ConnectionAborted, error.message),
        thrift::Error::Protocol(error) => crate::malformed(error.message),
        thrift::Error::Application(error) => io::Error::other(error.message),
        thrift::Error::User(error) => io::Error::other(error),
    })
}

pub fn encode(buffer: &mut Vec<u8>, write: impl FnOnce(&mut Output) -> Result<()>) -> io::Result<()> {
    write(&mut Output::new(buffer, true)).map_err(io::Error::other)
}

pub fn invalid(problem: impl Into<String>) -> thrift::Error {
    ProtocolError::new(ProtocolErrorKind::InvalidData, problem).into()
}

pub trait Wire: Sized {
    const TYPE: TType;

    fn read(input: &mut Input) -> Result<Self>;

    fn write(&self, output: &mut Output) -> Result<()>;

    fn write_field(&self, id: i16, output: &mut Output) -> Result<()> {
        output.write_field_begin(&TFieldIdentifier { name: None, field_type: Self::TYPE, id: Some(id) })?;
        self.write(output)
    }
}

/// Reads a struct. `field` takes each id and type, and tells whether it has read the value; if not, it is skipped.
pub fn read_fields(input: &mut Input, mut field: impl FnMut(i16, TType, &mut Input) -> Result<bool>) -> Result<()> {
    loop {
        let TFieldIdentifier { field_type, id, .. } = input.read_field_begin()?;
        if field_type == TType::Stop {
            return Ok(());
        }
        if !field(id.unwrap_or_default(), field_type, input)? {
            input.skip(field_type)?;
        }
    }
}

/// Reads the head of a list of `T`, and gives its length.
pub fn read_length<T: Wire>(input: &mut Input) -> Result<i32> {
    let list = input.read_list_begin()?;
    if list.element_type == T::TYPE || list.size == 0 {
        Ok(list.size)
    } else {
        Err(invalid("a list has the wrong type"))
    }
}

pub fn write_length<T: Wire>(length: usize, output: &mut Output) -> Result<()> {
    output.write_list_begin(&TListIdentifier::new(T::TYPE, count(length)?))
}

fn count(length: usize) -> Result<i32> {
    length.try_into().map_err(|_| invalid("a collection is too long"))
}

macro_rules! scalars {
    ($($ty:ty: $wire:ident $read:ident $write:ident),*) => {$(
        impl Wire for $ty {
            const TYPE: TType = TType::$wire;

            fn read(input: &mut Input) -> Result<Self> {
                input.$read()
            }

            fn write(&self, output: &mut Output) -> Result<()> {
                output.$write(*self)
            }
        }
    )*};
}
scalars!(bool: Bool read_bool write_bool, i8: I08 read_i8 write_i8, i16: I16 read_i16 write_i16);
scalars!(i32: I32 read_i32 write_i32, i64: I64 read_i64 write_i64, f64: Double read_double write_double);

/// Thrift's `binary`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bytes(pub Vec<u8>);

impl Wire for Bytes {
    const TYPE: TType = TType::String;

    fn read(input: &mut Input) -> Result<Self> {
        input.read_bytes().map(Self)
    }

    fn write(&self, output: &mut Output) -> Result<()> {
        output.write_bytes(&self.0)
    }
}

impl Wire for String {
    const TYPE: TType = TType::String;

    /// As in Java, what is not UTF-8 becomes U+FFFD.
    fn read(input: &mut Input) -> Result<Self> {
        Ok(String::from_utf8_lossy(&input.read_bytes()?).into_owned())
    }

    fn write(&self, output: &mut Output) -> Result<()> {
        output.write_string(self)
    }
}

/// An optional field.
impl<T: Wire> Wire for Option<T> {
    const TYPE: TType = T::TYPE;

    fn read(input: &mut Input) -> Result<Self> {
        T::read(input).map(Some)
    }

    fn write(&self, output: &mut Output) -> Result<()> {
        self.as_ref().map_or(Ok(()), |value| value.write(output))
    }

    fn write_field(&self, id: i16, output: &mut Output) -> Result<()> {
        self.as_ref().map_or(Ok(()), |value| value.write_field(id, output))
    }
}

impl<T: Wire> Wire for Vec<T> {
    const TYPE: TType = TType::List;

    fn read(input: &mut Input) -> Result<Self> {
        (0..read_length::<T>(input)?).map(|_| T::read(input)).collect()
    }

    fn write(&self, output: &mut Output) -> Result<()> {
        write_length::<T>(self.len(), output)?;
        self.iter().try_for_each(|item| item.write(output))
    }
}

impl<T: Wire> Wire for BTreeMap<String, T> {
    const TYPE: TType = TType::Map;

    fn read(input: &mut Input) -> Result<Self> {
        let map = input.read_map_begin()?;
        if map.size > 0 && (map.key_type, map.value_type) != (Some(String::TYPE), Some(T::TYPE)) {
            return Err(invalid("a map has the wrong type"));
        }
        (0..map.size).map(|_| Ok((String::read(input)?, T::read(input)?))).collect()
    }

    fn write(&self, output: &mut Output) -> Result<()> {
        output.write_map_begin(&TMapIdentifier::new(String::TYPE, T::TYPE, count(self.len())?))?;
        self.iter().try_for_each(|(key, value)| key.write(output).and_then(|()| value.write(output)))
    }
}

/// Declares structs, with the id of each field. A field that a message lacks keeps its default.
macro_rules! records {
    ($($(#[$about:meta])* $name:ident $(<$item:ident>)? {
        $($(#[$note:meta])* $id:literal $field:ident: $ty:ty),* $(,)?
    })*) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name $(<$item>)? {
            $($(#[$note])* pub $field: $ty),*
        }

        impl $(<$item: $crate::wire::Wire + Default>)? $crate::wire::Wire for $name $(<$item>)? {
            const TYPE: thrift::protocol::TType = thrift::protocol::TType::Struct;

            fn read(input: &mut $crate::wire::Input) -> thrift::Result<Self> {
                let mut record = Self::default();
                $crate::wire::read_fields(input, |id, ty, input| {
                    match id {
                        $($id if ty == <$ty as $crate::wire::Wire>::TYPE => record.$field = $crate::wire::Wire::read(input)?,)*
                        _ => return Ok(false),
                    }
                    Ok(true)
                })?;
                Ok(record)
            }

            fn write(&self, output: &mut $crate::wire::Output) -> thrift::Result<()> {
                $(self.$field.write_field($id, output)?;)*
                thrift::protocol::TOutputProtocol::write_field_stop(output)
            }
        }
    )*};
}

/// Declares enumerations. They are open, as a later Hive may send a number that is not named here.
macro_rules! codes {
    ($($(#[$about:meta])* $name:ident { $($constant:ident = $number:literal),* $(,)? })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub i32);

        impl $name {
            $(pub const $constant: Self = Self($number);)*
        }

        impl $crate::wire::Wire for $name {
            const TYPE: thrift::protocol::TType = thrift::protocol::TType::I32;

            fn read(input: &mut $crate::wire::Input) -> thrift::Result<Self> {
                i32::read(input).map(Self)
            }

            fn write(&self, output: &mut $crate::wire::Output) -> thrift::Result<()> {
                self.0.write(output)
            }
        }
    )*};
}

pub(crate) use {codes, records};
