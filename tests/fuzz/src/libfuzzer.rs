//! The program that cargo-fuzz runs. `SKEP_FUZZ` names its target, and `SKEP_FUZZ_CORPUS` a folder to put the seeds in.
#![no_main]

use std::sync::LazyLock;
use std::{env, fs};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use skep_fuzz::{TARGETS, Target, mutate};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    env::var("SKEP_FUZZ").ok().and_then(|name| Target::named(&name)).unwrap_or_else(|| {
        println!("{}", TARGETS.iter().map(|target| target.name).collect::<Vec<_>>().join(" "));
        std::process::exit(0)
    })
});
static SEEDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| (TARGET.seeds)());

fn write_seeds() {
    LazyLock::force(&TARGET);
    let Ok(folder) = env::var("SKEP_FUZZ_CORPUS") else { return };
    for (number, seed) in SEEDS.iter().enumerate() {
        fs::write(format!("{folder}/seed-{number}"), seed).unwrap();
    }
}

fuzz_target!(init: write_seeds(), |input: &[u8]| (TARGET.check)(input));

fuzz_mutator!(|buffer: &mut [u8], length: usize, longest: usize, seed: u32| {
    if seed.is_multiple_of(4) {
        return fuzzer_mutate(buffer, length, longest);
    }
    let mutated = mutate(&buffer[..length], &SEEDS, &mut fastrand::Rng::with_seed(seed.into()));
    let length = mutated.len().min(longest);
    buffer[..length].copy_from_slice(&mutated[..length]);
    length
});
