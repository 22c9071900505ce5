//! The behaviour of Java 8 that shows in Hive's answers.

pub mod float;
pub mod hash;
