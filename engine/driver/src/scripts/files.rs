//! Finding scripts among the files that ADD FILE has added.

use std::collections::BTreeSet;

use skep_error::{Error, Result, Text, did_you_mean, text};
use skep_functions::scripts::ScriptFile;
use skep_hdfs::{Disk, FileSystems, Status, Uri};

const MAX_BYTES: u64 = 1 << 20;

pub fn no_java() -> Text {
    text!(
        "Skep cannot run Java. Write the class in JavaScript, and ADD FILE f.js. The course's lesson \"Your own functions\" \
         shows how. For a function that is one expression, use CREATE TEMPORARY MACRO f(x int) x + 1.",
        "Skep 不能运行 Java。请用 JavaScript 编写这个类，再 ADD FILE f.js，写法见课程中的“自定义函数”一课。\
         若函数只是一个表达式，可改用 CREATE TEMPORARY MACRO f(x int) x + 1。"
    )
}

fn status(files: &FileSystems, path: &str) -> Option<Status> {
    files.status(&files.resolve(path, Disk::Local).ok()?).filter(|status| status.is_file())
}

/// The latest first, so that it wins over an earlier try under another name.
fn added_files(files: &FileSystems, added: &BTreeSet<String>) -> Vec<Status> {
    let mut found: Vec<Status> = Vec::new();
    for file in added.iter().filter_map(|path| status(files, path)) {
        found.insert(found.partition_point(|other| other.attributes.modified > file.attributes.modified), file);
    }
    found
}

fn too_large(uri: &Uri) -> Error {
    Error::system(format!("A script can have at most {} MB, and {} has more", MAX_BYTES >> 20, uri.name()))
}

pub fn checked(uri: &Uri, bytes: Vec<u8>) -> Result<ScriptFile> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large(uri));
    }
    let source = String::from_utf8(bytes).map_err(|_| {
        Error::system(format!("{} is not UTF-8 text", uri.name()))
            .with_hint(text!("Save it as UTF-8, and upload it again.", "请把它另存为 UTF-8 编码后重新上传。"))
    })?;
    Ok(ScriptFile { name: uri.name().into(), uri: uri.to_string(), source })
}

async fn read(files: &FileSystems, file: &Status) -> Result<ScriptFile> {
    if file.length > MAX_BYTES {
        return Err(too_large(&file.uri));
    }
    checked(&file.uri, Box::pin(files.read(&file.uri)).await?.to_vec())
}

pub async fn has_changed(files: &FileSystems, script: &ScriptFile) -> bool {
    let Some(file) = status(files, &script.uri) else { return false };
    Box::pin(read(files, &file)).await.is_ok_and(|now| now.source != script.source)
}

/// The names that follow the word `class`. Reading the text spares running files that have nothing to do with it.
fn classes(source: &str) -> impl Iterator<Item = &str> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    code.flat_map(|line| line.split("class ").skip(1))
        .filter_map(move |rest| rest.trim_start().split(|letter| !is_in_name(letter)).next())
        .filter(|name| !name.is_empty())
}

/// The added file that declares a class, or advice.
pub async fn declaring(files: &FileSystems, added: &BTreeSet<String>, class: &str) -> Result<Result<ScriptFile, Text>> {
    let (mut known, mut searched, mut unreadable) = (Vec::new(), Vec::new(), None);
    for file in added_files(files, added).iter().filter(|file| file.uri.name().ends_with(".js")) {
        match Box::pin(read(files, file)).await {
            Ok(file) if classes(&file.source).any(|name| name == class) => return Ok(Ok(file)),
            Ok(file) => {
                known.extend(classes(&file.source).map(String::from));
                searched.push(file.name);
            }
            Err(error) => unreadable = Some(error),
        }
    }
    unreadable.map_or(Ok(()), Err)?;
    if searched.is_empty() {
        return Ok(Err(no_java()));
    }
    let searched = searched.join(", ");
    Ok(Err(did_you_mean(class, known.iter().map(String::as_str)).unwrap_or_else(|| {
        text!(
            "There is no `class {class}` in {searched}. ADD FILE the JavaScript file that has it; Skep cannot run Java.",
            "{searched} 中没有 `class {class}`。请用 ADD FILE 添加包含它的 JavaScript 文件；Skep 不能运行 Java。"
        )
    })))
}

/// The file that a TRANSFORM names: an added one by its name alone, or any local one by its whole path.
pub async fn program(files: &FileSystems, added: &BTreeSet<String>, path: &str) -> Result<ScriptFile> {
    let name = path.strip_prefix("./").unwrap_or(path);
    let file = match path.starts_with('/') {
        true => status(files, path),
        false => added_files(files, added).into_iter().find(|file| file.uri.name() == name),
    };
    let Some(file) = file else {
        return Err(Error::runtime(format!("Cannot find the script {path}")).with_hint(text!(
            "ADD FILE it first, and name it without its directory in USING.",
            "请先用 ADD FILE 添加它，在 USING 中只写文件名。"
        )));
    };
    Box::pin(read(files, &file)).await
}
