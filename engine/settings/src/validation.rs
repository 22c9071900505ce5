//! The checks that Hive makes before SET changes a key.

use skep_error::{Error, Result, did_you_mean, text};

use crate::catalog::{self, Entry, known_keys};
use crate::keys::{self, Setting};
use crate::settings::Settings;

/// Prefixes of the keys in which Hive keeps its own state.
const INTERNAL: [&str; 5] = [
    "hive.conf.internal.variable.list",
    "hive.added.",
    "_hive.hdfs.session.path",
    "_hive.local.session.path",
    "_hive.tmp_table_space",
];

fn refusal(cause: String) -> Error {
    Error::command(format!("Query returned non-zero code: 1, cause: {cause}"))
}

pub(crate) fn check(settings: &Settings, name: &str, value: &str) -> Result<()> {
    if settings.get(keys::CONF_VALIDATION) {
        match catalog::find(name) {
            Some(entry) => {
                check_value(entry, value).map_err(|why| refusal(format!("'SET {name}={value}' FAILED {why}")))?
            }
            None if name.starts_with("hive.") || name.starts_with("skep.") => return Err(unknown_key(name)),
            None => {}
        }
    }
    let restricted = settings.get(keys::CONF_RESTRICTED_LIST);
    let mut prefixes = restricted
        .split(',')
        .map(str::trim)
        .chain([keys::CONF_RESTRICTED_LIST.name, keys::CONF_HIDDEN_LIST.name])
        .chain(INTERNAL);
    if prefixes.any(|prefix| !prefix.is_empty() && name.starts_with(prefix)) {
        let cause = format!(
            "Cannot modify {name} at runtime. It is in the list of parameters that can't be modified at runtime or is \
             prefixed by a restricted variable"
        );
        return Err(refusal(cause).with_hint(text!(
            "Put it in $HIVE_HOME/conf/hive-site.xml, or start hive with --hiveconf {name}={value}.",
            "请把它写入 $HIVE_HOME/conf/hive-site.xml，或用 --hiveconf {name}={value} 启动 hive。"
        )));
    }
    Ok(())
}

fn unknown_key(name: &str) -> Error {
    let hint = did_you_mean(name, known_keys().map(|(key, _)| key)).unwrap_or_else(|| {
        text!("For a variable of your own, use SET hivevar:NAME=VALUE.", "自定义变量请用 SET hivevar:名称=值。")
    });
    refusal(format!("hive configuration {name} does not exists.")).with_hint(hint)
}

fn check_value(entry: &Entry, value: &str) -> Result<(), String> {
    const TIME_UNITS: [&str; 7] = ["d", "h", "m", "s", "us", "ns", "l"];
    const SIZE_UNITS: [&str; 6] = ["b", "kb", "mb", "gb", "tb", "pb"];
    let expects = |parses: bool, ty: &str| match parses {
        true => Ok(()),
        false => Err(format!("because {} expects {ty} type value.", entry.name)),
    };
    let invalid = |why: String| Err(format!("in validation : {why}."));
    let has_unit = |what: &str, units: &[&str]| {
        let unit = value.trim().trim_start_matches(|c: char| c.is_ascii_digit() || c == '-').trim().to_lowercase();
        match unit.is_empty() || units.iter().any(|known| unit.starts_with(known)) {
            true => Ok(()),
            false => invalid(format!("java.lang.IllegalArgumentException: Invalid {what} unit {unit}")),
        }
    };
    match entry.kind {
        "int" => expects(value.parse::<i32>().is_ok(), "INT"),
        "long" => expects(value.parse::<i64>().is_ok(), "LONG"),
        "float" | "ratio" => match f64::parse(value) {
            Some(ratio) if entry.kind == "ratio" && !(0.0..=1.0).contains(&ratio) => {
                invalid(format!("Invalid ratio {value}, which should be in between 0 to 1"))
            }
            number => expects(number.is_some(), "FLOAT"),
        },
        "time" => has_unit("time", &TIME_UNITS),
        "size" => has_unit("size", &SIZE_UNITS),
        choices if choices.contains('|') && !choices.split('|').any(|choice| choice.eq_ignore_ascii_case(value)) => {
            invalid(format!("Invalid value.. expects one of [{}]", choices.replace('|', ", ")))
        }
        _ => Ok(()),
    }
}
