//! Which statements have a result set, what it holds, and what is logged on the way.

use skep_driver::{Event, Output, notice_line};
use skep_error::Language;
use skep_parser::Command;
use skep_parser::ast::{Authorization, Ddl, Describe, Show, Statement};
use skep_settings::{Settings, keys};
use skep_types::{Batch, Column, HiveType, Value};

/// What is known of a statement before it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// It has a result set, and changes nothing.
    Rows,
    /// The same, of a list of columns.
    Description,
    /// The same, of SHOW GRANT and its like.
    Grants,
    /// It has a result set, and may change files.
    Dfs,
    /// It changes the session alone, or is bound to fail.
    Session,
    Change,
}

impl Nature {
    pub fn of(statement: &str, settings: &Settings) -> Self {
        let Ok(statement) = settings.substitute(statement) else { return Self::Session };
        match Command::recognize(&skep_parser::strip_comments(&statement)) {
            Command::Sql => skep_parser::parse(&statement).map_or(Self::Session, |parsed| Self::of_sql(&parsed)),
            // Of those without `=`, only SET TIME ZONE has several words.
            Command::Set(text) if !text.contains(['=', ' ']) => Self::Rows,
            Command::List(_) => Self::Rows,
            Command::Dfs(_) => Self::Dfs,
            _ => Self::Session,
        }
    }

    fn of_sql(statement: &Statement) -> Self {
        match statement {
            Statement::Query(_) | Statement::Explain(_) => Self::Rows,
            Statement::Ddl(ddl) => match **ddl {
                Ddl::Describe(Describe::Table { .. }) | Ddl::Show(Show::Columns { .. }) => Self::Description,
                Ddl::Describe(_) | Ddl::Show(_) => Self::Rows,
                Ddl::Use(_) => Self::Session,
                _ => Self::Change,
            },
            Statement::Authorization(command) => match **command {
                Authorization::ShowRoles | Authorization::ShowCurrentRoles => Self::Rows,
                Authorization::ShowGrant { .. }
                | Authorization::ShowRoleGrant(_)
                | Authorization::ShowPrincipals(_) => Self::Grants,
                _ => Self::Change,
            },
            _ => Self::Change,
        }
    }

    pub fn has_result(self) -> bool {
        !matches!(self, Self::Session | Self::Change)
    }

    pub fn writes(self) -> bool {
        matches!(self, Self::Dfs | Self::Change)
    }

    /// The result set of a statement that has given `output`.
    pub fn result(self, output: Output) -> Option<Output> {
        let mut result = Output::rows(output.columns, output.batches);
        match self {
            Self::Session | Self::Change => return None,
            Self::Description => result.batches.iter_mut().for_each(unpad),
            Self::Grants => type_grants(&mut result),
            Self::Rows | Self::Dfs => {}
        }
        Some(result)
    }
}

/// Only the console pads the list of columns, and gives each line of a comment a row. The details below the list are
/// the same for everyone.
fn unpad(batch: &mut Batch) {
    let (mut rows, mut is_listed) = (Vec::<Vec<Option<Vec<u8>>>>::new(), true);
    for row in 0..batch.rows {
        is_listed &= !batch.columns[0].strings().get(row).starts_with(b"# Detailed");
        let cell = |column: &Column| {
            let text = column.strings().get(row);
            (!column.is_null(row)).then(|| if is_listed { text.trim_ascii_end() } else { text }.to_vec())
        };
        let cells: Vec<_> = batch.columns.iter().map(cell).collect();
        match (&cells[..], rows.last_mut().map(|last| &mut last[..])) {
            ([Some(name), Some(_), Some(line)], Some([.., Some(comment)])) if is_listed && name.is_empty() => {
                comment.extend(b"\\n".iter().chain(line));
            }
            _ => rows.push(cells),
        }
    }
    let column = |at: usize| rows.iter().map(|cells| cells[at].as_deref()).collect();
    *batch = Batch::new((0..batch.columns.len()).map(column).collect(), rows.len());
}

/// The only listings whose columns are not all strings.
fn type_grants(Output { columns, batches, .. }: &mut Output) {
    for (at, field) in columns.iter_mut().enumerate() {
        field.ty = match field.name.as_str() {
            "grant_option" => HiveType::Boolean,
            "grant_time" => HiveType::BigInt,
            _ => continue,
        };
        let read = |text: &str| text.parse().map(Value::Boolean).ok().or_else(|| text.parse().map(Value::long).ok());
        for batch in batches.iter_mut() {
            let value = |row| read(&batch.columns[at].value(row).as_text()?);
            let values: Vec<_> = (0..batch.rows).map(|row| value(row).unwrap_or(Value::Null)).collect();
            batch.columns[at] = Column::from_values(&field.ty, &values);
        }
    }
}

pub fn is_logged(settings: &Settings) -> bool {
    settings.get(keys::OPERATION_LOG) && !settings.is(keys::OPERATION_LOG_LEVEL, "none")
}

/// The line of the operation's log for `event`, if it has one. The client reports the time itself.
pub fn log_line(event: Event, language: Language) -> Option<String> {
    match event {
        Event::Log(line) | Event::Complaint(line) if !line.starts_with("Time taken:") => {
            Some(format!("INFO  : {line}"))
        }
        Event::Notice(notice) => Some(format!("WARN  : {}", notice_line(notice, language))),
        _ => None,
    }
}
