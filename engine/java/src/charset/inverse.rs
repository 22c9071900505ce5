//! Encoders for sets such as GBK, made by decoding every short sequence of bytes. Browsers have only decoders.

use std::cell::RefCell;
use std::rc::Rc;

use super::tables;

/// GB18030 numbers its four-byte sequences. These many spell characters below U+10000.
const GB18030_BASIC_SEQUENCES: u32 = 39_420;
/// The number of the sequence for U+10000. The other characters follow it in order.
const GB18030_FIRST_SUPPLEMENTARY: u32 = 189_000;

pub struct Inverse {
    name: &'static str,
    /// The bytes of each code point below U+10000, after leading zeros. All are zero if the set lacks it.
    bytes: Vec<[u8; 4]>,
}

thread_local! {
    static INVERSES: RefCell<Vec<Rc<Inverse>>> = const { RefCell::new(Vec::new()) };
}

pub fn of(name: &'static str) -> Rc<Inverse> {
    INVERSES.with_borrow_mut(|all| {
        all.iter().find(|inverse| inverse.name == name).cloned().unwrap_or_else(|| {
            let inverse = Rc::new(Inverse::new(name));
            all.push(inverse.clone());
            inverse
        })
    })
}

impl Inverse {
    fn new(name: &'static str) -> Self {
        let mut inverse = Self { name, bytes: vec![[0; 4]; 0x10000] };
        let mut sequences = Vec::new();
        // Browsers read Hong Kong's extension of Big5, but Java's Big5 does not write it.
        let first_lead = if name.eq_ignore_ascii_case("big5") { 0xa1 } else { 0x81 };
        for lead in first_lead..=0xfe {
            sequences.extend((0x40..=0xfe).map(|trail| [0, 0, lead, trail]));
        }
        sequences.extend((0x80..=0xff).map(|byte| [0, 0, 0, byte]));
        if inverse.is_gb18030() {
            sequences.extend((0..GB18030_BASIC_SEQUENCES).map(gb18030_sequence));
        }
        let mut lines = Vec::new();
        for sequence in &sequences {
            push(*sequence, &mut lines);
            lines.push(b'\n');
        }
        // Backwards, so that the first spelling of a character wins.
        for (line, sequence) in tables::decode(name, &lines).rsplit_terminator('\n').zip(sequences.into_iter().rev()) {
            let mut units = line.encode_utf16();
            if let (Some(unit @ ..0xfffd), None) = (units.next(), units.next()) {
                inverse.bytes[usize::from(unit)] = sequence;
            }
        }
        inverse
    }

    fn is_gb18030(&self) -> bool {
        self.name.eq_ignore_ascii_case("gb18030")
    }

    /// Appends the character's bytes, if the set has it.
    pub fn write(&self, character: char, out: &mut Vec<u8>) -> bool {
        let length = out.len();
        match u32::from(character) {
            code @ ..0x80 => out.push(code as u8),
            code @ 0x80..0x10000 => push(self.bytes[code as usize], out),
            code if self.is_gb18030() => push(gb18030_sequence(code - 0x10000 + GB18030_FIRST_SUPPLEMENTARY), out),
            _ => {}
        }
        out.len() > length
    }
}

fn push(sequence: [u8; 4], out: &mut Vec<u8>) {
    out.extend(sequence.into_iter().skip_while(|byte| *byte == 0));
}

fn gb18030_sequence(number: u32) -> [u8; 4] {
    [0x81 + number / 12_600, 0x30 + number / 1260 % 10, 0x81 + number / 10 % 126, 0x30 + number % 10]
        .map(|byte| byte as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inverses_agree_with_the_standard_encoders() {
        let text = "a é ß Ж 龙井 臺灣 ひらがな 한글 ½ → 🐝";
        for label in ["gbk", "gb18030", "big5", "shift_jis", "euc-kr", "euc-jp", "windows-1252", "koi8-r"] {
            let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
            for character in text.chars() {
                let (mut ours, text) = (Vec::new(), character.to_string());
                let (theirs, _, lacked) = encoding.encode(&text);
                let found = of(encoding.name()).write(character, &mut ours);
                assert_eq!(found.then_some(ours), (!lacked).then(|| theirs.to_vec()), "{character} in {label}");
            }
        }
    }
}
