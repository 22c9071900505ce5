//! The options of `hive` and `beeline`, which take a long name after one dash or two.

/// An option's names, the first being the one that it is known by, and whether it takes a value.
pub type Flag = (&'static [&'static str], bool);

/// Each option given, with its value or an empty text. The error is the line to print.
pub fn parse(flags: &[Flag], arguments: &[String]) -> Result<Vec<(&'static str, String)>, String> {
    let (mut given, mut arguments) = (Vec::new(), arguments.iter());
    while let Some(argument) = arguments.next() {
        let Some(written) = argument.strip_prefix("--").or(argument.strip_prefix('-')) else {
            return Err(format!("Unexpected argument: {argument}"));
        };
        let find = |name: &str| {
            flags.iter().find(|(names, _)| {
                names.iter().any(|known| match known.len() {
                    1 => *known == name,
                    _ => known.eq_ignore_ascii_case(name),
                })
            })
        };
        let (name, value) = written.split_once('=').map_or((written, None), |(name, value)| (name, Some(value)));
        // As in `-e'select 1'`.
        let joined = || {
            written.split_at_checked(1).and_then(|(name, value)| Some((find(name).filter(|flag| flag.1)?, Some(value))))
        };
        let found = find(name).map(|flag| (flag, value)).or_else(|| joined().filter(|_| !argument.starts_with("--")));
        let ((names, takes_value), value) = found.ok_or_else(|| format!("Unrecognized option: {argument}"))?;
        let value = match value {
            None if *takes_value => arguments.next().ok_or_else(|| format!("Missing argument for option: {name}"))?,
            value => value.unwrap_or_default(),
        };
        given.push((names[0], value.to_owned()));
    }
    Ok(given)
}
