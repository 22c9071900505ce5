//! Makes sense of what a class says of itself: which kind of function it is, and its types.

use skep_error::{Error, Result, Text, text};
use skep_functions::scripts::{Class, DECLARATION_MEMBERS, Kind, ScriptFile, simple_name};
use skep_types::{Column, Field, HiveType};

use super::function_task;

const AGGREGATE_METHODS: [&str; 4] = ["iterate", "terminatePartial", "merge", "terminate"];

fn strings(list: &Column) -> Option<Vec<String>> {
    let lists = list.lists();
    let text = |at| String::from_utf8_lossy(lists.items.strings().get(at)).into_owned();
    (!list.is_null(0)).then(|| lists.ranges.get(0).map(text).collect())
}

/// `declared` is one row of [`DECLARATION_MEMBERS`], each NULL if the class leaves it out.
pub fn read(name: &str, file: &ScriptFile, declared: &Column) -> Result<Class> {
    let [methods, parameters, returns, columns, partial, deterministic, description]: [_; DECLARATION_MEMBERS.len()] =
        std::array::from_fn(|at| strings(&declared.members()[at]));
    let fault = |problem: &str, hint: Text| {
        function_task(format!("{}: class {} {problem}", file.name, simple_name(name))).with_hint(hint)
    };
    let parse = |text: &String| {
        parse_type(text).ok_or_else(|| {
            let hint = text!(
                "Write a type as in CREATE TABLE, in quotes: 'int', 'decimal(10,2)', 'array<string>'.",
                "类型的写法与 CREATE TABLE 中相同，并加上引号：'int'、'decimal(10,2)'、'array<string>'。"
            );
            fault(&format!("names a type that Hive does not have: {text}"), hint)
        })
    };
    let single = |texts: Option<Vec<String>>| texts.map(|texts| parse(&texts.join(","))).transpose();
    let lacks = |member: &str, example: &str| {
        let line = format!("static {member} = {example};");
        fault(
            &format!("does not declare its type in `{member}`"),
            text!("Add a line like: {line}", "请在类中加上一行，例如：{line}"),
        )
    };
    let methods = methods.unwrap_or_default();
    let has = |method: &str| methods.iter().any(|known| known == method);
    let result = || single(returns.clone())?.ok_or_else(|| lacks("returns", "'string'"));

    let (kind, returns) = if has("evaluate") {
        (Kind::Scalar, result()?)
    } else if has("process") {
        // Names and types in turn.
        let pairs = columns.filter(|pairs| pairs.len() > 1 && pairs.len() % 2 == 0);
        let pairs = pairs.ok_or_else(|| lacks("columns", "{ word: 'string', position: 'int' }"))?;
        let fields = pairs.chunks(2).map(|pair| Ok(Field::new(&pair[0], parse(&pair[1])?)));
        (Kind::Table { closes: has("close") }, HiveType::Struct(fields.collect::<Result<_, Error>>()?))
    } else if AGGREGATE_METHODS.into_iter().any(has) {
        if let Some(missing) = AGGREGATE_METHODS.into_iter().find(|method| !has(method)) {
            return Err(fault(&format!("has no method {missing}"), shapes()));
        }
        let returns = result()?;
        (Kind::Aggregate { partial: single(partial)?.unwrap_or_else(|| returns.clone()) }, returns)
    } else {
        return Err(fault("does not implement UDF, UDAF or UDTF", shapes()));
    };
    Ok(Class {
        name: name.into(),
        kind,
        parameters: parameters.map(|types| types.iter().map(parse).collect()).transpose()?,
        returns,
        is_deterministic: deterministic.is_none_or(|words| words != ["false"]),
        description: description.map(|lines| lines.join("\n")),
    })
}

/// No column can be an interval, but a function's argument or result can.
fn parse_type(text: &str) -> Option<HiveType> {
    let interval =
        [HiveType::IntervalYearMonth, HiveType::IntervalDayTime].into_iter().find(|ty| ty.to_string() == text);
    interval.or_else(|| skep_parser::parse_type(text).ok())
}

fn shapes() -> Text {
    text!(
        "A UDF has the method evaluate, and a UDTF has process. A UDAF has iterate, terminatePartial, merge and terminate.",
        "UDF 要有 evaluate 方法，UDTF 要有 process 方法；UDAF 要有 iterate、terminatePartial、merge 和 terminate 四个方法。"
    )
}
