//! Functions of bytes: text codings, digests and a cipher.

pub mod cipher;
pub mod codings;
pub mod digests;

const SMALL_DIGITS: &[u8; 16] = b"0123456789abcdef";
const CAPITAL_DIGITS: &[u8; 16] = b"0123456789ABCDEF";

fn write_hex(bytes: &[u8], digits: &[u8; 16], out: &mut Vec<u8>) {
    out.extend(bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(|half| digits[usize::from(half)]));
}
