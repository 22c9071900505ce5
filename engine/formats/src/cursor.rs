//! Reading a binary file that may be damaged. Every length is checked against the bytes that are left.

use std::io;

use arrow_buffer::Buffer;
use skep_error::Error;

pub fn invalid<T>(cause: impl Into<String>) -> io::Result<T> {
    Err(io::Error::other(cause.into()))
}

pub fn uncompressible(cause: io::Error) -> Error {
    Error::runtime(format!("Cannot compress the output: {cause}"))
}

pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self, length: usize) -> io::Result<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(|| io::Error::new(io::ErrorKind::UnexpectedEof, "it ends too soon"))
    }

    pub fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        bytes.copy_from_slice(self.take(N)?);
        Ok(bytes)
    }

    pub fn byte(&mut self) -> io::Result<u8> {
        Ok(self.take(1)?[0])
    }

    /// Takes `prefix`, if it comes next.
    pub fn eat(&mut self, prefix: &[u8]) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }
}

pub fn size(number: i64) -> io::Result<usize> {
    usize::try_from(number).or_else(|_| invalid(format!("it has a length of {number}")))
}

/// A buffer that is read a piece at a time, between batches.
#[derive(Clone, Default)]
pub struct Unread {
    pub bytes: Buffer,
    pub position: usize,
    /// Where `bytes` begins in its file.
    pub origin: u64,
}

impl Unread {
    pub fn new(bytes: impl Into<Buffer>) -> Self {
        Self { bytes: bytes.into(), position: 0, origin: 0 }
    }

    /// The position in the file.
    pub fn offset(&self) -> i64 {
        self.origin as i64 + self.position as i64
    }

    pub fn is_empty(&self) -> bool {
        self.position == self.bytes.len()
    }

    /// Moves past all that `read` takes from the cursor.
    pub fn read<T>(&mut self, read: impl FnOnce(&mut Cursor) -> io::Result<T>) -> io::Result<T> {
        let mut cursor = Cursor(&self.bytes[self.position..]);
        let outcome = read(&mut cursor);
        self.position = self.bytes.len() - cursor.0.len();
        outcome
    }

    /// The next bytes, which are not copied.
    pub fn take(&mut self, length: usize) -> io::Result<Buffer> {
        self.read(|cursor| cursor.take(length).map(drop))?;
        Ok(self.bytes.slice_with_length(self.position - length, length))
    }
}

/// A decimal's digits, from the bytes of a Java `BigInteger`. `None` if there are too many.
pub fn read_big_integer(bytes: &[u8]) -> Option<i128> {
    let sign = -i128::from(bytes.first()? >> 7);
    bytes.iter().try_fold(sign, |value, &byte| Some(value.checked_mul(256)? | i128::from(byte)))
}

/// Appends the bytes of a Java `BigInteger`, after giving their number to `write_length`.
pub fn write_big_integer(value: i128, write_length: fn(i64, &mut Vec<u8>), out: &mut Vec<u8>) {
    let length = (128 - value.max(!value).leading_zeros() as usize) / 8 + 1;
    write_length(length as i64, out);
    skep_types::bytes::append(out, &value.to_be_bytes()[16 - length..]);
}
