//! Each target's past failures, and the same mutations of its seeds every time.
//!
//! `SKEP_FUZZ=NAME` tries one target, and `SKEP_FUZZ_ROUNDS=FIRST..END` other mutations.

use std::panic::catch_unwind;
use std::{env, fs, thread};

use skep_fuzz::{TARGETS, Target, mutate};

/// Unoptimised frames are several times the size of those in a release.
const STACK_BYTES: usize = 64 << 20;

fn failures(target: &Target) -> Vec<String> {
    let seeds = (target.seeds)();
    let rounds = env::var("SKEP_FUZZ_ROUNDS").map_or(0..target.rounds, |range| {
        let (first, end) = range.split_once("..").unwrap();
        first.parse().unwrap()..end.parse().unwrap()
    });
    let mutated = rounds.map(|round| {
        let mut random = fastrand::Rng::with_seed(round);
        (format!("round-{round}"), mutate(random.choice(&seeds).unwrap(), &seeds, &mut random))
    });
    let past = (1..).zip(target.regressions()).map(|(number, input)| (format!("regression-{number}"), input));
    let failed = past.chain(mutated).filter(|(_, input)| catch_unwind(|| (target.check)(input)).is_err());
    let saved = failed.map(|(name, input)| {
        let path = format!("{}/{}-{name}", env!("CARGO_TARGET_TMPDIR"), target.name);
        fs::write(&path, input).unwrap();
        eprintln!("The input was {path}");
        path
    });
    saved.collect()
}

#[test]
fn no_input_is_mishandled() {
    let chosen = TARGETS.iter().filter(|target| env::var("SKEP_FUZZ").map_or(true, |name| name == target.name));
    let start = |target: &'static Target| thread::Builder::new().stack_size(STACK_BYTES).spawn(|| failures(target));
    let threads: Vec<_> = chosen.map(|target| start(target).unwrap()).collect();
    assert!(!threads.is_empty(), "no target has that name");
    let failures: Vec<_> = threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect();
    assert!(failures.is_empty(), "these inputs failed: {failures:#?}");
}
