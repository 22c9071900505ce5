//! HiveQL scripts to statements, and statements to a tree with spans.

pub mod ast;
