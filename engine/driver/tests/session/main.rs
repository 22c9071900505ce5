//! Sessions on a store that the tests control: faults, Undo, workspaces and the tracing of NULLs.

mod bench;
mod catalog;
mod faults;
mod faulty;
mod nulls;
mod settings;
mod undo;
mod upkeep;
mod workload;
mod workspace;
