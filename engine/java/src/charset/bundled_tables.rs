//! The Encoding Standard's decoders, from `encoding_rs`.

use encoding_rs::Encoding;

pub fn standard_name(label: &str) -> Option<&'static str> {
    Some(Encoding::for_label_no_replacement(label.as_bytes())?.name())
}

pub fn decode(name: &'static str, bytes: &[u8]) -> String {
    let encoding = Encoding::for_label(name.as_bytes()).expect("a standard name is also a label");
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}
