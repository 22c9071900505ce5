//! Macros, and the dropping and showing of functions.

use std::collections::BTreeSet;

use skep_error::{Error, Language, Result, did_you_mean, text};
use skep_java::Pattern;
use skep_parser::ast::{CreateMacro, Ddl, Ident, Statement, TableName};
use skep_settings::keys;
use skep_types::Field;

use crate::show::NamePattern;
use crate::{Context, Listing, failure, java_text};

/// A macro is a temporary function too.
pub fn drop(cx: &mut Context, name: &TableName, temporary: bool, if_exists: bool) -> Result<()> {
    let is_own = name.database.is_none() && is_temporary(cx, &name.name.name);
    if is_own && !temporary {
        let hint = text!("Write DROP TEMPORARY FUNCTION {name}.", "请写成 DROP TEMPORARY FUNCTION {name}。");
        return Err(Error::execution("FunctionTask", 1, "").about(name.span()).with_hint(hint));
    }
    if !is_own && name.database.is_none() && skep_functions::find(&name.name.name).is_some() {
        return Err(Error::coded(10301, format!("Cannot drop native function {name}")).about(name.span()));
    }
    if temporary && name.database.is_none() {
        return drop_macro(cx, &name.name, if_exists);
    }
    missing(cx, &name.name, if_exists)
}

pub fn drop_macro(cx: &mut Context, name: &Ident, if_exists: bool) -> Result<()> {
    let existed = cx.session.remove_macro(&name.name) || cx.session.functions.remove(&name.name);
    if existed { Ok(()) } else { missing(cx, name, if_exists) }
}

fn is_temporary(cx: &Context, name: &str) -> bool {
    cx.session.macros.contains_key(name) || cx.session.functions.function(name).is_some()
}

fn missing(cx: &Context, name: &Ident, if_exists: bool) -> Result<()> {
    if cx.tolerates_missing(if_exists) {
        return Ok(());
    }
    Err(Error::coded(10011, format!("Invalid function {}", name.written)).about(name.span))
}

pub fn create_macro(cx: &mut Context, statement: &CreateMacro) -> Result<()> {
    let names = || statement.parameters.iter().map(|parameter| parameter.name.name.as_str());
    let declared: BTreeSet<&str> = names().collect();
    if declared.len() < statement.parameters.len() {
        let message = format!("At least one parameter name was used more than once {}", java_text::list(names()));
        return Err(Error::semantic(message));
    }
    let parameters: Vec<_> =
        statement.parameters.iter().map(|parameter| Field::new(&parameter.name.name, parameter.ty.clone())).collect();
    let used = (cx.examine)(cx, &statement.body, &parameters)?.columns_used;
    if used.len() < parameters.len() {
        let found = java_text::list(used.iter().map(|&index| &parameters[index].name));
        return Err(Error::semantic(format!("Expected columns {} but found {found}", java_text::list(names())))
            .about(statement.body.span)
            .with_hint(text!("A macro must use every one of its parameters.", "宏必须用到它的每一个参数。")));
    }
    cx.session.functions.remove(&statement.name.name);
    cx.session.macros.insert(statement.name.name.clone(), statement.clone());
    cx.session.macro_sources.insert(statement.name.name.clone(), cx.source.to_owned());
    Ok(())
}

impl crate::Session {
    /// Returns whether there was one.
    pub fn remove_macro(&mut self, name: &str) -> bool {
        self.macro_sources.remove(name);
        self.macros.remove(name).is_some()
    }

    /// Gives a session that has been deserialised its macros back.
    pub fn parse_macros(&mut self) {
        for (name, source) in &self.macro_sources {
            if let Ok(Statement::Ddl(ddl)) = skep_parser::parse(source)
                && let Ddl::CreateMacro(definition) = *ddl
            {
                self.macros.insert(name.clone(), definition);
            }
        }
    }
}

fn names<'a>(cx: &'a Context) -> BTreeSet<&'a str> {
    let built_in = skep_functions::all().flat_map(|function| function.names).copied();
    built_in.chain(cx.session.macros.keys().map(String::as_str)).chain(cx.session.functions.names()).collect()
}

pub fn show(cx: &Context, pattern: Option<&str>, like: bool) -> Result<Listing> {
    let mut names = names(cx);
    match pattern {
        Some(regex) if !like => match Pattern::whole(regex) {
            Ok(mut regex) => names.retain(|name| regex.is_match(name) == Ok(true)),
            Err(_) => names.clear(),
        },
        _ => {
            let pattern = NamePattern::new(pattern).map_err(|error| failure(error.to_string()))?;
            names.retain(|name| pattern.matches(name));
        }
    }
    Ok(Listing::new(&["tab_name"], names.into_iter().map(str::to_owned).collect()))
}

pub fn describe(cx: &mut Context, written: &str, extended: bool) -> Listing {
    let name = written.to_lowercase();
    let language = if cx.settings.is(keys::LANGUAGE, "zh") { Language::Zh } else { Language::En };
    let mut lines = Vec::new();
    if is_temporary(cx, &name) {
        let class = cx.session.functions.function(&name).and_then(|script| script.class());
        match class.and_then(|class| class.description.as_ref()) {
            Some(description) => lines.extend(description.replace("_FUNC_", written).lines().map(String::from)),
            None => lines.push(format!("There is no documentation for function '{written}'")),
        }
        lines.extend(class.filter(|_| extended).map(|class| format!("Function class:{}", class.name)));
        lines.extend(extended.then(|| "Function type:TEMPORARY".into()));
    } else if let Some(help) = skep_functions::describe(&name, extended, language) {
        lines = help;
    } else {
        lines.push(format!("Function '{written}' does not exist."));
        let hint = did_you_mean(&name, names(cx));
        cx.notices.extend(hint);
    }
    Listing::new(&["tab_name"], lines)
}
