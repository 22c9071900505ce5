//! Commands that change the local disk. Each path is one commit.

use skep_dfs::changed_mode;
use skep_error::{Error, Result};
use skep_filters::Options;
use skep_hdfs::{Attributes, Content, FileSystems};

use crate::interpreter::{Flow, Interpreter, Place, describe, failed};

impl Interpreter<'_, '_> {
    /// `mkdir`, `rmdir`, `rm`, `touch` and `chmod`.
    pub(super) async fn change_each(&mut self, name: &str, arguments: &[String]) -> Flow {
        let mut arguments = arguments.to_vec();
        // A mode such as `-x` looks like an option.
        let mode = arguments.iter().position(|word| name == "chmod" && word != "-R").map(|at| arguments.remove(at));
        let accepted = match name {
            "mkdir" => "p,parents",
            "rm" => "r,recursive R f,force",
            "chmod" => "R",
            _ => "",
        };
        let options = Options::parse(accepted, &arguments)?;
        if options.operands.is_empty() && !options.has("f") {
            return Err(failed("missing operand"));
        }
        let mut status = 0;
        for path in &options.operands {
            self.checkpoint().await?;
            let place = self.place(path);
            let change = |files: &mut FileSystems| match name {
                "mkdir" => mkdir(files, &place, &options),
                "rmdir" => rmdir(files, &place),
                "rm" => rm(files, &place, &options),
                "touch" => touch(files, &place),
                _ => chmod(files, &place, mode.as_deref().unwrap_or_default(), &options),
            };
            let flow = self.change_files(&change).await;
            status |= self.reported(name, flow.map(|()| 0))?;
        }
        Ok(status)
    }

    /// `cp` and `mv`.
    pub(super) async fn transfer(&mut self, name: &str, arguments: &[String]) -> Flow {
        let options = Options::parse(if name == "cp" { "r,recursive R a f,force" } else { "f,force" }, arguments)?;
        let (destination, sources) = match options.operands.as_slice() {
            [] => return Err(failed("missing file operand")),
            [only] => return Err(failed(format!("missing destination file operand after '{only}'"))),
            [sources @ .., last] => (self.place(last), sources),
        };
        let is_directory = self.session.files().is_directory(&destination.uri);
        if sources.len() > 1 && !is_directory {
            return Err(failed(format!("target '{}' is not a directory", destination.typed)));
        }
        let mut status = 0;
        for path in sources {
            self.checkpoint().await?;
            let source = self.place(path);
            let target = if is_directory { destination.child(source.uri.name()) } else { destination.clone() };
            let flow = self.change_files(&|files| transfer(files, &source, &target, name == "mv", &options)).await;
            status |= self.reported(name, flow.map(|()| 0))?;
        }
        Ok(status)
    }
}

fn is_recursive(options: &Options) -> bool {
    ["r", "R", "a"].iter().any(|flag| options.has(flag))
}

fn mkdir(files: &mut FileSystems, place: &Place, options: &Options) -> Result<()> {
    const ACTION: &str = "cannot create directory";
    match place.status(files) {
        Some(status) if status.is_file() || !options.has("p") => return Err(place.problem(ACTION, "File exists")),
        None if !options.has("p") => place.require_parent(files, ACTION)?,
        _ => {}
    }
    files.mkdirs(&place.uri).map_err(describe)
}

fn rmdir(files: &mut FileSystems, place: &Place) -> Result<()> {
    const ACTION: &str = "failed to remove";
    match place.require(files, ACTION)? {
        status if status.is_file() => Err(place.problem(ACTION, "Not a directory")),
        _ if !files.list(&place.uri)?.is_empty() => Err(place.problem(ACTION, "Directory not empty")),
        _ => files.delete(&place.uri).map(drop).map_err(describe),
    }
}

fn rm(files: &mut FileSystems, place: &Place, options: &Options) -> Result<()> {
    const ACTION: &str = "cannot remove";
    if options.has("f") && place.status(files).is_none() {
        return Ok(());
    }
    match place.require(files, ACTION)? {
        status if status.is_directory() && !is_recursive(options) => Err(place.problem(ACTION, "Is a directory")),
        _ if place.uri.is_root() => Err(Error::command("it is dangerous to operate recursively on '/'")),
        _ if matches!(place.typed.trim_end_matches('/').rsplit('/').next(), Some("." | "..")) => {
            Err(Error::command(format!("refusing to remove '.' or '..' directory: skipping '{}'", place.typed)))
        }
        _ => files.delete(&place.uri).map(drop).map_err(describe),
    }
}

fn touch(files: &mut FileSystems, place: &Place) -> Result<()> {
    place.require_parent(files, "cannot touch")?;
    let touched = match place.status(files) {
        Some(old) => files
            .set_attributes(&place.uri, Attributes { modified: files.actor().now_millis, ..old.attributes.clone() }),
        None => files.create(&place.uri, Content::default()),
    };
    touched.map_err(describe)
}

fn chmod(files: &mut FileSystems, place: &Place, mode: &str, options: &Options) -> Result<()> {
    let top = place.require(files, "cannot access")?;
    for status in if is_recursive(options) { files.walk(&top.uri)? } else { vec![top] } {
        let permission = changed_mode(mode, status.attributes.permission, status.is_directory());
        let permission = permission.ok_or_else(|| Error::command(format!("invalid mode: '{mode}'")))?;
        files.set_attributes(&status.uri, Attributes { permission, ..status.attributes.clone() }).map_err(describe)?;
    }
    Ok(())
}

fn transfer(files: &mut FileSystems, source: &Place, target: &Place, moves: bool, options: &Options) -> Result<()> {
    let (top, (from, to)) = (source.require(files, "cannot stat")?, (&source.typed, &target.typed));
    target.require_parent(files, "cannot create")?;
    let problem = match target.status(files) {
        _ if source.uri == target.uri => format!("'{from}' and '{to}' are the same file"),
        _ if top.is_directory() && !moves && !is_recursive(options) => {
            format!("-r not specified; omitting directory '{from}'")
        }
        _ if target.uri.is_within(&source.uri) => format!("cannot put '{from}' into itself, '{to}'"),
        None if top.is_file() && to.ends_with('/') => format!("cannot create '{to}': Not a directory"),
        Some(old) if old.is_file() != top.is_file() => {
            format!("cannot overwrite '{to}' with '{from}': only one is a directory")
        }
        Some(old) if moves && old.is_directory() && !files.list(&old.uri)?.is_empty() => {
            format!("cannot move '{from}' to '{to}': Directory not empty")
        }
        _ if moves => {
            return files.delete(&target.uri).and_then(|_| files.rename(&source.uri, &target.uri)).map_err(describe);
        }
        _ => {
            return files.walk_to_copy(&source.uri).map_err(describe)?.iter().try_for_each(|status| {
                let copy = target.uri.join(status.uri.relative_to(&source.uri).unwrap_or_default());
                let made = if status.is_file() {
                    files.create(&copy, files.content(&status.uri)?)
                } else {
                    files.mkdirs(&copy)
                };
                made.map_err(describe)
            });
        }
    };
    Err(Error::command(problem))
}
