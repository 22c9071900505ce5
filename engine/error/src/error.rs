//! The one error type of the engine.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Language, Position, Span, Text};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// How the first line begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    /// `FAILED: ParseException`
    Parse,
    /// `FAILED: SemanticException`
    Semantic,
    /// `FAILED:` and the simple name of another Java exception.
    Exception(String),
    /// `FAILED: Execution Error, return code N from org.apache.hadoop.hive.ql.exec.TASK.`
    Execution {
        task: String,
        return_code: i32,
    },
    /// `Failed with exception java.io.IOException:`, from a query that runs no job.
    Fetch,
    /// No prefix: a complaint of `dfs`, SET or the command line.
    Command,
    /// Hive would do it and Skep does not.
    Unsupported,
    /// Storage, a worker or a limit of Skep's own failed the statement.
    System,
    Cancelled,
}

/// Hive writes a position in several ways, or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Placement {
    Before,
    Near,
    ExcerptOnly,
}

/// Boxed, to keep `Result` small in hot loops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Details {
    class: Class,
    code: Option<u32>,
    message: String,
    place: Option<(Span, Placement)>,
    hint: Option<Text>,
}

impl Error {
    pub fn new(class: Class, message: impl Into<String>) -> Self {
        Self(Box::new(Details { class, code: None, message: message.into(), place: None, hint: None }))
    }

    pub fn parse(span: Span, message: impl Into<String>) -> Self {
        Self::new(Class::Parse, message).at(span)
    }

    /// A `SemanticException` for which Hive has no code.
    pub fn semantic(message: impl Into<String>) -> Self {
        Self::new(Class::Semantic, message)
    }

    /// A `SemanticException [Error code]`.
    pub fn coded(code: u32, message: impl Into<String>) -> Self {
        Self::semantic(message).with_code(code)
    }

    pub fn exception(name: &str, message: impl Into<String>) -> Self {
        Self::new(Class::Exception(name.into()), message)
    }

    /// A failure of one of Hive's tasks, such as `DDLTask` or `mr.MapRedTask`.
    pub fn execution(task: &str, return_code: i32, message: impl Into<String>) -> Self {
        Self::new(Class::Execution { task: task.into(), return_code }, message)
    }

    /// A failure while rows are being processed.
    pub fn runtime(message: impl Into<String>) -> Self {
        Self::execution("mr.MapRedTask", 2, message)
    }

    pub fn command(message: impl Into<String>) -> Self {
        Self::new(Class::Command, message)
    }

    /// `what` is a noun phrase, such as "STORED BY".
    pub fn unsupported(what: impl fmt::Display) -> Self {
        Self::new(Class::Unsupported, format!("Skep does not support {what}"))
    }

    pub fn system(message: impl Into<String>) -> Self {
        Self::new(Class::System, message)
    }

    pub fn cancelled() -> Self {
        Self::new(Class::Cancelled, "Query was cancelled")
    }

    pub fn with_class(mut self, class: Class) -> Self {
        self.0.class = class;
        self
    }

    pub fn with_code(mut self, code: u32) -> Self {
        self.0.code = Some(code);
        self
    }

    /// Says the cause or the fix.
    pub fn with_hint(mut self, hint: impl Into<Option<Text>>) -> Self {
        self.0.hint = hint.into();
        self
    }

    /// Puts `Line 1:7` before the message.
    pub fn at(self, span: Span) -> Self {
        self.placed(span, Placement::Before)
    }

    /// Puts `1:7` before the message, and `. Error encountered near token 'x'` after it.
    pub fn near(self, token: Span) -> Self {
        self.placed(token, Placement::Near)
    }

    /// Gives a position to an error that has none, and leaves Hive's line as it is.
    pub fn about(self, span: Span) -> Self {
        if self.0.place.is_some() { self } else { self.placed(span, Placement::ExcerptOnly) }
    }

    fn placed(mut self, span: Span, placement: Placement) -> Self {
        self.0.place = Some((span, placement));
        self
    }

    pub fn class(&self) -> &Class {
        &self.0.class
    }

    pub fn code(&self) -> Option<u32> {
        self.0.code
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn span(&self) -> Option<Span> {
        self.0.place.map(|(span, _)| span)
    }

    pub fn hint(&self) -> Option<&Text> {
        self.0.hint.as_ref()
    }

    /// The line that Hive prints, for an error in the statement `source`.
    pub fn hive_line(&self, source: &str) -> String {
        let Details { class, code, message, place, .. } = &*self.0;
        let body = match *place {
            Some((span, Placement::Before)) => {
                let Position { line, column } = span.position(source);
                format!("{} {line}:{column} {message}", if *class == Class::Parse { "line" } else { "Line" })
            }
            Some((span, Placement::Near)) => {
                let Position { line, column } = span.position(source);
                format!("{line}:{column} {message}. Error encountered near token '{}'", span.text(source))
            }
            _ => message.clone(),
        };
        let code = code.map(|code| format!("[Error {code}]: ")).unwrap_or_default();
        match class {
            Class::Parse => format!("FAILED: ParseException {code}{body}"),
            Class::Semantic => format!("FAILED: SemanticException {code}{body}"),
            Class::Exception(name) => format!("FAILED: {name} {code}{body}"),
            Class::Execution { task, return_code } => {
                let stop = if body.is_empty() { "" } else { ". " };
                let task = format!("org.apache.hadoop.hive.ql.exec.{task}");
                format!("FAILED: Execution Error, return code {return_code} from {task}{stop}{code}{body}")
            }
            Class::Fetch => format!("Failed with exception java.io.IOException:{body}"),
            Class::Command => body,
            Class::Unsupported | Class::System | Class::Cancelled => format!("FAILED: {body}"),
        }
    }

    /// Hive's line, then the place in `source` and the hint.
    pub fn report(&self, source: &str, language: Language) -> String {
        let excerpt = self.span().map(|span| span.excerpt(source));
        let hint = self.hint().map(|hint| hint.get(language).to_owned());
        [Some(self.hive_line(source)), excerpt, hint].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text;

    #[test]
    fn a_report_points_past_chinese_text() {
        let source = "select 1,\n'茶' from plants";
        let start = source.find("plants").unwrap();
        let error = Error::coded(10001, "Table not found 'plants'")
            .at(Span::new(start, source.len()))
            .with_hint(text!("Did you mean {}?", "是不是 {}？", "plant"));
        let expected = [
            "FAILED: SemanticException [Error 10001]: Line 2:9 Table not found 'plants'",
            "  2 | '茶' from plants",
            "    |           ^^^^^^",
            "是不是 plant？",
        ];
        assert_eq!(error.report(source, Language::Zh), expected.join("\n"));
    }
}
