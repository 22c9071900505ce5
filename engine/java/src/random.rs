//! `java.util.Random`, so that `rand(seed)` gives Hive's sequence.

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const MASK: u64 = (1 << 48) - 1;

#[derive(Clone, Debug)]
pub struct Random {
    state: u64,
}

impl Random {
    pub fn new(seed: i64) -> Self {
        Self { state: (seed as u64 ^ MULTIPLIER) & MASK }
    }

    /// For seeds that are not the user's. With [`new`](Self::new), close seeds begin with close numbers.
    pub fn scrambled(seed: u64) -> Self {
        let mix = |bits: u64, _| (bits ^ bits >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self::new(((0..3).fold(seed, mix) >> 16) as i64)
    }

    /// The next `bits` random bits, at most 32.
    pub fn next_bits(&mut self, bits: u32) -> u64 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(11) & MASK;
        self.state >> (48 - bits)
    }

    pub fn next_double(&mut self) -> f64 {
        ((self.next_bits(26) << 27) + self.next_bits(27)) as f64 / (1u64 << 53) as f64
    }
}
