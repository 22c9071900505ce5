//! Whatever happens to the store, a statement is whole or absent and no block is lost or leaked.

mod bench;
mod faults;
mod faulty;
mod undo;
mod workload;
mod workspace;
