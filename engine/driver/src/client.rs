//! What belongs to one run of `hive` or one Beeline connection, rather than to the warehouse.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use skep_error::Language;
use skep_hdfs::Uri;
use skep_metastore::Table;
use skep_settings::{Settings, keys};
use skep_store::Records;
use skep_types::temporal::Zone;

/// Where Hive is installed, on a local disk that Skep keeps itself.
pub(crate) const HIVE_HOME: &str = "/opt/hive";

/// Serialised, it lets a host that has lost its engine carry on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Client {
    pub user: String,
    /// The current database and role.
    #[serde(deserialize_with = "crate::resume::catalog")]
    pub catalog: skep_ddl::Session,
    pub settings: Settings,
    /// From ADD FILE.
    pub(crate) files: BTreeSet<String>,
    /// Held here only while another client has the session.
    #[serde(with = "crate::resume::tables")]
    pub(crate) temporary_tables: Option<Records<Table>>,
    /// The time and length of the `hive-site.xml` that was last read.
    pub(crate) site_version: Option<(i64, u64)>,
    /// The session was opened with this client, rather than lent to it.
    pub(crate) is_first: bool,
}

impl Client {
    pub fn new(user: &str) -> Self {
        let mut settings = Settings::new(user, "/root");
        settings.environment.insert("HIVE_HOME".into(), HIVE_HOME.into());
        Self {
            user: user.into(),
            catalog: skep_ddl::Session::default(),
            settings,
            files: BTreeSet::new(),
            temporary_tables: None,
            site_version: None,
            is_first: false,
        }
    }

    /// Of a client that has handed the session to another.
    pub fn has_temporary_tables(&self) -> bool {
        self.temporary_tables.as_ref().is_some_and(|tables| !tables.is_empty())
    }

    /// That of hints and notices.
    pub fn language(&self) -> Language {
        if self.settings.is(keys::LANGUAGE, "zh") { Language::Zh } else { Language::En }
    }

    /// That in which the times of files are shown.
    pub fn zone(&self) -> Zone {
        Zone::or_utc(&self.settings.get(keys::LOCAL_TIME_ZONE))
    }

    /// Where `hive-site.xml` is.
    pub fn configuration_directory(&self) -> Option<Uri> {
        let folder = |variable, below| Some(Uri::local(self.settings.environment.get(variable)?).join(below));
        folder("HIVE_CONF_DIR", "").or_else(|| folder("HIVE_HOME", "conf"))
    }

    pub(crate) fn site_file(&self) -> Option<Uri> {
        Some(self.configuration_directory()?.join("hive-site.xml"))
    }
}
