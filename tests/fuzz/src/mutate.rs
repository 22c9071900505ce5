//! Damages an input: text by its words, so that much of it still parses, and anything else by its bytes.

use fastrand::Rng;

const NUMBERS: &str = "0 1 2 -1 7 38 39 64 127 128 255 256 32767 65535 65536 1000000 2147483647 2147483648 -2147483648 \
    4294967295 4294967296 9223372036854775807 -9223372036854775808 18446744073709551616 0.5 -0.0 1e308 1e-320 1e400 \
    99999999999999999999999999999999999999 0.00000000000000000000000000000000000001";
const STRINGS: [&str; 24] = [
    "",
    " ",
    "茶",
    "😀é",
    "\\0",
    "\\\\",
    "%",
    "%999d%s",
    "..",
    "../..",
    "/",
    "*",
    "(",
    "(a*)*\\\\1",
    "$9",
    "${",
    "0000-00-00",
    "0000-01-01 00:00:00",
    "9999-12-31 23:59:59.999999999",
    "-2147483648-11",
    "NaN",
    "-1",
    "9223372036854775807",
    "__HIVE_DEFAULT_PARTITION__",
];
const NOISE: [&str; 24] = [
    "(", ")", ",", ";", "'", "\"", "`", "\\", "\n", "\r", "\t", "\0", "\u{feff}", "茶", "$", "{", "}", "[", "]", "*",
    "--", " null ", " not ", "-",
];
const BYTES: [u8; 6] = [0, 1, 0x7f, 0x80, 0xfe, 0xff];

/// `donors` are other inputs of the same kind, and lend their parts.
pub fn mutate(input: &[u8], donors: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
    let mut bytes = input.to_vec();
    for _ in 0..[1, 1, 1, 2, 2, 4][random.usize(..6)] {
        let donor = random.choice(donors).map_or(input, Vec::as_slice);
        match (str::from_utf8(&bytes), str::from_utf8(donor)) {
            (Ok(text), Ok(donor)) if !text.is_empty() && !donor.is_empty() && random.u8(..20) > 0 => {
                bytes = with_other_words(text, donor, random).into_bytes();
            }
            _ => change_bytes(&mut bytes, random),
        }
    }
    bytes
}

fn change_bytes(bytes: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(..=bytes.len());
    let run = start..bytes.len().min(start + random.usize(1..=8));
    match random.u8(..8) {
        0 => bytes.truncate(start),
        1 => drop(bytes.drain(run)),
        2 => bytes.insert(start, random.u8(..)),
        3 => bytes[run].fill(BYTES[random.usize(..BYTES.len())]),
        4 | 5 => bytes[run].iter_mut().take(1).for_each(|byte| *byte ^= 1 << random.u8(..8)),
        _ => bytes[run].iter_mut().take(1).for_each(|byte| *byte = random.u8(..)),
    }
}

#[derive(PartialEq)]
enum Kind {
    Number,
    Quoted,
    Name,
    Other,
}

fn kind(word: &str) -> Kind {
    match word.as_bytes() {
        [b'0'..=b'9', ..] => Kind::Number,
        [b'\'', .., b'\''] => Kind::Quoted,
        [first, ..] if first.is_ascii_alphabetic() => Kind::Name,
        _ => Kind::Other,
    }
}

/// Names, numbers, strings in single quotes, and each other character.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = match text.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_') {
            _ if first == '\'' => text[1..].find(['\'', '\n']).map_or(1, |end| end + 2),
            Some(0) => first.len_utf8(),
            length => length.unwrap_or(text.len()),
        };
        words.push(&text[..length]);
        text = &text[length..];
    }
    words
}

fn with_other_words(text: &str, donor: &str, random: &mut Rng) -> String {
    let (mut own, lent) = (words(text), words(donor));
    // The later of two places, since a script's first statements only prepare for its last.
    let place = |count: usize, random: &mut Rng| random.usize(..count).max(random.usize(..count));
    let run = |count: usize, random: &mut Rng| {
        let start = place(count, random);
        start..count.min(start + random.usize(1..12))
    };
    let find = |words: &[&str], wanted: &Kind, random: &mut Rng| {
        let found: Vec<_> = (0..words.len()).filter(|&at| kind(words[at]) == *wanted).collect();
        (!found.is_empty()).then(|| found[place(found.len(), random)])
    };
    let (at, string) = (place(own.len(), random), format!("'{}'", STRINGS[random.usize(..STRINGS.len())]));
    let number = random.choice(NUMBERS.split(' ').collect::<Vec<_>>()).unwrap();
    let replace = |wanted: Kind, word: Option<&str>, random: &mut Rng| {
        let at = find(&own, &wanted, random).unwrap_or(at);
        let source = if random.bool() { &own } else { &lent };
        let word = word.or(find(source, &wanted, random).map(|at| source[at])).unwrap_or("null");
        [&own[..at].concat(), word, &own[at + 1..].concat()].concat()
    };
    match random.u8(..16) {
        0..=2 => return replace(Kind::Number, Some(number), random),
        3 | 4 => return replace(Kind::Quoted, Some(&string), random),
        5 => return replace(Kind::Quoted, None, random),
        6 => return replace(if random.bool() { Kind::Quoted } else { Kind::Number }, Some("null"), random),
        7..=10 => return replace(Kind::Name, None, random),
        11 => own.insert(at, NOISE[random.usize(..NOISE.len())]),
        12 => drop(own.drain(run(own.len(), random))),
        13 => {
            let repeated = run(own.len(), random);
            own.splice(repeated.start..repeated.start, own[repeated].repeat([1, 1, 3, 300][random.usize(..4)]));
        }
        _ => drop(own.splice(at..at + random.usize(..2), lent[run(lent.len(), random)].iter().copied())),
    }
    own.concat()
}
