//! Hadoop's path patterns: `*`, `?`, `[a-c]`, `[^a]`, `{x,y}` and `\`.

use crate::{FileSystems, FsError, FsResult, Status, Uri};
use skep_java::StableSort;

const MAX_ALTERNATIVES: usize = 10_000;
/// Of all the alternatives together.
const MAX_EXPANDED_BYTES: usize = 64 << 20;
const MAX_MATCHES: usize = 1_000_000;

pub fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?', '[', '{'])
}

/// A pattern for one name.
#[derive(Clone, Debug)]
pub struct Pattern(Vec<Vec<Token>>);

#[derive(Clone, Debug)]
enum Token {
    Literal(char),
    AnyRun,
    Class { negated: bool, ranges: Vec<(char, char)> },
}

impl Pattern {
    pub fn new(text: &str) -> FsResult<Self> {
        expand_braces(text)?.iter().map(|alternative| tokens(alternative)).collect::<FsResult<_>>().map(Self)
    }

    pub fn matches(&self, name: &str) -> bool {
        self.0.iter().any(|tokens| matches(tokens, name))
    }
}

impl FileSystems {
    /// What `pattern` matches, in path order. A path with no wildcard matches itself if it exists.
    pub fn glob(&self, pattern: &Uri) -> FsResult<Vec<Status>> {
        let mut found = Vec::new();
        for alternative in expand_braces(pattern.path())? {
            let mut level: Vec<_> = self.status(&Uri::new(pattern.disk(), "/")).into_iter().collect();
            for component in alternative.split('/').filter(|component| !component.is_empty()) {
                level = self.descend(&level, &tokens(component)?)?;
            }
            found.extend(level);
            if found.len() > MAX_MATCHES {
                return Err(illegal(&format!("more than {MAX_MATCHES} matches"), pattern.path()));
            }
        }
        Ok(in_order(found))
    }

    fn descend(&self, parents: &[Status], tokens: &[Token]) -> FsResult<Vec<Status>> {
        let literal: Option<String> =
            tokens.iter().map(|token| if let Token::Literal(letter) = token { Some(letter) } else { None }).collect();
        let mut found = Vec::new();
        for parent in parents.iter().filter(|parent| parent.is_directory()) {
            match &literal {
                Some(name) => found.extend(self.status(&parent.uri.join(name))),
                None => found.extend(self.list(&parent.uri)?.into_iter().filter(|it| matches(tokens, it.uri.name()))),
            }
        }
        // Each `{..}` leads back to the same parents, which would multiply at every level.
        Ok(if literal.as_deref() == Some("..") { in_order(found) } else { found })
    }
}

fn in_order(mut found: Vec<Status>) -> Vec<Status> {
    found.stable_sort_by(|a, b| a.uri.cmp(&b.uri));
    found.dedup_by(|a, b| a.uri == b.uri);
    found
}

fn illegal(problem: &str, pattern: &str) -> FsError {
    FsError::Illegal(format!("Illegal file pattern: {problem}: `{pattern}`"))
}

/// The patterns without braces that `pattern` stands for.
fn expand_braces(pattern: &str) -> FsResult<Vec<String>> {
    /// An open brace: what came before it, and its finished alternatives.
    struct Group {
        before: Vec<String>,
        alternatives: Vec<String>,
    }
    let (mut current, mut open) = (vec![String::new()], Vec::<Group>::new());
    let mut escaped = false;
    for letter in pattern.chars() {
        match (letter, open.last_mut()) {
            ('{', _) if !escaped => {
                open.push(Group { before: std::mem::replace(&mut current, vec![String::new()]), alternatives: vec![] });
            }
            (',' | '}', Some(Group { before, alternatives })) if !escaped => {
                alternatives.append(&mut current);
                let most = MAX_ALTERNATIVES.min(MAX_EXPANDED_BYTES / pattern.len());
                if before.len() * alternatives.len() > most {
                    return Err(illegal(&format!("more than {most} alternatives"), pattern));
                }
                if letter == ',' {
                    current.push(String::new());
                } else {
                    current = before.iter().flat_map(|a| alternatives.iter().map(move |b| format!("{a}{b}"))).collect();
                    open.pop();
                }
            }
            _ => current.iter_mut().for_each(|text| text.push(letter)),
        }
        escaped = letter == '\\' && !escaped;
    }
    if open.is_empty() { Ok(current) } else { Err(illegal("Unclosed group", pattern)) }
}

fn tokens(pattern: &str) -> FsResult<Vec<Token>> {
    let (mut letters, mut tokens) = (pattern.chars().peekable(), Vec::new());
    while let Some(letter) = letters.next() {
        tokens.push(match letter {
            '*' => Token::AnyRun,
            '?' => Token::Class { negated: true, ranges: Vec::new() },
            '\\' => Token::Literal(letters.next().ok_or_else(|| illegal("Missing escaped character", pattern))?),
            '[' => {
                let unclosed = || illegal("Unclosed character class", pattern);
                let (negated, mut ranges) = (letters.next_if(|next| matches!(next, '^' | '!')).is_some(), Vec::new());
                while ranges.is_empty() || letters.next_if_eq(&']').is_none() {
                    let first = letters.next().ok_or_else(unclosed)?;
                    match letters.next_if_eq(&'-').map(|_| letters.next_if(|next| *next != ']')) {
                        Some(Some(last)) => ranges.push((first, last)),
                        Some(None) => ranges.extend([(first, first), ('-', '-')]),
                        None => ranges.push((first, first)),
                    }
                }
                Token::Class { negated, ranges }
            }
            _ => Token::Literal(letter),
        });
    }
    Ok(tokens)
}

/// Only the latest `*` is ever retried, which keeps this from being exponential.
fn matches(tokens: &[Token], name: &str) -> bool {
    let (mut at, mut rest, mut retry) = (0, name.chars(), None);
    loop {
        let fits = match tokens.get(at) {
            Some(Token::AnyRun) => {
                retry = Some((at + 1, rest.clone()));
                true
            }
            Some(Token::Literal(wanted)) => rest.next() == Some(*wanted),
            Some(Token::Class { negated, ranges }) => rest
                .next()
                .is_some_and(|letter| ranges.iter().any(|&(first, last)| (first..=last).contains(&letter)) != *negated),
            None if rest.as_str().is_empty() => return true,
            None => false,
        };
        at += 1;
        if !fits {
            let Some((after_star, from)) = &mut retry else { return false };
            if from.next().is_none() {
                return false;
            }
            (at, rest) = (*after_star, from.clone());
        }
    }
}
