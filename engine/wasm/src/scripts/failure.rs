//! A script's failure as an error, with its file, its line and advice.

use skep_error::{Error, Text, text};
use skep_functions::scripts::{Script, simple_name};
use wasm_bindgen::JsValue;

use crate::js::field;

pub struct Failure {
    pub message: String,
    /// From 1.
    pub line: Option<usize>,
    pub method: Option<String>,
    /// The method with the values of the row.
    pub call: Option<String>,
}

impl Failure {
    /// From a `ScriptFailure` of www/scripts/script.ts.
    pub fn read(reported: &JsValue) -> Self {
        let text = |name| field(reported, name).as_string();
        let line = field(reported, "line").as_f64().map(|line| line as usize);
        Self { message: text("message").unwrap_or_default(), line, method: text("method"), call: text("call") }
    }

    pub fn in_script(self, script: &Script) -> Error {
        let line = self.line.or_else(|| self.line_of_method(script));
        let place = line.map(|line| format!(":{line}")).unwrap_or_default();
        let excerpt = line.and_then(|line| {
            let code: String = script.file.source.lines().nth(line.checked_sub(1)?)?.chars().take(160).collect();
            Some(text!("  {line} | {code}", "  {line} | {code}"))
        });
        let call = self.call.as_ref().map(|call| text!("It was called as {call}.", "出错时的调用是 {call}。"));
        let join = |above: Text, below: Text| Text { en: above.en + "\n" + &below.en, zh: above.zh + "\n" + &below.zh };
        let hint = [excerpt, call, self.advice()].into_iter().flatten().reduce(join);
        Error::runtime(format!("{}{place}: {}", script.file.name, self.message)).with_hint(hint)
    }

    /// A method that has returned leaves no trace of where it did.
    fn line_of_method(&self, script: &Script) -> Option<usize> {
        let (class, method) = (format!("class {}", simple_name(&script.class()?.name)), self.method.as_ref()?);
        let opens = |code: &str| code.split(method).skip(1).any(|rest| rest.trim_start().starts_with(['(', '=']));
        let mut lines = (1..).zip(script.file.source.lines()).skip_while(|(_, code)| !code.contains(&class));
        lines.find(|(_, code)| opens(code)).map(|(line, _)| line)
    }

    /// Browsers word these in their own ways.
    fn advice(&self) -> Option<Text> {
        let says = |words: &[&str]| words.iter().any(|words| self.message.contains(words));
        Some(if says(&["not of type bigint"]) {
            text!(
                "A bigint is a whole number. Past 2^53 a number loses digits, so compute with BigInt(x).",
                "bigint 必须是整数。超过 2^53 的 number 会丢失精度，请用 BigInt(x) 计算。"
            )
        } else if says(&["not of type"]) {
            text!(
                "Convert the value, or change the type that the class declares.",
                "请转换这个值，或者修改类中声明的类型。"
            )
        } else if says(&["of null", "is null"]) {
            text!(
                "NULL arrives as null. Test for it first: if (x === null) return null;",
                "NULL 传入后是 null，请先判断：if (x === null) return null;"
            )
        } else if says(&["mix BigInt", "convert BigInt", "convert a BigInt"]) {
            text!(
                "A bigint arrives as a number, or past 2^53 as a BigInt. BigInt(x) takes either.",
                "bigint 传入后是 number，超过 2^53 时是 BigInt。可用 BigInt(x) 统一转换。"
            )
        } else if says(&["'export'", "export declarations", "import statement", "import declarations"]) {
            text!("A script is not a module. Leave out import and export.", "脚本不是模块，请去掉 import 和 export。")
        } else if says(&["UDF is not defined", "UDAF is not defined", "UDTF is not defined"]) {
            text!("Leave out `extends`. The methods say what kind it is.", "不需要 `extends`，函数的种类由方法名决定。")
        } else {
            return None;
        })
    }
}
