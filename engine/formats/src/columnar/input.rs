//! The bytes of a stream or a page, and the variable-length integers that both formats use.

use arrow_buffer::Buffer;
use skep_types::{Column, HiveType, lanes};

use super::Damage;

pub const CUT_SHORT: &str = "a stream ends before its last value";

/// The bytes of a stream that are still to be read.
#[derive(Default)]
pub struct Input {
    bytes: Buffer,
    at: usize,
}

impl Input {
    pub fn new(bytes: Buffer) -> Self {
        Self { bytes, at: 0 }
    }

    #[inline]
    pub fn take(&mut self, length: usize) -> Result<&[u8], Damage> {
        let taken = self.bytes[self.at..].get(..length).ok_or(CUT_SHORT)?;
        self.at += length;
        Ok(taken)
    }

    pub fn take_shared(&mut self, length: usize) -> Result<Buffer, Damage> {
        self.take(length)?;
        Ok(self.bytes.slice_with_length(self.at - length, length))
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8, Damage> {
        Ok(self.take(1)?[0])
    }

    /// Seven bits a byte, the lowest first.
    #[inline]
    pub fn varint(&mut self) -> Result<u128, Damage> {
        let (mut low, mut high) = (0u64, 0u128);
        for (at, &byte) in self.bytes[self.at..].iter().take(19).enumerate() {
            match at {
                ..9 => low |= u64::from(byte & 0x7f) << (7 * at),
                _ => high |= u128::from(byte & 0x7f) << (7 * at),
            }
            if byte < 0x80 {
                self.at += at + 1;
                return Ok(high | u128::from(low));
            }
        }
        Err(CUT_SHORT.into())
    }

    #[inline]
    pub fn signed_varint(&mut self) -> Result<i128, Damage> {
        self.varint().map(|zigzag| (zigzag >> 1) as i128 ^ -((zigzag & 1) as i128))
    }

    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.bytes[self.at..]
    }

    pub fn bytes(&self) -> &Buffer {
        &self.bytes
    }

    pub fn position(&self) -> usize {
        self.at
    }

    pub fn take_chunks<const N: usize>(&mut self, count: usize) -> Result<&[[u8; N]], Damage> {
        Ok(self.take(count.saturating_mul(N))?.as_chunks().0)
    }

    /// Appends `count` numbers of `width` bits each.
    pub fn unpack<const HIGH_FIRST: bool>(
        &mut self,
        width: usize,
        count: usize,
        out: &mut Vec<i64>,
    ) -> Result<(), Damage> {
        let start = self.at;
        self.take(count.saturating_mul(width).div_ceil(8))?;
        super::bits::unpack::<HIGH_FIRST>(&self.bytes[start..], width, count, out);
        Ok(())
    }

    /// Four bytes, the lowest first.
    pub fn length(&mut self) -> Result<usize, Damage> {
        Ok(u32::from_le_bytes(self.take_chunks(1)?[0]) as usize)
    }

    /// Floats or doubles, the lowest byte first.
    pub fn take_floats(&mut self, count: usize, ty: &HiveType) -> Result<Column, Damage> {
        let values: Vec<f64> = match ty {
            HiveType::Float => lanes::collect(self.take_chunks(count)?, |bytes| f32::from_le_bytes(bytes).into()),
            _ => lanes::collect(self.take_chunks(count)?, f64::from_le_bytes),
        };
        Ok(values.into())
    }
}

/// The inverse of [`Input::take_floats`].
pub fn write_floats(values: &[f64], ty: &HiveType, out: &mut Vec<u8>) {
    match ty {
        HiveType::Float => values.iter().for_each(|&value| out.extend_from_slice(&(value as f32).to_le_bytes())),
        _ => values.iter().for_each(|value| out.extend_from_slice(&value.to_le_bytes())),
    }
}

#[inline]
pub fn write_varint(mut value: u128, out: &mut Vec<u8>) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

#[inline]
pub fn zigzag(value: i128) -> u128 {
    (value << 1 ^ value >> 127) as u128
}
