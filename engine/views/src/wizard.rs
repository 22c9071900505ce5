//! The import wizard's two requests: a draft of the table, and the clean copy that its script loads.

use skep_driver::Session;
use skep_error::{Error, Result, Text};
use skep_formats::describe;
use skep_protocol::{FileLayout, ImportChoices, Location, Reply, TableName};
use skep_wizard::{Draft, SAMPLE_BYTES};

use crate::files::uri;

const LARGEST_FILE: u64 = 256 << 20;

pub async fn draft(session: &Session, file: &Location, choices: &ImportChoices) -> Result<Draft> {
    let (files, uri) = (session.files(), uri(file));
    if files.require(&uri)?.length > LARGEST_FILE {
        let hint = skep_error::text!(
            "Use CREATE TABLE and LOAD DATA for a larger one.",
            "更大的文件请使用 CREATE TABLE 和 LOAD DATA。"
        );
        return Err(
            Error::command(format!("The wizard takes files of up to {} MiB", LARGEST_FILE >> 20)).with_hint(hint)
        );
    }
    let head = files.read_range(&uri, 0..SAMPLE_BYTES as u64 + 1).await?;
    let is_taken = |name: &str| session.metastore().table(&session.client.catalog.database, name).is_some();
    // Only a file that begins like one of these formats is read whole. Text may, too.
    if !matches!(describe(uri.name(), head.clone().into()), Ok(None)) {
        let found = match describe(uri.name(), files.read(&uri).await?.into()) {
            Err(damage) if head.contains(&0) => return Err(damage),
            found => found.ok().flatten().filter(|found| found.has_schema),
        };
        if let Some(found) = found {
            let format = crate::catalog::format_name(&found.format);
            return Ok(Draft::self_describing(file.name(), &format, &found.fields, choices, &is_taken));
        }
    }
    Ok(Draft::new(file.name(), &head, choices, &is_taken))
}

pub async fn prepare(session: &mut Session, file: &Location, choices: &ImportChoices) -> Result<Reply> {
    let refuse = |problem: Text| Error::command(format!("{} was not imported", file.name())).with_hint(problem);
    let draft = draft(session, file, choices).await?;
    draft.view.problem.clone().map_or(Ok(()), |problem| Err(refuse(problem)))?;
    let (source, target, host) = (uri(file), uri(&draft.view.clean_copy), session.host().clone());
    let written = session.change_files(async |files| {
        if draft.view.layout == FileLayout::SelfDescribing {
            return Ok(files.create(&target, files.content(&source)?)?);
        }
        let bytes = files.read(&source).await?;
        let text = skep_wizard::decode(&bytes, choices);
        let (mut copy, mut writer) = (draft.clean_copy(&text), files.block_writer());
        while let Some(chunk) = Some(copy.next_chunk().map_err(refuse)?).filter(|chunk| !chunk.is_empty()) {
            host.checkpoint().await?;
            writer.push(chunk.as_bytes()).await?;
        }
        Ok(files.create(&target, writer.finish().await?)?)
    });
    written.await?;
    let table = TableName { database: session.client.catalog.database.clone(), name: draft.view.table };
    Ok(Reply::ImportPrepared { script: draft.view.script, table })
}
