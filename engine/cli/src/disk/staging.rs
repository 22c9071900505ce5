//! Applies a statement's changes to the real disk in two steps: files are written under hidden names before the
//! commit, and renamed into place after it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use skep_error::{Error, Result};
use skep_hdfs::{Attributes, HostChanges, HostDisk, Node, Uri};
use skep_store::Store;
use tempfile::{NamedTempFile, TempPath};

use super::{RealDisk, attributes};
use crate::store::io_error;

pub struct Step {
    target: PathBuf,
    action: Action,
}

enum Action {
    Remove,
    MakeDirectory,
    /// The hidden file is deleted if the step is dropped.
    Place(TempPath),
    Change {
        from: Attributes,
        to: Attributes,
    },
}

impl RealDisk {
    pub(super) async fn stage_changes(&self, changes: HostChanges, store: &dyn Store) -> Result<()> {
        let mut steps = Vec::new();
        for path in &changes.removed {
            // A link is removed itself, so its last component is not followed.
            let uri = Uri::local(path);
            steps.push(Step { target: self.locate(uri.join("..").path())?.join(uri.name()), action: Action::Remove });
        }
        for (path, node) in &changes.written {
            let ancestors = || path.match_indices('/').map(|(at, _)| &path[..at]).chain([path.as_str()]);
            let step = match ancestors().find_map(|above| changes.removed.binary_search_by_key(&above, |it| it).ok()) {
                Some(index) => {
                    let (removed, mut target) = (steps[index].target.clone(), steps[index].target.clone());
                    target.extend(path[changes.removed[index].len()..].split('/').filter(|name| !name.is_empty()));
                    Step { target, action: create(node, removed.parent().unwrap_or(&self.root), store).await? }
                }
                None => self.stage_over_existing(path, node, store).await?,
            };
            steps.push(step);
        }
        self.staged.replace(steps);
        Ok(())
    }

    async fn stage_over_existing(&self, path: &str, node: &Node, store: &dyn Store) -> Result<Step> {
        let target = self.locate(path)?;
        let beside = target.ancestors().skip(1).find(|above| above.is_dir()).unwrap_or(&self.root);
        let action = match self.status(path) {
            None if target.exists() => return Err(Error::system(format!("{path} is not a file or a directory"))),
            None => create(node, beside, store).await?,
            Some(old) if old.is_file() && (old.length != node.length || self.lend(path)? != node.held_blocks()) => {
                let replacement = Node::file(old.attributes, node.held_blocks().to_vec().into());
                create(&replacement, beside, store).await?
            }
            Some(old) => Action::Change { from: old.attributes, to: node.attributes.clone() },
        };
        Ok(Step { target, action })
    }

    pub(super) fn publish_staged(&self) -> Result<()> {
        for Step { target, action } in self.staged.take() {
            self.apply(&target, action).map_err(|cause| io_error(&target, &cause))?;
        }
        Ok(())
    }

    fn apply(&self, target: &Path, action: Action) -> io::Result<()> {
        match action {
            Action::Remove => match target.symlink_metadata() {
                Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(target),
                Ok(_) => fs::remove_file(target),
                Err(_) => Ok(()),
            },
            Action::MakeDirectory => fs::create_dir_all(target),
            Action::Place(hidden) => {
                hidden.persist(target)?;
                self.ledger.borrow_mut().add(target)
            }
            Action::Change { from, to } => {
                if from.modified != to.modified {
                    attributes::set_modified(target, to.modified)?;
                }
                if from.permission == to.permission {
                    Ok(())
                } else {
                    attributes::set_permission(target, to.permission)
                }
            }
        }
    }
}

/// Stages a new node. `folder` exists, will survive the statement, and is above the node's place.
async fn create(node: &Node, folder: &Path, store: &dyn Store) -> Result<Action> {
    let failed = |cause| io_error(folder, &cause);
    // For a directory, this only finds out whether `folder` can be written to.
    let mut hidden = NamedTempFile::with_prefix_in(".skep-", folder).map_err(failed)?;
    if node.is_directory() {
        return Ok(Action::MakeDirectory);
    }
    for block in node.held_blocks() {
        hidden.write_all(&store.get_block(block.id).await?).map_err(failed)?;
    }
    attributes::set_permission(hidden.path(), node.attributes.permission).map_err(failed)?;
    Ok(Action::Place(hidden.into_temp_path()))
}
