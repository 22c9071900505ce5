//! The Encoding Standard's decoders, from the browser. Bundling their tables would add 190 KB to the download.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

// Declared here because web-sys has no `ignoreBOM`.
#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type TextDecoder;
    #[wasm_bindgen(constructor, catch)]
    fn new(label: &str, options: &Options) -> Result<TextDecoder, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn encoding(this: &TextDecoder) -> String;
    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;

    type Options;
    #[wasm_bindgen(js_name = Object)]
    fn empty_options() -> Options;
    #[wasm_bindgen(method, setter = ignoreBOM)]
    fn keep_byte_order_mark(this: &Options, keep: bool);
}

thread_local! {
    /// The standard has 40, so their names can be leaked.
    static DECODERS: RefCell<Vec<(&'static str, TextDecoder)>> = const { RefCell::new(Vec::new()) };
}

fn decoder(label: &str) -> Option<(&'static str, TextDecoder)> {
    let find = |name: &str| DECODERS.with_borrow(|all| all.iter().find(|(known, _)| *known == name).cloned());
    find(label).or_else(|| {
        let options = empty_options();
        options.keep_byte_order_mark(true);
        let decoder = TextDecoder::new(label, &options).ok()?;
        let name = decoder.encoding().to_ascii_uppercase();
        find(&name).or_else(|| {
            let entry = (&*name.leak(), decoder);
            DECODERS.with_borrow_mut(|all| all.push(entry.clone()));
            Some(entry)
        })
    })
}

/// In capitals.
pub fn standard_name(label: &str) -> Option<&'static str> {
    Some(decoder(label)?.0)
}

pub fn decode(name: &'static str, bytes: &[u8]) -> String {
    let (_, decoder) = decoder(name).expect("a standard name is also a label");
    decoder.decode(bytes)
}
