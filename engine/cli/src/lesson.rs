//! `skep lesson`: a teacher's commands. Everything runs in memory, with no access to the real disk.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use skep_driver::{Reader, Session};
use skep_error::{Class, Error, Language, Result};
use skep_lesson::{Exercise, Lesson, Unverified, unless_it_needs_browser};
use skep_protocol::HandIn;
use skep_types::print::write_spreadsheet_field;

use crate::arguments::Place;
use crate::store::io_error;

pub const USAGE: &str = "
For teachers:
  skep lesson check FILE..        Run each lesson's cells and solutions
  skep lesson publish FILE        Print the lesson without its solutions
  skep lesson grade FILE FOLDER   Mark the files that were handed in, as CSV
  skep lesson json FILE           Print the lesson's files, set-up and parts, for other tools";

/// An answer that takes longer is wrong.
const TIME_LIMIT: Duration = Duration::from_secs(30);

pub async fn run(arguments: &[String]) -> Result<u8> {
    let session = crate::host::open(&Place { memory: true, ..Place::default() }).await?;
    let output = match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["check", files @ ..] if !files.is_empty() => return Ok(check(&session, files).await),
        ["publish", file] => skep_lesson::without_solutions(&read(file)?).into_bytes(),
        ["grade", file, folder] => grade(&session, &open(file)?, Path::new(folder)).await?,
        ["json", file] => {
            let Lesson { view, files, .. } = open(file)?;
            serde_json::json!({ "files": files, "setup": view.setup, "parts": view.parts }).to_string().into_bytes()
        }
        _ => return Err(Error::command(USAGE.trim_start())),
    };
    std::io::stdout().write_all(&output).map_err(|cause| Error::system(cause.to_string()))?;
    Ok(0)
}

fn read(file: impl AsRef<Path>) -> Result<String> {
    let bytes = fs::read(&file).map_err(|cause| io_error(file.as_ref(), &cause))?;
    Reader::Person.decode(&file.as_ref().display().to_string(), &bytes)
}

fn open(file: &str) -> Result<Lesson> {
    Lesson::parse(&read(file)?, Language::En)
}

async fn check(session: &Session, files: &[&str]) -> u8 {
    let mut status = 0;
    for file in files {
        let verify = async || {
            let lesson = open(file)?;
            skep_lesson::verify(session, &lesson).await.map(|unverified| (lesson.exercises.len(), unverified))
        };
        match verify().await {
            Ok((all, Unverified { cells: 0, exercises: 0 })) => println!("{file}: ok, {all} exercise(s)"),
            Ok((all, Unverified { cells, exercises })) => println!(
                "{file}: not checked: {cells} cell(s) and {exercises} of {all} exercise(s), whose JavaScript needs the \
                 browser. The rest is ok"
            ),
            Err(error) => {
                println!("{file}: {error}");
                status = 1;
            }
        }
    }
    status
}

/// A row for each file: 1, 0 or nothing for each exercise, the total, and the first line of each mistake.
async fn grade(session: &Session, lesson: &Lesson, folder: &Path) -> Result<Vec<u8>> {
    let entries = fs::read_dir(folder).map_err(|cause| io_error(folder, &cause))?;
    let mut files: Vec<_> =
        entries.filter_map(|entry| Some(entry.ok()?.path())).filter(|path| path.is_file()).collect();
    files.sort();
    let names = lesson.exercises.iter().map(|exercise| exercise.view.name.as_str());
    let mut rows = vec![
        ["file", "student"].into_iter().chain(names).chain(["total", "remarks"]).map(String::from).collect::<Vec<_>>(),
    ];
    for file in files {
        let parse = |text: String| serde_json::from_str::<HandIn>(&text).ok();
        let hand_in = read(&file).ok().and_then(parse);
        let mut remarks =
            Vec::from_iter(hand_in.is_none().then(|| "Not a file that Skep's Hand in button saved".to_owned()));
        let HandIn { student, answers } = hand_in.unwrap_or_default();
        let mut marks = Vec::new();
        for exercise in &lesson.exercises {
            let answer = answers.get(&exercise.view.name);
            let checked = match answer {
                Some(answer) => unless_it_needs_browser(mistake(session, lesson, exercise, answer).await)?,
                None => Some(None),
            };
            marks.push(checked.as_ref().map(|mistake| usize::from(answer.is_some() && mistake.is_none())));
            let mistake = checked.unwrap_or_else(|| Some("Not marked, as JavaScript needs the browser".into()));
            remarks.extend(
                mistake
                    .map(|mistake| format!("{}: {}", exercise.view.name, mistake.lines().next().unwrap_or_default())),
            );
        }
        marks.push(Some(marks.iter().flatten().sum()));
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        rows.push(
            [name, student]
                .into_iter()
                .chain(marks.iter().map(|mark| mark.map_or_else(String::new, |mark| mark.to_string())))
                .chain([remarks.join(" | ")])
                .collect(),
        );
    }
    // Without the byte-order mark, Excel reads UTF-8 in the computer's own code page.
    let mut csv = Vec::from("\u{feff}");
    for row in rows {
        for (at, field) in row.iter().enumerate() {
            write_spreadsheet_field(field.as_bytes(), &mut csv);
            csv.extend(if at + 1 < row.len() { &b","[..] } else { b"\r\n" });
        }
    }
    Ok(csv)
}

async fn mistake(session: &Session, lesson: &Lesson, exercise: &Exercise, answer: &str) -> Result<Option<String>> {
    let cancel = session.host().cancel.clone();
    let (running, ended) = mpsc::channel::<()>();
    let timer = std::thread::spawn(move || {
        if ended.recv_timeout(TIME_LIMIT) == Err(RecvTimeoutError::Timeout) {
            cancel.request();
        }
    });
    let checked = skep_lesson::check_answer(session, lesson, exercise, answer).await;
    drop(running);
    timer.join().expect("the timer does not panic");
    session.host().cancel.clear();
    match checked {
        Err(error) if *error.class() == Class::Cancelled => {
            Ok(Some(format!("No result in {} seconds", TIME_LIMIT.as_secs())))
        }
        checked => Ok(checked?.map(|mistake| mistake.message.en)),
    }
}
