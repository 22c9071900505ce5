//! Reading values out of XML text with XPath 1.0. As in Hive, namespaces are ignored.

mod evaluate;
mod library;
mod syntax;

use roxmltree::{Document, ParsingOptions};
use skep_error::{Error, Result};
use skep_types::HiveType::{self, String};
use skep_types::cast::wrap_integer;

use crate::rows::{Compiled, Row, append};
use crate::{Binder, Call, Function, Scalar};
use evaluate::{Focus, Value};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["xpath"],
        usage: "xpath(xml, path)",
        help: [
            "An array of the text nodes and attributes that an XPath selects.",
            "XPath 选中的所有文本节点和属性值，返回数组。",
        ],
        examples: &[("xpath('<menu><tea>green</tea><tea>red</tea></menu>', '//tea/text()')", r#"["green","red"]"#)],
        binder: Binder::Scalar(xpath),
    },
    Function {
        names: &["xpath_string"],
        usage: "xpath_string(xml, path)",
        help: ["The text of the first node that an XPath selects.", "XPath 选中的第一个节点的文本。"],
        examples: &[(r#"xpath_string('<menu><tea id="2">red</tea></menu>', 'menu/tea[@id = 2]')"#, "red")],
        binder: Binder::Scalar(xpath_string),
    },
    Function {
        names: &["xpath_boolean"],
        usage: "xpath_boolean(xml, path)",
        help: ["Whether an XPath is true or selects anything.", "XPath 是否为真或是否选中了节点。"],
        examples: &[("xpath_boolean('<menu><tea/></menu>', 'menu/milk')", "false")],
        binder: Binder::Scalar(xpath_boolean),
    },
    Function {
        names: &["xpath_double", "xpath_number"],
        usage: "xpath_double(xml, path)",
        help: [
            "The value of an XPath as a double; NaN if it is not a number.",
            "XPath 的值，返回 double；不是数字时为 NaN。",
        ],
        examples: &[("xpath_double('<a><b>1.5</b><b>2</b></a>', 'sum(a/b)')", "3.5")],
        binder: Binder::Scalar(|call| number(call, "Double", HiveType::Double, |number| number)),
    },
    Function {
        names: &["xpath_float"],
        usage: "xpath_float(xml, path)",
        help: [
            "The value of an XPath as a float; NaN if it is not a number.",
            "XPath 的值，返回 float；不是数字时为 NaN。",
        ],
        examples: &[("xpath_float('<a>1</a>', 'a div 3')", "0.33333334")],
        binder: Binder::Scalar(|call| number(call, "Float", HiveType::Float, |number| f64::from(number as f32))),
    },
    Function {
        names: &["xpath_long"],
        usage: "xpath_long(xml, path)",
        help: [
            "The value of an XPath as a bigint; 0 if it is not a number.",
            "XPath 的值，返回 bigint；不是数字时为 0。",
        ],
        examples: &[("xpath_long('<a>3000000000</a>', 'a')", "3000000000")],
        binder: Binder::Scalar(|call| number(call, "Long", HiveType::BigInt, |number| number as i64)),
    },
    Function {
        names: &["xpath_int"],
        usage: "xpath_int(xml, path)",
        help: ["The value of an XPath as an int; 0 if it is not a number.", "XPath 的值，返回 int；不是数字时为 0。"],
        examples: &[("xpath_int('<a><b/><b/></a>', 'count(//b)')", "2")],
        binder: Binder::Scalar(|call| number(call, "Integer", HiveType::Int, |number| i64::from(number as i32))),
    },
    Function {
        names: &["xpath_short"],
        usage: "xpath_short(xml, path)",
        help: [
            "The value of an XPath as a smallint; 0 if it is not a number.",
            "XPath 的值，返回 smallint；不是数字时为 0。",
        ],
        examples: &[(r#"xpath_short('<a n="7"/>', 'a/@n')"#, "7")],
        binder: Binder::Scalar(|call| {
            number(call, "Short", HiveType::SmallInt, |number| wrap_integer(i64::from(number as i32), 48))
        }),
    },
];

type Paths = Compiled<Option<syntax::Expr>>;

/// What `read` makes of the row's path in the row's XML; `None` if the XML is empty or the path is malformed.
fn query<T>(row: Row, paths: &mut Paths, read: &mut dyn FnMut(Value) -> Option<T>) -> Result<Option<T>> {
    let xml = row.text(0);
    let Some(path) = paths.get(row.bytes(1), || Ok(syntax::parse(&row.text(1))))?.as_ref().filter(|_| !xml.is_empty())
    else {
        return Ok(None);
    };
    let document = Document::parse_with_options(&xml, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() })
        .map_err(|error| Error::runtime(format!("Error loading expression '{}': {error}", row.text(1))))?;
    let outcome = Focus::root(&document).evaluate(path).and_then(read);
    outcome.map(Some).ok_or_else(|| Error::runtime(format!("Invalid expression '{}'", row.text(1))))
}

fn parameters(call: &Call, kind: &str) -> Result<Vec<HiveType>> {
    call.overload(&format!("xml.UDFXPath{kind}"), &[&[String, String]])
}

fn xpath(call: &Call) -> Result<Scalar> {
    if call.count() != 2 {
        return Err(call.wrong_arguments("Invalid number of arguments."));
    }
    call.expect_all_primitive()?;
    let mut paths = Paths::new();
    Ok(Scalar::listing([String, String], move |row, items| {
        query(row, &mut paths, &mut |value| {
            value
                .into_nodes()?
                .iter()
                .filter_map(|node| node.own_text())
                .for_each(|text| items.push(Some(text.as_bytes())));
            Some(())
        })?;
        Ok(Some(()))
    }))
}

fn xpath_string(call: &Call) -> Result<Scalar> {
    let mut paths = Paths::new();
    Ok(Scalar::writing(parameters(call, "String")?, String, move |row, out| {
        query(row, &mut paths, &mut |value| Some(append(out, value.text())))?.transpose()
    }))
}

fn xpath_boolean(call: &Call) -> Result<Scalar> {
    let mut paths = Paths::new();
    Ok(Scalar::by_row(parameters(call, "Boolean")?, HiveType::Boolean, move |row| {
        query(row, &mut paths, &mut |value| Some(value.boolean()))
    }))
}

fn number<T: Default + 'static>(call: &Call, kind: &str, returns: HiveType, convert: fn(f64) -> T) -> Result<Scalar>
where
    skep_types::Column: From<Vec<T>>,
{
    let mut paths = Paths::new();
    Ok(Scalar::by_row(parameters(call, kind)?, returns, move |row| {
        Ok(query(row, &mut paths, &mut |value| Some(value.number()))?.map(convert))
    }))
}
