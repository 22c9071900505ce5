//! `iconv` and `dos2unix`, for files that were saved on Windows.

use skep_error::Result;
use skep_java::Charset;

use crate::{Filter, Options, misuse};

pub(crate) fn iconv(arguments: &[String]) -> Result<Filter> {
    let options = Options::parse("f,from-code: t,to-code: c", arguments)?;
    let [from, to] = ["f", "t"].map(|flag| {
        let name = options.value(flag).unwrap_or("UTF-8".into());
        Charset::named(&name).ok_or_else(|| misuse(format!("conversion from or to `{name}' is not supported")))
    });
    let (from, to, drops_invalid) = (from?, to?, options.has("c"));
    Filter::new(options.operands, move |inputs, out| {
        for input in inputs {
            let (mut text, is_malformed) = from.decode(input.bytes);
            if is_malformed && !drops_invalid {
                let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
                return Err(misuse(format!("illegal input sequence on line {line}")));
            }
            if is_malformed {
                text = text.replace('\u{fffd}', "").into();
            }
            if to.encode(&text, out) {
                return Err(misuse("cannot convert: the text has characters that the new encoding lacks"));
            }
        }
        Ok(0)
    })
}

pub(crate) fn dos2unix(arguments: &[String]) -> Result<Filter> {
    let files = Options::parse("q", arguments)?.operands;
    let in_place = !files.is_empty();
    let filter = Filter::new(files, |inputs, out| {
        for input in inputs {
            let bytes = input.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input.bytes);
            if bytes.contains(&0) {
                return Err(misuse("this is a binary or UTF-16 file; convert it with iconv first"));
            }
            for line in bytes.split_inclusive(|&byte| byte == b'\n') {
                match line.strip_suffix(b"\r\n") {
                    Some(text) => crate::put_line(text, out),
                    None => out.extend_from_slice(line),
                }
            }
        }
        Ok(0)
    });
    Ok(Filter { in_place, ..filter? })
}
