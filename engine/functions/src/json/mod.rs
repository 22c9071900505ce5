//! Reading values out of JSON text.

mod document;
mod path;

use skep_error::Result;
use skep_types::HiveType::String;

use crate::rows::Compiled;
use crate::tables::tuple;
use crate::{Binder, Call, Function, Scalar, Table};
use document::{Document, Tape};
use path::{Path, Selection};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["get_json_object"],
        usage: "get_json_object(json, path)",
        help: [
            "The part of the JSON at a path such as '$.a[0].b', as text. Keys in the path must be ASCII.",
            "取 JSON 中某个路径（如 '$.a[0].b'）上的内容，返回字符串；路径里的键不能是中文。",
        ],
        examples: &[(r#"get_json_object('{"tea": {"sizes": [250, 500]}}', '$.tea.sizes[1]')"#, "500")],
        binder: Binder::Scalar(get_json_object),
    },
    Function {
        names: &["json_tuple"],
        usage: "json_tuple(json, key, ...)",
        help: ["One row with a column for each top-level key.", "一次取出多个顶层键的值，生成一行多列。"],
        examples: &[(r#"json_tuple('{"名称": "tea", "price": 3}', '名称', 'price')"#, "tea\t3")],
        binder: Binder::Table(json_tuple),
    },
];

fn get_json_object(call: &Call) -> Result<Scalar> {
    let (mut path, mut tape, mut selection) = (Compiled::new(), Tape::default(), Selection::default());
    Ok(Scalar::writing(call.overload("UDFJson", &[&[String, String]])?, String, move |row, out| {
        let path = path.get(row.bytes(1), || Ok(Path::parse(row.bytes(1))))?.as_ref();
        Ok(path.and_then(|path| path.extract(&Document::parse(row.bytes(0), &mut tape)?, &mut selection, out)))
    }))
}

fn json_tuple(call: &Call) -> Result<Table> {
    let (mut tape, mut text) = (Tape::default(), Vec::new());
    tuple(call, "the json string and a path expression", move |row, items| {
        let document = Document::parse(row.bytes(0), &mut tape)?;
        for at in 1..row.columns.len() {
            text.clear();
            let member = document.member(Document::ROOT, row.bytes(at)).filter(|_| !row.is_null(at));
            items.push(member.and_then(|node| document.write_bare(node, &mut text)).map(|()| &text[..]));
        }
        Some(())
    })
}
