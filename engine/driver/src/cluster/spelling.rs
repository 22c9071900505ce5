//! Writes users' names, values and queries so that they stay text in a script that Beeline reads.
//!
//! Beeline cuts a script into statements and comments before Hive parses it, knows nothing of backticks, and runs a
//! line that begins with `!`. So nothing of the user's may hold a line end, `;`, `--` or `${`, or upset its count of quotes.

use skep_error::{Error, Result, text};
use skep_metastore::Table;
use skep_parser::quote::{self, Token};
use skep_types::HiveType;

pub fn literal(value: &str) -> String {
    let quoted = quote::literal(value).replace("--", "-\\055");
    // Beeline would take the closing quote for an escaped one.
    if value.ends_with('\\') { format!("{}134'", &quoted[..quoted.len() - 2]) } else { quoted }
}

/// Always in backticks, since each version of Hive reserves more words.
pub fn name(name: &str) -> Result<String> {
    check_name(name).map(|()| format!("`{}`", name.replace('`', "``")))
}

/// A name has no escapes.
fn check_name(name: &str) -> Result<()> {
    let is_special = |letter: char| letter.is_control() || ";'\"\\".contains(letter);
    if !name.contains(is_special) && !name.contains("--") && !name.contains("${") {
        return Ok(());
    }
    Err(Error::command(format!("a script for Beeline cannot hold the name {}", quote::literal(name))).with_hint(text!(
        "Choose a name without ; ' \" \\ -- ${{ or control characters. ALTER TABLE .. CHANGE renames a column.",
        "请改用不含 ; ' \" \\ -- ${{ 和控制字符的名称。可用 ALTER TABLE .. CHANGE 修改列名。"
    )))
}

pub fn table_name(table: &Table) -> Result<String> {
    Ok(format!("{}.{}", name(&table.database)?, name(&table.name)?))
}

pub fn list<T>(items: impl IntoIterator<Item = T>, spell: impl FnMut(T) -> Result<String>) -> Result<String> {
    Ok(items.into_iter().map(spell).collect::<Result<Vec<_>>>()?.join(", "))
}

pub fn names(names: &[String]) -> Result<String> {
    list(names, |one| name(one))
}

pub fn hive_type(ty: &HiveType) -> Result<String> {
    Ok(match ty {
        HiveType::Array(item) => format!("array<{}>", hive_type(item)?),
        HiveType::Map(key, value) => format!("map<{key}, {}>", hive_type(value)?),
        HiveType::Union(options) => format!("uniontype<{}>", list(options, hive_type)?),
        HiveType::Struct(fields) => {
            format!(
                "struct<{}>",
                list(fields, |field| Ok(format!("{}:{}", name(&field.name)?, hive_type(&field.ty)?)))?
            )
        }
        _ => ty.to_string(),
    })
}

/// A query or an expression, on one line and without its comments.
pub fn code(sql: &str) -> Result<String> {
    let spell = |token| match token {
        Token::String(value) => Ok(literal(&value)),
        Token::Other(text) => check_name(text).map(|()| text.to_owned()),
    };
    quote::tokens(sql).into_iter().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_literal_has_nothing_that_beeline_acts_on() {
        assert_eq!(literal("a';\n!sh x --- ${y}\\"), r"'a\'\073\012!sh x -\055- $\173y}\134'");
    }

    #[test]
    fn code_keeps_its_meaning_on_one_line() {
        let query = "select `a`.b, -- it's; here\n - -1, \"x;\" 'y', 1.5BD\nfrom t";
        assert_eq!(code(query).unwrap(), r"select `a`.b, - -1, 'x\073' 'y', 1.5BD from t");
    }

    #[test]
    fn a_name_that_could_end_its_statement_is_refused() {
        assert!(name("a;\n!sh x").is_err() && code("select `it's`").is_err());
        assert_eq!(name("单价 `元`").unwrap(), "`单价 ``元```");
    }
}
