//! A session's settings: the layers above the defaults, and the variable namespaces.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skep_error::{Error, Result};

use crate::catalog::{self, known_keys};
use crate::keys::{self, Key, Setting};
use crate::validation;

/// Where a value comes from, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Default,
    /// `hive-site.xml`
    Site,
    /// `--hiveconf`
    CommandLine,
    /// SET
    Session,
}

type Values = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Settings {
    site: Values,
    command_line: Values,
    session: Values,
    /// `hivevar:`
    pub variables: Values,
    /// `system:`
    pub system: Values,
    /// `env:`
    pub environment: Values,
}

impl Settings {
    /// The defaults, with the system properties of a session of `user`.
    pub fn new(user: &str, home: &str) -> Self {
        let system = [
            ("file.encoding", "UTF-8"),
            ("file.separator", "/"),
            ("java.io.tmpdir", "/tmp"),
            ("path.separator", ":"),
            ("user.dir", home),
            ("user.home", home),
            ("user.name", user),
        ];
        let owned = |pairs: &[(&str, &str)]| pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Self { system: owned(&system), environment: owned(&[("HOME", home), ("USER", user)]), ..Self::default() }
    }

    /// The value of an honoured key. One with no value reads as `false`, zero or empty.
    pub fn get<T: Setting>(&self, key: Key<T>) -> T {
        let value = self.lookup(key.name).and_then(|(text, _)| T::parse(text));
        value.or_else(|| catalog::default_of(key.name).and_then(T::parse)).unwrap_or_default()
    }

    /// Whether a key holds `word`, in any case.
    pub fn is(&self, key: Key<String>, word: &str) -> bool {
        self.get(key).trim().eq_ignore_ascii_case(word)
    }

    /// Whether one of the `hive.strict.checks.*` applies. `hive.mapred.mode`, when set, overrides them all.
    pub fn strict(&self, check: Key<bool>) -> bool {
        match self.get(keys::MAPRED_MODE).as_str() {
            "" => self.get(check),
            mode => mode == "strict",
        }
    }

    /// For a key that has no default, and so is not among [`keys`](crate::keys).
    pub fn text(&self, name: &str) -> Option<&str> {
        self.lookup(name).map(|(value, _)| value)
    }

    /// The layer that a key's value comes from, if it has one.
    pub fn layer(&self, name: &str) -> Option<Layer> {
        self.lookup(name).map(|(_, layer)| layer)
    }

    pub(crate) fn lookup(&self, name: &str) -> Option<(&str, Layer)> {
        let name = catalog::canonical(name);
        [(&self.session, Layer::Session), (&self.command_line, Layer::CommandLine), (&self.site, Layer::Site)]
            .into_iter()
            .find_map(|(values, layer)| Some((values.get(name)?.as_str(), layer)))
            .or_else(|| Some((catalog::default_of(name)?, Layer::Default)))
    }

    /// Replaces the `hive-site.xml` layer with the properties in `xml`.
    pub fn load_site(&mut self, xml: &str) -> Result<()> {
        let document = roxmltree::Document::parse(xml)
            .map_err(|error| Error::command(format!("error parsing conf hive-site.xml: {error}")))?;
        let properties = document.descendants().filter(|node| node.has_tag_name("property")).filter_map(|property| {
            let child = |tag| property.children().find(|node| node.has_tag_name(tag))?.text();
            Some((catalog::canonical(child("name")?.trim()).to_owned(), child("value")?.to_owned()))
        });
        self.site = properties.collect();
        Ok(())
    }

    /// `--hiveconf name=value`, which Hive does not check.
    pub fn set_from_command_line(&mut self, name: &str, value: &str) {
        self.command_line.insert(catalog::canonical(name).into(), value.into());
    }

    /// `SET name=value`, where the name may carry a namespace. Variables in the value are substituted.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let value = self.substitute(value)?;
        let (values, name) = match name.split_once(':') {
            Some(("env", _)) => return Err(Error::command("env:* variables can not be set.")),
            Some(("system", name)) => (&mut self.system, name),
            Some(("hivevar", name)) => (&mut self.variables, name),
            other => {
                let name =
                    other.filter(|(space, _)| matches!(*space, "hiveconf" | "metaconf")).map_or(name, |(_, key)| key);
                validation::check(self, name, &value)?;
                (&mut self.session, catalog::canonical(name))
            }
        };
        values.insert(name.into(), value);
        Ok(())
    }

    /// The line that `SET name` prints.
    pub fn show(&self, name: &str) -> Result<String> {
        let undefined = |name: &str, kind: &str| Error::command(format!("{name} is undefined as {kind}"));
        let value = match name.split_once(':') {
            Some(("env", key)) => {
                self.environment.get(key).ok_or_else(|| undefined(name, "an environmental variable"))?
            }
            Some(("system", key)) => self.system.get(key).ok_or_else(|| undefined(key, "a system property"))?,
            Some(("hivevar", key)) => self.variables.get(key).ok_or_else(|| undefined(name, "a hive variable"))?,
            Some(("hiveconf" | "metaconf", key)) if self.is_hidden(key) => {
                return Err(Error::command(format!("{name} is a hidden config")));
            }
            Some(("hiveconf" | "metaconf", key)) => {
                self.lookup(key).ok_or_else(|| undefined(name, "a hive configuration variable"))?.0
            }
            _ if self.is_hidden(name) => return Ok(format!("{name} is a hidden config")),
            _ => match self.lookup(name).map(|(value, _)| value).or(self.variables.get(name).map(String::as_str)) {
                Some(value) => value,
                None => return Ok(format!("{name} is undefined")),
            },
        };
        Ok(format!("{name}={value}"))
    }

    /// The lines that `SET` prints; with `hadoop_defaults`, those of `SET -v`.
    pub fn list(&self, hadoop_defaults: bool) -> Vec<String> {
        let of_hadoop =
            |name: &str| ["dfs.", "io.", "yarn.", "fs.permissions", "fs.trash"].iter().any(|p| name.starts_with(p));
        let defaults = known_keys().filter(|(name, _)| hadoop_defaults || !of_hadoop(name));
        let mut merged: BTreeMap<&str, &str> = defaults.filter_map(|(name, value)| Some((name, value?))).collect();
        for values in [&self.site, &self.command_line, &self.session] {
            merged.extend(values.iter().map(|(name, value)| (name.as_str(), value.as_str())));
        }
        let visible = merged.into_iter().filter(|(name, _)| !self.is_hidden(name));
        let mut lines: Vec<_> = visible.map(|(name, value)| format!("{name}={value}")).collect();
        for (space, values) in [("hivevar", &self.variables), ("env", &self.environment), ("system", &self.system)] {
            lines.extend(values.iter().map(|(name, value)| format!("{space}:{name}={value}")));
        }
        lines
    }

    /// `RESET`, or `RESET name`: undoes SET, and leaves variables and keys of the user's own alone.
    pub fn reset(&mut self, only: Option<&str>) {
        let only = only.map(catalog::canonical);
        self.session.retain(|name, _| only.is_some_and(|only| only != name) || catalog::find(name).is_none());
    }

    /// `RESET -d name`: back to the default, whatever `hive-site.xml` and `--hiveconf` say.
    pub fn reset_to_default(&mut self, name: &str) {
        let name = catalog::canonical(name);
        match catalog::default_of(name) {
            Some(value) => self.session.insert(name.into(), value.into()),
            None => self.session.remove(name),
        };
    }

    fn is_hidden(&self, name: &str) -> bool {
        self.get(keys::CONF_HIDDEN_LIST).split(',').any(|hidden| hidden.trim() == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layer_overrides_the_one_below() {
        let mut settings = Settings::default();
        assert_eq!(settings.get(keys::REDUCERS), -1);
        let property = "<property><name>mapred.reduce.tasks</name><value>2</value></property>";
        settings.load_site(&format!("<configuration>{property}</configuration>")).unwrap();
        assert_eq!(settings.get(keys::REDUCERS), 2);
        settings.set_from_command_line("mapreduce.job.reduces", "3");
        settings.set("hiveconf:mapred.reduce.tasks", "4").unwrap();
        assert_eq!(settings.show("mapreduce.job.reduces").unwrap(), "mapreduce.job.reduces=4");
        settings.reset(None);
        assert_eq!(
            (settings.get(keys::REDUCERS), settings.layer("mapred.reduce.tasks")),
            (3, Some(Layer::CommandLine))
        );
    }

    #[test]
    fn set_refuses_what_hive_refuses() {
        let mut settings = Settings::default();
        let hint = settings.set("hive.cli.print.headers", "true").unwrap_err().hint().cloned();
        assert_eq!(hint.unwrap().en, "Did you mean hive.cli.print.header?");
        assert!(settings.set("hive.exec.reducers.max", "many").is_err());
        assert!(settings.set("hive.fetch.task.conversion", "all").is_err());
        assert!(settings.set("hive.security.authorization.enabled", "true").is_err());
        assert!(settings.set("hive.enforce.bucketing", "true").is_ok());
    }
}
