//! What a session asks of an engine.

use skep_driver::{Event, Output, Session};
use skep_error::{Error, Text};
use skep_jdbc::{Failure, Nature, Phase};
use skep_metastore::Metastore;
use skep_parser::Command;
use skep_settings::Settings;
use skep_thrift::messages::Properties;

use crate::operation::Operation;

pub enum Work {
    /// A session's first work: it takes in what the URL says.
    Open {
        user: String,
        configuration: Properties,
    },
    Statement {
        text: String,
        overlay: Properties,
        local_disk_hint: Option<Text>,
    },
    Catalog(Box<dyn FnOnce(&Metastore) -> Output + Send>),
}

type Ending = Result<Option<Output>, Failure>;

impl Work {
    pub fn nature(&self, settings: &Settings) -> Nature {
        match self {
            Self::Open { .. } => Nature::Session,
            Self::Statement { text, .. } => Nature::of(text, settings),
            Self::Catalog(_) => Nature::Rows,
        }
    }

    /// `engine` has the session's client.
    pub async fn run(self, engine: &mut Session, nature: Nature, operation: &Operation) -> Ending {
        match self {
            Self::Open { configuration, .. } => open(engine, configuration).await.map(|()| None).map_err(failure),
            Self::Catalog(list) => engine.refresh().await.map(|()| Some(list(engine.metastore()))).map_err(failure),
            Self::Statement { text, overlay, local_disk_hint } => {
                // What SET does must last, and no setting has a bearing on it.
                let is_overlaid =
                    !overlay.is_empty() && !matches!(Command::recognize(&text), Command::Set(_) | Command::Reset(_));
                let own_settings = is_overlaid.then(|| engine.client.settings.clone());
                let ending = async {
                    let mut pairs = overlay.iter().filter(|_| is_overlaid);
                    pairs.try_for_each(|(name, value)| engine.client.settings.set(name, value)).map_err(failure)?;
                    execute(engine, &text, nature, operation, local_disk_hint).await
                };
                let ending = ending.await;
                if let Some(settings) = own_settings {
                    engine.client.settings = settings;
                }
                ending
            }
        }
    }
}

/// Of the server, or of a call that is not a statement.
pub fn failure(error: Error) -> Failure {
    Failure { phase: Phase::Compiling, state: None, code: 0, message: error.message().into() }
}

async fn open(engine: &mut Session, configuration: Properties) -> skep_error::Result<()> {
    engine.refresh().await?;
    for (key, value) in configuration {
        if key == "use:database" {
            let name = value.trim_matches('`').to_lowercase();
            engine
                .metastore()
                .database(&name)
                .ok_or_else(|| Error::command(format!("Database {value} does not exist")))?;
            engine.client.catalog.database = name;
        } else {
            engine.client.settings.set(key.strip_prefix("set:").unwrap_or(&key), &value)?;
        }
    }
    Ok(())
}

async fn execute(
    engine: &mut Session,
    text: &str,
    nature: Nature,
    operation: &Operation,
    local_disk_hint: Option<Text>,
) -> Ending {
    let (language, is_logged) = (engine.client.language(), skep_jdbc::is_logged(&engine.client.settings));
    let mut observer = |event: Event| match event {
        Event::Planned(_) => operation.acknowledge(nature.has_result()),
        _ => operation.progress().log.extend(skep_jdbc::log_line(event, language).filter(|_| is_logged)),
    };
    let outcome = engine.execute(text, &mut observer).await;
    let Some(error) = outcome.error else { return Ok(nature.result(outcome.output)) };
    let error = match local_disk_hint {
        Some(hint) if error.message().contains("file:/") => error.with_hint(hint),
        _ => error,
    };
    Err(Failure::new(&error, &outcome.statement, language))
}
