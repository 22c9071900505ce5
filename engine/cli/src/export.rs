//! `skep export DIR`: writes what rebuilds the warehouse's tables on a real cluster.

use std::fs::{self, File};
use std::path::Path;

use skep_driver::{Session, notice_line};
use skep_error::{Error, Result, text};

use crate::store::io_error;

pub const USAGE: &str = "
  skep export <new dir>           Write the DDL, the data and a load script for a real cluster";

pub async fn run(session: &mut Session, arguments: &[String]) -> Result<u8> {
    let folder = match arguments {
        [folder] if !folder.starts_with('-') => Path::new(folder),
        _ => return Err(Error::command(format!("usage:{USAGE}"))),
    };
    if folder.symlink_metadata().is_ok() {
        let hint = text!("Name a new directory.", "请指定一个新目录。");
        return Err(Error::command(format!("{} already exists", folder.display())).with_hint(hint));
    }
    let export = session.plan_cluster_export().await?;

    // It gets its name only when it is whole.
    let parent = folder.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let scratch = tempfile::tempdir_in(parent).map_err(|cause| io_error(parent, &cause))?;
    let draft = scratch.path().join("export");
    for file in &export.files {
        let path = draft.join(&file.name);
        let failed = |cause| io_error(&folder.join(&file.name), &cause);
        fs::create_dir_all(path.parent().unwrap_or(&draft)).map_err(failed)?;
        session.write_exported(file, &mut File::create_new(&path).map_err(failed)?).await?;
    }
    fs::rename(&draft, folder).map_err(|cause| io_error(folder, &cause))?;

    export.notes.iter().for_each(|note| eprintln!("{}", notice_line(note, session.client.language())));
    let (tables, views, script) = (export.tables, export.views, folder.join("load.sh"));
    println!("Exported {tables} table(s) and {views} view(s). On a machine of the cluster, run:");
    println!("  sh {} -u jdbc:hive2://HOST:10000 -n USER", script.display());
    Ok(0)
}
