//! Checks an answer by running it, and the solution, each on a fresh copy of the lesson's data.

use skep_driver::{Outcome, Session};
use skep_error::{Class, Error, Language, Result, Text, text};
use skep_hdfs::Disk;
use skep_plan::jobs::Source;
use skep_protocol::{LessonPart, Mistake};

use crate::compare::{difference, lines};
use crate::rule::Rule;
use crate::sandbox::in_sandbox;
use crate::{Exercise, Lesson};

const DEFAULT_RULES: &[Rule] = &[Rule::Rows { query: None, in_order: false }];

/// Writes the lesson's files and runs its set-up, in a warehouse that is empty.
pub async fn prepare(session: &mut Session, lesson: &Lesson) -> Result<()> {
    for (path, text) in &lesson.files {
        session
            .change_files(async |files| Ok(files.write(&files.resolve(path, Disk::Local)?, text.as_bytes()).await?))
            .await?;
    }
    set_up(session, &lesson.view.setup).await
}

pub async fn set_up(session: &mut Session, script: &str) -> Result<()> {
    run(session, script).await?.map(drop).map_err(|failure| broken("set-up", &failure))
}

/// `None` if the answer is right. The warehouse of `beside` is not touched.
pub async fn check_answer(
    beside: &Session,
    lesson: &Lesson,
    exercise: &Exercise,
    answer: &str,
) -> Result<Option<Mistake>> {
    let name = &exercise.view.name;
    let solution = exercise
        .view
        .solution
        .as_ref()
        .ok_or_else(|| Error::command(format!("Exercise {name} has no solution to check against")))?;
    let rules = if exercise.rules.is_empty() { DEFAULT_RULES } else { &exercise.rules };
    for variant in [""].into_iter().chain(lesson.variants.iter().map(String::as_str)) {
        let attempt = async |script: &str| {
            in_sandbox(beside, async |session| observe(session, lesson, variant, script, rules).await).await
        };
        let expected = attempt(solution).await?.map_err(|failure| broken(&format!("solution of {name}"), &failure))?;
        let mistake = match attempt(answer).await? {
            Ok(found) => rules
                .iter()
                .zip(found.iter().zip(&expected))
                .find_map(|(rule, (found, expected))| judge(rule, found, expected)),
            Err(failure) => Some(plain(failure)),
        };
        if let Some(mut mistake) = mistake {
            if !variant.is_empty() {
                let Text { en, zh } = mistake.message;
                mistake.message = Text {
                    en: format!("Right on this data, but not on other data. {en}"),
                    zh: format!("在这份数据上正确，换一份数据就不对了。{zh}"),
                };
            }
            return Ok(Some(mistake));
        }
    }
    Ok(None)
}

/// What could not be verified, because it runs JavaScript and this host does not.
#[derive(Default, PartialEq, Eq)]
pub struct Unverified {
    /// The first such cell and those after it, which may build on it.
    pub cells: usize,
    pub exercises: usize,
}

/// For the lesson's author: the cells run in order, each solution passes its checks, and no starter does.
pub async fn verify(beside: &Session, lesson: &Lesson) -> Result<Unverified> {
    let cells = lesson.view.parts.iter().filter_map(|part| match part {
        LessonPart::Cell { hql, fails } => Some((hql, *fails)),
        _ => None,
    });
    let mut unverified = Unverified { cells: cells.clone().count(), exercises: 0 };
    let run_cells = async |session: &mut Session| {
        prepare(session, lesson).await?;
        for (hql, fails) in cells {
            match (run(session, hql).await?, fails) {
                (Err(failure), false) => return Err(broken("cell", &failure)),
                (Ok(_), true) => {
                    return Err(Error::command(format!("This cell is marked `fails`, and succeeds:\n{hql}")));
                }
                _ => unverified.cells -= 1,
            }
        }
        Ok(())
    };
    unless_it_needs_browser(in_sandbox(beside, run_cells).await)?;
    for exercise in &lesson.exercises {
        let verified = unless_it_needs_browser(verify_exercise(beside, lesson, exercise).await)?;
        unverified.exercises += usize::from(verified.is_none());
    }
    Ok(unverified)
}

async fn verify_exercise(beside: &Session, lesson: &Lesson, exercise: &Exercise) -> Result<()> {
    let view = &exercise.view;
    if let Some(mistake) = check_answer(beside, lesson, exercise, view.solution.as_deref().unwrap_or_default()).await? {
        return Err(broken(&format!("solution of {}", view.name), &mistake.message));
    }
    if check_answer(beside, lesson, exercise, &view.starter).await?.is_none() {
        return Err(Error::command(format!("The starter of {} already passes its checks", view.name)));
    }
    Ok(())
}

/// `None` if the check ended at JavaScript that this host cannot run, which makes it neither right nor wrong.
pub fn unless_it_needs_browser<T>(checked: Result<T>) -> Result<Option<T>> {
    match checked {
        Err(error) if is_for_browser(&error) => Ok(None),
        checked => checked.map(Some),
    }
}

fn is_for_browser(error: &Error) -> bool {
    error.message() == skep_driver::needs_browser().message()
}

/// What a script gives, or the report of its failure. Only a cancel, or JavaScript that cannot run, ends the whole check.
type Attempt<T> = Result<Result<T, Text>>;

async fn run(session: &mut Session, script: &str) -> Attempt<Vec<Outcome>> {
    let outcomes = session.run_script(script, &mut |_| {}).await;
    let Some((outcome, error)) = outcomes.iter().find_map(|outcome| Some((outcome, outcome.error.as_ref()?))) else {
        return Ok(Ok(outcomes));
    };
    let report = |language| error.report(&outcome.statement, language);
    if *error.class() == Class::Cancelled || is_for_browser(error) {
        Err(error.clone())
    } else {
        Ok(Err(Text { en: report(Language::En), zh: report(Language::Zh) }))
    }
}

/// The lines that each rule is about, once `script` has run.
async fn observe(
    session: &mut Session,
    lesson: &Lesson,
    variant: &str,
    script: &str,
    rules: &[Rule],
) -> Attempt<Vec<Vec<String>>> {
    prepare(session, lesson).await?;
    run(session, variant).await?.map_err(|failure| broken("variant", &failure))?;
    let outcomes = match run(session, script).await? {
        Ok(outcomes) => outcomes,
        Err(failure) => return Ok(Err(failure)),
    };
    let last_rows = |outcomes: &[Outcome]| outcomes.last().map_or_else(Vec::new, |last| lines(&last.output));
    let plans = || outcomes.iter().filter_map(|outcome| outcome.planned.as_ref());
    let mut observed = Vec::new();
    for rule in rules {
        let mut rows_of =
            async |statement: &str| Ok::<_, Error>(run(session, statement).await?.map(|outcomes| last_rows(&outcomes)));
        let lines = match rule {
            Rule::Rows { query: None, .. } => Ok(last_rows(&outcomes)),
            Rule::Rows { query: Some(query), .. } => rows_of(query).await?,
            Rule::Partitions(table) => rows_of(&format!("show partitions {table}")).await?,
            Rule::Files(path) => rows_of(&format!("dfs -ls -R -C {path}")).await?,
            Rule::Plan { .. } => Ok(plans().flat_map(|planned| planned.explanation().lines).collect()),
            Rule::ReadsAtMost(_) => {
                let sources = plans()
                    .flat_map(|planned| &planned.plan.jobs)
                    .flat_map(|job| &job.inputs)
                    .map(|input| &input.source);
                let partitions =
                    sources.filter_map(
                        |source| if let Source::Table(scan) = source { scan.partitions.as_ref() } else { None },
                    );
                Ok(partitions
                    .flatten()
                    .map(|partition| partition.name.clone())
                    .filter(|name| !name.is_empty())
                    .collect())
            }
        };
        match lines {
            Ok(lines) => observed.push(lines),
            Err(failure) => return Ok(Err(failure)),
        }
    }
    Ok(Ok(observed))
}

fn judge(rule: &Rule, found: &[String], expected: &[String]) -> Option<Mistake> {
    match rule {
        Rule::Rows { query: None, in_order } => difference(&text!("The rows", "结果"), found, expected, *in_order),
        Rule::Rows { query: Some(query), in_order } => {
            difference(&text!("The rows of `{query}`", "`{query}` 的结果"), found, expected, *in_order)
        }
        Rule::Partitions(table) => {
            difference(&text!("The partitions of {table}", "{table} 的分区"), found, expected, false)
        }
        Rule::Files(path) => difference(&text!("The files under {path}", "{path} 下的文件"), found, expected, false),
        Rule::ReadsAtMost(limit) => (found.len() > *limit).then(|| {
            let count = found.len();
            plain(text!(
                "This reads {count} partitions, and may read at most {limit}.",
                "读取了 {count} 个分区，最多只能读取 {limit} 个。"
            ))
        }),
        Rule::Plan { text, is_wanted } => {
            (found.iter().any(|line| line.contains(text)) != *is_wanted).then(|| match is_wanted {
                true => plain(text!("The plan has no `{text}`.", "执行计划中没有 `{text}`。")),
                false => plain(text!("The plan still has `{text}`.", "执行计划中仍有 `{text}`。")),
            })
        }
    }
}

fn plain(message: Text) -> Mistake {
    Mistake { message, missing: Vec::new(), extra: Vec::new() }
}

fn broken(part: &str, failure: &Text) -> Error {
    Error::command(format!("The lesson's {part} does not work:\n{}", failure.en))
}
